package sim

import (
	"cmp"
	"fmt"
	"math"
)

// Position is a moment of a run: the ticks completed, and the sub-steps completed in the next one.
type Position struct {
	Tick int64 `json:"tick"`
	Sub  int   `json:"sub,omitempty"`
}

// End lies after every position of every run.
var End = Position{Tick: math.MaxInt64}

// Compare orders positions in time.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.Tick, q.Tick), cmp.Compare(p.Sub, q.Sub))
}

// Before reports whether p is earlier than q.
func (p Position) Before(q Position) bool {
	return p.Tick < q.Tick || p.Tick == q.Tick && p.Sub < q.Sub
}

func (p Position) String() string {
	if p.Sub == 0 {
		return fmt.Sprint(p.Tick)
	}
	return fmt.Sprintf("%d+%d", p.Tick, p.Sub)
}

// Earlier returns the earlier of two positions.
func Earlier(p, q Position) Position {
	if q.Before(p) {
		return q
	}
	return p
}

// Moved returns the position n sub-steps after p, or before it for a negative n, but not before the start.
func (p Position) Moved(n int64, substeps int) Position {
	steps := max(p.Tick*int64(substeps)+int64(p.Sub)+n, 0)
	return Position{steps / int64(substeps), int(steps % int64(substeps))}
}
