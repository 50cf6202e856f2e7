// Package retina turns a photograph into what the retina would pass on: patches of light and of dark contrast.
package retina

import (
	"math"

	"github.com/synaptick/synaptick/internal/splitmix"
)

const (
	// The widths of the retina's centre and surround, in pixels.
	centreSigma   = 1.0
	surroundSigma = 2.0

	// faintestPatch is the strongest response, in grey levels, that a patch must have to be used.
	faintestPatch = 4
)

// Sheet is a picture's values, row by row.
type Sheet struct {
	Width, Height int
	Values        []float64
}

// blurred returns the sheet smoothed by a Gaussian, with its edges repeated.
func (s Sheet) blurred(sigma float64) Sheet {
	reach := int(3 * sigma)
	bell, total := make([]float64, 2*reach+1), 0.0
	for n := range bell {
		z := float64(n-reach) / sigma
		bell[n] = math.Exp(-z * z / 2)
		total += bell[n]
	}
	for range 2 { // each pass smooths the rows and turns them into columns
		turned := Sheet{s.Height, s.Width, make([]float64, len(s.Values))}
		for y := range s.Height {
			for x := range s.Width {
				sum := 0.0
				for n, weight := range bell {
					sum += float64(weight * s.Values[y*s.Width+min(max(x+n-reach, 0), s.Width-1)])
				}
				turned.Values[x*s.Height+y] = sum / total
			}
		}
		s = turned
	}
	return s
}

// Contrast returns how much lighter each pixel is than its surround.
func (s Sheet) Contrast() Sheet {
	centre := s.blurred(centreSigma)
	for at, surround := range s.blurred(surroundSigma).Values {
		centre.Values[at] -= surround
	}
	return centre
}

// CutPatch fills on with the light of a patch at a random place, and off with its dark, scaled to a strongest response of 1.
// It tries places until one has some contrast. In a blank picture it gives up, and leaves the patterns as they are.
func (s Sheet) CutPatch(random *splitmix.Source, rows, columns int, on, off []float32) (top, left int) {
	const tries = 50
	for range tries {
		top, left = random.Below(s.Height-rows+1), random.Below(s.Width-columns+1)
		at := func(j int) float64 { return s.Values[(top+j/columns)*s.Width+left+j%columns] }
		strongest := 0.0
		for j := range on {
			strongest = max(strongest, math.Abs(at(j)))
		}
		if strongest >= faintestPatch {
			for j := range on {
				on[j], off[j] = float32(max(at(j), 0)/strongest), float32(max(-at(j), 0)/strongest)
			}
			break
		}
	}
	return top, left
}
