package dataset

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
)

// fold is the number of rows for each one held out.
const fold = 5

// divide sets the training and test rows, and returns the rows that they were taken from. If testFile is set and
// o.Validate is not, it holds nothing out and leaves the test rows to the caller. byTime lists the rows from the
// earliest, or is nil if they have no timestamps.
func (d *Dataset) divide(all *Set, o Options, testFile bool, byTime []int32) (*Set, error) {
	if d.Task == Anomaly && d.Classes != nil {
		if err := d.chooseNormal(o, all); err != nil {
			return nil, err
		}
	}
	held := make([]bool, all.rows[all.Len()-1]+1)
	if !testFile {
		if err := d.holdOut(held, all, o, byTime); err != nil {
			return nil, err
		}
	}
	if o.Validate {
		isHeld := func(row int32) bool { return held[row] }
		all = &Set{from: all.from, rows: slices.DeleteFunc(slices.Clone(all.rows), isHeld)}
		byTime = slices.DeleteFunc(byTime, isHeld)
		testFile = false
		if o.Split == None {
			o.Split = Auto
		}
		if err := d.holdOut(held, all, o, byTime); err != nil {
			return nil, err
		}
		d.split += "; validating on training rows, with the test rows unseen"
	}
	return all, d.assign(held, all, o, testFile)
}

// holdOut marks the rows of all that the split holds out. Held has an element for each row of the file.
func (d *Dataset) holdOut(held []bool, all *Set, o Options, byTime []int32) error {
	switch {
	case o.Split == None:
		d.split = "none, so the scores are those of the training rows"
	case all.Len() < fold && o.Validate:
		return fmt.Errorf("%s has %s to train on, too few to hold some out for validation; add rows", all.File(), count(all.Len(), "row"))
	case all.Len() < fold:
		return fmt.Errorf("%s has %s, too few to hold some out for testing; add rows, give --test FILE, or use --split none",
			all.File(), count(all.Len(), "row"))
	case d.hasWindows():
		d.holdRecordings(held, all, o)
	case o.Split == EveryFifth:
		d.split = "every fifth row"
		for i, row := range all.rows {
			held[row] = i%fold == fold-1
		}
	case o.Split == Ordered:
		d.split = "ordered, testing on the last rows"
		holdLast(held, all.rows)
	case o.Split == Auto && byTime != nil:
		d.split = fmt.Sprintf("ordered, because %s holds timestamps", d.schema.names[d.schema.timeCol])
		holdLast(held, byTime)
	default:
		d.split = fmt.Sprintf("stratified, seed %d", o.Seed)
		if !all.Labelled() {
			d.split = fmt.Sprintf("random, seed %d", o.Seed)
		}
		holdStratified(held, all, o.Seed)
	}
	return nil
}

// separate makes test rows of those that are held out or anomalous, and training rows of the others.
func (d *Dataset) separate(held []bool, all *Set) {
	d.Train = &Set{from: all.from}
	d.Test = &Set{from: all.from}
	for i, row := range all.rows {
		if held[row] || d.normal != nil && all.Labelled() && !d.IsNormal(all.Class(i)) {
			d.Test.rows = append(d.Test.rows, row)
		} else {
			d.Train.rows = append(d.Train.rows, row)
		}
	}
	if d.hasWindows() {
		d.dropOverlaps()
	}
}

// assign separates the training file's rows, and refuses a split that leaves nothing to learn.
func (d *Dataset) assign(held []bool, all *Set, o Options, testFile bool) error {
	d.separate(held, all)
	if testFile && d.Test.Len() > 0 {
		d.about = append(d.about, fmt.Sprintf("unused: %s of the training file outside the normal classes", count(d.Test.Len(), "row")))
	}
	if o.Split == None {
		d.Test = all
	}
	if d.Train.Len() == 0 {
		return fmt.Errorf("%s: the split leaves no row to train on; use --split stratified, or give --test FILE", all.File())
	}
	if d.Task == Classify && slices.Max(d.Train.classCounts()) == d.Train.Len() {
		return fmt.Errorf("%s: the split leaves only the class %.40q to train on; use --split stratified, or give --test FILE",
			all.File(), d.Train.Label(0))
	}
	return nil
}

func shuffle[T any](random *rand.Rand, items []T) {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

func heldOut(rows int) int { return (rows + fold/2) / fold }

func holdLast(held []bool, order []int32) {
	for _, row := range order[len(order)-heldOut(len(order)):] {
		held[row] = true
	}
}

// holdStratified holds out a random fifth of each class, or one row of every
// five that are neighbours in the first target.
func holdStratified(held []bool, all *Set, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	order := slices.Clone(all.rows)
	shuffle(random, order)
	src := all.from
	switch {
	case src.classes != nil:
		holdPerClass(held, all, order)
	case src.targets != nil:
		first := func(row int32) float64 { return src.targets[int(row)*len(src.scales)] }
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(first(a), first(b)) })
		for ; len(order) >= fold; order = order[fold:] {
			held[order[random.IntN(fold)]] = true
		}
	default:
		holdLast(held, order)
	}
}

// holdPerClass holds out a fifth of each class, to the nearest row, so that a
// class of one or two rows is only trained on.
func holdPerClass(held []bool, all *Set, order []int32) {
	wanted := all.classCounts()
	for class, rows := range wanted {
		wanted[class] = heldOut(rows)
	}
	if slices.Max(wanted) == 0 {
		wanted[all.commonest()] = 1
	}
	for _, row := range order {
		if class := all.from.classes[row]; wanted[class] > 0 {
			wanted[class]--
			held[row] = true
		}
	}
}

// testedOn returns a copy of d with other test rows.
func (d *Dataset) testedOn(test *Set) (*Dataset, error) {
	src := test.from
	if test.Len() == 0 {
		return nil, errNoLabels(src.name)
	}
	if d.Task == Classify && test.Labelled() && slices.Max(test.classCounts()[:len(d.Classes)]) == 0 {
		return nil, fmt.Errorf("%s has the classes %s, but the training data has %s; write them the same way, or remove the labels",
			src.name, list(src.labels[src.known:]), list(d.Classes))
	}
	next := *d
	next.Test = test
	next.split = "test rows from " + src.name
	return &next, nil
}
