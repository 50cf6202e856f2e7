package hw

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/synaptick/synaptick/internal/cli/hw/sigmap"
	"github.com/synaptick/synaptick/internal/cli/hw/verilog"
	"github.com/synaptick/synaptick/internal/format/memimage"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// gather lists the files. Only the stimulus is held in memory.
func (v *Vectors) gather(ctx context.Context, r *Reference, start *replica) error {
	s := v.settings
	end := v.first + v.Steps
	teacher := trace.Teacher(s)
	keys := []trace.Key{trace.Input, teacher, {Layer: teacher.Layer, Register: core.X}}
	spikes := make([]core.Spikes, len(keys))
	rates := make([]uint8, 0, 2*v.Steps)
	learning := core.NewSpikes(int(v.Steps))
	for n, k := range keys {
		spikes[n] = core.NewSpikes(int(v.Steps) * k.Len(s))
	}
	// An epoch's last tick has set the next one's rates by the time that it is visited, so they are noted as it begins.
	start.beforeTick = func(net *core.Network) {
		rates = append(rates, uint8(min(net.Settings().Eta, math.MaxInt8)), uint8(min(net.Settings().Iota, math.MaxInt8)))
	}
	_, err := start.play(ctx, end, func(t *replica, _ bool) bool {
		frozen := t.Network().Stimulus().Frozen
		v.rests = v.rests || frozen
		learning.Set(int(t.Position().Tick-1-v.first), !frozen)
		for n, k := range keys {
			for line, lines := 0, k.Len(s); line < lines; line++ {
				spikes[n].Set(int(t.Position().Tick-1-v.first)*lines+line, t.Network().Read(k.Layer, k.Register, line) == 1)
			}
		}
		return true
	})
	start.beforeTick = nil
	if err != nil {
		return err
	}

	v.Files = append(rtl.ImageFiles(start.Network()), lockstepFiles(start.Model)...)
	add := func(name, layout string, depth, lanes, bits int, at func(int) int64) {
		image := memimage.Image{Shape: memimage.Shape{Depth: depth, Lanes: lanes, Bits: bits}, Layout: layout, At: at}
		v.Files = append(v.Files, rtl.File{Name: name + ".hex", Write: image.WriteHex},
			rtl.File{Name: name + ".coe", Write: image.WriteCOE})
	}
	for n, name := range []string{"input", "teacher", "output"} {
		add(name, "the "+name+" spikes of each step, line 0 in bit 0", int(v.Steps), keys[n].Len(s), 1, spikes[n].Bit)
	}
	add("rates", "{iota, eta} of each step", int(v.Steps), 2, 8, func(i int) int64 { return int64(rates[i]) })
	add("learn", "1 in each step that learns", int(v.Steps), 1, 1, learning.Bit)
	writes := v.writes(start.directed)
	add("writes", "{value, length, address, theta and not W, layer, step}: runs of words to write before a step, ending with step ffffffff",
		len(writes)/writeLanes, writeLanes, 32, func(i int) int64 { return writes[i] })

	design := verilog.Design{
		Settings: *s, Preset: r.setup.Preset, Steps: int(v.Steps), Writes: len(writes) / writeLanes,
		DumpWeights: weightCount(s) <= maxDumpedWeights,
	}
	for _, name := range verilog.Files {
		v.Files = append(v.Files, rtl.File{Name: name, Write: func(w io.Writer) error { return design.Write(w, name) }})
	}
	v.Files = append(v.Files, rtl.File{Name: MapFile, Write: func(w io.Writer) error { return v.writeMap(w, design, start.directed) }},
		rtl.File{Name: "expected.csv", Write: func(w io.Writer) error { return v.writeExpected(ctx, w, start) }})
	return nil
}

const writeLanes = 6

func (v *Vectors) writes(samples []directed) (words []int64) {
	for _, d := range samples {
		for _, f := range d.fills {
			words = append(words, d.Step-v.first, int64(f.Layer+1), int64(f.Register-core.W), int64(f.first), int64(f.count), f.value)
		}
	}
	return append(words, -1, 0, 0, 0, 0, 0)
}

func (v *Vectors) writeExpected(ctx context.Context, w io.Writer, start *replica) error {
	out := trace.NewCSVWriter(w, trace.Usual(v.settings), v.Steps)
	_, err := start.play(ctx, v.first+v.Steps, func(t *replica, _ bool) bool {
		out.Step(t.Network())
		return true
	})
	if err != nil {
		return err
	}
	return out.Close()
}

func (v *Vectors) writeMap(w io.Writer, design verilog.Design, samples []directed) error {
	var b strings.Builder
	fmt.Fprintf(&b, `# Where tb.v's dump keeps the registers of %s. For your own core, change the paths, and delete what it lacks.
clock  = "tb.clk"
edge   = "rising"
sample = "before"        # what a flip-flop sees; or "after"
reset  = { signal = "tb.rst_n", active = 0 }
strobe = "tb.core.done"  # each edge with this at 1 is one step
steps  = %d
`, design.Name(), v.Steps)
	if v.first > 0 {
		fmt.Fprintf(&b, "first_step = %d\n", v.first)
	}
	b.WriteString("\n[signals]  # j is the neuron and i the input, both from 0\n")
	if v.rests {
		b.WriteString(sigmap.Entry{Path: "tb.core.learn"}.Line(string(trace.Learn)) + "\n")
	}
	for _, k := range byLayer(trace.Usual(v.settings)) {
		scope := fmt.Sprintf("tb.core.l%d.", k.Layer+1)
		e := sigmap.Entry{}
		switch k.Register {
		case core.In, core.X, core.T:
			e.Path = scope + k.Register.String()
			e.Lane = 1
		case core.H:
			e.Path = scope + "line[{i}].H"
		case core.W:
			e.Path = scope + "neuron[{j}].from[{i}].W"
			if !design.DumpWeights {
				b.WriteString("# Set DUMP_WEIGHTS in params.vh for: ")
			}
		default:
			e.Path = scope + "neuron[{j}]." + k.Register.String()
		}
		b.WriteString(e.Line(k.String()) + "\n")
	}
	if len(samples) > 0 {
		b.WriteString("\n# The samples that are not training: test rows with learning off, or a directed sample, as in writes.hex,\n" +
			"# which writes registers and then holds every input and teacher at one level.\n")
	}
	for _, d := range samples {
		b.WriteString(d.toml(v.settings))
	}
	_, err := io.WriteString(w, b.String())
	return err
}
