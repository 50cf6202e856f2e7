package optim

import "math"

const (
	bracketTries = 60
	goldenTries  = 12
	goldenPart   = 2 - math.Phi
)

// line is the loss along a direction from the search's point.
type line struct {
	search    *Search
	direction []float64
}

func (l line) propose(length float64) {
	for i, u := range l.direction {
		l.search.Propose(i, length*u)
	}
}

func (l line) loss(length float64) float64 {
	l.propose(length)
	return l.search.Probe()
}

// bracket holds a minimum: the loss at mid is no higher than at either end.
type bracket struct{ low, mid, high, loss float64 }

// minimize returns the best length that it finds, or false if none lowers the loss.
func (l line) minimize(first float64) (length float64, found bool) {
	b, found := l.bracket(first)
	if !found {
		return 0, false
	}
	for range goldenTries {
		near, far := &b.low, &b.high // the wider side is cut
		if b.mid-b.low > b.high-b.mid {
			near, far = far, near
		}
		length := b.mid + float64(goldenPart*(*far-b.mid))
		if loss := l.loss(length); loss < b.loss {
			*near = b.mid
			b.mid = length
			b.loss = loss
		} else {
			*far = length
		}
	}
	return b.mid, true
}

// bracket doubles the first length while the loss falls, or else halves it until the loss is lower than at the start.
func (l line) bracket(first float64) (bracket, bool) {
	b := bracket{0, first, 2 * first, l.loss(first)}
	if b.loss < l.search.Loss {
		for range bracketTries {
			loss := l.loss(b.high)
			if loss >= b.loss {
				break
			}
			b = bracket{b.mid, b.high, 2 * b.high, loss}
		}
		return b, true
	}
	for range bracketTries {
		b = bracket{0, b.mid / 2, b.mid, l.loss(b.mid / 2)}
		if b.loss < l.search.Loss {
			return b, true
		}
	}
	return b, false
}
