package kernel

import "math"

// The functions here are worked out in float64 by package math, and rounded to float32. Their vector forms sum series
// of their own, to within 1e-12. Where an error of ten times that could round the other way, which is about once in
// 4,000 values, they leave a NaN for the plain form to replace. So the results are the same to the bit.

// Linear is the inverse of Effective.
func (c *Contrast) Linear(effective float32) float32 {
	odds := float64(1-effective) / float64(effective)
	return float32(1 / (1 + math.Pow(odds, 1/float64(c.Gain))/float64(c.Offset)))
}

// LinearRow derives any number of linear weights.
func (c *Contrast) LinearRow(w, effective []float32) {
	const stretch = 128 * Lanes // stays in the cache
	var scratch [stretch]float64
	for len(w) >= Lanes {
		n := min(len(w)/Lanes*Lanes, stretch)
		if linear(c, w[:n], effective[:n], 1/float64(c.Gain), float64(c.Offset), scratch[:n]) {
			for j, x := range w[:n] {
				if x != x {
					w[j] = c.Linear(effective[j])
				}
			}
		}
		w, effective = w[n:], effective[n:]
	}
	linearGo(c, w, effective, 0, 0, nil)
}

func linearGo(c *Contrast, w, effective []float32, root, offset float64, scratch []float64) (doubts bool) {
	for j := range w {
		w[j] = c.Linear(effective[j])
	}
	return false
}

// Noise sets a row to normal numbers of some deviation, by the Box-Muller transform of uniform numbers.
// Those for the radius lie above 0 and up to 1, and the angles from 0 to 2π.
func Noise(row []float32, deviation float32, radii, angles []float64) {
	if !noise(row, deviation, radii[:len(row)], angles[:len(row)]) {
		return
	}
	for j, x := range row {
		if x != x {
			noiseGo(row[j:j+1], deviation, radii[j:], angles[j:])
		}
	}
}

func noiseGo(row []float32, deviation float32, radii, angles []float64) (doubts bool) {
	for j := range row {
		row[j] = deviation * float32(math.Sqrt(-2*math.Log(radii[j]))*math.Cos(angles[j]))
	}
	return false
}
