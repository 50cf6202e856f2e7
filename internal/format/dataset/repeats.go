package dataset

import (
	"encoding/binary"
	"fmt"
	"hash/maphash"
	"math"
)

// Repeats returns a line that says how many of the set's rows are copies of learned ones, if any are. Where a hundredth
// of the learned rows repeat each other, as with a few coarse features, a match shows nothing.
func (s *Set) Repeats(learned *Set) []string {
	if s.from == learned.from || s.from.values == nil || learned.from.values == nil {
		return nil
	}
	if learned.Labelled() && !s.Labelled() { // they are only predicted
		return nil
	}
	seed := maphash.MakeSeed()
	seen := make(map[uint64]bool, learned.Len())
	for _, key := range learned.fingerprints(seed) {
		seen[key] = true
	}
	if learned.Len()-len(seen) > learned.Len()/100 {
		return nil
	}
	repeats := 0
	for _, key := range s.fingerprints(seed) {
		if seen[key] {
			repeats++
		}
	}
	if repeats <= s.Len()/20 { // so few may match by chance, and barely move a score
		return nil
	}
	return []string{fmt.Sprintf("%s: %d of its %s have the features of a row that is learned from %s, which may flatter their score",
		s.File(), repeats, count(s.Len(), "test row"), learned.File())}
}

// fingerprints returns a hash of what the score of each row depends on.
func (s *Set) fingerprints(seed maphash.Seed) []uint64 {
	keys := make([]uint64, s.Len())
	features := make([]int32, s.from.features)
	var bytes []byte
	for row := range keys {
		s.Features(row, features)
		bytes = binary.LittleEndian.AppendUint64(bytes[:0], math.Float64bits(s.Beyond(row)))
		for _, feature := range features {
			bytes = binary.LittleEndian.AppendUint32(bytes, uint32(feature))
		}
		keys[row] = maphash.Bytes(seed, bytes)
	}
	return keys
}
