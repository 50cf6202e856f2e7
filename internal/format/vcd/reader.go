package vcd

import (
	"bytes"
	"cmp"
	"io"
	"strconv"
	"strings"
)

// Reader goes through a dump one timestamp at a time. It keeps only the values of the signals that are watched.
type Reader struct {
	Header
	scanner
	codes codes
	slots []*slot // by code; nil unless watched

	time, nextTime uint64
	fraction       string // the digits after the point in the latest time
	stamp          int64  // the timestamps read so far
	ended          bool
	off            bool
	pending        []byte // a value whose identifier may lie in the next buffer
}

// NewReader reads a dump's header. The name is for messages.
func NewReader(name string, in io.Reader) (*Reader, error) {
	r := &Reader{scanner: scanner{name: name, in: in}, codes: codes{all: map[string]int32{}}}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	r.slots = make([]*slot, r.Identifiers)
	return r, nil
}

// Watch makes the reader keep a signal's values. It is called before the first Next.
func (r *Reader) Watch(s *Signal) *Probe {
	p := &Probe{reader: r, Width: s.Width}
	for _, piece := range s.pieces {
		if r.slots[piece.code] == nil {
			r.slots[piece.code] = &slot{}
		}
		slot := r.slots[piece.code]
		slot.width = max(slot.width, piece.width)
		p.slots = append(p.slots, slot)
		p.widths = append(p.widths, piece.width)
	}
	return p
}

// Time returns the time of the changes that Next last read.
func (r *Reader) Time() uint64 { return r.time }

// Stamp counts the timestamps that Next has read.
func (r *Reader) Stamp() int64 { return r.stamp }

// CutOff reports whether the dump ended in the middle of something. Next has then left out the last timestamp.
func (r *Reader) CutOff() bool { return r.cutOff }

// Off reports whether a $dumpoff is in force, so that changes are missing from here on.
func (r *Reader) Off() bool { return r.off }

// Next reads all the changes of the next timestamp. It returns io.EOF after the last whole one.
func (r *Reader) Next() error {
	if r.ended {
		return io.EOF
	}
	if r.stamp == 0 {
		r.codes.index(r.slots)
	}
	r.stamp++
	r.time = r.nextTime
	for {
		r.readPlainChanges()
		token, err := r.token()
		switch {
		case err != nil:
		case token[0] == '#':
			if moved, err := r.readTime(token); moved || err != nil {
				return err
			}
		case token[0] == '$':
			err = r.readKeyword(string(token))
		default:
			err = r.readChange(token)
		}
		if err == io.EOF {
			return r.finish()
		} else if err != nil {
			return err
		}
	}
}

// finish decides whether the last timestamp is whole. It is if another has begun.
func (r *Reader) finish() error {
	r.ended = true
	if rest := r.rest(); r.pending == nil && (bytes.HasPrefix(rest, []byte("#")) || string(rest) == "$end") {
		r.cutOff = false
	}
	r.cutOff = r.cutOff || r.pending != nil
	if r.cutOff {
		return io.EOF
	}
	return nil
}

// readPlainChanges is the hot loop. It takes changes of 0s and 1s to short identifiers, eight bytes at a time,
// and stops at anything else, errors included.
func (r *Reader) readPlainChanges() {
	buf := r.buf
	pos := r.pos
	end := r.end
	for pos < end {
		first, last := pos, pos+1
		identifier := last
		switch c := buf[pos]; {
		case c == 'b':
			first++
			for n := 8; n == 8; last += n {
				n = binaryDigits(load(buf, last))
			}
			identifier = last + 1
			if buf[last] != ' ' || last == first || identifier == end {
				r.pos = pos
				return
			}
		case c <= ' ':
			pos++
			continue
		case c|1 != '1':
			r.pos = pos
			return
		}
		word := load(buf, identifier)
		length := beforeSpace(word)
		entry := r.codes.find(word & (1<<(8*length&63) - 1))
		if entry.key == 0 {
			break
		}
		if s := entry.watched; s != nil {
			if last-first > s.width {
				break
			}
			s.change(r, buf[first:last], plain)
		}
		pos = identifier + length + 1
	}
	r.pos = pos
}

// readTime reports whether the time has moved on. Values before the first time belong to time 0.
// Migen writes times such as 2.5, whose fraction keeps them apart and is otherwise dropped.
func (r *Reader) readTime(token []byte) (moved bool, err error) {
	whole, fraction, _ := bytes.Cut(token[1:], []byte("."))
	fraction = bytes.TrimRight(fraction, "0")
	time, err := strconv.ParseUint(string(whole), 10, 64)
	order := cmp.Or(cmp.Compare(time, r.time), strings.Compare(string(fraction), r.fraction))
	switch {
	case err != nil || len(bytes.Trim(fraction, "0123456789")) > 0:
		return false, r.errorf("%.40q is no time: a time is a number below 2^64", token)
	case order < 0:
		return false, r.errorf("%s goes back from #%d: two dumps may have been joined", token, r.time)
	}
	r.nextTime = time
	r.fraction = string(fraction)
	return order > 0, nil
}

func (r *Reader) readKeyword(keyword string) (err error) {
	switch keyword {
	case "$dumpoff", "$dumpon":
		r.off = keyword == "$dumpoff"
	case "$dumpvars", "$dumpall", "$end":
	default:
		_, err = r.section()
	}
	return err
}

// digits are the states of Verilog and of VHDL's std_logic.
const digits = "01xXzZuUwWlLhH-"

func (r *Reader) readChange(token []byte) error {
	value := token[:1]
	identifier := token[1:]
	kind := mixed
	switch token[0] {
	case 'r', 'R', 's', 'S':
		kind = words
		fallthrough
	case 'b', 'B':
		value = append([]byte{}, token[1:]...)
		identifier = nil
	}
	if kind == mixed {
		value = bytes.TrimPrefix(value, []byte("0b")) // as PyMTL3 writes them
	}
	if kind == mixed && len(bytes.Trim(value, digits)) > 0 {
		return r.errorf("%.40q is no change of value: its digits are 0, 1, x and z, or those of std_logic", token)
	}
	if len(identifier) == 0 {
		r.pending = bytes.Clone(value)
		var err error
		if identifier, err = r.token(); err != nil {
			return err
		}
		value = r.pending
		r.pending = nil
	}
	code, declared := r.codes.all[string(identifier)]
	if !declared {
		return r.errorf("no $var has the identifier %.40q", identifier)
	}
	s := r.slots[code]
	switch {
	case s == nil:
		return nil
	case kind == mixed && len(value) > s.width:
		return r.errorf("%.40q has %d digits, and the identifier %.40q has %d bits", value, len(value), identifier, s.width)
	}
	s.change(r, value, kind)
	return nil
}

// Text returns a probe's value after the latest timestamp: its digits in lower case at its full width,
// or the text of a real or a string.
func (p *Probe) Text() string {
	var b strings.Builder
	for i, s := range p.slots {
		if s.now.kind == words {
			return string(s.now.text)
		}
		for bit := p.widths[i] - 1; bit >= 0; bit-- {
			b.WriteByte(s.now.digit(bit))
		}
	}
	return strings.ToLower(b.String())
}
