// Package toy is a tiny model with sub-steps, for the tests of the packages below sim.
package toy

import (
	"math"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/sim"
)

// Model is a small model with sub-steps. A tick draws x, then adds eta·x to a cell of w, then copies that cell to y.
// It can follow x and w, but not y.
type Model struct {
	Eta    float64
	Length int64 // in ticks
	Width  int
	now    sim.Position
	random splitmix.Source
	X, Y   float64
	W      []float64
	gauges sim.Gauges
}

const (
	Substeps   = 3
	Round      = 10 // ticks
	RoundLevel = sim.Level(2)
)

var Family = sim.Family{Name: "toy", New: func(setup *sim.Setup) (sim.Model, error) {
	m := &Model{Eta: 1, Length: 1000, Width: 4, random: splitmix.Source{State: setup.Seed}}
	if err := setup.Configure(m.Params); err != nil {
		return nil, err
	}
	if err := setup.Reserve(8*float64(m.Width), "the toy"); err != nil {
		return nil, err
	}
	m.W = make([]float64, m.Width)
	return m, nil
}}

func (m *Model) Describe() sim.Description {
	return sim.Description{Levels: []string{"phase", "tick", "round"}, Tick: 1, Substeps: Substeps, Axis: "rounds",
		Events: []sim.Event{{Name: "high", Expression: "x > 6"}}}
}

func (m *Model) Params() []sim.Param {
	return []sim.Param{
		{Name: "eta", Symbol: "η", Value: sim.Real(&m.Eta, 0, 8), Live: true},
		{Name: "mu", Unused: "a toy has no momentum"},
		{Name: "length", Value: sim.Int(&m.Length, 1, 1<<40), Live: true},
		{Name: "width", Value: sim.Int(&m.Width, 1, 1<<40)},
	}
}

func (m *Model) Signals() []sim.Signal {
	x := sim.Scalar("x", "", sim.Number, func() float64 { return m.X })
	x.Follow = m.gauges.Follow(x.At)
	return []sim.Signal{
		x,
		sim.Scalar("y", "", sim.Number, func() float64 { return m.Y }),
		sim.Curve("loss", "", RoundLevel, func() float64 { return m.Y }),
		{Name: "w", Axes: []sim.Axis{{Name: "cell", Len: len(m.W)}}, Fixed: sim.Fixed{Bits: 32, Frac: 4}, Nudge: 0.5,
			Follow: sim.FollowArray(&m.gauges, m.W, nil),
			At:     func(i int) float64 { return m.W[i] }, Set: func(i int, v float64) error { m.W[i] = v; return nil }},
	}
}

func (m *Model) Advance(limit sim.Position, until sim.Level) {
	for m.now.Before(limit) && m.Outcome() == sim.Going {
		switch cell := &m.W[m.now.Tick%int64(len(m.W))]; m.now.Sub {
		case 0:
			m.X = float64(m.random.Below(16) - 8)
		case 1:
			*cell += m.Eta * m.X
		case 2:
			m.Y = *cell
		}
		m.gauges.Note()
		m.now = m.now.Moved(1, Substeps)
		if until == 0 || m.now.Sub == 0 && (until == 1 || until == RoundLevel && m.now.Tick%Round == 0) {
			return
		}
	}
}

func (m *Model) Count(level sim.Level) int64 {
	return []int64{m.now.Tick*Substeps + int64(m.now.Sub), m.now.Tick, m.now.Tick / Round}[level]
}

func (m *Model) Outcome() sim.Outcome {
	if m.now.Tick >= m.Length {
		return sim.Finished
	}
	return sim.Going
}

func (m *Model) Progress() (done, total float64) {
	return float64(m.now.Tick) / Round, float64(m.Length) / Round
}

func (m *Model) Views(sim.Ref) []sim.View { return nil }
func (m *Model) Position() sim.Position   { return m.now }
func (m *Model) Metrics() []sim.Metric    { return []sim.Metric{{Name: "score", Value: 0.75}} }

func (m *Model) Status() sim.Status {
	return sim.Status{Score: sim.Score{Name: "y", Value: m.Y, Format: "%g", Best: sim.Highest}}
}

func (m *Model) Clone() sim.Model {
	clone := *m
	clone.W = slices.Clone(m.W)
	clone.gauges = sim.Gauges{}
	return &clone
}

func (m *Model) State(c *sim.Codec) {
	sim.Bounded(c, "tick", &m.now.Tick, 0, math.MaxInt64)
	sim.Bounded(c, "sub", &m.now.Sub, 0, Substeps-1)
	sim.Field(c, "random", &m.random.State)
	sim.Field(c, "x", &m.X)
	sim.Field(c, "y", &m.Y)
	sim.Array(c, "w", m.W)
}

// Catalog has the presets toy/a and toy/b.
type Catalog struct{}

func (Catalog) List() []sim.Entry                        { return []sim.Entry{{Name: "toy/a"}, {Name: "toy/b"}} }
func (Catalog) Family(string) (sim.Family, error)        { return Family, nil }
func (Catalog) Preset(*sim.Setup, []sim.Edit) []sim.File { return nil }

func (Catalog) Load(r sim.Request, _ sim.Files) (*sim.Setup, error) {
	if !strings.HasPrefix(r.Name, "toy/") {
		return nil, sim.ErrNotPreset
	}
	return &sim.Setup{Family: Family, Preset: r.Name, Seed: 1, Settings: r.Settings, Pace: sim.Pace{Start: 100, Top: 100}}, nil
}
