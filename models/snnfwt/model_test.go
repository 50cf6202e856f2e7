package snnfwt

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/synaptick/synaptick/sim"
)

func drawShape(t *rapid.T) string {
	return fmt.Sprintf("wavelet=%s levels=%d",
		rapid.SampledFrom(waveletNames).Draw(t, "wavelet"), rapid.IntRange(1, maxLevels).Draw(t, "levels"))
}

func drawModel(t *rapid.T, side int) *Model {
	settings := fmt.Sprintf("%s settle=2 noise=%v theta=%v gain=%v", drawShape(t), rapid.SampledFrom([]float64{0, 0.1}).Draw(t, "noise"),
		rapid.Float64Range(0.25, 10).Draw(t, "theta"), rapid.SampledFrom([]float64{2, 20}).Draw(t, "gain"))
	return build(t, speckled(t, rapid.IntRange(1, side).Draw(t, "h"), rapid.IntRange(1, side).Draw(t, "w")), settings)
}

func TestCuttingChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, w := rapid.IntRange(1, 70).Draw(t, "h"), rapid.IntRange(1, 600).Draw(t, "w")
		whole := build(t, speckled(t, h, w), drawShape(t)+" size=0 settle=2 noise=0.1")
		cut := whole.Clone().(*Model)
		rows := 2 << rapid.IntRange(0, 3).Draw(t, "rows")
		whole.net.plan = newPlan(whole.net.wiring, cutting{1024, 128, 128}, 1)
		cut.net.plan = newPlan(cut.net.wiring, cutting{lanes << cut.levels, rows, max(rows, 1<<cut.levels)}, 1)
		if !sameBits(cut.runTo(12), whole.runTo(12)) {
			t.Fatalf("%d strips in %d columns differ from one", len(cut.net.plan.strips), len(cut.net.plan.columns))
		}
	})
}

func TestThreadsChangeNothing(t *testing.T) {
	for _, settings := range []string{"levels=3", "wavelet=db2 levels=2"} {
		setup := newSetup(speckled(t, 131, 445), settings+" size=0 noise=0.1 settle=2")
		setup.Threads = 3
		m, err := newModel(setup)
		must(t, err)
		alone := build(t, setup.Data, settings+" size=0 noise=0.1 settle=2")
		stop, stopAlone := m.followLoss(0, 1), alone.followLoss(0, 1)
		if !sameBits(m.runTo(30), alone.runTo(30)) || len(m.net.crew.workers) != 3 {
			t.Errorf("%s: %d threads differ from one", settings, len(m.net.crew.workers))
		}
		if got, want := stop()(0), stopAlone()(0); math.Abs(got.Low/want.Low-1) > 1e-9 || math.Abs(got.High/want.High-1) > 1e-9 {
			t.Errorf("%s: the loss has the span %+v with threads, and %+v without", settings, got, want)
		}
	}
}

// The values were recorded on amd64, and the test holds every other machine to them.
func TestSameBitsOnEveryMachine(t *testing.T) {
	for settings, want := range map[string]string{
		"": "56d11a43 38.00208190093929 0.9896604353860721",
		"wavelet=db2 levels=3 noise=0.03 theta=0.7 tau_s=3.3 tau_i=1.7 gain=2.3": "510b7985 34.00767268591312 0.9693517346857338",
	} {
		m := build(t, shipped(t, "camera"), "size=45 "+settings).runTo(100)
		if got := fmt.Sprint(sim.Checksum(m), " ", m.metric(t, "psnr"), m.metric(t, "correlation")); got != want {
			t.Errorf("%q gives %q, want %q", settings, got, want)
		}
	}
}

func TestSavedStateRunsOnAlike(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		straight := drawModel(t, 20)
		stepped := straight.Clone().(*Model)
		opened := straight.Clone().(*Model)
		for _, level := range rapid.SliceOfN(rapid.SampledFrom([]sim.Level{tick, window}), 0, 3).Draw(t, "steps") {
			stepped.Advance(sim.End, level)
		}
		must(t, sim.DecodeState(opened, sim.EncodeState(stepped)))
		if !sameBits(straight.runTo(35), opened.runTo(35)) {
			t.Fatalf("stepping, saving and opening changed the run")
		}
	})
}

