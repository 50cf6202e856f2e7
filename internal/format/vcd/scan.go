package vcd

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
)

const (
	bufferBytes = 256 << 10
	// slack lets the scanner load eight bytes at any position.
	slack    = 16
	eachByte = 0x0101010101010101
)

// scanner splits a stream on white space. buf[pos:end] holds whole tokens only, and ends in white space.
type scanner struct {
	name             string
	in               io.Reader
	buf              []byte
	pos, end, filled int
	lines            int64 // the line breaks before buf
	drained          bool
	cutOff           bool // the stream ended within a token, or within its compression
}

// fill moves on to the next tokens, once pos has reached end. It returns io.EOF if there are none.
func (s *scanner) fill() error {
	s.lines += int64(bytes.Count(s.buf[:s.end], []byte{'\n'}))
	s.filled = copy(s.buf, s.buf[s.end:s.filled])
	s.pos, s.end = 0, 0
	for s.end == 0 {
		if s.drained {
			s.cutOff = s.cutOff || s.filled > 0
			return io.EOF
		}
		if s.filled+slack >= len(s.buf) {
			if s.filled > MaxWidth+1 {
				return s.errorf("a word is longer than the limit of %d characters", MaxWidth)
			}
			s.buf = append(s.buf, make([]byte, max(len(s.buf), bufferBytes))...)
		}
		n, err := s.in.Read(s.buf[s.filled : len(s.buf)-slack])
		for i := s.filled + n; i > s.filled && s.end == 0; i-- {
			if s.buf[i-1] <= ' ' {
				s.end = i
			}
		}
		s.filled += n
		s.drained = err != nil
		s.cutOff = errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && err != io.EOF && !s.cutOff {
			return fmt.Errorf("cannot read %s: %w", s.name, err)
		}
	}
	return nil
}

// token returns the next token, which the next call overwrites.
func (s *scanner) token() ([]byte, error) {
	for s.pos == s.end || s.buf[s.pos] <= ' ' {
		if s.pos < s.end {
			s.pos++
		} else if err := s.fill(); err != nil {
			return nil, err
		}
	}
	start := s.pos
	for s.buf[s.pos] > ' ' {
		s.pos++
	}
	return s.buf[start:s.pos], nil
}

// rest returns what followed the last white space of the stream.
func (s *scanner) rest() []byte { return s.buf[s.end:s.filled] }

// section returns the first words of a section, and moves past its $end.
func (s *scanner) section() (words []string, err error) {
	const mostKept = 16
	for {
		token, err := s.token()
		if err == io.EOF && string(s.rest()) == "$end" {
			s.filled = s.end
			s.cutOff = false
			return words, nil
		}
		if err != nil || string(token) == "$end" {
			return words, err
		}
		if len(words) < mostKept {
			words = append(words, string(token))
		}
	}
}

func (s *scanner) errorf(format string, values ...any) error {
	line := 1 + s.lines + int64(bytes.Count(s.buf[:s.pos], []byte{'\n'}))
	return fmt.Errorf("%s:%d: %s", s.name, line, fmt.Sprintf(format, values...))
}

func load(b []byte, at int) uint64 { return binary.LittleEndian.Uint64(b[at:]) }

// beforeSpace counts the bytes of a word that come before its first white space.
func beforeSpace(word uint64) int {
	return bits.TrailingZeros64((word-0x21*eachByte)&^word&(0x80*eachByte)) >> 3
}

// binaryDigits counts the leading bytes of a word that are 0 or 1.
func binaryDigits(word uint64) int {
	return bits.TrailingZeros64(word&(0xfe*eachByte)^'0'*eachByte) >> 3
}

// codes numbers the identifiers. Those of up to seven bytes, which is nearly all, are hashed as one word.
type codes struct {
	short []shortCode
	shift uint
	all   map[string]int32
}

type shortCode struct {
	key     uint64
	watched *slot
}

func (c *codes) number(identifier string) int32 {
	n, known := c.all[identifier]
	if !known {
		n = int32(len(c.all))
		c.all[identifier] = n
	}
	return n
}

// index builds the table of short identifiers, a quarter full at most.
func (c *codes) index(slots []*slot) {
	size := bits.Len(uint(4 * (len(c.all) + 1)))
	c.short = make([]shortCode, 1<<size)
	c.shift = uint(64 - size)
	for identifier, n := range c.all {
		var word [8]byte
		if copy(word[:], identifier) < len(word) {
			key := load(word[:], 0)
			*c.find(key) = shortCode{key, slots[n]}
		}
	}
}

// find returns a key's entry, or the empty one where it would go.
func (c *codes) find(key uint64) *shortCode {
	for i := key * 0x9e3779b97f4a7c15 >> (c.shift & 63); ; i = (i + 1) & uint64(len(c.short)-1) {
		if entry := &c.short[i]; entry.key == key || entry.key == 0 {
			return entry
		}
	}
}
