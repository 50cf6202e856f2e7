package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Ref names a signal, a slice of it or one element: "l1.W", "l1.W[3]", "l1.W[:,7]", "l1.W[0:20,:]" or "l1.W[3,7]".
type Ref struct {
	Name  string
	Index []int // one position, or All, for each of the first axes

	ranges []positions // if any, one for each of Index, which narrows an All
}

// All in a Ref's index keeps the axis. It is written ":", or as a range.
const All = -1

// positions is a range along an axis, as in Python: from the first up to, and without, the end. An end of 0 is the axis's own.
type positions struct{ first, end int }

// Element returns the Ref with that name and index.
func Element(name string, index ...int) Ref { return Ref{Name: name, Index: index} }

// ParseRef reads a Ref. It takes "W[3][7]" as well as "W[3,7]".
func ParseRef(s string) (Ref, error) {
	name, rest, indexed := strings.Cut(strings.TrimSpace(s), "[")
	ref := Ref{Name: strings.TrimSpace(name)}
	if !indexed {
		return ref, nil
	}
	rest, closed := strings.CutSuffix(rest, "]")
	var ranges []positions
	for part := range strings.SplitSeq(strings.ReplaceAll(rest, "][", ","), ",") {
		i, within, ok := parsePosition(part)
		if !closed || !ok {
			return Ref{}, fmt.Errorf("cannot read the index in %q: write it as %s[3], %[2]s[3,7] or %[2]s[0:20,:], counting from 0", s, ref.Name)
		}
		ref.Index = append(ref.Index, i)
		ranges = append(ranges, within)
		if within != (positions{}) || ref.ranges != nil {
			ref.ranges = ranges
		}
	}
	return ref, nil
}

// parsePosition reads "3", ":", "2:5", "2:" or ":5". A range may not be empty.
func parsePosition(word string) (i int, within positions, ok bool) {
	from, to, isRange := strings.Cut(word, ":")
	from = strings.TrimSpace(from)
	to = strings.TrimSpace(to)
	if !isRange {
		i, err := strconv.Atoi(from)
		return i, positions{}, err == nil && i >= 0
	}
	first, badFirst := strconv.Atoi(cmp.Or(from, "0"))
	end, badEnd := strconv.Atoi(cmp.Or(to, "0"))
	return All, positions{first, end}, badFirst == nil && badEnd == nil && first >= 0 && (to == "" || first < end)
}

func (p positions) String() string {
	if p.end > 0 {
		return fmt.Sprintf("%d:%d", p.first, p.end)
	}
	if p.first > 0 {
		return fmt.Sprintf("%d:", p.first)
	}
	return ":"
}

func (p positions) holds(i int) bool { return p.first <= i && (p.end == 0 || i < p.end) }

// along returns the range of an axis that is kept.
func (r Ref) along(axis int) positions {
	if axis < len(r.ranges) {
		return r.ranges[axis]
	}
	return positions{}
}

func (r Ref) String() string {
	if len(r.Index) == 0 {
		return r.Name
	}
	parts := make([]string, len(r.Index))
	for a, i := range r.Index {
		parts[a] = strconv.Itoa(i)
		if i == All {
			parts[a] = r.along(a).String()
		}
	}
	return r.Name + "[" + strings.Join(parts, ",") + "]"
}

// Within returns the Ref that index picks out of r's slice: [5] within "W[:,7]" is "W[5,7]", and within "W[10:,7]" it is "W[15,7]".
func (r Ref) Within(index []int) Ref {
	r.Index = slices.Clone(r.Index)
	for a := range r.Index {
		if r.Index[a] == All && len(index) > 0 {
			r.Index[a] = r.along(a).first + index[0]
			index = index[1:]
		}
	}
	r.Index = append(r.Index, index...)
	if !slices.Contains(r.Index, All) {
		r.ranges = nil
	}
	return r
}

// Covers reports whether the element lies in r.
func (r Ref) Covers(element Ref) bool {
	if r.Name != element.Name || len(r.Index) > len(element.Index) {
		return false
	}
	for a, i := range r.Index {
		if i != element.Index[a] && !(i == All && r.along(a).holds(element.Index[a])) {
			return false
		}
	}
	return true
}
