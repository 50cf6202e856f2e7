package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// MaxPins is how many earlier runs stay on the graph. A further pin pushes out the oldest that has no label.
const MaxPins = 8

// Pin is an earlier run's curves, kept for comparison.
type Pin struct {
	ID     int           `json:"id"`
	Label  string        `json:"label,omitempty"`
	Values []sim.Setting `json:"values"` // each parameter at the run's end
	Edits  []string      `json:"edits"`  // as "set eta 7 at 320"
	Trails []Trail       `json:"trails"`
}

// Pin keeps the run's curves, as far as it has ever gone.
func (s *Session) Pin(label string) {
	pin := Pin{ID: 1, Label: text.Plain(label), Values: s.finalValues(), Edits: s.editTexts(), Trails: shareTrails(s.trails)}
	pins := slices.Clone(s.pins)
	if len(pins) > 0 {
		pin.ID += pins[len(pins)-1].ID
	}
	if len(pins) >= MaxPins {
		oldest := max(slices.IndexFunc(pins, func(p Pin) bool { return p.Label == "" }), 0)
		pins = slices.Delete(pins, oldest, oldest+1)
	}
	s.pins = append(pins, pin)
}

// Unpin removes the pin with that ID, or all of them for 0.
func (s *Session) Unpin(id int) error {
	kept := slices.DeleteFunc(slices.Clone(s.pins), func(p Pin) bool { return id == 0 || p.ID == id })
	if id != 0 && len(kept) == len(s.pins) {
		return fmt.Errorf("there is no pin %d", id)
	}
	s.pins = kept
	return nil
}

// Pins returns the pinned runs, oldest first.
func (s *Session) Pins() []Pin { return s.pins }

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
	edits := s.editTexts()
	for _, edit := range pin.Edits {
		if len(differences) == 0 && !slices.Contains(edits, edit) {
			differences = append(differences, edit)
		}
	}
	for _, edit := range edits {
		if len(differences) == 0 && !slices.Contains(pin.Edits, edit) {
			differences = append(differences, "without "+edit)
		}
	}
	if len(differences) == 0 {
		return "same settings"
	}
	return text.Plain(strings.Join(differences, " "))
}

func (s *Session) finalValues() []sim.Setting {
	var values []sim.Setting
	for _, p := range s.Params() {
		if p.Unused == "" {
			values = append(values, sim.Setting{Name: p.Name, Value: p.Value.Get()})
		}
	}
	for _, e := range s.edits[s.live.applied:] {
		if i := slices.IndexFunc(values, named(e.Name)); i >= 0 && e.Result != "" {
			values[i].Value = e.Result
		}
	}
	return values
}

func (s *Session) editTexts() []string {
	texts := make([]string, len(s.edits))
	for i, e := range s.edits {
		texts[i] = fmt.Sprintf("%v at %v", e, e.At)
	}
	return texts
}
