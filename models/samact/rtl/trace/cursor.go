package trace

import (
	"encoding/binary"
	"errors"
	"slices"
	"sort"
)

// Cursor reads a column. Cursors of a finished trace may be used at once.
type Cursor struct {
	*Column
	Values  []int64
	Changed []int32  // the elements that may differ from the row before
	Seen    int      // how many of the values are not Unseen
	Time    uint64   // at which the row was complete
	Times   []uint64 // at which each element was sampled, if the column is Indexed
	Err     error

	chunk int
	step  int64
	bytes []byte
	rest  []byte
}

// Cursor returns a new cursor on the column.
func (c *Column) Cursor() *Cursor { return &Cursor{Column: c, chunk: -1} }

// Find moves to a step, and reports whether the column has a row for it.
func (c *Cursor) Find(step int64) bool {
	if c.chunk < 0 || step < c.step || c.chunk+1 < len(c.chunks) && step >= c.chunks[c.chunk+1].first {
		if !c.load(sort.Search(len(c.chunks), func(i int) bool { return c.chunks[i].first > step }) - 1) {
			return false
		}
	}
	for len(c.rest) > 0 {
		next, n := binary.Uvarint(c.rest)
		if int64(next) > step {
			break
		}
		c.step = int64(next)
		c.readRow(c.rest[n:])
	}
	return c.step == step
}

func (c *Cursor) load(index int) bool {
	if index < 0 {
		return false
	}
	if c.Values == nil {
		c.Values = slices.Repeat([]int64{Unseen}, len(c.row))
		c.Times = make([]uint64, len(c.times))
	}
	if chunk := c.chunks[index]; index != c.chunk {
		c.bytes = slices.Grow(c.bytes[:0], chunk.size)[:chunk.size]
		if _, err := c.trace.file.ReadAt(c.bytes, chunk.offset); err != nil {
			c.chunk = -1
			c.Err = errors.Join(errors.New("cannot read the spooled trace"), err)
			return false
		}
	}
	c.chunk = index
	c.rest = c.bytes
	return true
}

func (c *Cursor) readRow(b []byte) {
	time, n := binary.Uvarint(b)
	changes, m := binary.Uvarint(b[n:])
	b = b[n+m:]
	c.Time = time
	c.Changed = c.Changed[:0]
	for range changes {
		element := int32(binary.LittleEndian.Uint32(b))
		v := int64(binary.LittleEndian.Uint64(b[4:]))
		if c.Values[element] == Unseen {
			c.Seen++
		}
		if v == Unseen {
			c.Seen--
		}
		c.Values[element] = v
		c.Changed = append(c.Changed, element)
		b = b[changeBytes:]
		if c.Indexed && v != Unseen {
			c.Times[element], n = binary.Uvarint(b)
			b = b[n:]
		}
	}
	c.rest = b
}

// TimeOf returns when an element of the row was sampled.
func (c *Cursor) TimeOf(element int) uint64 {
	if c.Indexed && c.Values[element] != Unseen {
		return c.Times[element]
	}
	return c.Time
}
