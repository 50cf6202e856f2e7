package core

import (
	"iter"
	"math/bits"
)

// Spikes holds one tick's spikes, with line 0 in the lowest bit of the first word.
type Spikes []uint64

// NewSpikes returns so many silent lines.
func NewSpikes(lines int) Spikes { return make(Spikes, spikeWords(lines)) }

func spikeWords(lines int) int { return (lines + 63) / 64 }

// Bit returns 1 if line i spikes, else 0.
func (s Spikes) Bit(i int) int64 { return int64(s[i>>6] >> (i & 63) & 1) }

// Set makes line i spike, or not.
func (s Spikes) Set(i int, spike bool) {
	var bit uint64
	if spike {
		bit = 1
	}
	s[i>>6] = s[i>>6]&^(1<<(i&63)) | bit<<(i&63)
}

// Lines yields the lines that spike, in ascending order.
func (s Spikes) Lines() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(w<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// columns yields the first line of each column that has a spike.
func (s Spikes) columns() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s {
			for word != 0 {
				bit := bits.TrailingZeros64(word) &^ (columnLanes - 1)
				if !yield(w<<6 + bit) {
					return
				}
				word &^= (1<<columnLanes - 1) << (bit & 63)
			}
		}
	}
}

// Within reports whether every spike lies in the first so many lines, for which s has room.
func (s Spikes) Within(lines int) bool {
	past := ^uint64(0) << (lines & 63)
	for _, word := range s[lines>>6:] {
		if word&past != 0 {
			return false
		}
		past = ^uint64(0)
	}
	return true
}

// assign is copy without the call, which would cost more than these one or two words.
func (s Spikes) assign(from Spikes) {
	for w := range s {
		s[w] = from[w]
	}
}

// differences counts the lines on which s and other disagree.
func (s Spikes) differences(other Spikes) (n int64) {
	for w := range s {
		n += int64(bits.OnesCount64(s[w] ^ other[w]))
	}
	return n
}
