package picture

import (
	"image"

	"github.com/synaptick/synaptick/internal/bulk"
)

const (
	white    = 0xffff
	perLevel = white / 255
)

// average shrinks an image of fromW by fromH to w by h. Each pixel is the exact mean of the area that it covers.
// The sums are integers, so that every machine gives the same bits, which the resampling libraries do not promise.
func average(img image.Image, fromW, fromH, w, h int) []float64 {
	out := bulk.Make[float64](w * h)
	line := make([]uint16, fromW)
	if w == fromW && h == fromH {
		for y := range h {
			readLine(line, img, y)
			for x, grey := range line {
				out[y*w+x] = float64(grey) / perLevel
			}
		}
		return out
	}
	narrow := make([]uint64, w)
	sums := make([]uint64, w)
	area := float64(fromW) * float64(fromH) * perLevel
	// On a scale of fromH·h, a source row is h high and a row of the result is fromH high. Columns likewise.
	y := 0
	room := fromH
	for fromY := range fromH {
		readLine(line, img, fromY)
		shrinkLine(narrow, line)
		for left := h; left > 0; {
			share := min(left, room)
			for x, sum := range narrow {
				sums[x] += sum * uint64(share)
			}
			left -= share
			room -= share
			if room == 0 {
				for x, sum := range sums {
					out[y*w+x] = float64(sum) / area
				}
				clear(sums)
				y++
				room = fromH
			}
		}
	}
	return out
}

// shrinkLine sums a line into fewer columns, each of which receives len(line) shares.
func shrinkLine(sums []uint64, line []uint16) {
	x := 0
	room := len(line)
	sum := uint64(0)
	for _, grey := range line {
		share := min(len(sums), room)
		sum += uint64(grey) * uint64(share)
		room -= share
		if room == 0 {
			rest := len(sums) - share
			sums[x] = sum
			x++
			sum = uint64(grey) * uint64(rest)
			room = len(line) - rest
		}
	}
}
