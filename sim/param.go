package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// Param is one row of a model's parameter table. The pane, --set, presets, completion and the reference all use it.
type Param struct {
	Name   string // "eta", or "l1.A" for a part of the model; no two differ only in letter case
	Symbol string // "η", where it has one
	Help   string // one line
	Value  Value

	// Live says that an edit applies to the running model. Other edits wait for a restart.
	Live bool
	// Apply, if set, runs after a live edit, to derive what depends on the value or to refuse it.
	// A copy stands by, so neither it nor Value.Set need undo anything when it fails.
	Apply func() error
	// Reshapes says that the value decides which parameters follow it in the table.
	Reshapes bool
	// Unused is the reason why the parameter does not apply. It is shown dimmed and refuses edits.
	Unused string
	// Shown, if set, is the value for people: "2^-8, now 2^-10".
	Shown func() string
	// Advanced parameters come after the others in the pane.
	Advanced bool
}

// Display returns the value as the pane shows it.
func (p Param) Display() string {
	switch {
	case p.Unused != "":
		return "none"
	case p.Shown != nil:
		return p.Shown()
	}
	return p.Value.Get()
}

// AnswersTo reports whether a name, in any letter case, or a symbol means this parameter.
func (p Param) AnswersTo(name string) bool {
	return strings.EqualFold(p.Name, name) || p.Symbol != "" && p.Symbol == name
}

// Set gives the parameter a value. Its error names both.
func (p Param) Set(value string) error {
	if p.Unused != "" {
		return fmt.Errorf("%s does not apply here: %s", p.Name, p.Unused)
	}
	if err := p.Value.Set(strings.TrimSpace(value)); err != nil {
		return fmt.Errorf("%s = %s: %w", p.Name, value, err)
	}
	return nil
}

// FindParam looks a parameter up by its name, in any letter case, or by its symbol.
func FindParam(params []Param, name string) (Param, error) {
	if i := slices.IndexFunc(params, func(p Param) bool { return p.AnswersTo(name) }); i >= 0 {
		return params[i], nil
	}
	return Param{}, text.Unknown("parameter", name, ParamNames(params))
}

// ParamNames returns the name of each parameter.
func ParamNames(params []Param) []string {
	names := make([]string, len(params))
	for i, p := range params {
		names[i] = p.Name
	}
	return names
}
