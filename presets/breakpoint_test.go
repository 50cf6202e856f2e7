package presets_test

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/expr"
	"github.com/synaptick/synaptick/sim/session"
)

// copyScope lets an expression read a copy of a model, which no session steps.
type copyScope struct{ model sim.Model }

func (c copyScope) Model() sim.Model    { return c.model }
func (c copyScope) Params() []sim.Param { return c.model.Params() }

func (c copyScope) Signals() []sim.Signal {
	return append(c.model.Signals(), sim.Scalar("tick", "", sim.Whole, func() float64 { return float64(c.model.Position().Tick) }))
}

// inventor makes up conditions whose thresholds lie at or near the values that a run reaches.
type inventor struct {
	*rand.Rand
	t       *testing.T
	moments []sim.Model // of the run
	signals []sim.Signal
}

// value returns an expression on one signal: an element, a row, the whole, or a reduction.
func (v inventor) value(single bool) string {
	signal := v.signals[v.IntN(len(v.signals))]
	index := signal.Index(v.IntN(signal.Len()))
	kept := v.IntN(len(index) + 1)
	for kept > 0 && (sim.Signal{Axes: signal.Axes[len(index)-kept:]}).Len() > 300 {
		kept--
	}
	text := sim.Element(signal.Name, index[:len(index)-kept]...).String()
	text = fmt.Sprintf([]string{"%s", "%s", "%s", "abs(%s)", "-%s", "(%s %% 3)", "(%s * 2 - 1)"}[v.IntN(7)], text)
	if kept > 0 && (single || v.IntN(2) == 0) {
		text = []string{"max", "min", "sum", "mean"}[v.IntN(4)] + "(" + text + ")"
	}
	return text
}

func (v inventor) comparison(single bool) string {
	value := v.value(single)
	if v.IntN(5) == 0 {
		value += []string{" + ", " - ", " * ", " / "}[v.IntN(4)] + v.value(true)
	}
	var reached []float64
	for _, m := range v.moments {
		e, err := expr.CompileCheap(copyScope{m}, value)
		if err != nil {
			v.t.Fatalf("%s: %v", value, err)
		}
		if x := e.At(v.IntN(e.Len())); !math.IsNaN(x) && !math.IsInf(x, 0) {
			reached = append(reached, x)
		}
	}
	if reached == nil {
		return "isnan(" + value + ")"
	}
	low, high, one := slices.Min(reached), slices.Max(reached), reached[v.IntN(len(reached))]
	return value + []string{
		fmt.Sprint(" > ", high), fmt.Sprint(" >= ", high), fmt.Sprint(" < ", low), fmt.Sprint(" <= ", low),
		fmt.Sprint(" == ", one), fmt.Sprint(" != ", one), fmt.Sprint(" > ", high+(high-low)/2), fmt.Sprint(" < ", one),
	}[v.IntN(8)]
}

func (v inventor) breakpoint(events []sim.Event) (expression string, watch bool) {
	switch kind := v.IntN(8); {
	case kind == 0 && len(events) > 0:
		return events[v.IntN(len(events))].Name, false
	case kind == 1:
		return v.value(false), true
	case kind <= 4:
		return v.comparison(false) + []string{" && ", " && ", " || "}[v.IntN(3)] + v.comparison(true), false
	}
	return v.comparison(false), false
}

type stop struct {
	at sim.Position
	id int
}

// stopsOfEveryLook steps a model by sub-steps up to end, or to the most stops that are wanted, and reads every breakpoint after each.
func stopsOfEveryLook(t *testing.T, m sim.Model, breakpoints []session.Breakpoint, end sim.Position, most int) (stops []stop) {
	terms, last := make([]expr.Term, len(breakpoints)), make([][]float64, len(breakpoints))
	for n, b := range breakpoints {
		e, err := expr.CompileCheap(copyScope{m}, b.Expression)
		check(t, err)
		terms[n] = e.Term
		for i := range e.Len() {
			last[n] = append(last[n], e.At(i))
		}
	}
	for substeps := max(m.Describe().Substeps, 1); m.Position().Before(end) && len(stops) < most; {
		m.Advance(m.Position().Moved(1, substeps), sim.Never)
		before := len(stops)
		for n, b := range breakpoints {
			for i, was := range last[n] {
				now := terms[n].At(i)
				last[n][i] = now
				changed := now != was && !(math.IsNaN(now) && math.IsNaN(was))
				if len(stops) == before && (b.Watch && changed || expr.Holds(now) && !expr.Holds(was)) {
					stops = append(stops, stop{m.Position(), b.ID})
				}
			}
		}
	}
	return stops
}

