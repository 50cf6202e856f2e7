// Package wiring has the rules that say which senders each receiver of a projection hears.
package wiring

import (
	"iter"
	"math"

	"github.com/synaptick/synaptick/internal/splitmix"
)

// Pairs yields a receiver j and a sender i for each link, the same each time. Any one sender's receivers come in rising order.
type Pairs = iter.Seq2[int, int]

// Sheet is a layer laid out as rows and columns of places, each of which holds Size units.
type Sheet struct{ Rows, Columns, Size int }

// WithoutSelf leaves out each unit's link to itself.
func WithoutSelf(links Pairs) Pairs {
	return func(yield func(j, i int) bool) {
		for j, i := range links {
			if j != i && !yield(j, i) {
				return
			}
		}
	}
}

// Matching has the links for which linked is true.
func Matching(senders, receivers int, linked func(j, i int) bool) Pairs {
	return func(yield func(j, i int) bool) {
		for j := range receivers {
			for i := range senders {
				if linked(j, i) && !yield(j, i) {
					return
				}
			}
		}
	}
}

// Blocks links each of n blocks of senders to the like-numbered block of receivers.
func Blocks(senders, receivers, n int) Pairs {
	return func(yield func(j, i int) bool) {
		for j := range receivers {
			first := j / (receivers / n) * (senders / n)
			for i := first; i < first+senders/n; i++ {
				if !yield(j, i) {
					return
				}
			}
		}
	}
}

// Drawn gives each receiver the same number of senders, chosen at random.
func Drawn(senders, receivers int, density float32, skipsSelf bool, seeded splitmix.Source) Pairs {
	if skipsSelf {
		senders--
	}
	each := min(senders, max(1, int(math.Round(float64(density)*float64(senders)))))
	return func(yield func(j, i int) bool) {
		random := seeded
		deck := make([]int32, senders)
		for i := range deck {
			deck[i] = int32(i)
		}
		for j := range receivers {
			for n := range each {
				other := n + random.Below(senders-n)
				deck[n], deck[other] = deck[other], deck[n]
				i := int(deck[n])
				if skipsSelf && i >= j {
					i++
				}
				if !yield(j, i) {
					return
				}
			}
		}
	}
}

// byPlace links each receiver to every unit in the places that near yields for the receiver's own row and column.
func byPlace(from, to Sheet, near func(row, column int) Pairs) Pairs {
	return func(yield func(j, i int) bool) {
		for j := range to.Rows * to.Columns * to.Size {
			for row, column := range near(j/to.Size/to.Columns, j/to.Size%to.Columns) {
				for n := range from.Size {
					if !yield(j, (row*from.Columns+column)*from.Size+n) {
						return
					}
				}
			}
		}
	}
}

// Tiled gives each receiver a rectangle of senders. The rectangles are spread evenly from one edge of the sender to the other.
func Tiled(from, to Sheet, rows, columns int) Pairs {
	offset := func(at, places, room int) int {
		if places == 1 {
			return room / 2
		}
		return int(math.Round(float64(at) * float64(room) / float64(places-1)))
	}
	return byPlace(from, to, func(row, column int) Pairs {
		top, left := offset(row, to.Rows, from.Rows-rows), offset(column, to.Columns, from.Columns-columns)
		return func(yield func(row, column int) bool) {
			for n := range rows * columns {
				if !yield(top+n/columns, left+n%columns) {
					return
				}
			}
		}
	})
}

// Circular gives each receiver the senders within a radius of the point that lies under it.
func Circular(from, to Sheet, radius float64, wrap bool) Pairs {
	type neighbour struct {
		place    int
		distance float64
	}
	// along lists, for each of the receiver's rows or columns, the sender's that lie within the radius.
	along := func(at, places, length int) (near []neighbour) {
		centre := (float64(at)+0.5)*float64(length)/float64(places) - 0.5
		low, high := int(math.Ceil(centre-radius)), int(math.Floor(centre+radius))
		if wrap {
			half := float64(length) / 2
			low = max(low, int(math.Ceil(centre-half)))
			high = min(high, int(math.Ceil(centre+half))-1)
		} else {
			low, high = max(low, 0), min(high, length-1)
		}
		for place := low; place <= high; place++ {
			near = append(near, neighbour{(place + length) % length, float64(place) - centre})
		}
		return near
	}
	return byPlace(from, to, func(row, column int) Pairs {
		return func(yield func(row, column int) bool) {
			across := along(column, to.Columns, from.Columns)
			for _, y := range along(row, to.Rows, from.Rows) {
				for _, x := range across {
					if math.Hypot(x.distance, y.distance) <= radius && !yield(y.place, x.place) {
						return
					}
				}
			}
		}
	})
}
