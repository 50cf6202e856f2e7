package clue

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// Kind says where a clue comes from.
type Kind string

const (
	Equation Kind = "equation" // a twist of an equation gives the dump's values
	Mistake  Kind = "mistake"  // a listed mistake gives them, up to some step
	Shape    Kind = "shape"    // the wrong values have something in common
)

// Clue is a lead, and never a proof.
type Clue struct {
	Text     string `json:"text"`
	Kind     Kind   `json:"kind"`
	Equation string `json:"equation,omitempty"` // that was twisted
	// It fits Explains of the first Of wrong values, and First says that the very first is among them.
	Explains int  `json:"explains"`
	Of       int  `json:"of"`
	First    bool `json:"first"`
	// Spoils counts the right values, of those that were tried, that it would make wrong.
	Spoils int `json:"spoils"`
	// Unset says that it comes down to a register without a reset or a starting value.
	Unset bool `json:"-"`
}

// Wrong is a value that does not follow from its operands.
type Wrong struct {
	Tick int64
	trace.Cell
}

// The effort of a search.
const (
	probes     = 3   // a twist must explain one of so many wrong values to be looked at further
	quickRight = 32  // the right values of each equation that every such twist is tried on
	finalists  = 32  // the twists that are tried on all
	shown      = 3   // clues for the first wrong value
	rounds     = 2   // each starts from the first wrong value that is still unexplained
	budget     = 1e7 // operands read in one round
)

// Search returns the clues of a window, the best first, and the first wrong values by which they are marked.
func (w *Window) Search(ctx context.Context) ([]Clue, []Wrong) {
	return w.weigh(publishedEquations(&w.steps[0].settings)).search(ctx)
}

// SearchStart is Search for a dump whose starting values are not those of a network.
func SearchStart(ctx context.Context, net *core.Network, dump trace.Start) []Clue {
	w := Open(net, func(trace.Key) []int64 { return nil })
	w.Begin(net)
	var e equations
	for _, k := range w.keys {
		*w.steps[1].row(k) = row{found: w.steps[1].row(k).found, model: k.Values(net), dump: dump[k]}
		if k.Learned() {
			e[k.Register] = old(k.Register)
			e[k.Register].format = "the run's starting " + nameOf(k.Register)
		}
	}
	clues, _ := w.weigh(e).search(ctx)
	return clues
}

func (ev *evidence) search(ctx context.Context) (clues []Clue, first []Wrong) {
	for _, w := range ev.wrong[:ev.first] {
		first = append(first, Wrong{ev.steps[w.step].tick, w.Cell})
	}
	var seconds []Clue
	open := ev.wrong
	for round := 0; round < rounds && len(open) > 0 && slices.Contains(ev.wrong[:ev.first], open[0]); round++ {
		best := ev.rank(ctx, open)
		if len(best) == 0 {
			lead := open[0].slot
			open = slices.DeleteFunc(slices.Clone(open), func(w *witness) bool { return w.slot == lead })
			continue
		}
		clues = append(clues, ev.clueOf(best[0]))
		for _, c := range best[1:] {
			if round == 0 {
				seconds = append(seconds, ev.clueOf(c))
			}
		}
		open = slices.DeleteFunc(slices.Clone(open), func(w *witness) bool { return slices.Contains(best[0].explained, w) })
	}
	if len(clues) > 0 {
		clues = slices.Insert(clues, 1, seconds...)
	}
	return append(clues, ev.shapes()...), first
}

// candidate is one twist of one site, and how it fares.
type candidate struct {
	site
	twist      twist
	everywhere bool // wherever the term stands, and not only at the site
	*machine

	explained []*witness
	spoiled   []*witness
	where     []string // the traits of the values for which it holds, if not for all
	score     float64
}

