package sim

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/internal/text"
)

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
			at += i % axes[a].Len * strides[a]
			i /= axes[a].Len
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
