package picture

import (
	"image"
	"math/bits"
	"slices"
)

// Depth is how many of a 16-bit sample's bits a picture uses. Cameras of 10, 12 or 14 bits leave the upper ones empty.
type Depth int

// FullDepth is also that of every file with fewer bits, whose samples are widened as they are decoded.
const FullDepth Depth = 16

// Stretch scales grey levels so that the depth's largest value is white.
func (d Depth) Stretch(levels []float64) {
	gain := white / float64(int(1)<<d-1)
	for i := range levels {
		levels[i] *= gain
	}
}

func depthOf(img image.Image) Depth {
	switch img.(type) {
	case *image.Gray16, *image.RGBA64, *image.NRGBA64:
	default:
		return FullDepth
	}
	line := make([]uint16, img.Bounds().Dx())
	var brightest uint16
	for y := range img.Bounds().Dy() {
		readLine(line, img, y)
		brightest = max(brightest, slices.Max(line))
	}
	used := max(bits.Len16(brightest), 8)
	return Depth(used + used%2)
}
