package dataset

import (
	"errors"
	"fmt"
	"slices"
)

// MaxClasses is the most classes that a label may have.
const MaxClasses = 1024

var errManyClasses = errors.New("too many classes")

// readClasses gives each row the class of its label, or NoClass if that is "". Classes that known lacks
// follow it, in natural order. Its only error is errManyClasses.
func (src *source) readClasses(rows int, known []string, label func(row int) string) error {
	names := slices.Clone(known)
	byName := map[string]int32{}
	bySpelling := map[string]int32{}
	for class, name := range names {
		byName[name] = int32(class)
		bySpelling[spelling(name)] = int32(class)
	}
	var respelled []string
	src.classes = make([]int32, rows)
	for row := range src.classes {
		name := label(row)
		if name == "" {
			src.classes[row] = NoClass
			continue
		}
		class, ok := byName[name]
		if !ok {
			class, ok = bySpelling[spelling(name)]
			switch {
			case ok:
				respelled = append(respelled, fmt.Sprintf("%.30q is read as %.30q", name, names[class]))
			case len(names) == len(known)+MaxClasses:
				return errManyClasses
			default:
				class = int32(len(names))
				names = append(names, name)
			}
			byName[name] = class
			bySpelling[spelling(name)] = class
		}
		src.classes[row] = class
	}
	if respelled != nil {
		src.notes = append(src.notes, "in the label, "+list(respelled))
	}
	slices.SortFunc(names[len(known):], compareNatural)
	sorted := make([]int32, len(names))
	for class, name := range names {
		sorted[byName[name]] = int32(class)
	}
	for row, class := range src.classes {
		if class != NoClass {
			src.classes[row] = sorted[class]
		}
	}
	src.labels = names
	src.known = len(known)
	return nil
}

// takeClasses makes the training file's classes the known ones.
func (d *Dataset) takeClasses(src *source) {
	d.Classes = src.labels
	src.known = len(src.labels)
}

// classCounts counts the rows of each class, new classes included.
func (s *Set) classCounts() []int {
	counts := make([]int, len(s.from.labels))
	for _, row := range s.rows {
		counts[s.from.classes[row]]++
	}
	return counts
}

// commonest returns the class with the most rows, the first of equals.
func (s *Set) commonest() int {
	counts := s.classCounts()
	return slices.Index(counts, slices.Max(counts))
}
