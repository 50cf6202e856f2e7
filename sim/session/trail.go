package session

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"slices"
	"sort"
)

// MaxPoints is the most points that a Trail holds.
const MaxPoints = 4096

// Trail is the recorded past of a Series. A long one is thinned to its extremes, so a spike always survives.
type Trail struct {
	Name    string `json:"name"`
	Points  Points `json:"points"`
	Thinned bool   `json:"thinned,omitempty"`
}

// Point is a Series' value Y after Tick ticks, at X on the model's time axis.
type Point struct {
	Tick int64
	X, Y float64
}

// Points are in order of time.
type Points []Point

// Until returns the points up to and including a tick.
func (p Points) Until(tick int64) Points {
	return p[:sort.Search(len(p), func(i int) bool { return p[i].Tick > tick })]
}

// upTo returns the points up to and including a place on the time axis.
func (p Points) upTo(x float64) Points {
	return p[:sort.Search(len(p), func(i int) bool { return p[i].X > x })]
}

func (t *Trail) add(p Point) {
	t.Points = append(t.Points, p)
	if len(t.Points) >= MaxPoints {
		t.thin()
	}
}

// thin keeps the first and the last point, and the lowest and highest of each of MaxPoints/4 equal stretches.
func (t *Trail) thin() {
	last := t.Points[len(t.Points)-1]
	width := last.Tick/(MaxPoints/4) + 1
	kept, rest := t.Points[:1], t.Points[1:len(t.Points)-1]
	for len(rest) > 0 {
		end := (rest[0].Tick/width + 1) * width
		n := 1
		low := 0
		high := 0
		for ; n < len(rest) && rest[n].Tick < end; n++ {
			if rest[n].Y < rest[low].Y {
				low = n
			} else if rest[n].Y > rest[high].Y {
				high = n
			}
		}
		first, second := rest[min(low, high)], rest[max(low, high)]
		kept = append(kept, first)
		if low != high {
			kept = append(kept, second)
		}
		rest = rest[n:]
	}
	t.Points = append(kept, last)
	t.Thinned = true
}

// shareTrails returns a copy that shares the points. With no spare capacity, either side's next add makes its own.
func shareTrails(trails []Trail) []Trail {
	for i := range trails {
		trails[i].Points = slices.Clip(trails[i].Points)
	}
	return slices.Clone(trails)
}

// FindTrail returns the trail of that name, which is empty if there is none.
func FindTrail(trails []Trail, name string) Trail {
	if i := slices.IndexFunc(trails, func(t Trail) bool { return t.Name == name }); i >= 0 {
		return trails[i]
	}
	return Trail{Name: name}
}

// MarshalText writes the points' bits in base 64, since JSON has no infinity.
func (p Points) MarshalText() ([]byte, error) {
	raw, err := binary.Append(nil, binary.LittleEndian, []Point(p))
	return base64.StdEncoding.AppendEncode(nil, raw), err
}

// UnmarshalText reads what MarshalText wrote.
func (p *Points) UnmarshalText(encoded []byte) error {
	raw, err := base64.StdEncoding.AppendDecode(nil, encoded)
	if err != nil {
		return err
	}
	*p = make(Points, len(raw)/binary.Size(Point{}))
	if _, err := binary.Decode(raw, binary.LittleEndian, []Point(*p)); err != nil {
		return err
	}
	if len(*p) > MaxPoints || !slices.IsSortedFunc(*p, func(a, b Point) int { return cmp.Compare(a.Tick, b.Tick) }) {
		return errors.New("a curve is too long or out of order")
	}
	return nil
}
