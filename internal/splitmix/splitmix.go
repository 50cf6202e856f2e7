// Package splitmix is the models' random generator, SplitMix64. Its whole state is one word,
// so a model copies and saves it like any other field, and its streams are the same in every Go release.
package splitmix

import (
	"math"

	"github.com/synaptick/synaptick/internal/portable"
)

// Source is a stream whose state starts at the seed.
type Source struct{ State uint64 }

// Uint64 returns the next word.
func (s *Source) Uint64() uint64 {
	s.State += 0x9e3779b97f4a7c15
	z := s.State
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below returns the next word modulo n.
func (s *Source) Below(n int) int { return int(s.Uint64() % uint64(n)) }

// Uniform returns a number from low up to, but not including, high.
func (s *Source) Uniform(low, high float64) float64 {
	return low + float64((high-low)*(float64(s.Uint64()>>11)/(1<<53))) // the conversion forbids a fused multiply-add
}

// Normal returns a standard normal number, by the Box-Muller transform.
func (s *Source) Normal() float64 {
	return math.Sqrt(-2*portable.Log(1-s.Uniform(0, 1))) * portable.Cos(s.Uniform(0, 2*math.Pi))
}

// Shuffle swaps each element, from the last down to the second, with one at or before it.
func Shuffle[T ~int | ~int32](s *Source, order []T) {
	for i := len(order) - 1; i > 0; i-- {
		j := s.Below(i + 1)
		order[i], order[j] = order[j], order[i]
	}
}
