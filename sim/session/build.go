package session

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/synaptick/synaptick/sim"
)

// build makes a setup's model, and records in the setup how it started.
// A setup that has such a record already gets a model that starts the same, whatever the defaults are by now.
func build(setup *sim.Setup) (sim.Model, error) {
	setup.Edition = cmp.Or(setup.Edition, sim.CurrentEdition)
	setup.Footprint = sim.Footprint{}
	derived := sim.Derived{}
	maps.Copy(derived, setup.Start.Derived) // other runs may share the old map
	setup.Start.Derived = derived

	model, err := setup.Family.New(setup)
	if recorded := setup.Start.Values; recorded != nil {
		model, err = holdValues(setup, recorded, model, err)
	}
	if err != nil {
		return nil, err
	}
	if setup.Budget != nil {
		setup.Footprint.Copy = min(float64(snapshotSize(model)), setup.Footprint.Model)
		setup.Footprint.Data = dataBytes(setup)
		if err := setup.Budget.Grant(setup.Preset, setup.Footprint); err != nil {
			return nil, err
		}
	}
	setup.Start.Values = sim.ValuesOf(model.Params())
	return model, nil
}

// dataBytes returns the size of a setup's files, and of the numbers in those that are text: "7," is read into eight bytes.
func dataBytes(setup *sim.Setup) (total float64) {
	for _, file := range slices.Concat(setup.Data, setup.Test, setup.NewRows) {
		total += float64(len(file.Bytes))
		if utf8.Valid(file.Bytes) {
			total += 4 * float64(len(file.Bytes))
		}
	}
	return total
}

// holdValues makes a setting of each recorded value that the defaults no longer give, so that a restart and an
// exported preset keep it too. It takes one at a time, since one value, such as A, often decides others, such as l1.A.
func holdValues(setup *sim.Setup, recorded []sim.Setting, model sim.Model, refusal error) (sim.Model, error) {
	if refusal != nil { // today's defaults do not go with the run's settings
		held := *setup
		held.Settings = recorded
		model, err := held.Family.New(&held)
		if err != nil {
			return nil, refusal
		}
		setup.Settings = recorded
		return model, nil
	}
	for {
		changed, found := firstChanged(recorded, sim.ValuesOf(model.Params()))
		if !found {
			return model, nil
		}
		if slices.Contains(setup.Settings, changed) {
			return nil, fmt.Errorf("it started with %s = %s, which its other settings do not allow", changed.Name, changed.Value)
		}
		setup.Settings = append(slices.Clip(setup.Settings), changed)
		var err error
		if model, err = setup.Family.New(setup); err != nil {
			return holdValues(setup, recorded, nil, err)
		}
	}
}

func firstChanged(recorded, present []sim.Setting) (sim.Setting, bool) {
	values := make(map[string]string, len(present))
	for _, setting := range present {
		values[setting.Name] = setting.Value
	}
	for _, setting := range recorded {
		if value, exists := values[setting.Name]; exists && value != setting.Value {
			return setting, true
		}
	}
	return sim.Setting{}, false
}
