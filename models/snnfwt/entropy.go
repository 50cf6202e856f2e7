package snnfwt

import (
	"maps"
	"math"
	"slices"
)

// bitsPerPixel returns what an ideal coder would take to store the spike counts that the reconstruction reads,
// with a code for each band: the sum of -log2 p over its values, where p is a value's share of its band.
func (m *Model) bitsPerPixel() float64 {
	if !m.settled() {
		return math.NaN()
	}
	return *m.read.bits.get(m.version, func(bits *float64) {
		*bits = 0
		for l, level := range m.net.levels {
			for b, from := range level.bands {
				if band(b) != cA || l == len(m.net.levels)-1 {
					*bits += entropy(m.net.histogram(from), from.on.h*from.on.w)
				}
			}
		}
		*bits /= float64(len(m.scene.image.at))
	})
}

// histogram returns how often each difference of the ON and OFF counts occurs.
func (n *network) histogram(from pair) []int {
	const reach = 1 << 12 // nearly every difference is smaller, and is counted without a map
	near := make([]int, 2*reach)
	far := map[int64]int{}
	for y := range from.on.h {
		for x, on := range rowOf(from.on, n.count, y) {
			spikes := int64(on)
			if from.off != nil {
				spikes -= int64(n.count[from.off.slot(y, x)])
			}
			if -reach <= spikes && spikes < reach {
				near[spikes+reach]++
			} else {
				far[spikes]++
			}
		}
	}
	return append(near, slices.Sorted(maps.Values(far))...)
}

func entropy(histogram []int, total int) (bits float64) {
	for _, n := range histogram {
		if n > 0 {
			bits += float64(float64(n) * ln(float64(total)/float64(n)))
		}
	}
	return bits / math.Ln2
}
