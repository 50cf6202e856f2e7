package hw

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize/english"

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
