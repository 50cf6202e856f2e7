package sim

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/dustin/go-humanize"
)

// DefaultMaxBytes is the most memory that one model may ask for, unless its Setup says otherwise.
const DefaultMaxBytes = 4 << 30

// Limits bound what a model may use. They never change its results.
type Limits struct {
	MaxBytes int64 // 0 means DefaultMaxBytes
	Threads  int   // 0 means one for each core
	// MaxEdits bounds a run's log of edits, and MaxSessions the runs that a workspace keeps. 0 means no limit.
	MaxEdits, MaxSessions int
	Budget                Budget // nil where MaxBytes is the only bound
}

// Footprint is the bytes that a model takes, and that each copy of it takes besides, since copies share their data.
// Data is what its files take once they have been read, which a model's own estimate leaves out.
type Footprint struct{ Model, Copy, Data float64 }

// Budget shares memory among workspaces.
type Budget interface {
	// Grant returns why a model of that size cannot take the place of the preset's, or nil.
	Grant(preset string, size Footprint) error
}

// Room returns the most bytes that a model may use.
func (l Limits) Room() int64 { return cmp.Or(l.MaxBytes, DefaultMaxBytes) }

// Workers returns how many threads a model may use.
func (l Limits) Workers() int { return cmp.Or(l.Threads, runtime.GOMAXPROCS(0)) }

// Reserve refuses a model that would need more memory than the limit. A model calls it before it allocates.
// The size is a float so that a product of absurd sizes cannot overflow.
func (s *Setup) Reserve(bytes float64, what string) error {
	limit := s.Room()
	if bytes > float64(limit) {
		return fmt.Errorf("%s would need %s, and the limit is %s: make it smaller",
			what, humanize.IBytes(uint64(min(bytes, 1<<62))), humanize.IBytes(uint64(limit)))
	}
	s.Footprint.Model = max(s.Footprint.Model, bytes)
	if s.Budget != nil {
		return s.Budget.Grant(s.Preset, s.Footprint)
	}
	return nil
}
