package presets_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/internal/simd"
	"github.com/synaptick/synaptick/internal/simd/simdtest"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// subject is a preset and a stretch of it that passes the end of a step of every level, if that is soon enough.
type subject struct {
	request sim.Request
	start   sim.Model // only to be copied
	end     sim.Position
	want    []byte // the state at the end
}

func workspace() *session.Workspace {
	return &session.Workspace{Catalog: presets.Catalog{}, Files: disk.Files{}, History: session.AppHistory}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// requestFor gives a preset that needs data its sample from testdata.
func requestFor(t testing.TB, entry sim.Entry) sim.Request {
	request := sim.Request{Name: entry.Name}
	if entry.NeedsData {
		samples, _ := filepath.Glob("testdata/" + entry.Name + "*")
		if len(samples) == 0 {
			t.Fatalf("%s needs data: put a small sample at presets/testdata/%[1]s.csv, or with its own extension", entry.Name)
		}
		request.Data = samples[0]
	}
	return request
}

func newSubject(t *testing.T, entry sim.Entry) subject {
	s := subject{request: requestFor(t, entry)}
	s.start = s.session(t).Model()
	m := s.model()
	m.Advance(sim.Position{Tick: 1500}, sim.Level(len(m.Describe().Levels)-1))
	m.Advance(sim.Position{Tick: m.Position().Tick*5/4 + 24}, sim.Never)
	s.end, s.want = m.Position(), sim.EncodeState(m)
	return s
}

func (s subject) workspace(t *testing.T) *session.Workspace {
	w := workspace()
	check(t, w.Load(s.request))
	return w
}

func (s subject) model() sim.Model { return s.start.Clone() }

func (s subject) session(t *testing.T) *session.Session { return s.workspace(t).Session() }

func (s subject) mustEndRight(t *testing.T, m sim.Model) {
	t.Helper()
	if m.Position() != s.end || !bytes.Equal(sim.EncodeState(m), s.want) {
		t.Fatalf("the state at %v differs from a straight run's at %v", m.Position(), s.end)
	}
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// TestConformance holds every preset to the rules that rewinding, saving and the panes rely on.
func TestConformance(t *testing.T) {
	for _, entry := range (presets.Catalog{}).List() {
		t.Run(entry.Name, func(t *testing.T) {
			s := newSubject(t, entry)
			t.Run("6 a steady tick allocates nothing", s.allocatesNothing) // alone, since every goroutine's allocations count
			t.Parallel()
			t.Run("declarations", s.declaresItself)
			t.Run("1 a run is a function of its setup", s.repeats)
			t.Run("2 stepping equals running", s.steps)
			t.Run("3 looking changes nothing", s.looks)
			t.Run("4 back and forward again", s.rewinds)
			t.Run("5 any threads", s.threads)
			t.Run("7 spans hold every value", s.follows)
			t.Run("a refused write changes nothing", s.refuses)
			t.Run("why", s.explains)
			t.Run("3 a write shows at once", s.writes)
		})
	}
}

// TestBackendsRunEveryPresetAlike is the rest of rule 5.
func TestBackendsRunEveryPresetAlike(t *testing.T) {
	for _, entry := range (presets.Catalog{}).List() {
		t.Run(entry.Name, func(t *testing.T) {
			simdtest.Use(t, simd.Go)
			s := newSubject(t, entry)
			for _, backend := range simd.Available()[1:] {
				simdtest.Use(t, backend)
				s.repeats(t)
			}
		})
	}
}

func (s subject) declaresItself(t *testing.T) {
	run := s.session(t)
	for i, name := range []string{"eta", "mu", "theta"} {
		if params := run.Params(); i >= len(params) || params[i].Name != name {
			t.Errorf("parameter %d must be %s, with Unused set if it does not apply", i, name)
		}
	}
	listed := map[string]bool{}
	for _, p := range run.Params() {
		if listed[p.Name] {
			t.Errorf("parameter %s is listed twice", p.Name)
		}
		listed[p.Name] = true
	}
	for _, p := range run.Model().Clone().Params() {
		if p.Unused != "" {
			continue
		}
		if value := p.Value.Get(); p.Help == "" || p.Value.Set(value) != nil || p.Value.Get() != value {
			t.Errorf("parameter %s lacks help, or does not take its own value %q", p.Name, value)
		}
	}
	var names []string
	for _, signal := range run.Signals() {
		hasNamelessAxis := slices.ContainsFunc(signal.Axes, func(a sim.Axis) bool { return a.Name == "" })
		if signal.Help == "" || slices.Contains(names, signal.Name) || hasNamelessAxis {
			t.Errorf("signal %s lacks help or an axis' name, or is listed twice", signal.Name)
		}
		if listed[signal.Name] {
			t.Errorf("signal %s is hidden from commands by the parameter of that name", signal.Name)
		}
		names = append(names, signal.Name)
	}
	if loss, err := run.Signal(sim.Ref{Name: "loss"}); err != nil || loss.Kind != sim.Series {
		t.Error("there is no Series named loss")
	}
	for _, event := range run.Description().Events {
		if _, err := run.Break(event.Name, false); err != nil {
			t.Errorf("event %s: %v", event.Name, err)
		}
	}
	plain := run.Model().Views(sim.Ref{})
	for _, selected := range append(someElements(run, seeded(1)), sim.Ref{}) {
		views := run.Model().Views(selected)
		alike := func(a, b sim.View) bool { return a.Kind == b.Kind && len(a.Pages) == len(b.Pages) && len(a.Pages) > 0 }
		if !slices.EqualFunc(views, plain, alike) {
			t.Fatalf("selecting %v changes the views' number, kinds or pages", selected)
		}
		for _, view := range views {
			for _, page := range view.Pages {
				for _, ref := range slices.Concat(page.Signals, diagramRefs(t, run, page.Diagram)) {
					if _, err := run.Signal(ref); err != nil {
						t.Fatalf("view %s, with %v selected: %v", view.Title, selected, err)
					}
				}
			}
		}
	}
}

// diagramRefs returns the signals that a diagram draws, once it has found that its links join units that exist.
func diagramRefs(t *testing.T, run *session.Session, d *sim.Diagram) (refs []sim.Ref) {
	if d == nil {
		return nil
	}
	units := make([]int, len(d.Layers))
	for i, layer := range d.Layers {
		refs = append(refs, layer.Activity)
		if layer.Target.Name != "" {
			refs = append(refs, layer.Target)
		}
		activity, _ := run.Signal(layer.Activity) // the caller reports one that is missing
		units[i] = activity.Len()
	}
	for _, link := range d.Links {
		if link.From < sim.Outside || link.From >= len(units) || link.To < 0 || link.To >= len(units) {
			t.Fatalf("a link from layer %d to layer %d, of %d", link.From, link.To, len(units))
		}
		if link.Weights == nil {
			continue
		}
		for sender := range link.Weights(units[link.To] - 1) {
			if sender < 0 || sender >= units[link.From] {
				t.Fatalf("%s has %d units, and a weight from unit %d", d.Layers[link.From].Name, units[link.From], sender)
			}
		}
	}
	return refs
}

// someElements picks one element of each signal that holds numbers.
func someElements(s *session.Session, r *rand.Rand) (elements []sim.Ref) {
	for _, signal := range s.Signals() {
		if signal.At != nil && signal.Len() > 0 {
			elements = append(elements, sim.Element(signal.Name, signal.Index(r.IntN(signal.Len()))...))
		}
	}
	return elements
}

func (s subject) repeats(t *testing.T) {
	run := s.session(t)
	check(t, run.Goto(s.end))
	s.mustEndRight(t, run.Model())
}

func (s subject) steps(t *testing.T) {
	m, r := s.model(), seeded(2)
	d := m.Describe()
	for m.Position().Before(s.end) {
		limit := sim.Position{Tick: m.Position().Tick + 1 + r.Int64N(1+s.end.Tick/16), Sub: r.IntN(max(d.Substeps, 1))}
		if s.end.Before(limit) {
			limit = s.end
		}
		level := sim.Level(r.IntN(len(d.Levels)))
		before := m.Count(level)
		m.Advance(limit, level)
		if done := m.Count(level) - before; done > 1 || limit.Before(m.Position()) || done == 0 && m.Position() != limit {
			t.Fatalf("an advance to %v or the end of a %s ended at %v, after %d of them", limit, d.Levels[level], m.Position(), done)
		}
	}
	s.mustEndRight(t, m)

	if d.Substeps > 1 { // a breakpoint looks once a tick
		run := s.session(t)
		for range min(s.end.Tick, 40) {
			mustChangeAtMostOnce(t, run)
		}
	}
}

func mustChangeAtMostOnce(t *testing.T, run *session.Session) {
	read := func() (all [][]uint64) {
		for _, signal := range run.Signals() {
			var bits []uint64
			for i := 0; i < min(signal.Len(), 32) && signal.At != nil && signal.Kind != sim.Table; i++ {
				bits = append(bits, math.Float64bits(signal.At(i)))
			}
			all = append(all, bits)
		}
		return all
	}
	last, changed := read(), map[int]bool{}
	for range run.Description().Substeps {
		_, err := run.Step(1, 0)
		check(t, err)
		now := read()
		for i := range now {
			if slices.Equal(now[i], last[i]) {
				continue
			}
			if changed[i] {
				t.Fatalf("%s changed twice in the tick up to %v", run.Signals()[i].Name, run.Now().At)
			}
			changed[i] = true
		}
		last = now
	}
}

func (s subject) looks(t *testing.T) {
	run, r := s.session(t), seeded(3)
	for _, tick := range []int64{0, s.end.Tick / 3, s.end.Tick - 1} {
		check(t, run.Goto(sim.Position{Tick: tick, Sub: r.IntN(run.Description().Substeps)}))
		m := run.Model()
		before := sim.EncodeState(m)
		appearance(m, run.Signals(), run.Params())
		elements := someElements(run, r)
		for _, element := range elements[:min(len(elements), 2)] {
			_, err := run.Recent(8, session.Tap{Ref: element, Count: 1})
			check(t, err)
		}
		if !bytes.Equal(before, sim.EncodeState(run.Model())) {
			t.Fatalf("looking at tick %d changed the state", tick)
		}
	}
	_, err := run.Break("tick < 0", false)
	check(t, err)
	_, err = run.Step(1, run.Description().Tick)
	check(t, err)
	s.mustEndRight(t, run.Model())
}

func (s subject) rewinds(t *testing.T) {
	run := s.session(t)
	check(t, run.Goto(sim.Position{Tick: s.end.Tick / 2}))
	half := sim.EncodeState(run.Model())
	copies := []sim.Model{run.Model().Clone(), run.Model().Clone()}
	var both sync.WaitGroup
	for _, m := range copies {
		both.Go(func() { m.Advance(s.end, sim.Never) })
	}
	both.Wait()
	for _, m := range copies {
		s.mustEndRight(t, m)
	}
	if !bytes.Equal(half, sim.EncodeState(run.Model())) {
		t.Fatal("running a copy changed the original")
	}
	check(t, run.Goto(s.end))
	check(t, run.Back(1, sim.Level(len(run.Description().Levels)-1)))
	check(t, run.Goto(s.end))
	s.mustEndRight(t, run.Model())

	fresh := s.model()
	check(t, sim.DecodeState(fresh, half))
	fresh.Advance(s.end, sim.Never)
	s.mustEndRight(t, fresh)
}

func (s subject) threads(t *testing.T) {
	for _, threads := range []int{1, 3} {
		w := workspace()
		w.Limits.Threads = threads
		check(t, w.Load(s.request))
		check(t, w.Session().Goto(s.end))
		s.mustEndRight(t, w.Session().Model())
	}
}

func (s subject) allocatesNothing(t *testing.T) {
	m := s.model()
	m.Advance(sim.Position{Tick: min(2, s.end.Tick-1)}, sim.Never)
	tick := func() { m.Advance(sim.Position{Tick: m.Position().Tick + 1}, sim.Never) }
	if n := testing.AllocsPerRun(int(min(max(s.end.Tick-3, 1), 20)), tick); n > 0 {
		t.Fatalf("%v allocations a tick", n)
	}
}

func (s subject) explains(t *testing.T) {
	run, r := s.session(t), seeded(4)
	if _, ok := run.Model().(sim.Explainer); !ok {
		t.Skip("the model is no sim.Explainer")
	}
	same := func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }
	explained := 0
	for _, tick := range []int64{r.Int64N(s.end.Tick), s.end.Tick - 1} {
		check(t, run.Goto(sim.Position{Tick: tick, Sub: r.IntN(run.Description().Substeps)}))
		elements := someElements(run, r)
		r.Shuffle(len(elements), func(i, j int) { elements[i], elements[j] = elements[j], elements[i] })
		for _, element := range elements[:min(len(elements), 16)] {
			why, err := run.Why(element, run.Now())
			check(t, err)
			if !same(why.Result, why.Value) {
				t.Errorf("at %v, the equation gives %v:\n%v", run.Now().At, why.Result, why)
			}
			if len(why.Operands) == 0 {
				continue
			}
			explained++
			operand := why.Operands[r.IntN(len(why.Operands))]
			next, err := run.Why(operand.Ref, why.Read(operand))
			check(t, err)
			if !same(next.Value, operand.Value) || !same(next.Result, next.Value) {
				t.Errorf("following %v leads to another value, or the equation gives %v:\n%v\n%v", operand.Ref, next.Result, why, next)
			}
		}
	}
	if explained == 0 {
		t.Error("nothing has an equation with operands")
	}
}

// writes looks at everything, writes to a signal, and then wants of the same tables what a fresh copy gives.
func (s subject) writes(t *testing.T) {
	m, r := s.model(), seeded(5)
	m.Advance(sim.Position{Tick: min(s.end.Tick/2, 40)}, sim.Never)
	signals, params := m.Signals(), m.Params()
	writable := slices.DeleteFunc(slices.Clone(signals), func(s sim.Signal) bool { return s.Set == nil || s.Len() == 0 })
	r.Shuffle(len(writable), func(i, j int) { writable[i], writable[j] = writable[j], writable[i] })
	appearance(m, signals, params)
	for _, signal := range writable[:min(len(writable), 2)] {
		for i := range signal.Len() {
			_ = signal.Set(i, float64(r.IntN(2))) // the model may refuse some
		}
		fresh := m.Clone()
		got, want := appearance(m, signals, params), appearance(fresh, fresh.Signals(), fresh.Params())
		for i := range want {
			if i >= len(got) || got[i] != want[i] {
				t.Fatalf("after a write to %s, a fresh copy has %s, and the model %s", signal.Name, want[i], got[min(i, len(got)-1)])
			}
		}
	}
}

func (s subject) refuses(t *testing.T) {
	m := s.model()
	for _, signal := range m.Signals() {
		if signal.Set == nil || signal.Len() == 0 || signal.Fixed.Bits > 0 { // the session itself refuses what does not fit a register
			continue
		}
		before := stateSum(m)
		if err := signal.Set(0, 1e30); err != nil && stateSum(m) != before {
			t.Errorf("%s changed the state, with the error %v", signal.Name, err)
		}
	}
}

func stateSum(m sim.Model) uint32 {
	sum := crc32.NewIEEE()
	_ = sim.WriteState(sum, m) // a hash takes every write
	return sum.Sum32()
}

// appearance reads all that a viewer can see of a model, with some elements for each signal.
func appearance(m sim.Model, signals []sim.Signal, params []sim.Param) []string {
	seen := []string{fmt.Sprint(m.Status()), fmt.Sprint(m.Metrics())}
	for _, signal := range signals {
		line := fmt.Sprint(signal.Name, signal.Shape(), signal.Low, signal.High, signal.Nudge)
		for i := 0; i < signal.Len(); i += 1 + signal.Len()/16 {
			line += " " + signal.Cell(i)
		}
		seen = append(seen, line)
	}
	for _, p := range params {
		seen = append(seen, p.Name+" "+p.Display())
	}
	return seen
}
