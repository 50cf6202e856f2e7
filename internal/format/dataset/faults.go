package dataset

import (
	"errors"
	"fmt"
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
	const most = 10
	var all []error
	for i, err := range f.first[:min(len(f.first), most)] {
		if f.counts[i] > 1 {
			err = fmt.Errorf("%w (and %s in that column)", err, count(f.counts[i]-1, "more faulty cell"))
		}
		all = append(all, err)
	}
	if len(f.first) > most {
		all = append(all, fmt.Errorf("and faults in %s", count(len(f.first)-most, "more column")))
	}
	return errors.Join(all...)
}
