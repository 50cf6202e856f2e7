package dynsyn

import (
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat"

	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/network"
)

// derived holds what is worked out only when someone looks. It is no part of the state, and a clone starts without it.
type derived struct {
	courses [2]memo[fitting.Course]   // of the shown synapse, on the training and the test record
	tested  [2]memo[*network.Network] // the shown network and the control, on the test record
}

// memo keeps a value for as long as the parameters that gave it stay the same.
type memo[T any] struct {
	of     *runner
	passes int64
	p      []float64
	value  T
}

// get compares the parameters only when their runner has made another pass, as it does for any move.
func (m *memo[T]) get(of *runner, p []float64, update func(*T)) *T {
	if m.of == of && m.passes == of.Passes {
		return &m.value
	}
	m.of, m.passes = of, of.Passes
	if !slices.Equal(m.p, p) {
		m.p = append(m.p[:0], p...)
		update(&m.value)
	}
	return &m.value
}

// shared is a memo that all the copies of a run use, for what is too costly to work out for each.
type shared[T any] struct {
	lock  sync.Mutex
	key   []float64
	value T
}

// get takes a key that may hold NaNs.
func (s *shared[T]) get(key []float64, derive func() T) T {
	s.lock.Lock()
	defer s.lock.Unlock()
	if slices.Compare(s.key, key) != 0 {
		s.key, s.value = slices.Clone(key), derive()
	}
	return s.value
}

// course returns the shown synapse's variables on a record.
func (m *model) course(r *recording.Record) *fitting.Course {
	shown, kept := m.shown(), &m.courses[0]
	if r != m.data.train {
		kept = &m.courses[1]
	}
	return kept.get(shown, shown.P, func(c *fitting.Course) { c.Restart(m.data.formKind, r, shown.P) })
}

// network returns the variables of the shown network, or of the control, on a record.
func (m *model) network(of *runner, r *recording.Record) *network.Network {
	if r == m.data.train {
		net := of.Problem.(networkFit).Network
		net.Recall(of.P)
		return net
	}
	p, kept := of.tested(), &m.tested[0]
	if of == m.control() {
		kept = &m.tested[1]
	}
	return *kept.get(of, p, func(net **network.Network) {
		if *net == nil {
			*net = networkOn(m.data.shape, r, of == m.control())
		}
		(*net).Forward(p)
	})
}

// outputAt returns a runner's output k at sample n of a record.
func (m *model) outputAt(of *runner, r *recording.Record, k, n int) float64 {
	if m.data.shape != nil {
		return m.network(of, r).Output(k, n)
	}
	return m.course(r).Through(n).Y[n]
}

// testErrors returns a runner's mean squared error on each test target, in the table's units.
func (m *model) testErrors(of *runner) []float64 {
	if m.data.shape != nil {
		return m.data.meanErrors(m.network(of, m.data.test).SquaredErrors())
	}
	y := m.course(m.data.test).Through(len(m.data.test.X) - 1).Y
	return m.data.testErrors(func(_, n int) float64 { return y[n] })
}

// testError is the mean of testErrors. It is NaN if the test record has no targets.
func (m *model) testError(of *runner) float64 { return stat.Mean(m.testErrors(of), nil) }

// testLoss is the test error in the units that a network sees, like its loss.
func (m *model) testLoss(of *runner) float64 { return m.data.asLoss(m.testErrors(of)) }

func (m *model) sse(r *runner) float64 { return m.data.train.SSE(r.Loss) }