// affordableTicks returns how far a test can take a model by sub-steps. The smaller its state, the further.
func affordableTicks(m sim.Model) int64 {
	if len(m.Describe().Levels) == 1 { // with no larger step, a tick is a pass over the data
		return 40
	}
	return min(max(20_000_000/sim.StateSize(m)/int64(max(m.Describe().Substeps, 4)), 16), 1000)
}

// TestStopsAreThoseOfLookingAfterEverySubstep tries random breakpoints on every preset, forwards and backwards.
// SYNAPTICK_CONDITIONS asks for more sets of them on each.
func TestStopsAreThoseOfLookingAfterEverySubstep(t *testing.T) {
	sets, _ := strconv.Atoi(os.Getenv("SYNAPTICK_CONDITIONS"))
	for _, entry := range (presets.Catalog{}).List() {
		t.Run(entry.Name, func(t *testing.T) {
			t.Parallel()
			s := subject{request: requestFor(t, entry)}
			start := s.session(t).Model()
			v := inventor{Rand: seeded(uint64(crc32.ChecksumIEEE([]byte(entry.Name)))), t: t}
			ticks := affordableTicks(start)
			for m := start.Clone(); len(v.moments) < 4; v.moments = append(v.moments, m.Clone()) {
				m.Advance(sim.Position{Tick: m.Position().Tick + 1 + ticks/4}, sim.Never)
			}
			s.end = v.moments[len(v.moments)-1].Position()
			params := sim.ParamNames(start.Params())
			// A signal that no model follows may cost a test pass, so those are tried only if they can be set or are curves of the loss.
			v.signals = slices.DeleteFunc(copyScope{start}.Signals(), func(s sim.Signal) bool {
				isCheap := s.Follow != nil || s.Set != nil || s.Name == "tick" || s.Name == "loss"
				isHidden := slices.Contains(params, s.Name) // in a condition, the name means the parameter
				return s.At == nil || s.Len() == 0 || !isCheap || isHidden
			})
			for range max(sets, 2) {
				s.stopsRight(t, v, start)
			}
		})
	}
}

func TestACountThatIsPassedWithinATickStillStops(t *testing.T) {
	w := workspace()
	check(t, w.Load(sim.Request{Name: "samact/digits", Settings: sim.ParseSettings("bits=10 frac=8")}))
	run := w.Session()
	start := run.Model().Clone()
	_, err := run.Break("overflows % 2 == 1", false)
	check(t, err)
	for _, want := range stopsOfEveryLook(t, start, run.Breakpoints(), sim.Position{Tick: 2000}, 200) {
		_, err := run.Step(2000, run.Description().Tick)
		check(t, err)
		if run.Now().At != want.at {
			t.Fatalf("it stopped at %v, not at %v", run.Now().At, want.at)
		}
	}
	if len(run.Hits()) < 100 {
		t.Fatalf("only %d stops were tried", len(run.Hits()))
	}
}

func (s subject) stopsRight(t *testing.T, v inventor, start sim.Model) {
	const most = 6
	w := workspace()
	w.History *= int64(v.IntN(2))
	check(t, w.Load(s.request))
	run := w.Session()
	var names []string
	for range 1 + v.IntN(3) {
		b, err := run.Break(v.breakpoint(run.Description().Events))
		check(t, err)
		names = append(names, b.String())
	}
	want := stopsOfEveryLook(t, start.Clone(), run.Breakpoints(), s.end, most)
	var forward, backward []stop
	for len(forward) < most && run.Now().At.Before(s.end) {
		hit, err := run.Step(s.end.Tick-run.Now().At.Tick, run.Description().Tick)
		check(t, err)
		if hit != nil {
			forward = append(forward, stop{run.Now().At, hit.ID})
		}
	}
	end := run.Now().At
	straight := s.session(t)
	check(t, straight.Goto(end))
	if got, want := run.Trail("loss").Points, straight.Trail("loss").Points; !slices.Equal(got, want) {
		t.Errorf("with %s, the curve at %v is %v, not %v", strings.Join(names, "; "), end, got, want)
	}
	for {
		hit, err := run.Reverse()
		check(t, err)
		if hit == nil {
			break
		}
		backward = slices.Insert(backward, 0, stop{run.Now().At, hit.ID})
	}
	earlier := slices.DeleteFunc(slices.Clone(want), func(s stop) bool { return s.at == end })
	if !slices.Equal(forward, want) || !slices.Equal(backward, earlier) {
		t.Errorf("%s\nwant     %v\nforward  %v\nbackward %v", strings.Join(names, "; "), want, forward, backward)
	}
}
