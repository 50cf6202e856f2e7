package dataset

import (
	"errors"
	"fmt"
	"slices"
)

// faults collects the cells that cannot be read, so that they are reported together: each column's first, and how many it has.
type faults struct {
	first    []error
	counts   []int
	byColumn map[int]int // indexes the two
}

func (f *faults) add(column int, err error) {
	i, seen := f.byColumn[column]
	if !seen {
		if f.byColumn == nil {
			f.byColumn = map[int]int{}
		}
		i = len(f.first)
		f.byColumn[column] = i
		f.first = append(f.first, err)
		f.counts = append(f.counts, 0)
	}
	f.counts[i]++
}

func (f *faults) join() error {
	all := slices.Clone(f.first)
	for i, n := range f.counts {
		if n > 1 {
			all[i] = fmt.Errorf("%w (and %s in that column)", all[i], count(n-1, "more faulty cell"))
		}
	}
	return joinFirst(all, "more faulty column")
}

// joinFirst joins the first few faults, and counts the others as things.
func joinFirst(faults []error, thing string) error {
	const most = 10
	if len(faults) > most {
		faults = append(faults[:most:most], fmt.Errorf("and %s", count(len(faults)-most, thing)))
	}
	return errors.Join(faults...)
}
