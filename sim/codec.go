package sim

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/synaptick/synaptick/internal/fnv1a"
)

// Codec writes a model's state or reads it back, so that a model lists its fields once, in Model.State.
//
// The encoding is a list of fields: the name's length and the name, then the data's length and the data.
// Lengths are unsigned varints and numbers are little-endian. Arrays are in logical order, whatever a kernel's layout.
type Codec struct {
	out     io.Writer // nil to count the bytes alone
	size    int64
	buffer  []byte
	fields  map[string][]byte // nil while writing
	version int               // of the state
	err     error
}

// Storable are the types that a codec takes.
type Storable interface {
	bool | int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64 | float32 | float64
}

// Reading reports whether the state is being read. A model then rebuilds what it derives from its fields.
func (c *Codec) Reading() bool { return c.fields != nil }

// Since reports whether the state has the fields that a Family.StateVersion added. A model names them only then:
//
//	if c.Since(2) {
//		sim.Field(c, "added", &m.added)
//	}
//
// In an earlier state they keep their starting values, unless the model works them out while Reading.
func (c *Codec) Since(version int) bool { return c.version >= version }

// LatestState stands for the version of the state that a model writes, whichever that is.
const LatestState = math.MaxInt

// Require refuses a state that breaks one of the model's own conditions, such as an index out of range.
// Saved runs come from other people, so a model checks every value that could make it panic or hang.
func (c *Codec) Require(ok bool, what string) {
	if !ok && c.err == nil {
		c.err = errors.New("the state is damaged: " + what)
	}
}

// Array names values whose number the model's setup fixes.
func Array[T Storable](c *Codec, name string, values []T) {
	Rows(c, name, 1, len(values), func(int) []T { return values })
}

// Rows is Array for values that lie in several rows of one width.
func Rows[T Storable](c *Codec, name string, rows, width int, row func(y int) []T) {
	rowSize := width * int(unsafe.Sizeof(*new(T)))
	size := rows * rowSize
	if !c.Reading() {
		c.buffer = binary.AppendUvarint(c.buffer[:0], uint64(len(name)))
		c.buffer = append(c.buffer, name...)
		c.buffer = binary.AppendUvarint(c.buffer, uint64(size))
		c.write(c.buffer)
		for y := range rows {
			c.write(littleEndian(row(y)))
		}
		return
	}
	data, found := c.fields[name]
	c.Require(found, name+" is missing")
	c.Require(len(data) == size, fmt.Sprintf("%s has %d bytes, not %d", name, len(data), size))
	for y := 0; y < rows && c.err == nil; y++ {
		_, c.err = binary.Decode(data[y*rowSize:], binary.LittleEndian, row(y))
	}
}

func (c *Codec) write(data []byte) {
	c.size += int64(len(data))
	if c.out != nil && c.err == nil {
		_, c.err = c.out.Write(data)
	}
}

// littleEndian returns the values' bytes, which on most machines are their own memory.
func littleEndian[T Storable](values []T) []byte {
	if cpu.IsBigEndian {
		data, _ := binary.Append(nil, binary.LittleEndian, values) // it fails only for types without a size
		return data
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(*new(T))))
}

// Field names one value.
func Field[T Storable](c *Codec, name string, value *T) {
	one := []T{*value}
	Array(c, name, one)
	*value = one[0]
}

// Bounded names a counter, an index or a choice, which must lie from low to high.
func Bounded[T ~int | ~int64](c *Codec, name string, value *T, low, high T) {
	wide := int64(*value)
	Field(c, name, &wide)
	if c.Reading() {
		c.Require(wide >= int64(low) && wide <= int64(high), name+" is out of range")
		*value = min(max(T(wide), low), high)
	}
}

// EncodeState returns the model's whole state. Two models have the same bits when these are equal.
func EncodeState(m Model) []byte {
	var state bytes.Buffer
	_ = WriteState(&state, m) // a buffer takes every write
	return state.Bytes()
}

// WriteState writes what EncodeState returns.
func WriteState(w io.Writer, m Model) error {
	c := Codec{out: w, version: LatestState}
	m.State(&c)
	return c.err
}

// StateSize returns the length of what EncodeState returns.
func StateSize(m Model) int64 {
	c := Codec{version: LatestState}
	m.State(&c)
	return c.size
}

// DecodeState reads a state into a model that was built from the same setup and parameters.
func DecodeState(m Model, state []byte) error { return DecodeStateOf(LatestState, m, state) }

// DecodeStateOf reads a state that was written at some Family.StateVersion.
func DecodeStateOf(version int, m Model, state []byte) error {
	c := Codec{fields: map[string][]byte{}, version: version}
	next := func() []byte {
		size, n := binary.Uvarint(state)
		if n <= 0 || size > uint64(len(state)-n) {
			c.Require(false, "it is cut off")
			return nil
		}
		part := state[n:][:size]
		state = state[n+int(size):]
		return part
	}
	for len(state) > 0 && c.err == nil {
		name := string(next())
		c.fields[name] = next()
	}
	if c.err == nil {
		m.State(&c)
	}
	return c.err
}

// Checksum returns the model's own checksum, or else the FNV-1a of its state, as eight hex digits.
// It leaves out fields that were added after version 1, so that a run keeps its checksum in later releases.
func Checksum(m Model) string {
	if own, ok := m.(Checksummer); ok {
		return fmt.Sprintf("%08x", own.Checksum())
	}
	h := fnv1a.New()
	m.State(&Codec{out: h, version: 1})
	return fmt.Sprintf("%08x", h.Sum32())
}
