package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// MaxPins is how many earlier runs stay on the graph. An edit in the past may add one more.
const MaxPins = 8

// Pin is an earlier run's curves, kept for comparison.
type Pin struct {
	ID        int           `json:"id"`
	Label     string        `json:"label,omitempty"`
	Automatic bool          `json:"automatic,omitempty"` // an edit in the past made it, and not the user
	Values    []sim.Setting `json:"values"`              // each parameter at the run's end
	Edits     []string      `json:"edits"`               // as "set eta 7 at 320"
	Trails    []Trail       `json:"trails"`
}

// pinboard holds a session's pins. It replaces its list and never changes it, so copies may share that.
type pinboard struct {
	list   []Pin // oldest first
	lastID int   // no number is given twice, so that undo cannot mistake one pin for another
}

// pinChange is what one command did to the pins.
type pinChange struct{ added, removed []Pin }

// add numbers a pin and makes room for it. Automatic pins go first, and never push out one of the user's.
func (b *pinboard) add(pin Pin) pinChange {
	b.lastID++
	pin.ID = b.lastID
	change := pinChange{added: []Pin{pin}}
	kept := slices.Clone(b.list)
	for len(kept) >= MaxPins {
		i := slices.IndexFunc(kept, func(p Pin) bool { return p.Automatic })
		if i < 0 && pin.Automatic {
			break
		}
		if i < 0 {
			i = max(slices.IndexFunc(kept, func(p Pin) bool { return p.Label == "" }), 0)
		}
		change.removed = append(change.removed, kept[i])
		kept = slices.Delete(kept, i, i+1)
	}
	b.list = append(kept, pin)
	return change
}

// replace puts another run's pins in the place of these.
func (b *pinboard) replace(pins []Pin) {
	b.list = slices.Clone(pins)
	for i := range b.list {
		b.lastID = max(b.lastID+1, b.list[i].ID)
		b.list[i].ID = b.lastID
	}
}

// undo takes back a change, and leaves what the user has pinned since.
func (b *pinboard) undo(change pinChange) {
	wasAdded := func(p Pin) bool { return slices.ContainsFunc(change.added, p.is) }
	kept := slices.DeleteFunc(slices.Clone(b.list), wasAdded)
	room := max(MaxPins+1-len(kept), 0)
	kept = append(kept, change.removed[:min(len(change.removed), room)]...)
	slices.SortFunc(kept, func(p, q Pin) int { return p.ID - q.ID })
	b.list = kept
}

func (p Pin) is(other Pin) bool { return p.ID == other.ID }

// Pin keeps the run's curves, as far as it has ever gone. It returns any pins that had to make room.
func (s *Session) Pin(label string) (pushedOut []Pin) {
	s.changes++
	return s.pins.add(s.newPin(label, false)).removed
}

func (s *Session) newPin(label string, automatic bool) Pin {
	return Pin{
		Label: text.Plain(label), Automatic: automatic,
		Values: s.finalValues(), Edits: editTexts(s.edits), Trails: shareTrails(s.trails),
	}
}

// Unpin removes the pin with that ID, or all of them for 0.
func (s *Session) Unpin(id int) error {
	kept := slices.DeleteFunc(slices.Clone(s.pins.list), func(p Pin) bool { return id == 0 || p.ID == id })
	if id != 0 && len(kept) == len(s.pins.list) {
		return fmt.Errorf("there is no pin %d", id)
	}
	s.pins.list = kept
	s.changes++
	return nil
}

// Pins returns the pinned runs, oldest first.
func (s *Session) Pins() []Pin { return s.pins.list }

// Legend returns a pin's label, or else what sets it apart from the present run: "eta=8".
func (s *Session) Legend(pin Pin) string {
	if pin.Label != "" {
		return text.Plain(pin.Label)
	}
	var differences []string
	mine := s.finalValues()
	for _, value := range pin.Values {
		if !slices.Contains(mine, value) {
			differences = append(differences, value.Name+"="+value.Value)
		}
	}
	if len(differences) == 0 {
		return text.Plain(firstDifference(pin.Edits, editTexts(s.edits)))
	}
	return text.Plain(strings.Join(differences, " "))
}

// firstDifference names the first edit that only the pinned run has, or else the first that it lacks.
func firstDifference(pinned, mine []string) string {
	if edit, found := firstNotAmong(pinned, mine); found {
		return edit
	}
	if edit, found := firstNotAmong(mine, pinned); found {
		return "without " + edit
	}
	return "same settings"
}

func firstNotAmong(edits, others []string) (string, bool) {
	among := make(map[string]bool, len(others))
	for _, edit := range others {
		among[edit] = true
	}
	for _, edit := range edits {
		if !among[edit] {
			return edit, true
		}
	}
	return "", false
}

func (s *Session) finalValues() []sim.Setting {
	values := sim.ValuesOf(s.Params())
	for _, e := range s.edits[s.live.applied:] {
		if i := slices.IndexFunc(values, named(e.Name)); i >= 0 && e.Result != "" {
			values[i].Value = e.Result
		}
	}
	return values
}

// comparedEdits is how many of the latest edits a pin keeps for its legend, so that its cost does not grow with the log.
const comparedEdits = 256

func editTexts(edits []sim.Edit) []string {
	var texts []string
	for _, e := range edits[max(len(edits)-comparedEdits, 0):] {
		texts = append(texts, fmt.Sprintf("%v at %v", withoutFolders(e), e.At))
	}
	return texts
}