func TestDamagedStateIsRefused(t *testing.T) {
	m := build(t, speckled(t, 4, 4), "")
	damaged := m.Clone().(*Model)
	damaged.net.x[m.net.receptors().slot(1, 2)] = float32(math.NaN())
	if err := sim.DecodeState(m, sim.EncodeState(damaged)); err == nil || !strings.Contains(err.Error(), "in.x") {
		t.Errorf("got %v, want an error that names in.x", err)
	}
}

func TestThetaStartsTheNeuronsAfresh(t *testing.T) {
	edited := build(t, speckled(t, 9, 9), "ms=50").runTo(50)
	fresh := build(t, speckled(t, 9, 9), "ms=50 theta=2").runTo(50)
	edited.edit(t, "theta", "2")
	if done, total := edited.Progress(); edited.Outcome() != sim.Going || done != 50 || total != 100 || !math.IsNaN(edited.loss()) {
		t.Errorf("after the edit: %q at %v of %v ms, loss %v", edited.Outcome(), done, total, edited.loss())
	}
	if edited.runTo(1000).Outcome() != sim.Finished || edited.loss() != fresh.loss() {
		t.Errorf("the loss is %v, and that of a fresh run %v", edited.loss(), fresh.loss())
	}
}

func TestWrittenTraceReachesMirroredSynapses(t *testing.T) {
	m := build(t, speckled(t, 3, 3), "wavelet=db2")
	must(t, m.find(t, "in.x[1,0]").Set(0, 50))
	before := m.Clone()
	m.Advance(sim.End, tick)
	if e, _ := m.Explain(sim.Element("l1.L.v", 1, 0), before); e.Result != m.find(t, "l1.L.v[1,0]").At(0) {
		t.Errorf("the kernel gave %v, and the equation %v", m.find(t, "l1.L.v[1,0]").At(0), e.Result)
	}
}

func TestWhyEqualsTheValue(t *testing.T) {
	unexplained := []string{"time", "window", "saturated", "vth", "input", "fit", "bits_per_pixel"}
	equal := func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }
	rapid.Check(t, func(t *rapid.T) {
		m := drawModel(t, 9)
		var before sim.Model
		var earlier []sim.Signal
		if ticks := rapid.IntRange(0, 24).Draw(t, "ticks"); ticks > 0 {
			before = m.runTo(float64(ticks-1) * dt).Clone()
			earlier = before.Signals()
			m.Advance(sim.End, tick)
		}
		signals := m.Signals()
		pick := rapid.IntRange(0, 999).Draw(t, "element")
		for _, s := range signals {
			ref := sim.Element(s.Name, s.Index(pick%s.Len())...)
			e, ok := m.Explain(ref, before)
			if ok == (slices.Contains(unexplained, s.Name) || strings.HasSuffix(s.Name, ".exact")) {
				t.Fatalf("%s: explained is %v", ref, ok)
			}
			if value := s.At(pick % s.Len()); ok && !equal(e.Result, value) {
				t.Fatalf("%s is %v, but %v gives %v", ref, value, e.Working, e.Result)
			}
			for _, o := range e.Operands {
				from := signals
				if o.Earlier {
					from = earlier
				}
				read, err := sim.FindSignal(from, o.Ref)
				must(t, err)
				if !equal(read.At(0), o.Value) {
					t.Fatalf("%s shows %s as %v, but it is %v", ref, o.Ref, o.Value, read.At(0))
				}
			}
		}
	})
}

