package dataset

import (
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/synaptick/synaptick/internal/format/table"
)

// TestAPlanDecidesInPlaceOfTheOptions stands for a later release, whose rules would choose otherwise.
func TestAPlanDecidesInPlaceOfTheOptions(t *testing.T) {
	for file, task := range map[string]Task{"pumps.csv": Classify, "yields.csv": Regress, "temp-train.csv": Anomaly} {
		raw, err := os.ReadFile("../../../presets/testdata/saved/inputs/" + file)
		if err != nil {
			t.Fatal(err)
		}
		first, err := table.Read(file, raw)
		if err != nil {
			t.Fatal(err)
		}
		want, err := FromTable(first, nil, Options{Task: task, Seed: 1, Scaling: Scaling{Method: AutoScaling}})
		if err != nil {
			t.Fatal(err)
		}
		type record struct {
			Layout table.Layout
			Plan   Plan
		}
		var read record
		written, err := json.Marshal(record{first.Layout(), want.Plan()})
		if err = errors.Join(err, json.Unmarshal(written, &read)); err != nil {
			t.Fatal(err)
		}
		again, err := table.ReadAs(file, raw, read.Layout)
		if err != nil {
			t.Fatal(err)
		}
		other := Options{Task: task, Seed: 9, Labels: []string{"1"}, Split: EveryFifth, Scaling: Scaling{Fixed: Scale{0, 1}}}
		other.Plan = &read.Plan
		got, err := FromTable(again, nil, other)
		if err != nil || !reflect.DeepEqual(got.Train, want.Train) || !reflect.DeepEqual(got.Test, want.Test) ||
			!slices.Equal(got.Report(), want.Report()) {
			t.Errorf("%s is another data set under its plan (%v)", file, err)
		}
		read.Plan.Inputs[0].Column = 99
		if _, err := FromTable(again, nil, other); err == nil {
			t.Errorf("%s took a plan with a column that it lacks", file)
		}
	}
}
