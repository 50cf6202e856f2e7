package hw

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

// Coverage is how much of one register the dump shows.
type Coverage struct {
	Register string `json:"register"`
	Seen     int64  `json:"seen"`     // values
	Missed   int64  `json:"missed"`   // values that should have been seen too
	Elements int    `json:"elements"` // of the register
	Never    int    `json:"never"`    // elements that were not seen once
	Gap      string `json:"gap,omitempty"`

	firstMissed int64   // the tick
	firstNever  sim.Ref // the element
}

// census takes one register's coverage. Any other register must be seen in every step, but W and θ stand until they
// are written, so it is enough to see them once, and then at some time after each change.
type census struct {
	Coverage
	key     trace.Key
	ever    []bool
	last    []int64 // the model's W or θ
	owedFor []int64 // for each of those, 1 + the tick of its first change since it was seen, or 0
}

func newCensus(net *core.Network, k trace.Key) *census {
	n := k.Len(net.Settings())
	c := &census{Coverage: Coverage{Register: k.String(), Elements: n}, key: k, ever: make([]bool, n)}
	if k.Learned() {
		c.last = k.Values(net)
		c.owedFor = make([]int64, n)
	}
	return c
}

// begin counts the starting values that a trace CSV states.
func (c *census) begin(start trace.Start) {
	for element := range start[c.key] {
		c.Seen++
		c.ever[element] = true
	}
}

// add counts a step. Its row is nil if the dump has none.
func (c *census) add(net *core.Network, tick int64, row []int64) {
	for element := range c.ever {
		switch {
		case row != nil && row[element] != trace.Unseen:
			c.Seen++
			c.ever[element] = true
			if c.last != nil {
				c.last[element] = row[element]
				c.owedFor[element] = 0
			}
		case c.last == nil:
			c.miss(net.Settings(), tick, element)
		case c.owedFor[element] == 0 && net.Read(c.key.Layer, c.key.Register, element) != c.last[element]:
			c.owedFor[element] = tick + 1
		}
	}
}

func (c *census) miss(s *core.Settings, tick int64, element int) {
	if c.Missed == 0 || tick < c.firstMissed {
		c.firstMissed = tick
		c.Gap = fmt.Sprintf("%v at tick %d", c.key.Ref(s, element), tick)
	}
	c.Missed++
}

func (c *census) total(s *core.Settings) Coverage {
	for element, tick := range c.owedFor {
		if tick > 0 {
			c.miss(s, tick-1, element)
		}
	}
	for element, seen := range c.ever {
		if seen {
			continue
		}
		if c.Never == 0 {
			c.firstNever = c.key.Ref(s, element)
		}
		c.Never++
	}
	return c.Coverage
}

// coverage counts what the dump shows of each register, in the steps that all of them have.
func (r *reading) coverage(ctx context.Context, assumed []hypothesis) ([]Coverage, error) {
	model, err := r.assuming(assumed)
	if err != nil {
		return nil, err
	}
	var counts []*census
	for _, column := range r.trace.Columns {
		c := newCensus(model.Network(), column.Key)
		if !r.trace.Timed && len(r.trace.Starts) > 0 {
			c.begin(r.trace.Starts[0])
		}
		counts = append(counts, c)
	}
	_, err = model.play(ctx, r.trace.First+r.commonSteps(), func(t *replica, _ bool) bool {
		tick := t.Position().Tick - 1
		for n, c := range t.columns() {
			switch {
			case t.rests(c.Key, tick):
			case !c.Find(tick):
				counts[n].add(t.Network(), tick, nil)
			case c.Seen == len(c.Values) && counts[n].Seen >= int64(c.Seen) && r.trace.Timed && c.Learned() && !c.Indexed:
				counts[n].Seen += int64(c.Seen) // a whole W in every step leaves nothing to follow
			default:
				counts[n].add(t.Network(), tick, c.Values)
			}
		}
		return true
	})
	all := []Coverage{}
	for _, c := range counts {
		all = append(all, c.total(model.Network().Settings()))
	}
	return all, err
}

// firstGap returns the register with the earliest gap before a tick, if there is one.
func firstGap(all []Coverage, before int64) (first Coverage, found bool) {
	for _, c := range all {
		if c.Missed > 0 && c.firstMissed < before {
			first = c
			found = true
			before = c.firstMissed
		}
	}
	return first, found
}

// isEmpty reports whether no step showed the register or called for it, as when it serves learning and that is off.
func (c Coverage) isEmpty() bool { return c.Seen+c.Missed == 0 }

func (c Coverage) String() string {
	text := fmt.Sprintf("%s: %d of %d values", c.Register, c.Seen, c.Seen+c.Missed)
	if c.isEmpty() {
		return c.Register + ": nothing"
	} else if c.Missed == 0 {
		text = fmt.Sprintf("%s: every change", c.Register)
	}
	if c.Never > 0 {
		text += fmt.Sprintf("; %d of its %d elements were never seen", c.Never, c.Elements)
	}
	return text
}

// describeCoverage names the registers that were seen whole in one line, and gives each of the others its own.
func describeCoverage(all []Coverage) (lines []string) {
	var whole []string
	for _, c := range all {
		if c.Missed == 0 && c.Never == 0 {
			whole = append(whole, c.Register)
		} else {
			lines = append(lines, c.String())
		}
	}
	if len(whole) > 0 {
		slices.Sort(whole)
		lines = append(lines, "all of "+strings.Join(whole, ", "))
	}
	return lines
}
