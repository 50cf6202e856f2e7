package dataset

import (
	"math"
	"slices"
)

// Set is the training or the test rows, in the order of their file.
type Set struct {
	from   *source
	rows   []int32
	before *Set // see Then
}

// source holds every row of one file.
type source struct {
	name     string
	features int
	values   []int32   // quantised features, or
	pixels   []byte    // one byte for each
	beyond   []float64 // see Set.Beyond; nil for images and other tasks
	lines    []int32   // nil for images
	pieces   []piece   // in place of lines, for the rows of a Cut
	tracks   []track   // of a time series, until its scale is fitted
	classes  []int32   // index labels; those past the known classes are new
	labels   []string
	known    int
	scales   []Scale   // one per target
	targets  []float64 // in the user's units
	notes    []string
	faults   faults
}

// lacksLabel reports whether a row is set aside, because the file has labels and the row has none.
func (src *source) lacksLabel(row int32) bool {
	if src.classes != nil {
		return src.classes[row] == NoClass
	}
	n := len(src.scales)
	return src.targets != nil && slices.ContainsFunc(src.targets[int(row)*n:][:n], math.IsNaN)
}

// labelledRows returns a file's rows without those that are set aside.
func (src *source) labelledRows(rows int) *Set {
	all := whole(src, rows)
	all.rows = slices.DeleteFunc(all.rows, src.lacksLabel)
	return all
}

// whole returns all n rows of a file.
func whole(src *source, n int) *Set { return &Set{from: src, rows: firstRows(n)} }

func firstRows(n int) []int32 {
	rows := make([]int32, n)
	for i := range rows {
		rows[i] = int32(i)
	}
	return rows
}

// Len returns the number of rows.
func (s *Set) Len() int {
	if s.before != nil {
		return s.before.Len() + len(s.rows)
	}
	return len(s.rows)
}

// File returns the name of the file that the rows come from.
func (s *Set) File() string { return s.from.name }

// Notes returns lines, safe to print, on how that file was read.
func (s *Set) Notes() (lines []string) {
	for _, note := range s.from.notes {
		lines = append(lines, s.from.name+": "+note)
	}
	return lines
}

// Line returns a row's line in its table, or its image's number, from 1.
func (s *Set) Line(row int) int {
	src, i := s.at(row)
	if src.lines == nil {
		return i + 1
	}
	return int(src.lines[i])
}

var quantisedPixel = func() (q [256]int32) {
	for pixel := range q {
		q[pixel] = Scale{0, 255}.Quantise(float64(pixel))
	}
	return q
}()

// Features writes a row's features, each from 0 to One, to the start of dst.
func (s *Set) Features(row int, dst []int32) {
	src, i := s.at(row)
	n := src.features
	start := i * n
	dst = dst[:n]
	if src.pixels == nil {
		copy(dst, src.values[start:])
		return
	}
	for k, pixel := range src.pixels[start : start+n] {
		dst[k] = quantisedPixel[pixel]
	}
}

// Beyond returns, for Anomaly, the squared distance by which a row lies outside the training values, in lengths of each feature's range.
// A word that the training rows lack counts as one length.
func (s *Set) Beyond(row int) float64 {
	src, i := s.at(row)
	if src.beyond == nil {
		return 0
	}
	return src.beyond[i]
}

// Labelled reports whether the rows have classes or targets to score against.
func (s *Set) Labelled() bool { return s.from.classes != nil || s.from.targets != nil }

// Class returns a row's index in Dataset.Classes, or NoClass. A training row
// has a class whenever the data set has any.
func (s *Set) Class(row int) int {
	src, i := s.at(row)
	if src.classes == nil || int(src.classes[i]) >= src.known {
		return NoClass
	}
	return int(src.classes[i])
}

// Label returns the name of a row's class, even a new one, or "" if it has none.
func (s *Set) Label(row int) string {
	src, i := s.at(row)
	if src.classes == nil {
		return ""
	}
	return src.labels[src.classes[i]]
}

// Target returns a labelled row's kth target in the user's units, unclamped.
func (s *Set) Target(row, k int) float64 {
	src, i := s.at(row)
	return src.targets[i*len(src.scales)+k]
}

// Targets writes a labelled row's targets, each from 0 to One, to the start of dst.
func (s *Set) Targets(row int, dst []int32) {
	for k, scale := range s.from.scales {
		dst[k] = scale.Quantise(s.Target(row, k))
	}
}

// Then returns the rows of s followed by those of next, which was not itself made by Then.
func (s *Set) Then(next *Set) *Set { return &Set{from: next.from, rows: next.rows, before: s} }

// at returns a row's file, and its place there.
func (s *Set) at(row int) (*source, int) {
	if s.before != nil {
		earlier := s.before.Len()
		if row < earlier {
			return s.before.at(row)
		}
		row -= earlier
	}
	return s.from, int(s.rows[row])
}
