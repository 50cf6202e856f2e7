package hw

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize/english"

	"github.com/synaptick/synaptick/internal/cli/hw/sigmap"
	"github.com/synaptick/synaptick/internal/cli/hw/verilog"
	"github.com/synaptick/synaptick/internal/format/memimage"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

// The limits of a set of vectors.
const (
	MaxSteps         = 1 << 22
	maxStimulusBits  = 1 << 31
	maxDumpedWeights = 1 << 14 // more would slow a simulator to a crawl
	usualSteps       = 1024
)

// MapFile is the name of the signal map, which every set of vectors has.
const MapFile = "map.toml"

// Vectors are a stretch of a run as files for a simulator.
type Vectors struct {
	Files           []rtl.File
	Steps, Directed int64 // all the steps, and how many of the samples are directed

	content          Content
	settings         *core.Settings
	first            int64
	rests            bool    // learning is off in some step
	trained, reached corners // without the directed samples, and with them
}

// Content says which samples a set of vectors has. They come in this order.
type Content struct {
	Samples  int64 // of training
	TestRows int64 // the first so many, with learning off
	Directed bool
}

// UsualContent is about a thousand steps of training, and the directed samples.
func (r *Reference) UsualContent() Content { return Content{Samples: r.usualSamples(), Directed: true} }

// Vectors starts where the run stands, or at the next sample. It takes no more test rows than there are.
func (r *Reference) Vectors(ctx context.Context, content Content) (*Vectors, error) {
	ticks := r.Ticks()
	first := (r.now + ticks - 1) / ticks * ticks
	model, _, err := r.cachedAt(ctx, first, true)
	if err != nil {
		return nil, err
	}
	content.TestRows = min(content.TestRows, int64(model.TestRows()))
	lines := r.settings.Inputs + trace.Teacher(&r.settings).Len(&r.settings)
	most := min(MaxSteps, maxStimulusBits/int64(lines)) / ticks
	switch {
	case content.TestRows > most:
		return nil, fmt.Errorf("--test-rows: %d are too many for one set of vectors: give 1 to %d", content.TestRows, most)
	case content.Samples < 0 || content.Samples > most-content.TestRows:
		return nil, fmt.Errorf("--samples %d: give 1 to %d", content.Samples, most-content.TestRows)
	case content.Samples+content.TestRows == 0:
		return nil, errors.New("--samples 0 leaves nothing to run: give 1 or more, or add --test-rows")
	}
	v, start, err := r.plan(ctx, first, content)
	if err != nil {
		return nil, err
	}
	for _, e := range start.edits {
		followed := e.At.Sub == 0 && slices.Contains([]string{"eta", "iota", "period", "epochs", sim.FeedName}, e.Name)
		if e.At.Tick < v.first+v.Steps && !followed {
			return nil, fmt.Errorf("the core cannot follow the edit %q at tick %v: "+
				"start after it with -e 'goto %[2]v', or take fewer samples", e, e.At)
		}
	}
	return v, v.gather(ctx, r, start)
}

// plan works out the directed samples, and returns the model at the first step with them and the test rows in its script.
func (r *Reference) plan(ctx context.Context, first int64, content Content) (*Vectors, *replica, error) {
	model, edits, err := r.cachedAt(ctx, first, true)
	if err != nil {
		return nil, nil, err
	}
	v := &Vectors{content: content, first: first, settings: model.Network().Settings(), trained: corners{}}
	start := &replica{Model: model, script: &script{edits: edits}}
	if content.TestRows > 0 {
		start.directed = []directed{{Step: first + content.Samples*r.Ticks(), testRows: content.TestRows}}
	}
	v.Steps = (content.Samples + content.TestRows) * r.Ticks()
	trained, err := start.play(ctx, first+v.Steps, v.trained.counter(model.Network()))
	v.reached = maps.Clone(v.trained)
	if err == nil && content.Directed {
		var found []directed
		found, err = findDirected(ctx, trained, v.reached)
		start.directed = append(start.directed, found...)
		v.Directed = int64(len(found))
		v.Steps += v.Directed * r.Ticks()
	}
	return v, start, err
}

func (r *Reference) usualSamples() int64 { return (usualSteps + r.Ticks() - 1) / r.Ticks() }

// gather lists the files. Only the stimulus is held in memory.
func (v *Vectors) gather(ctx context.Context, r *Reference, start *replica) error {
	s, end := v.settings, v.first+v.Steps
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
	keys := trace.Usual(v.settings)
	slices.SortStableFunc(keys, func(a, b trace.Key) int { return 100*(a.Layer-b.Layer) + int(a.Register-b.Register) })
	for _, k := range keys {
		scope := fmt.Sprintf("tb.core.l%d.", k.Layer+1)
		e := sigmap.Entry{}
		switch k.Register {
		case core.In, core.X, core.T:
			e.Path, e.Lane = scope+k.Register.String(), 1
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

// Summary says what the vectors hold, and which corner cases they reach.
func (v *Vectors) Summary() string {
	var b strings.Builder
	ticks := int64(v.settings.Ticks)
	tested := ""
	if v.content.TestRows > 0 {
		tested = fmt.Sprintf(", %d test rows with learning off", v.content.TestRows)
	}
	fmt.Fprintf(&b, "%d steps from tick %v: %s of training%s and %s, of %d steps each\n\n",
		v.Steps, sim.Position{Tick: v.first}, english.Plural(int(v.content.Samples), "sample", ""), tested,
		english.Plural(int(v.Directed), "directed sample", ""), ticks)
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "steps that reach\tdata\tdirected")
	for _, c := range allCorners {
		switch total := v.reached[c.name]; {
		case total > 0:
			fmt.Fprintf(table, "%s\t%d\t%d\n", c.name, v.trained[c.name], total-v.trained[c.name])
		case c.possible(v.settings):
			fmt.Fprintf(table, "%s\t0\t0 (not reached)\n", c.name)
		default:
			fmt.Fprintf(table, "%s\t-\t- (cannot happen with these settings)\n", c.name)
		}
	}
	_ = table.Flush() // a strings.Builder takes everything
	return b.String()
}
