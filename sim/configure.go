package sim

import (
	"fmt"
	"slices"
	"strings"
)

// Configure applies the settings to the parameters that table lists, in the table's order, so a general
// parameter should come before the particular ones that override it. It lists the table again after each
// parameter that Reshapes it, and refuses a setting that no parameter takes.
func (s *Setup) Configure(table func() []Param) error {
	former := s.formerDefaults()
	left := slices.Clone(s.Settings)
	params, err := former.applyTo(table)
	for i := 0; err == nil && i < len(params); i++ {
		p := params[i]
		var last *Setting
		left = slices.DeleteFunc(left, func(setting Setting) bool {
			if !p.AnswersTo(setting.Name) {
				return false
			}
			last = &setting
			return true
		})
		if last == nil {
			continue
		}
		if err := p.Set(last.Value); err != nil {
			return last.Blame(err)
		}
		if p.Reshapes {
			params, err = former.applyTo(table)
		}
	}
	if err != nil {
		return err
	}
	// What is left may belong to a parameter that appeared earlier in a reshaped table.
	for _, setting := range left {
		p, err := FindParam(params, setting.Name)
		if err == nil {
			err = p.Set(setting.Value)
		}
		if err != nil {
			return setting.Blame(err)
		}
	}
	return nil
}

// Blame puts the place where the setting was written before an error.
func (s Setting) Blame(err error) error {
	if s.Origin == "" {
		return err
	}
	return fmt.Errorf("%s: %w", s.Origin, err)
}

// formerDefaults puts an earlier edition's defaults in the place of today's.
type formerDefaults struct {
	values map[string]string
	given  []Setting
	done   map[string]bool
}

func (s *Setup) formerDefaults() formerDefaults {
	former := formerDefaults{values: map[string]string{}, given: s.Settings, done: map[string]bool{}}
	if s.Before(CurrentEdition) && s.Family.FormerDefaults != nil {
		for _, setting := range s.Family.FormerDefaults(s) {
			former.values[setting.Name] = setting.Value
		}
	}
	return former
}

// applyTo lists the table, and sets each parameter that it meets for the first time, unless a setting will.
func (f formerDefaults) applyTo(table func() []Param) ([]Param, error) {
	params := table()
	for i := 0; i < len(params); i++ {
		p := params[i]
		value, found := f.values[p.Name]
		if dot := strings.LastIndexByte(p.Name, '.'); !found && dot >= 0 {
			value, found = f.values["*"+p.Name[dot:]]
		}
		isGiven := func(setting Setting) bool { return p.AnswersTo(setting.Name) }
		if !found || f.done[p.Name] || p.Unused != "" || slices.ContainsFunc(f.given, isGiven) {
			continue
		}
		f.done[p.Name] = true
		if err := p.Set(value); err != nil {
			return nil, fmt.Errorf("an earlier edition's default no longer fits: %w", err)
		}
		if p.Reshapes {
			params = table()
		}
	}
	return params, nil
}
