package snnfwt

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/sim"
)

// failer is what testing.T and rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func shipped(t testing.TB, names ...string) (files []sim.File) {
	for _, name := range names {
		data, err := os.ReadFile("../../presets/data/" + name + ".png")
		must(t, err)
		files = append(files, sim.File{Name: name + ".png", Bytes: data})
	}
	return files
}

func painted(t failer, name string, h, w int, grey func(y, x int) uint8) sim.File {
	img := image.NewGray(image.Rect(0, 0, w, h))
	for i := range img.Pix {
		img.Pix[i] = grey(i/w, i%w)
	}
	var out bytes.Buffer
	must(t, png.Encode(&out, img))
	return sim.File{Name: name, Bytes: out.Bytes()}
}

func speckled(t failer, h, w int) []sim.File {
	random := splitmix.Source{State: 7}
	return []sim.File{painted(t, "speckled.png", h, w, func(int, int) uint8 { return uint8(random.Uint64()) })}
}

// newSetup takes settings such as "levels=3 ms=100".
func newSetup(data []sim.File, settings string) *sim.Setup {
	setup := &sim.Setup{Seed: 1, Data: data, Limits: sim.Limits{Threads: 1}}
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		setup.Settings = append(setup.Settings, sim.Setting{Name: name, Value: value})
	}
	return setup
}

func build(t failer, data []sim.File, settings string) *Model {
	t.Helper()
	m, err := newModel(newSetup(data, settings))
	must(t, err)
	return m
}

func (m *Model) runTo(ms float64) *Model {
	m.Advance(sim.Position{Tick: int64(ms / dt)}, sim.Never)
	return m
}

func (m *Model) edit(t failer, name, value string) {
	p, err := sim.FindParam(m.Params(), name)
	must(t, err)
	must(t, p.Value.Set(value))
	must(t, p.Apply())
}

func (m *Model) find(t failer, name string) sim.Signal {
	t.Helper()
	ref, err := sim.ParseRef(name)
	must(t, err)
	s, err := sim.FindSignal(m.Signals(), ref)
	must(t, err)
	return s
}

func (m *Model) metric(t failer, name string) float64 {
	for _, metric := range m.Metrics() {
		if metric.Name == name {
			return metric.Value
		}
	}
	t.Fatalf("no metric %s", name)
	return 0
}

func sameBits(a, b *Model) bool { return bytes.Equal(sim.EncodeState(a), sim.EncodeState(b)) }
