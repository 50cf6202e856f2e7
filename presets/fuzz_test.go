package presets_test

import (
	"bytes"
	"testing"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// smallRuns has a run of every model, and of each kind that reads its state or its settings in another way.
var smallRuns = []string{
	"samact/xor", "samact/classify --data testdata/samact/classify.csv --set hidden=2 --set stream=true",
	"dynsyn/race --set samples=20", "dynsyn/back-tsoi --set samples=20", "dynsyn/tm",
	"leabra/easy", "testdata/saved/inputs/modern.toml", "leabra/a-not-b",
	"snnfwt/haar --set size=8", "snnfwt/textures --data testdata/saved/inputs/stripes --set tile=8 --set levels=2",
}

func smallRun(t testing.TB, n uint8) *session.Session {
	w := workspace()
	w.Limits.MaxBytes = 64 << 20
	_, err := say(w, "load "+smallRuns[int(n)%len(smallRuns)]+"; step 2")
	check(t, err)
	return w.Session()
}

// FuzzValue gives any text to any parameter. One that takes it must then take the text that it gives for its value.
func FuzzValue(f *testing.F) {
	for n, text := range []string{"+=0.5", "0..16", "lm", "2x2", "1e-3", "A -> B <-> C", "0.1,0.9", "nan", "db2", "none"} {
		f.Add(uint8(n), uint16(7*n), text)
	}
	f.Fuzz(func(t *testing.T, run uint8, param uint16, text string) {
		params := smallRun(t, run).Model().Params()
		p := params[int(param)%len(params)]
		if p.Set(text) != nil {
			return
		}
		value := p.Value.Get()
		if err := p.Set(value); err != nil || p.Value.Get() != value {
			t.Fatalf("%s took %q as %q, and that as %q: %v", p.Name, text, value, p.Value.Get(), err)
		}
	})
}

// FuzzState damages a model's state. The model must refuse it, or else run on from it and give a state that it takes.
func FuzzState(f *testing.F) {
	for n := range smallRuns {
		f.Add(uint8(n), uint16(9*n), []byte{0xff, 0x7f})
	}
	f.Fuzz(func(t *testing.T, run uint8, offset uint16, damage []byte) {
		m := smallRun(t, run).Model()
		again := m.Clone()
		state := sim.EncodeState(m)
		copy(state[int(offset)%len(state):], damage)
		if sim.DecodeState(m, state) != nil {
			return
		}
		check(t, sim.DecodeState(again, sim.EncodeState(m)))
		for _, each := range []sim.Model{m, again} {
			each.Advance(sim.Position{Tick: each.Position().Tick + 3}, sim.Never)
		}
		appearance(m, m.Signals(), m.Params())
		if !bytes.Equal(sim.EncodeState(m), sim.EncodeState(again)) {
			t.Fatal("saved again, it runs on differently")
		}
	})
}
