package dynsyn

import (
	"math"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/sim"
)

// setupOf takes settings as "name=value", and the text of a table if it is not empty.
func setupOf(seed uint64, table string, settings ...string) *sim.Setup {
	setup := &sim.Setup{Family: Family, Seed: seed}
	for _, s := range settings {
		name, value, _ := strings.Cut(s, "=")
		setup.Settings = append(setup.Settings, sim.Setting{Name: name, Value: value})
	}
	if table != "" {
		setup.Data = []sim.File{{Name: "mine.csv", Bytes: []byte(table)}}
	}
	return setup
}

func build(t testing.TB, setup *sim.Setup) *model {
	t.Helper()
	m, err := newModel(setup)
	if err != nil {
		t.Fatal(err)
	}
	return m.(*model)
}

func finish(m *model) *model {
	m.Advance(sim.End, sim.Never)
	return m
}

func steps(m *model, n int64) { m.Advance(sim.Position{Tick: m.tick + n}, sim.Never) }

// set makes a live edit.
func set(t *testing.T, m *model, name, value string) {
	t.Helper()
	p, err := sim.FindParam(m.Params(), name)
	if err == nil {
		err = p.Value.Set(value)
	}
	if err == nil && p.Apply != nil {
		err = p.Apply()
	}
	if err != nil {
		t.Fatal(err)
	}
}

func metric(m *model, name string) float64 {
	for _, metric := range m.Metrics() {
		if metric.Name == name {
			return metric.Value
		}
	}
	panic("no metric " + name)
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.9g, want %.9g ± %g", what, got, want, tolerance)
	}
}

func allNear(t *testing.T, what string, got []float64, want ...float64) {
	t.Helper()
	for i := range want {
		near(t, sim.Element(what, i).String(), got[i], want[i], 1e-6)
	}
}

func foundTeacher(p []float64) bool {
	return math.Abs(p[paper.Alpha]/2-1) < 0.01 && math.Abs(math.Exp(p[paper.B])-1) < 0.01 && math.Abs(p[paper.Gamma]/0.5-1) < 0.01
}