// rank returns the twists that best explain some wrong values, starting with the first of them.
func (ev *evidence) rank(ctx context.Context, wrong []*witness) (best []*candidate) {
	alike := slices.DeleteFunc(slices.Clone(wrong), func(w *witness) bool { return w.slot != wrong[0].slot })
	var fitting []*candidate
	work := 0
	for c := range ev.candidates(wrong[0]) {
		if slices.ContainsFunc(alike[:min(probes, len(alike))], c.gives) {
			c.tryOn(wrong[:min(len(wrong), firstWrong)])
			ev.judge(c, wrong[0], quickRight)
			fitting = append(fitting, c)
		}
		work += c.work
		if work > budget || ctx.Err() != nil {
			break
		}
	}
	byScore := func(a, b *candidate) int { return cmp.Compare(b.score, a.score) }
	slices.SortStableFunc(fitting, byScore)
	// Where few values are wrong, many twists pass the quick trial, so the full one goes on until one has stood it.
	var tried []*candidate
	isFlawless := func(c *candidate) bool { return len(c.spoiled) == 0 && len(c.explained) >= min(len(alike), firstWrong) }
	for n, c := range fitting {
		if work > 2*budget || n >= finalists && (n >= 16*finalists || slices.ContainsFunc(tried, isFlawless)) {
			break
		}
		c.work = 0
		c.tryOn(wrong)
		ev.judge(c, wrong[0], math.MaxInt)
		work += c.work
		tried = append(tried, c)
	}
	slices.SortStableFunc(tried, byScore)
	for _, c := range tried {
		if len(best) == shown || len(best) > 0 && c.score < 0.8*best[0].score-unusual {
			break
		}
		if c.isCredible(len(alike)) && !slices.ContainsFunc(best, c.addsNothingTo) {
			best = append(best, c)
		}
	}
	return best
}

func (c *candidate) tryOn(wrong []*witness) {
	c.explained = slices.DeleteFunc(slices.Clone(wrong), func(w *witness) bool { return !c.altered[w.slot] || !c.gives(w) })
}

func (c *candidate) gives(w *witness) bool { return c.compute(w.value) == w.dump }

// judge tries a twist on up to so many right values of each equation that it alters, and scores it.
func (ev *evidence) judge(c *candidate, first *witness, most int) {
	const hopeless = 60 // spoiled values, after which an equation's others are not tried
	c.spoiled = nil
	c.where = nil
	scale := 1.0
	for s, right := range ev.right {
		if !c.altered[s] {
			continue
		}
		// A stride that shares no factor with the count visits each value once, in an order that is spread over all.
		const stride = 7919
		tried := 0
		before := len(c.spoiled)
		for ; tried < min(most, len(right)) && len(c.spoiled)-before < hopeless; tried++ {
			if w := right[tried*stride%len(right)]; !c.gives(w) {
				c.spoiled = append(c.spoiled, w)
			}
		}
		if len(c.spoiled) > before {
			scale = max(scale, float64(len(right))/float64(tried))
		}
	}
	// Other registers may be wrong for other reasons, and a number that is made to measure fits more than it should.
	gained := 0.0
	for _, w := range c.explained {
		gained += 0.5 + 0.5*float64(truth(w.slot == first.slot))
	}
	if !slices.Contains(c.explained, first) {
		gained *= 0.5
	}
	if c.twist.cost >= inferred {
		gained *= 0.75
	}
	score := func(spoiled []*witness) float64 {
		precision := weightOf(c.explained) / (weightOf(c.explained) + scale*weightOf(spoiled))
		return gained*math.Pow(precision, 0.25) - c.twist.cost - float64(min(len(spoiled), 1))
	}
	c.score = score(c.spoiled)
	if len(c.explained) == 0 {
		return
	}
	if where, left := ev.narrow(c.explained, c.spoiled); score(left)-unusual*float64(len(where)) > c.score {
		c.score = score(left) - unusual*float64(len(where))
		c.where = where
		c.spoiled = left
	}
}

func weightOf(all []*witness) (sum float64) {
	for _, w := range all {
		sum += w.weight
	}
	return sum
}

// isCredible tells a fit from the chance hit that one of thousands of twists will make. So many values like its own are wrong.
func (c *candidate) isCredible(alike int) bool {
	distinct := map[int64]bool{}
	for _, w := range c.explained {
		distinct[w.dump] = true
	}
	const several = 3
	switch n := len(c.explained); {
	case n < several:
		return c.twist.cost < inferred && len(c.spoiled) == 0 && 2*n >= alike
	case len(distinct) >= several && 4*n >= alike:
		return true
	}
	return len(c.spoiled) == 0 || weightOf(c.explained) >= weightOf(c.spoiled) && 4*len(c.explained) >= alike
}

// addsNothingTo reports whether a better twist says the same in other words, or explains all that this one does and more.
func (c *candidate) addsNothingTo(better *candidate) bool {
	covered := !slices.ContainsFunc(c.explained, func(w *witness) bool { return !slices.Contains(better.explained, w) })
	same := len(c.explained) == len(better.explained) && len(c.spoiled) == len(better.spoiled) && len(c.where) == len(better.where)
	rival := c.slot != better.slot && c.twist.says != better.twist.says && c.twist.cost < better.twist.cost+likely
	return covered && (!same || !rival && (len(c.explained) > 3 || c.term == better.term))
}
