package vcd

// Side says which of a timestamp's two states is meant. The order of the changes within it means nothing.
type Side bool

const (
	Before Side = false // as the previous timestamp left it, which is what a flip-flop sees
	After  Side = true
)

type valueKind uint8

const (
	mixed valueKind = iota // any digits, or none before the first change
	plain                  // only 0 and 1
	words                  // a real or a string
)

// value is kept as it was written, and decoded only if somebody asks.
type value struct {
	text []byte
	kind valueKind
}

// slot holds an identifier's value, and the one that it had before the timestamp of its last change.
type slot struct {
	now, old value
	stamp    int64
	time     uint64
	width    int
	groups   []*int64
}

func (s *slot) change(r *Reader, text []byte, kind valueKind) {
	if s.stamp != r.stamp {
		s.now, s.old = s.old, s.now
		s.stamp = r.stamp
		s.time = r.time
		for _, changed := range s.groups {
			*changed = r.stamp
		}
	}
	s.now.text = append(s.now.text[:0], text...)
	s.now.kind = kind
}

// digit returns the digit so far from the right end. A short value is padded with 0, unless it starts with an unknown.
func (v *value) digit(offset int) byte {
	switch {
	case len(v.text) == 0 || v.kind == words:
		return 'x'
	case offset < len(v.text):
		return v.text[len(v.text)-1-offset]
	}
	if _, known := level(v.text[0]); known {
		return '0'
	}
	return v.text[0]
}

func level(digit byte) (bit uint64, known bool) {
	switch digit {
	case '0', 'l', 'L':
		return 0, true
	case '1', 'h', 'H':
		return 1, true
	}
	return 0, false
}

func (v *value) bits(offset, count int) (bits uint64, known bool) {
	if v.kind != plain {
		for i := offset + count - 1; i >= offset; i-- {
			bit, known := level(v.digit(i))
			if !known {
				return 0, false
			}
			bits = bits<<1 | bit
		}
		return bits, true
	}
	end := max(len(v.text)-offset, 0)
	text := v.text[max(end-count, 0):end]
	for ; len(text) >= 8; text = text[8:] {
		bits = bits<<8 | load(text, 0)&eachByte*0x8040201008040201>>56 // gathers the low bit of each byte
	}
	for _, digit := range text {
		bits = bits<<1 | uint64(digit&1)
	}
	return bits, true
}

// Probe reads a watched signal.
type Probe struct {
	Width  int
	reader *Reader
	slots  []*slot // the leftmost first
	widths []int
}

// Bits returns up to 64 bits, the lowest of which lies offset bits from the right end, and whether all are known.
func (p *Probe) Bits(side Side, offset, count int) (bits uint64, known bool) {
	done := 0
	for i := len(p.slots) - 1; i >= 0 && done < count; i-- {
		if offset >= p.widths[i] {
			offset -= p.widths[i]
			continue
		}
		s := p.slots[i]
		n := min(count-done, p.widths[i]-offset)
		v := &s.now
		if side == Before && s.stamp == p.reader.stamp {
			v = &s.old
		}
		part, known := v.bits(offset, n)
		if !known {
			return 0, false
		}
		bits |= part << done
		done += n
		offset = 0
	}
	return bits, true
}

// Is reports whether the signal's lowest bit is known and has a level.
func (p *Probe) Is(side Side, level uint64) bool {
	bit, known := p.Bits(side, 0, 1)
	return known && bit == level
}

// Join makes each change of the signal write its Stamp to a variable, which tells at a glance whether any of a group has changed.
func (p *Probe) Join(changed *int64) {
	for _, s := range p.slots {
		if n := len(s.groups); n == 0 || s.groups[n-1] != changed {
			s.groups = append(s.groups, changed)
		}
	}
}

// ChangedAt returns the time at which the signal was last given a value.
func (p *Probe) ChangedAt() (time uint64) {
	for _, s := range p.slots {
		time = max(time, s.time)
	}
	return time
}

// Changed returns the Stamp of the last timestamp that gave the signal a value, or 0.
func (p *Probe) Changed() (stamp int64) {
	for _, s := range p.slots {
		stamp = max(stamp, s.stamp)
	}
	return stamp
}
