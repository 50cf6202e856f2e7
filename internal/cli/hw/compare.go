package hw

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/synaptick/synaptick/internal/cli/hw/sigmap"
	"github.com/synaptick/synaptick/internal/format/tomlfile"
	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

// Request is what to compare a reference with.
type Request struct {
	Dump    *Dump
	Files   sim.Files // through which the map and the images are read
	Map     string    // a path, or empty for a dump of our own
	Weights string    // a folder of images, or empty
	Steps   int64     // how many steps to expect, or 0 to leave that to the map or the dump
	Partial bool      // a matching prefix passes
}

// Comparison is a dump beside the model. It holds a temporary file until it is closed.
type Comparison struct {
	Report
	Request

	reference *Reference
	weights   trace.Start // from the images
	directed  []directed  // those that were recognised, if the map lists none
	reading   *reading
	outcome   outcome
	causes    [][]hypothesis // those of Report.Causes
}

// reading is the dump as one map sees it, with the model at its first step.
type reading struct {
	signalMap *sigmap.Map // or nil
	*replica
	start      trace.Start // what the model took from the dump
	wrongStart *wrongStart // or nil
}

// place is a value's position in the order of comparison.
type place struct {
	tick            int64
	column, element int
}

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.tick, q.tick), cmp.Compare(p.column, q.column), cmp.Compare(p.element, q.element))
}

// outcome is how far one replay matched.
type outcome struct {
	place                 // of the first mismatch, or past the last step
	cell       trace.Cell // which is wrong
	diverged   bool
	model, rtl int64
	time       uint64
	steps      int64 // in which something was compared and everything matched
	values     int64 // that matched
}

