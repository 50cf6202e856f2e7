package dynsyn

import "slices"

// derived holds what is worked out only when someone looks. It is no part of the state, and a clone starts without it.
type derived struct {
	courses  [2]memo[course]   // of the shown synapse, on the training and the test record
	networks [4]memo[*network] // likewise for the shown network, and then for the control
	estimate memo[estimate]
}

// memo keeps a value for as long as the parameters that gave it stay the same.
type memo[T any] struct {
	p     []float64
	value T
}

func (m *memo[T]) get(p []float64, update func(*T)) *T {
	if !slices.Equal(m.p, p) {
		m.p = append(m.p[:0], p...)
		update(&m.value)
	}
	return &m.value
}

func (m *model) slot(r *record) int {
	if r == m.data.train {
		return 0
	}
	return 1
}

// course returns the shown synapse's variables on a record.
func (m *model) course(r *record) *course {
	p := m.shown().P
	return m.courses[m.slot(r)].get(p, func(c *course) { c.run(r, p) })
}

// network returns the variables of the shown network, or of the control, on a record.
func (m *model) network(of *runner, r *record) *network {
	slot := m.slot(r)
	if of == m.control() {
		slot += 2
	}
	return *m.networks[slot].get(of.P, func(net **network) {
		if *net == nil {
			*net = &network{shape: m.data.shape, record: r}
		}
		(*net).forward(of.P)
	})
}

// outputAt returns a runner's output at sample n of a record.
func (m *model) outputAt(of *runner, r *record, n int) float64 {
	if m.data.shape != nil {
		return m.network(of, r).output(n)
	}
	return m.course(r).output(n)
}

func (m *model) testError(of *runner) float64 {
	test := m.data.test
	if m.data.shape != nil {
		return test.meanSquaredError(m.network(of, test).output)
	}
	return test.meanSquaredError(m.course(test).output)
}

func (m *model) sse(r *runner) float64 { return m.data.train.sse(r.Loss) }
