package pane

import (
	"fmt"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// shown is a signal on a page.
type shown struct {
	sim.Signal
	ref   sim.Ref
	title string
	word  string // the page's own for it, if it has one
}

// signals returns the page's signals that exist, hold something and suit the pane.
func (s Scene) signals(suits func(sim.Signal) bool) (found []shown) {
	for i, ref := range s.Page.Signals {
		if signal, err := s.Signal(ref); err == nil && signal.Len() > 0 && suits(signal) {
			one := shown{Signal: signal, ref: ref, title: signal.Label}
			if i < len(s.Page.Words) {
				one.word = s.Page.Words[i]
			}
			found = append(found, one)
		}
	}
	giveTitles(found)
	return found
}

// giveTitles gives each signal the shortest title that tells it from the others: "U" for l1.U among the signals of l1.
func giveTitles(signals []shown) {
	names := map[string]int{}
	prefixes := map[string]bool{}
	ends := map[string]bool{}
	labels := map[string]int{}
	for _, s := range signals {
		dot := strings.LastIndex(s.Name, ".") + 1
		names[s.Name]++
		labels[s.Label]++
		prefixes[s.Name[:dot]] = true
		ends[s.Name[dot:]] = true
	}
	for i, s := range signals {
		dot := strings.LastIndex(s.Name, ".") + 1
		switch {
		case names[s.Name] > 1:
			signals[i].title = s.ref.String()
		case s.Label != "" && labels[s.Label] == 1:
		case len(signals) > 1 && len(prefixes) == 1:
			signals[i].title = s.Name[dot:]
		case len(signals) > 1 && len(ends) == 1:
			signals[i].title = strings.TrimSuffix(s.Name[:dot], ".")
		default:
			signals[i].title = s.Name
		}
	}
}

// legendName gives "potential Vm (mV)", or as much of that as the signal has.
func (s shown) legendName() string {
	name := strings.TrimSpace(s.word + " " + s.title)
	if s.Unit != "" {
		name += " (" + s.Unit + ")"
	}
	return name
}

func (s shown) element(i int) sim.Ref { return s.ref.Within(s.Index(i)) }

// numbers accepts numeric signals that have so many axes, or from the first count to the second.
func numbers(axes ...int) func(sim.Signal) bool {
	return func(s sim.Signal) bool {
		return s.At != nil && len(s.Axes) >= axes[0] && len(s.Axes) <= axes[len(axes)-1]
	}
}

// describe returns an element's exact value and its help.
func (s Scene) describe(element sim.Ref) string {
	signal, err := s.Signal(element)
	if err != nil || signal.Len() != 1 {
		return ""
	}
	value := strings.TrimSpace(signal.Cell(0) + " " + signal.Unit)
	if signal.Fixed.Bits > 0 {
		value += " (" + signal.Fixed.Hex(signal.At(0)) + ")"
	}
	return fmt.Sprintf("%v = %s: %s", element, value, signal.Help)
}

// edit opens the prompt on an element's value.
func (s Scene) edit(element sim.Ref) Action {
	signal, err := s.Signal(element)
	switch {
	case err != nil:
		return Action{}
	case signal.Set == nil:
		return Action{Run: "print " + element.String()}
	}
	hint := "now " + signal.Cell(0)
	if signal.Fixed.Bits > 0 {
		hint += fmt.Sprintf("; give a real value that fits %v, or raw bits such as %s", signal.Fixed, signal.Fixed.Hex(signal.At(0)))
	}
	return Action{Prompt: "set " + element.String() + " ", Hint: hint}
}

// find returns the number of an element, if it is one of the signal's.
func (s shown) find(element sim.Ref) (i int, found bool) {
	if !s.ref.Covers(element) {
		return 0, false
	}
	axes := s.Axes
	for a, position := range element.Index {
		if a < len(s.ref.Index) && s.ref.Index[a] != sim.All {
			continue
		}
		if len(axes) == 0 || position < 0 || position >= axes[0].Len {
			return 0, false
		}
		i = i*axes[0].Len + position
		axes = axes[1:]
	}
	return i, len(axes) == 0
}
