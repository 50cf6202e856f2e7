package dataset

import (
	"fmt"
	"slices"
	"testing"
)

func TestValidationSplitsOnlyTheTrainingRows(t *testing.T) {
	plain := rows("x,y", 50, func(i int) string { return fmt.Sprintf("%d,%d", i*37%101, i*i%3) })
	timed := rows("when,x,y", 50, func(i int) string { return fmt.Sprintf("%d-01-01,%d,%d", 2050-i, i*37%101, i*i%3) })
	for _, train := range []string{plain, timed} {
		for _, task := range []Task{Classify, Regress} {
			for _, split := range Splits {
				for _, test := range []string{"", train} {
					o := Options{Task: task, Split: Split(split), Seed: 1}
					want := mustLoad(t, train, test, o).Train.rows
					o.Validate = true
					d := mustLoad(t, train, test, o)
					got := slices.Sorted(slices.Values(slices.Concat(d.Train.rows, d.Test.rows)))
					surplus := d.Test.Len() - len(want)/fold
					if !slices.Equal(got, want) || d.Test.from != d.Train.from || max(surplus, -surplus) > 1 {
						t.Errorf("%+v: trains on %v and scores %v, out of %v", o, d.Train.rows, d.Test.rows, want)
					}
				}
			}
		}
	}
	if d := mustLoad(t, timed, "", Options{Validate: true}); !slices.Equal(d.Test.rows, []int32{10, 11, 12, 13, 14, 15, 16, 17}) {
		t.Errorf("the latest training rows are 10 to 17, not %v", d.Test.rows)
	}
}
