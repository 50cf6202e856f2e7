// Package trace holds the values that SAMACT hardware had at each step. It spools them to a temporary file,
// so that a dump of any size can be replayed many times, and it reads and writes the trace CSV and writes VCD.
package trace

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"os"
	"slices"

	"github.com/synaptick/synaptick/internal/format/vcd"
	"github.com/synaptick/synaptick/models/samact/core"
)

// The two values that are no number.
const (
	Unseen  int64 = math.MinInt64 + iota // the dump did not capture it
	Unknown                              // it has x or z bits
)

// Trace is what was sampled from one dump. Its steps are numbered as the model's ticks.
type Trace struct {
	Columns   []*Column           // in the order of Keys
	Controls  map[Control]*Column // those that the dump gives
	First     int64               // the first step
	Expected  int64               // how many steps the map or the file announces, or 0
	Timed     bool                // the rows have times
	Timescale vcd.Timescale
	// Starts are the dump's own W and θ before the first step, the likeliest reading first.
	Starts []Start
	// Unfit is the likeliest reading of each W or θ that starts with a number which the model's register cannot hold.
	Unfit Start
	Notes []string
	Cut   string // why the file stops short, if it does

	pending func() // commits the rows that a reader still holds
	file    *os.File
	size    int64
	err     error
}

// Start holds starting values of some of the learned registers.
type Start map[Key][]int64

// New returns an empty trace, to be filled, finished and closed.
func New() (*Trace, error) {
	file, err := os.CreateTemp("", "synaptick-trace-")
	if err != nil {
		return nil, fmt.Errorf("there is nowhere to spool the trace (%w): set TMPDIR to a folder with room", err)
	}
	_ = os.Remove(file.Name()) // where an open file can be unlinked, not even a crash leaves it behind
	return &Trace{file: file}, nil
}

// Close deletes the spool.
func (t *Trace) Close() {
	_ = t.file.Close() // nothing in it is wanted any more
	_ = os.Remove(t.file.Name())
}

// Column is one register's rows.
type Column struct {
	Key
	End       int64 // the step after its last row, or 0 if it has none
	Rows      int64
	Low, High int64 // the extremes of its numbers, and of 0
	// Source, for a dump with names, returns the signal that holds an element.
	Source func(element int) string
	// Undriven says what the dump tells of the first unknown value.
	Undriven string
	// Indexed says that the elements are sampled one by one, so that each has a time of its own.
	Indexed bool

	trace  *Trace
	chunks []chunk
	row    []int64
	times  []uint64 // of each element, if Indexed
	dirty  []int32
	buffer []byte
}

// chunk is a run of rows in the spool. Its first row is whole, and the others hold what changed.
type chunk struct {
	first, offset int64
	size          int
}

// Add returns a new column in which nothing has been seen.
func (t *Trace) Add(s *core.Settings, k Key) *Column {
	c := &Column{Key: k, trace: t, row: slices.Repeat([]int64{Unseen}, k.Len(s))}
	t.Columns = append(t.Columns, c)
	return c
}

// Column returns a register's column, or nil.
func (t *Trace) Column(k Key) *Column {
	if i := slices.IndexFunc(t.Columns, func(c *Column) bool { return c.Key == k }); i >= 0 {
		return t.Columns[i]
	}
	return nil
}

// End returns the step after the last that any column has.
func (t *Trace) End() int64 {
	end := t.First
	for _, c := range t.Columns {
		end = max(end, c.End)
	}
	return end
}

// Row returns the values that the next Commit would write. Callers only read it.
func (c *Column) Row() []int64 { return c.row }

// Set changes an element of the row in the making, which starts as a copy of the last.
func (c *Column) Set(element int, value int64) {
	if c.row[element] == value {
		return
	}
	c.change(element, value)
}

// SetAt is Set for an Indexed column, with the time at which the element was sampled.
func (c *Column) SetAt(element int, value int64, time uint64) {
	if c.times == nil {
		c.times = make([]uint64, len(c.row))
	}
	c.times[element] = time
	c.change(element, value)
}

func (c *Column) change(element int, value int64) {
	c.row[element] = value
	if len(c.dirty) <= len(c.row) {
		c.dirty = append(c.dirty, int32(element))
	}
}

// Commit writes the row of a step, which must be later than the last, or replaces it.
func (c *Column) Commit(step int64, time uint64) {
	if c.End != step+1 {
		c.Rows++
	}
	if len(c.buffer) == 0 {
		c.chunks = append(c.chunks, chunk{first: step})
	}
	if len(c.buffer) == 0 || len(c.dirty) > len(c.row) {
		c.dirty = c.dirty[:0]
		for element := range c.row {
			c.dirty = append(c.dirty, int32(element))
		}
	}
	b := binary.AppendUvarint(c.buffer, uint64(step))
	b = binary.AppendUvarint(b, time)
	b = binary.AppendUvarint(b, uint64(len(c.dirty)))
	for _, element := range c.dirty {
		v := c.row[element]
		if v > Unknown {
			c.Low, c.High = min(c.Low, v), max(c.High, v)
		}
		b = binary.LittleEndian.AppendUint32(b, uint32(element))
		b = binary.LittleEndian.AppendUint64(b, uint64(v))
		if c.Indexed && v != Unseen {
			b = binary.AppendUvarint(b, c.times[element])
		}
	}
	c.buffer = b
	c.dirty = c.dirty[:0]
	c.End = step + 1
	if len(b) > max(64<<10, 8*changeBytes*len(c.row)) {
		c.flush()
	}
}

const changeBytes = 4 + 8

func (c *Column) flush() {
	if t := c.trace; len(c.buffer) > 0 && t.err == nil {
		last := &c.chunks[len(c.chunks)-1]
		last.offset = t.size
		last.size = len(c.buffer)
		_, t.err = t.file.Write(c.buffer)
		t.size += int64(len(c.buffer))
	}
	c.buffer = c.buffer[:0]
}

// Finish makes the rows so far readable, and puts the columns in order. More rows may follow, and another Finish.
func (t *Trace) Finish(s *core.Settings) error {
	if t.pending != nil {
		t.pending()
	}
	for _, c := range t.Columns {
		c.flush()
	}
	for _, c := range t.Controls {
		c.flush()
	}
	keys := Keys(s)
	slices.SortFunc(t.Columns, func(a, b *Column) int { return slices.Index(keys, a.Key) - slices.Index(keys, b.Key) })
	if t.err != nil {
		return fmt.Errorf("cannot spool the trace (%w): set TMPDIR to a folder with room", t.err)
	}
	return nil
}

// BitsFor returns the fewest bits that hold every value from low to high, with a sign.
func BitsFor(low, high int64) int { return 1 + bits.Len64(uint64(max(high, ^low))) }

// Extend returns the number that the low bits of a pattern stand for.
func Extend(pattern uint64, bits int, signed bool) int64 {
	if signed {
		return max(int64(pattern<<(64-bits))>>(64-bits), Unknown+1)
	}
	return int64(min(pattern, math.MaxInt64))
}
