package sim

import (
	"fmt"
	"strings"
)

// Place is where a run is, in the model's own terms, with the largest unit first.
type Place []Coordinate

// Coordinate is one part of a Place. One that speaks for itself, such as "settling", has no Name.
type Coordinate struct {
	Name  string // "epoch"
	Value string // "2/10"
}

// Counted returns a coordinate such as "sample 311".
func Counted(name string, n int64) Coordinate { return Coordinate{name, fmt.Sprint(n)} }

// CountedOf returns a coordinate such as "epoch 2/10".
func CountedOf(name string, n, total int64) Coordinate {
	return Coordinate{name, fmt.Sprintf("%d/%d", n, total)}
}

func (c Coordinate) String() string {
	if c.Name == "" {
		return c.Value
	}
	return c.Name + " " + c.Value
}

// String returns "epoch 2/10, sample 311".
func (p Place) String() string {
	words := make([]string, len(p))
	for i, c := range p {
		words[i] = c.String()
	}
	return strings.Join(words, ", ")
}

// Placer is a model whose Status is too costly to ask for after every tick, as it is if it scores test rows.
type Placer interface {
	// Place returns the Place of its Status.
	Place() Place
}
