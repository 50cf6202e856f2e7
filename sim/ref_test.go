package sim

import (
	"slices"
	"strings"
	"testing"
)

// numbered is a signal of 4 by 5 whose element at [y,x] is 10y + x.
var numbered = []Signal{{
	Name: "W", Axes: []Axis{{Name: "row", Len: 4}, {Name: "column", Len: 5}},
	At: func(i int) float64 { return float64(i/5*10 + i%5) },
}}

func TestRangesPickAsInPython(t *testing.T) {
	for text, want := range map[string][]float64{
		"W[0:2,3:]": {3, 4, 13, 14},
		"W[2:,1]":   {21, 31},
		"W[1,:2]":   {10, 11},
		"W[3:4]":    {30, 31, 32, 33, 34},
		"W[1:3][4]": {14, 24},
	} {
		ref, err := ParseRef(text)
		if err != nil {
			t.Fatal(err)
		}
		part, err := FindSignal(numbered, ref)
		if err != nil {
			t.Fatal(err)
		}
		var got []float64
		for i := range part.Len() {
			got = append(got, part.At(i))
			element := ref.Within(part.Index(i))
			if whole, _ := FindSignal(numbered, element); whole.At(0) != part.At(i) || !ref.Covers(element) {
				t.Errorf("%s names its element %d as %v", text, i, element)
			}
		}
		if again, _ := ParseRef(ref.String()); !slices.Equal(got, want) || again.String() != ref.String() || ref.Covers(Element("W", 0, 2)) {
			t.Errorf("%s is %v, written as %v", text, got, ref)
		}
	}
}

func TestBadRangesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"W[2:2]": "cannot read", "W[3:1]": "cannot read", "W[:0]": "cannot read", "W[-1:]": "cannot read", "W[0:4:2]": "cannot read",
		"W[0:5]": "row runs from 0 to 3", "W[:,5:]": "column runs from 0 to 4",
	} {
		ref, err := ParseRef(text)
		if err == nil {
			_, err = FindSignal(numbered, ref)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func FuzzParseRef(f *testing.F) {
	for _, seed := range []string{"l1.W", "W[3][7]", "W[0:20, :]", "W[2:,1]", "W[", "W[5:2]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		ref, err := ParseRef(written)
		if err != nil {
			return
		}
		if again, err := ParseRef(ref.String()); err != nil || again.String() != ref.String() {
			t.Fatalf("%q is read as %v, and that as %v: %v", written, ref, again, err)
		}
	})
}
