package core

import (
	"math"
	"slices"
)

// following is what a network does while registers are followed. It is no part of the state, and a copy has none.
type following struct {
	gauges     []gauge           // widened by the kernels after each tick
	gauged     uint64            // a bit for each layer whose registers they must first store
	afterPhase []func()          // of the plain forms
	afterLearn []func(layer int) // when the kernels have run the backward phases of a layer with errors
	afterCue   []func()          // when the kernels have been pointed at the fold or at the input lines
	endSharing []func()          // before the fold's H is given up
}

func runAll(hooks []func()) {
	for _, hook := range hooks {
		hook()
	}
}

// Spans returns the span of a register's element.
type Spans func(i int) Span

// Follow starts to bound a register's elements from first up to end, while the network runs at nearly its full speed.
// The spans that stop returns hold every value that Read would have given after any phase. Stopping one stops all.
func (n *Network) Follow(layer int, r Register, first, end int) (stop func() Spans) {
	f := follower{n, layer, &n.layers[layer], first, end}
	var spans Spans
	if r == W {
		spans = f.weights()
	} else {
		plain, note := f.read(r)
		note()
		n.afterPhase = append(n.afterPhase, note)
		spans = joined(plain, f.inKernels(r))
	}
	return func() Spans {
		if n.fold.sharing {
			runAll(n.endSharing)
		}
		n.following = following{}
		return spans
	}
}

func joined(a, b Spans) Spans { return func(i int) Span { return a(i).join(b(i)) } }

// follower follows some elements of a layer's registers.
type follower struct {
	n          *Network
	index      int
	l          *layer
	first, end int
}

// read returns the spans of the values that a register has whenever note is called.
func (f follower) read(r Register) (spans Spans, note func()) {
	seen := slices.Repeat([]Span{noValue}, f.end-f.first)
	note = func() {
		for k := range seen {
			seen[k] = seen[k].with(f.n.Read(f.index, r, f.first+k))
		}
	}
	return func(i int) Span { return seen[i-f.first] }, note
}

// inKernels bounds a register over the ticks that run in the kernels. What they do not write is derived from what they do.
func (f follower) inKernels(r Register) Spans {
	l := f.l
	switch r {
	case U:
		return f.eachTick(l.potential)
	case V:
		return f.eachTick(l.residue)
	case Count:
		return f.eachTick(l.count)
	case S:
		return longSpans(f.eachTick(l.sum.low), f.eachTick(l.sum.carry))
	case Margin:
		return f.margins()
	case H:
		return f.history()
	case In: // H does not stay at 0 through a spike
		return derived(f.history(), func(h Span) Span { return Span{0, bit(h != Span{})} })
	case X:
		return derived(f.margins(), func(u Span) Span { return Span{bit(u.Low >= 0), bit(u.High >= 0)} })
	case GradShift:
		return f.shifts(&l.Grad)
	case TeachShift:
		return f.shifts(&l.Teach)
	case T:
		return joined(f.inKernels(X), f.onErrors(T, f.index))
	case E:
		return joined(func(int) Span { return Span{} }, f.onErrors(E, f.index))
	case D:
		return joined(func(int) Span { return Span{} }, f.onErrors(D, f.index+1))
	}
	return f.onErrors(Theta, f.index)
}

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func derived(from Spans, by func(Span) Span) Spans {
	return func(i int) Span {
		if s := from(i); !s.empty() {
			return by(s)
		}
		return noValue
	}
}

func (f follower) eachTick(array []int32) Spans {
	g := newGauge(array, f.first, f.end)
	f.n.gauges = append(f.n.gauges, g)
	f.n.gauged |= 1 << f.index
	return g.span
}

// onErrors bounds a register over the ticks in which a layer has errors.
func (f follower) onErrors(r Register, layer int) Spans {
	spans, note := f.read(r)
	f.n.afterLearn = append(f.n.afterLearn, func(learned int) {
		if learned == layer {
			note()
		}
	})
	return spans
}

func longSpans(low, carry Spans) Spans {
	return func(i int) Span {
		if s, c := low(i), carry(i); !s.empty() {
			return Span{s.Low + c.Low<<32, s.High + c.High<<32}
		}
		return noValue
	}
}

// margins bounds u. Its lanes hold all of it unless U and θ lie too far apart.
func (f follower) margins() Spans {
	potentials, thetas, lanes := f.eachTick(f.l.potential), f.eachTick(f.l.theta), f.eachTick(f.l.margin)
	return func(i int) Span {
		u, theta := potentials(i), thetas(i)
		if apart := (Span{u.Low - theta.High, u.High - theta.Low}); !u.empty() && max(apart.High, -apart.Low) > math.MaxInt32 {
			return apart
		}
		return lanes(i)
	}
}

// shifts bounds a surrogate's shift, which only depends on |u|.
func (f follower) shifts(g *Surrogate) Spans {
	return derived(f.margins(), func(u Span) Span {
		shifts := noValue
		for _, margin := range []int64{u.Low, u.High, min(max(0, u.Low), u.High)} {
			shifts = shifts.with(int64(g.Shift(f.l.profile, margin)))
		}
		return shifts
	})
}

// history bounds H. The fold's rows stand for other inputs in each sample, so their spans are handed on as it ends.
func (f follower) history() Spans {
	n := f.n
	if f.index > 0 {
		return f.eachTick(f.l.lines.h)
	}
	n.unshare() // so that the layer's own H holds no value from before the start
	lines, rows := newGauge(f.l.lines.h, f.first, f.end), newGauge(n.fold.h[:cap(n.fold.h)], 0, cap(n.fold.h))
	at := len(n.gauges)
	n.gauges = append(n.gauges, lines, rows)
	n.afterCue = append(n.afterCue, func() { // only the H that is in use costs time
		ofLines, ofRows := lines.values, rows.values[:0]
		if n.fold.sharing {
			ofLines, ofRows = nil, n.fold.h
		}
		n.gauges[at].values, n.gauges[at+1].values = ofLines, ofRows
	})
	shared := slices.Repeat([]Span{noValue}, f.end-f.first)
	n.endSharing = append(n.endSharing, func() {
		for k := 0; k < len(shared) && n.fold.sharing; k++ {
			if row := n.foldRow(f.first + k); row >= 0 {
				shared[k] = shared[k].join(rows.span(row))
			} else {
				shared[k] = shared[k].with(0)
			}
		}
		n.gauges[at+1].reset()
	})
	return joined(lines.span, func(i int) Span { return shared[i-f.first] })
}

// weights bounds W in every form. After an update it looks only at the columns that have changed.
func (f follower) weights() Spans {
	n, l := f.n, f.l
	slot := func(i int) int { return i%l.inputs*l.stride + i/l.inputs }
	from, to := 0, l.inputs*l.stride
	if f.first/l.inputs == (f.end-1)/l.inputs { // one neuron's
		from, to = slot(f.first), slot(f.end-1)+1
	}
	g := newGauge(l.lines.w, from, to)
	n.flush()
	g.take()
	n.afterPhase = append(n.afterPhase, g.take)
	n.afterLearn = append(n.afterLearn, func(layer int) {
		if layer != f.index {
			return
		}
		for first := range l.wrong.columns() {
			if at := (first - g.first%l.stride + l.stride) % l.stride; at < len(g.values) {
				n.flush()
				widen(&g, at, l.stride)
			}
		}
	})
	return func(i int) Span { return g.span(slot(i)) }
}
