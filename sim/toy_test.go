package sim

import (
	"errors"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/splitmix"
)

// toy is a small model with sub-steps. A tick draws x, then adds eta·x to a cell of w, then copies that cell to y.
type toy struct {
	eta    float64
	length int64 // in ticks
	width  int
	now    Position
	random splitmix.Source
	x, y   float64
	w      []float64
}

const (
	toySubsteps = 3
	toyRound    = 10 // ticks
	levelRound  = Level(2)
)

var toyFamily = Family{Name: "toy", New: func(setup *Setup) (Model, error) {
	m := &toy{eta: 1, length: 1000, width: 4, random: splitmix.Source{State: setup.Seed}}
	if err := setup.Configure(m.Params); err != nil {
		return nil, err
	}
	if err := setup.Reserve(8*float64(m.width), "the toy"); err != nil {
		return nil, err
	}
	m.w = make([]float64, m.width)
	return m, nil
}}

func (m *toy) Describe() Description {
	return Description{Levels: []string{"phase", "tick", "round"}, Tick: 1, Substeps: toySubsteps, Axis: "rounds",
		Events: []Event{{Name: "high", Expression: "x > 6"}}}
}

func (m *toy) Params() []Param {
	return []Param{
		{Name: "eta", Symbol: "η", Value: Real(&m.eta, 0, 8), Live: true},
		{Name: "mu", Unused: "a toy has no momentum"},
		{Name: "length", Value: Int(&m.length, 1, 1<<40), Live: true},
		{Name: "width", Value: Int(&m.width, 1, 1<<40)},
	}
}

func (m *toy) Signals() []Signal {
	return []Signal{
		Scalar("x", "", Number, func() float64 { return m.x }),
		Scalar("y", "", Number, func() float64 { return m.y }),
		Curve("loss", "", levelRound, func() float64 { return m.y }),
		{Name: "w", Axes: []Axis{{Name: "cell", Len: len(m.w)}}, Fixed: Fixed{32, 4}, Nudge: 0.5,
			At: func(i int) float64 { return m.w[i] }, Set: func(i int, v float64) error { m.w[i] = v; return nil }},
	}
}

func (m *toy) Advance(limit Position, until Level) {
	for m.now.Before(limit) && m.Outcome() == Going {
		switch cell := &m.w[m.now.Tick%int64(len(m.w))]; m.now.Sub {
		case 0:
			m.x = float64(m.random.Below(16) - 8)
		case 1:
			*cell += m.eta * m.x
		case 2:
			m.y = *cell
		}
		m.now = m.now.moved(1, toySubsteps)
		if until == 0 || m.now.Sub == 0 && (until == 1 || until == levelRound && m.now.Tick%toyRound == 0) {
			return
		}
	}
}

func (m *toy) Count(level Level) int64 {
	return []int64{m.now.Tick*toySubsteps + int64(m.now.Sub), m.now.Tick, m.now.Tick / toyRound}[level]
}

func (m *toy) Outcome() Outcome {
	if m.now.Tick >= m.length {
		return Finished
	}
	return Going
}

func (m *toy) Progress() (done, total float64) {
	return float64(m.now.Tick) / toyRound, float64(m.length) / toyRound
}

func (m *toy) Views(Ref) []View   { return nil }
func (m *toy) Position() Position { return m.now }
func (m *toy) Status() Status     { return Status{} }
func (m *toy) Metrics() []Metric  { return []Metric{{Name: "score", Value: 0.75}} }

func (m *toy) Clone() Model {
	clone := *m
	clone.w = slices.Clone(m.w)
	return &clone
}

func (m *toy) State(c *Codec) {
	Bounded(c, "tick", &m.now.Tick, 0, math.MaxInt64)
	Bounded(c, "sub", &m.now.Sub, 0, toySubsteps-1)
	Field(c, "random", &m.random.State)
	Field(c, "x", &m.x)
	Field(c, "y", &m.y)
	Array(c, "w", m.w)
}

// toyCatalog has the presets toy/a and toy/b.
type toyCatalog struct{}

func (toyCatalog) List() []Entry                 { return []Entry{{Name: "toy/a"}, {Name: "toy/b"}} }
func (toyCatalog) Family(string) (Family, error) { return toyFamily, nil }
func (toyCatalog) Preset(*Setup, []Edit) []File  { return nil }

func (toyCatalog) Load(r Request, _ Files) (*Setup, error) {
	if !strings.HasPrefix(r.Name, "toy/") {
		return nil, ErrNotPreset
	}
	return &Setup{Family: toyFamily, Preset: r.Name, Seed: 1, Settings: r.Settings, Pace: Pace{100, 100}}, nil
}

type emptyDisk struct{}

func (emptyDisk) Read(string) ([]File, error) { return nil, fs.ErrNotExist }
func (emptyDisk) Create(string, bool, func(io.Writer) error) error {
	return errors.ErrUnsupported
}

type fataler interface {
	Helper()
	Fatal(args ...any)
}

func check(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func toyWorkspace(t fataler, budget int64, settings ...Setting) *Workspace {
	w := &Workspace{Catalog: toyCatalog{}, Files: emptyDisk{}, History: budget}
	check(t, w.Load(Request{Name: "toy/a", Settings: settings}))
	return w
}

func set(t fataler, s *Session, name, value string) {
	t.Helper()
	_, err := s.Set(name, value)
	check(t, err)
}

// snapshotAlways makes short runs take snapshots.
func snapshotAlways(t *testing.T) {
	usual := snapshotInterval
	snapshotInterval = 0
	t.Cleanup(func() { snapshotInterval = usual })
}

func mustContain(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got %v, want an error with %q", err, part)
		}
	}
}