// Compare reads the dump and holds the model to it.
func (r *Reference) Compare(ctx context.Context, request Request) (_ *Comparison, err error) {
	c := &Comparison{Request: request, reference: r}
	var signalMap *sigmap.Map
	if request.Map != "" {
		files, err := request.Files.Read(request.Map, sim.SizeLimit{Bytes: tomlfile.MaxBytes, Of: "a signal map"})
		if err != nil {
			return nil, err
		} else if files[0].Name != request.Map {
			return nil, fmt.Errorf("--map %s is a folder: name the map's TOML file", request.Map)
		}
		if signalMap, err = sigmap.Parse(request.Map, files[0].Bytes); err != nil {
			return nil, err
		}
	}
	if request.Weights != "" {
		if c.weights, err = c.readWeights(); err != nil {
			return nil, err
		}
	}
	if c.reading, c.outcome, err = c.read(ctx, signalMap, 0, nil); err != nil {
		return nil, err
	}
	if err = c.recogniseVectors(ctx); err == nil {
		err = c.report(ctx)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close deletes the spooled trace.
func (c *Comparison) Close() { c.reading.trace.Close() }

// readWeights reads only the images, since their folder may hold dumps too.
func (c *Comparison) readWeights() (trace.Start, error) {
	var files []sim.File
	for _, name := range rtl.ImageNames(&c.reference.settings) {
		path := filepath.Join(c.Weights, name)
		if _, err := os.Stat(path); err != nil {
			continue
		}
		read, err := c.Files.Read(path, sim.AnyFile)
		if err != nil {
			return nil, err
		}
		files = append(files, read...)
	}
	start, err := rtl.ReadImages(&c.reference.settings, files)
	if err != nil {
		return nil, fmt.Errorf("--weights %s: %w", c.Weights, err)
	}
	return start, nil
}

// read samples the dump by a map, and replays it under some hypotheses.
func (c *Comparison) read(ctx context.Context, m *sigmap.Map, steps int64, assumed []hypothesis) (best *reading, o outcome, err error) {
	s := &c.reference.settings
	t, err := c.Dump.capture(ctx, m, s, steps, func(sofar *trace.Trace) bool {
		r, o, err := c.align(ctx, m, sofar, assumed) // an error comes again when the dump has ended
		return err == nil && o.diverged && !c.mayBeDirected(r, o)
	})
	if err != nil {
		return nil, o, err
	}
	if best, o, err = c.align(ctx, m, t, assumed); err != nil {
		t.Close()
	}
	return best, o, err
}

// align replays a trace under some hypotheses.
func (c *Comparison) align(ctx context.Context, m *sigmap.Map, t *trace.Trace, assumed []hypothesis) (_ *reading, o outcome, err error) {
	s := &c.reference.settings
	if err := checkControls(t, *s); err != nil {
		return nil, o, m.Errorf("signals", "%w", err)
	}
	var rows int64
	for _, column := range t.Columns {
		rows = max(rows, column.Rows)
	}
	if t.End()-rows > c.reference.length {
		return nil, o, fmt.Errorf("%s reaches step %d with %d steps of values, and the whole run has %d: "+
			"check its step numbers or first_step, or raise epochs", c.Dump.Name(), t.End()-1, rows, c.reference.length)
	}
	frozen := !learns(s)
	plan := &script{trace: t, directed: c.directed, driven: t.Column(trace.Input) != nil && (frozen || t.Column(trace.Teacher(s)) != nil)}
	if m != nil && m.Directed != nil {
		if plan.directed, err = directedOf(m, s); err != nil {
			return nil, o, err
		}
	}
	var model *samact.Model
	if model, plan.edits, err = c.reference.cachedAt(ctx, t.First, m != nil && m.Reset != nil); err != nil {
		return nil, o, err
	}
	return c.begin(ctx, m, model, plan, assumed)
}

// assuming returns a copy of the model that computes as some hypotheses say.
func (r *reading) assuming(assumed []hypothesis) (*replica, error) {
	t := r.clone()
	return t, vary(t.Model, assumed)
}

// replay runs the model beside the trace, up to a tick or the first mismatch.
func (r *reading) replay(ctx context.Context, assumed []hypothesis, end int64) (outcome, error) {
	o := outcome{place: place{tick: end}}
	t, err := r.assuming(assumed)
	if err != nil {
		return o, err
	}
	whole := make([]bool, len(r.trace.Columns)) // the column matched in the last tick
	_, err = t.play(ctx, end, func(t *replica, rewritten bool) bool {
		net := t.Network()
		tick := t.Position().Tick - 1
		compared := false
		for n, c := range t.columns() {
			follows := whole[n] && !rewritten
			whole[n] = c.Find(tick) && !t.rests(c.Key, tick)
			if !whole[n] {
				continue
			}
			if element := firstDifference(net, c, follows); element >= 0 {
				o.place = place{tick, n, element}
				o.diverged = true
				o.cell = trace.Cell{Key: c.Key, Element: element}
				o.time = c.TimeOf(element)
				o.model = net.Read(c.Layer, c.Register, element)
				o.rtl = c.Values[element]
				return false
			}
			if !t.isStimulus(c.Key) && c.Seen > 0 {
				o.values += int64(c.Seen)
				compared = true
			}
		}
		if compared {
			o.steps++
		}
		return true
	})
	return o, err
}

// firstDifference returns the first element that the model and the row disagree on, or -1.
// If the row follows one that matched, a weight can only differ where the dump has changed or the neuron has learned.
func firstDifference(net *core.Network, c *trace.Cursor, follows bool) int {
	differs := func(element int) bool {
		return c.Values[element] != trace.Unseen && c.Values[element] != net.Read(c.Layer, c.Register, element)
	}
	within := func(from, to int) int {
		for element := from; element < to; element++ {
			if differs(element) {
				return element
			}
		}
		return -1
	}
	if c.Register != core.W || !follows || slices.ContainsFunc(c.Changed, func(element int32) bool { return differs(int(element)) }) {
		return within(0, len(c.Values))
	}
	ticks, _ := net.Position()
	inputs := net.Settings().FanIn(c.Layer)
	for j := range len(c.Values) / inputs {
		if net.LastLearned(c.Layer, core.W, j) == ticks-1 {
			if element := within(j*inputs, (j+1)*inputs); element >= 0 {
				return element
			}
		}
	}
	return -1
}
