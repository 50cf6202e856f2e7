package session

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// repeatSeconds is how soon, at the preset's own pace, an edit must follow one of the same name to count as part of it.
const repeatSeconds = 1.5

// Tweak is the last edits of a run, which are judged together.
type Tweak []sim.Edit

// lastTweak returns the last edit, with those that were made at the same position and the repeats of a key that led up to it.
func lastTweak(edits []sim.Edit, pace sim.Pace) Tweak {
	first := max(len(edits)-1, 0)
	for ; first > 0; first-- {
		before, e := edits[first-1], edits[first]
		repeats := before.Name == e.Name && float64(e.At.Tick-before.At.Tick) <= repeatSeconds*pace.At(e.At.Tick)
		if before.At != e.At && !repeats {
			break
		}
	}
	return edits[first:]
}

// String names the tweak: "η = 2^-7", "the write to l1.U[3]", "the changes to η and θ".
func (t Tweak) String() string {
	const mostNamed, longestValue = 3, 12
	var names []string
	for _, e := range t {
		name := text.Plain(e.Name)
		if e.Symbol != "" {
			name = text.Plain(e.Symbol)
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		if len(names) > mostNamed {
			return fmt.Sprintf("the last %d edits", len(t))
		}
	}
	switch last := len(names) - 1; {
	case last < 0:
		return "no edit"
	case last > 0:
		return "the changes to " + strings.Join(names[:last], ", ") + " and " + names[last]
	}
	e := t[len(t)-1]
	value := text.Plain(cmp.Or(e.Shown, e.Result))
	if e.Symbol != "" {
		value, _, _ = strings.Cut(value, ", ") // without a remark: "2^-4, now 2^-5"
	}
	switch {
	case e.Files != nil:
		return "the import of " + names[0]
	case value == "":
		return "the write to " + names[0]
	case len(value) > longestValue:
		return "the new " + names[0]
	default:
		return names[0] + " = " + value
	}
}
