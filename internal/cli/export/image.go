package export

import (
	"image"
	"image/png"
	"io"
	"math"

	"github.com/synaptick/synaptick/sim"
)

// writePNG writes a grey pixel for each element, from black at the signal's low end to white at its high end.
// Where the last of two axes is folded, each position of the first becomes a tile.
func writePNG(w io.Writer, s sim.Signal) error {
	all := values(s)
	low, high := s.Low, s.High
	if low == high {
		low, high = finiteRange(all)
	}
	last := s.Axes[len(s.Axes)-1]
	tileSize := len(all)
	width := last.Len
	across := 1
	if last.Fold > 0 {
		tileSize, width = last.Len, last.Fold
		across = int(math.Ceil(math.Sqrt(float64(len(all) / tileSize))))
	}
	height := (tileSize + width - 1) / width
	down := (len(all)/tileSize + across - 1) / across
	picture := image.NewGray(image.Rect(0, 0, across*(width+1)-1, down*(height+1)-1))
	for i, v := range all {
		tile, at := i/tileSize, i%tileSize
		if grey := (v - low) / (high - low); grey > 0 { // NaN stays black
			x := tile%across*(width+1) + at%width
			y := tile/across*(height+1) + at/width
			picture.Pix[picture.PixOffset(x, y)] = uint8(math.Round(255 * min(grey, 1)))
		}
	}
	return png.Encode(w, picture)
}

func finiteRange(values []float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if isFinite(v) {
			low, high = min(low, v), max(high, v)
		}
	}
	return low, high
}

func isFinite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
