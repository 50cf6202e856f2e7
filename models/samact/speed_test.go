package samact_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/literal"
	"github.com/synaptick/synaptick/sim"
)

const (
	anomaly = "task=anomaly normal=0,4,6 split=every-fifth scale=0..16 image_width=8"
	fashion = "hidden=64 lines=1 ticks=8 eta=10 iota=7 period=1 epochs=4 beta=6"
)

func fashionSetup(t testing.TB) *sim.Setup {
	paths, _ := filepath.Glob("/usr/share/datasets/fashion-mnist/*") // the pattern is well formed
	if paths == nil {
		t.Skip("this needs Debian's dataset-fashion-mnist")
	}
	setup := setupOf(t, "", fashion)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		setup.Data = append(setup.Data, sim.File{Name: path, Bytes: content})
	}
	return setup
}

func benchmarkLearning(b *testing.B, setup *sim.Setup, until sim.Level) {
	start, ticks := build(b, setup), int64(0)
	for b.Loop() {
		m := start.Clone()
		for m.Outcome() == sim.Going {
			m.Advance(sim.End, until)
		}
		ticks += m.Position().Tick
	}
	b.ReportMetric(float64(b.Elapsed())/float64(ticks), "ns/tick")
}

func BenchmarkLearn(b *testing.B) {
	for _, run := range []struct{ name, file, settings string }{
		{"xor", "xor.csv", xor}, {"iris", "iris.csv", iris}, {"sine", "sine.csv", sine},
		{"digits", "digits.csv", digits}, {"vendor", "digits.csv", vendor}, {"large", "digits.csv", digitsLarge},
		{"anomaly", "digits.csv", anomaly}, {"16-bit", "digits.csv", digits + " bits=16 frac=12"},
		{"past-32-bits", "digits.csv", digits + " frac=30"},
		{"diverged", "digits.csv", digits + " bits=16 frac=12 overflow=wrap accumulator=per-add"},
	} {
		b.Run(run.name, func(b *testing.B) { benchmarkLearning(b, setupOf(b, run.file, run.settings), sim.Never) })
	}
	b.Run("tick-by-tick", func(b *testing.B) { benchmarkLearning(b, setupOf(b, "digits.csv", digits), samact.TickLevel) })
	b.Run("fashion", func(b *testing.B) { benchmarkLearning(b, fashionSetup(b), sim.Never) })
	b.Run("literal", func(b *testing.B) {
		m := build(b, setupOf(b, "digits.csv", digits))
		slow, ticks := literal.Copy(m.Network()), 0
		for b.Loop() {
			m.Advance(sim.End, samact.SampleLevel) // under 1% of the time
			slow.Sample(m.Sample())
			ticks += slow.Ticks
		}
		b.ReportMetric(float64(b.Elapsed())/float64(ticks), "ns/tick")
	})
}
