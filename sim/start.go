package sim

import (
	"cmp"
	"encoding/json"
	"fmt"
)

// CurrentEdition numbers this release's defaults, and its rules for reading data. It rises with a release that
// changes any of them. Each model keeps the earlier ones, since saved runs, exported presets and sweeps name theirs.
const CurrentEdition = 2

// Before reports whether the run follows the rules of an edition earlier than the given one.
func (s *Setup) Before(edition int) bool { return cmp.Or(s.Edition, CurrentEdition) < edition }

// Start is what building a model settled. It is saved with the run, which therefore means the same in every release.
type Start struct {
	Values  []Setting `json:"values"` // every parameter at tick 0
	Derived Derived   `json:"derived,omitempty"`
}

// Derived holds, by name, what a model has worked out from its data: columns and their roles, classes, scaling, split.
type Derived map[string]json.RawMessage

// Derive returns what the run has recorded under a name, or else what choose returns, which it records.
// T is stored as JSON, so its fields are a file format: they can be added to, but not renamed.
// A record may come from someone else's saved run, so the model checks it against the data before it relies on it.
func Derive[T any](setup *Setup, name string, choose func() (T, error)) (T, error) {
	var value T
	if record, found := setup.Start.Derived[name]; found {
		if err := json.Unmarshal(record, &value); err != nil {
			return value, fmt.Errorf("the run's record of its %s is damaged: %w", name, err)
		}
		return value, nil
	}
	value, err := choose()
	if err == nil && setup.Start.Derived != nil {
		setup.Start.Derived[name], err = json.Marshal(value)
	}
	return value, err
}

// ValuesOf returns the present value of each parameter that applies.
func ValuesOf(params []Param) []Setting {
	var values []Setting
	for _, p := range params {
		if p.Unused == "" {
			values = append(values, Setting{Name: p.Name, Value: p.Value.Get()})
		}
	}
	return values
}