func TestCursorChoosesTheNeuron(t *testing.T) {
	brightTop := painted(t, "edge.png", 8, 8, func(y, x int) uint8 { return uint8(200 * (1 - min(y/3, 1)) * (x / 4)) })
	m := build(t, []sim.File{brightTop}, "levels=2")
	for selected, want := range map[string]string{
		"": "l1.Hon[1,2]", "loss": "l1.Hon[1,2]", "input[9,9]": "l1.Hon[1,2]",
		"input[5,6]": "in[5,6]", "reconstruction[5,3]": "l2.A[1,0]", "l1.Eoff.count[7,8]": "l1.Eoff[7,8]",
		"mosaic[0,1]": "l2.A[0,1]", "mosaic[5,3]": "l1.Hon[1,3]", "mosaic[7,4]": "l1.Don[3,0]",
	} {
		ref, _ := sim.ParseRef(selected)
		c := m.neuronAt(ref)
		if c.String() != want {
			t.Errorf("%q selects %s, want %s", selected, c, want)
		}
		for _, view := range m.Views(ref) {
			for _, page := range view.Pages {
				for _, shown := range page.Signals {
					m.find(t, shown.String())
					if view.Kind == sim.RegistersView && m.neuronAt(shown) != c {
						t.Errorf("moving to %s leaves %s", shown, c)
					}
				}
			}
		}
	}
}

func TestSaturationIsCounted(t *testing.T) {
	white := []sim.File{painted(t, "white.png", 4, 4, func(int, int) uint8 { return 255 })}
	if got := build(t, white, "").runTo(50).find(t, "saturated").At(0); got != 0 {
		t.Errorf("%v neurons are saturated at the default gain", got)
	}
	if m := build(t, white, "gain=16").runTo(50); m.find(t, "saturated").At(0) < 16 || m.Status().Warning == "" {
		t.Errorf("at 4 kHz, %v neurons are saturated and the warning is %q", m.find(t, "saturated").At(0), m.Status().Warning)
	}
}

func TestRefusals(t *testing.T) {
	one := speckled(t, 40, 40)
	two := shipped(t, "brick", "grass")
	tight := newSetup(two[:1], "size=0")
	tested := newSetup(one, "")
	tight.MaxBytes, tested.Test = 2<<20, one
	for want, setup := range map[string]*sim.Setup{
		"settling takes 30 ms":      newSetup(one, "levels=3 ms=30"),
		"would not inhibit":         newSetup(one, "e_ih=-50"),
		"takes one image":           newSetup(two, ""),
		"named after them":          newSetup(one, "tile=8"),
		"needs wavelet = haar":      newSetup(two, "tile=8 wavelet=db2"),
		"give a multiple of 8":      newSetup(two, "tile=12 levels=3"),
		"needs at least 32x64":      newSetup(two, "tile=32 size=40"),
		"notes.txt is not a PNG":    newSetup([]sim.File{{Name: "notes.txt", Bytes: []byte("text")}}, ""),
		"nothing is trained":        newSetup(one, "eta=1"),
		"network for 256x256":       tight,
		"--test has nothing to sco": tested,
	} {
		if _, err := newModel(setup); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestMemory(t *testing.T) {
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	data := shipped(t, "camera")
	before := live()
	m := build(t, data, "size=256").runTo(20)
	m.Metrics()
	m.mosaic()
	perNeuron := (live() - before) / float64(m.net.neurons)
	t.Logf("%.1f bytes for each of %d neurons", perNeuron, m.net.neurons)
	if m.net.neurons != 377600 || perNeuron > 32 {
		t.Error("want at most 32 bytes for each of 377600")
	}
	if allocs := testing.AllocsPerRun(3, func() { m.Advance(sim.End, window); m.loss() }); allocs > 0 {
		t.Errorf("a window allocates %v times", allocs)
	}
}

// BenchmarkWindow reports neuron-steps a second: in whole windows, with the loss curve, and tick by tick.
func BenchmarkWindow(b *testing.B) {
	for _, w := range waveletNames {
		for _, side := range []int{64, 128, 256, 512} {
			for _, mode := range []string{"loop", "loss", "ticks"} {
				b.Run(fmt.Sprintf("%s/%d/%s", w, side, mode), func(b *testing.B) {
					setup := newSetup(speckled(b, side, side), "size=0 ms=1000000 wavelet="+w)
					setup.Threads = 0
					m, err := newModel(setup)
					must(b, err)
					step := window
					if mode == "ticks" {
						step = tick
					}
					for b.Loop() {
						m.Advance(sim.End, step)
						if mode == "loss" {
							m.loss()
						}
					}
					b.ReportMetric(float64(m.now)*float64(m.net.neurons)/b.Elapsed().Seconds()/1e6, "Msteps/s")
				})
			}
		}
	}
}
