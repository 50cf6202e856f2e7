package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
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

// FindSignal returns the part of a signal that ref names, as a signal with the axes that are left.
func FindSignal(signals []Signal, ref Ref) (Signal, error) {
	i := slices.IndexFunc(signals, func(s Signal) bool { return s.Name == ref.Name })
	if i < 0 {
		return Signal{}, text.Unknown("signal", ref.Name, SignalNames(signals))
	}
	return signals[i].slice(ref)
}

// SignalNames returns the name of each signal.
func SignalNames(signals []Signal) []string {
	names := make([]string, len(signals))
	for i, s := range signals {
		names[i] = s.Name
	}
	return names
}

// part returns a range of an axis, whose positions keep their headings.
func (a Axis) part(first, end int) Axis {
	if end-first == a.Len {
		return a
	}
	part := Axis{Name: a.Name, Len: end - first, Label: func(i int) string { return a.Heading(first + i) }}
	if a.Fold > 0 && first%a.Fold == 0 && end%a.Fold == 0 {
		part.Fold = a.Fold
		part.Upward = a.Upward
	}
	step := (a.To - a.From) / float64(max(a.Len-1, 1))
	part.From = a.From + float64(first)*step
	part.To = a.From + float64(end-1)*step
	return part
}

func (s Signal) slice(ref Ref) (Signal, error) {
	index := ref.Index
	if len(index) == 0 {
		return s, nil
	}
	if len(index) > len(s.Axes) {
		return Signal{}, fmt.Errorf("%s has too many indices: %s takes %d", ref, s.Name, len(s.Axes))
	}
	part := s
	part.Axes = nil
	var strides []int
	first, stride := 0, s.Len()
	for a, axis := range s.Axes {
		stride /= max(axis.Len, 1)
		kept := a >= len(index) || index[a] == All
		within := ref.along(a)
		switch {
		case kept && within.end <= axis.Len && (within.first == 0 || within.first < axis.Len):
			part.Axes = append(part.Axes, axis.part(within.first, cmp.Or(within.end, axis.Len)))
			strides = append(strides, stride)
			first += within.first * stride
		case kept || index[a] >= axis.Len:
			return Signal{}, fmt.Errorf("%s is out of range: %s runs from 0 to %d", ref, axis.Name, axis.Len-1)
		default:
			first += index[a] * stride
		}
	}
	axes := part.Axes
	whole := func(i int) int {
		at := first
		for a := len(axes) - 1; a > 0; a-- {
			at, i = at+i%axes[a].Len*strides[a], i/axes[a].Len
		}
		if len(axes) > 0 {
			at += i * strides[0]
		}
		return at
	}
	if at := s.At; at != nil && len(axes) == 0 {
		part.At = func(int) float64 { return at(first) } // a breakpoint on one register reads this in every tick
	} else if at != nil {
		part.At = func(i int) float64 { return at(whole(i)) }
	}
	if s.Follow != nil {
		part.Follow = func(first, end int) func() Spans {
			stop := s.Follow(whole(first), whole(end-1)+1)
			return func() Spans {
				spans := stop()
				return func(i int) Span { return spans(whole(i)) }
			}
		}
	}
	if s.Text != nil {
		part.Text = func(i int) string { return s.Text(whole(i)) }
	}
	if s.Set != nil {
		part.Set = func(i int, v float64) error { return s.Set(whole(i), v) }
	}
	return part, nil
}
