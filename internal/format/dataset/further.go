package dataset

import (
	"fmt"
	"slices"
)

// fewestToSpare is the number of further rows from which some are held out. Below it they would teach more than they could tell.
const fewestToSpare = 100

// LearnTestRows returns a copy of d that trains on what were d's test rows, with the same features, scaling and classes.
// It holds some out by the split. With None, or with too few rows to spare any, every row both trains and tests.
func (d *Dataset) LearnTestRows(split Split, seed uint64) (*Dataset, error) {
	all := d.Test
	if err := d.checkLearnable(all); err != nil {
		return nil, err
	}
	if split == Auto && (d.plan.Timed || d.cut != nil && d.cut.Medium == Series) {
		split = Ordered
	}
	if all.Len() < fewestToSpare {
		split = None
	}
	next := *d
	next.about = nil
	held := make([]bool, slices.Max(all.rows)+1)
	if err := next.holdOut(held, all, Options{Split: split, Seed: seed}, nil); err != nil {
		return nil, err
	}
	next.separate(held, all)
	if next.Train.Len() == 0 {
		return nil, fmt.Errorf("%s leaves no normal row to learn from; to score its rows, give it as --test", all.File())
	}
	if split == None {
		next.Test = all
	}
	return &next, nil
}

func (d *Dataset) checkLearnable(rows *Set) error {
	switch src := rows.from; {
	case d.Task == Anomaly:
	case !rows.Labelled() && d.isFolder():
		return fmt.Errorf("%s has no classes to learn from: give the folder that holds a subfolder for each, "+
			"or give this one as --test to have its files predicted", rows.File())
	case !rows.Labelled():
		return fmt.Errorf("%s has no labels to learn from; add them, or give it as --test to have its rows predicted", rows.File())
	case len(src.labels) > src.known:
		return fmt.Errorf("%s has classes that the network has no output for: %s (it knows %s); "+
			"remove their rows, or train a new run on all the data", rows.File(), list(src.labels[src.known:]), list(d.Classes))
	}
	return nil
}

// TestsOnTrainingRows reports whether a row is in both sets.
func (d *Dataset) TestsOnTrainingRows() bool {
	_, found := slices.BinarySearch(d.Test.rows, d.Train.rows[0])
	return found && d.Test.from == d.Train.from
}

// ReportFurther returns the lines that say how the rows of LearnTestRows were taken.
func (d *Dataset) ReportFurther() []string {
	line := fmt.Sprintf("%s: learning goes on with %s, scaled as before", d.Train.File(), count(d.Train.Len(), "row"))
	if !d.TestsOnTrainingRows() {
		line += fmt.Sprintf(", and %d are held out (%s)", d.Test.Len(), d.split)
	}
	lines := []string{line}
	if d.Task == Classify {
		var absent []string
		for class, rows := range d.Train.classCounts() {
			if rows == 0 {
				absent = append(absent, d.Classes[class])
			}
		}
		if absent != nil {
			lines = append(lines, "classes without new rows, which may be forgotten: "+list(absent))
		}
	}
	return lines
}
