package samact_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/sim"
)

// past holds a copy of a model at every phase from the start.
type past map[sim.Position]struct{ before, after sim.Model }

func record(m sim.Model, ticks int64) past {
	p := past{{}: {after: m.Clone()}}
	for before := m.Clone(); m.Position().Tick < ticks; {
		m.Advance(sim.End, samact.PhaseLevel)
		after := m.Clone()
		p[m.Position()] = struct{ before, after sim.Model }{before, after}
		before = after
	}
	return p
}

func (p past) explain(at sim.Position, element sim.Ref) (sim.Explanation, bool) {
	step := p[p[at].after.(sim.Explainer).Written(element)]
	return step.after.(sim.Explainer).Explain(element, step.before)
}

func TestWhyGivesEveryRegistersValue(t *testing.T) {
	const small = "task=counts input_counts=4,3,1;0,2,4 teacher_counts=4,1;0,3 ticks=4 hidden=3,2 eta=1 iota=2 period=1 theta=0.1 "
	var said strings.Builder
	for _, profile := range []string{
		"", "rounding=half-up sign_order=sign-first teach_weights=after", "rounding=zero latency=1 pattern=burst teach=linear(1)",
		"bits=6 frac=4 accumulator=per-add between=keep", "bits=6 frac=4 overflow=wrap grad=linear(2) l2.frozen=true",
		"frac=6 wbits=6 thetabits=5 ubits=8 vbits=6 sbits=7 hbits=9 l2.ubits=6 l3.wbits=9",
		"frac=6 overflow=wrap sbits=6 l1.vbits=5 l2.hbits=8",
	} {
		m := build(t, setupOf(t, "", small+profile))
		history, r := record(m, 12), rand.New(rand.NewPCG(1, 1))
		for range 40 {
			at := sim.Position{Tick: r.Int64N(12), Sub: r.IntN(m.Describe().Substeps)}
			for _, s := range history[at].after.Signals() {
				if !strings.HasPrefix(s.Name, "l") || s.Set == nil {
					continue
				}
				for i := range s.Len() {
					element := sim.Element(s.Name, s.Index(i)...)
					why, ok := history.explain(at, element)
					if !ok || why.Result != s.At(i) {
						t.Fatalf("%s: %v at %v is %g, and why gives %+v", profile, element, at, s.At(i), why)
					}
					said.WriteString(strings.Join(why.Working, "\n"))
				}
			}
		}
	}
	for _, want := range []string{"saturates at", "wraps around to", "rounding toward zero", "reads as 0", "the whole update was shifted out"} {
		if !strings.Contains(said.String(), want) {
			t.Errorf("no explanation said %q", want)
		}
	}
}

func TestWhyShowsTheWorkedExamplesSums(t *testing.T) {
	history := record(build(t, setupOf(t, "", example)), 2)
	for name, want := range map[string]string{
		"l1.U[0]": "(1) U = S + V - (V >> 2)|U = 0 - 0.82031 + 0.20703 = -0.61328|raw: 0 - 210 + 53 = -157|" +
			"V >> 2: -210 >> 2 = -53, dropping the bits 10 and rounding down",
		"l1.W[1,0]": "(7, 8) W = W - e·(H >> (eta + s)), with eta = 3|W = 0.23438 + 0.03125 = 0.26562|raw: 60 + 8 = 68|e = -1, and 1 is shifted by 3 + 2",
	} {
		element, _ := sim.ParseRef(name)
		why, _ := history.explain(sim.Position{Tick: 2}, element)
		if got := why.Equation + "|" + strings.Join(why.Working, "|"); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}
