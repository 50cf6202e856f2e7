package sim

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// Ref names a signal, a slice of it or one element: "l1.W", "l1.W[3]", "l1.W[:,7]" or "l1.W[3,7]".
type Ref struct {
	Name  string
	Index []int // one position, or All, for each of the first axes
}

// All in a Ref's index keeps the whole axis. It is written ":".
const All = -1

// Element returns the Ref with that name and index.
func Element(name string, index ...int) Ref { return Ref{name, index} }

// ParseRef reads a Ref. It takes "W[3][7]" as well as "W[3,7]".
func ParseRef(s string) (Ref, error) {
	name, rest, indexed := strings.Cut(strings.TrimSpace(s), "[")
	ref := Ref{Name: strings.TrimSpace(name)}
	if !indexed {
		return ref, nil
	}
	rest, closed := strings.CutSuffix(rest, "]")
	for part := range strings.SplitSeq(strings.ReplaceAll(rest, "][", ","), ",") {
		part = strings.TrimSpace(part)
		i, err := strconv.Atoi(part)
		switch {
		case closed && part == ":":
			i = All
		case !closed || err != nil || i < 0:
			return Ref{}, fmt.Errorf("cannot read the index in %q: write it as %s[3] or %s[3,7], counting from 0", s, ref.Name, ref.Name)
		}
		ref.Index = append(ref.Index, i)
	}
	return ref, nil
}

func (r Ref) String() string {
	if len(r.Index) == 0 {
		return r.Name
	}
	parts := make([]string, len(r.Index))
	for a, i := range r.Index {
		parts[a] = ":"
		if i != All {
			parts[a] = strconv.Itoa(i)
		}
	}
	return r.Name + "[" + strings.Join(parts, ",") + "]"
}

// Within returns the Ref that index picks out of r's slice: [5] within "W[:,7]" is "W[5,7]".
func (r Ref) Within(index []int) Ref {
	full := slices.Clone(r.Index)
	for a := range full {
		if full[a] == All && len(index) > 0 {
			full[a], index = index[0], index[1:]
		}
	}
	return Ref{r.Name, append(full, index...)}
}

// Covers reports whether the element lies in r.
func (r Ref) Covers(element Ref) bool {
	return r.Name == element.Name && len(r.Index) <= len(element.Index) &&
		slices.EqualFunc(r.Index, element.Index[:len(r.Index)], func(a, b int) bool { return a == All || a == b })
}

// FindSignal returns the part of a signal that ref names, as a signal with the axes that are left.
func FindSignal(signals []Signal, ref Ref) (Signal, error) {
	i := slices.IndexFunc(signals, func(s Signal) bool { return s.Name == ref.Name })
	if i < 0 {
		return Signal{}, text.Unknown("signal", ref.Name, SignalNames(signals))
	}
	return signals[i].slice(ref.Index)
}

// SignalNames returns the name of each signal.
func SignalNames(signals []Signal) []string {
	names := make([]string, len(signals))
	for i, s := range signals {
		names[i] = s.Name
	}
	return names
}

func (s Signal) slice(index []int) (Signal, error) {
	if len(index) == 0 {
		return s, nil
	}
	if len(index) > len(s.Axes) {
		return Signal{}, fmt.Errorf("%s has too many indices: %s takes %d", Ref{s.Name, index}, s.Name, len(s.Axes))
	}
	part := s
	part.Axes = nil
	var strides []int
	first, stride := 0, s.Len()
	for a, axis := range s.Axes {
		stride /= max(axis.Len, 1)
		switch {
		case a >= len(index) || index[a] == All:
			part.Axes = append(part.Axes, axis)
			strides = append(strides, stride)
		case index[a] >= axis.Len:
			return Signal{}, fmt.Errorf("%s is out of range: %s runs from 0 to %d", Ref{s.Name, index}, axis.Name, axis.Len-1)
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
	if s.Text != nil {
		part.Text = func(i int) string { return s.Text(whole(i)) }
	}
	if s.Set != nil {
		part.Set = func(i int, v float64) error { return s.Set(whole(i), v) }
	}
	return part, nil
}
