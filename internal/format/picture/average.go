package picture

import (
	"image"
	"image/color"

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
	y, room := 0, fromH
	for fromY := range fromH {
		readLine(line, img, fromY)
		shrinkLine(narrow, line)
		for left := h; left > 0; {
			share := min(left, room)
			for x, sum := range narrow {
				sums[x] += sum * uint64(share)
			}
			left, room = left-share, room-share
			if room == 0 {
				for x, sum := range sums {
					out[y*w+x] = float64(sum) / area
				}
				clear(sums)
				y, room = y+1, fromH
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
			sums[x], sum = sum, uint64(grey)*uint64(rest)
			x, room = x+1, len(line)-rest
		}
	}
}

// readLine gives one row's grey levels, from 0 to white.
func readLine(line []uint16, img image.Image, y int) {
	bounds := img.Bounds()
	if lumas, stride := lumaPlane(img); lumas != nil && bounds.Dx() == len(line) && y < bounds.Max.Y {
		for x, luma := range lumas[y*stride:][:len(line)] {
			line[x] = uint16(luma) * perLevel
		}
		return
	}
	pixels := img.(image.RGBA64Image) // every decoder's image is one
	for x := range line {
		var c color.RGBA64
		if (image.Point{X: x, Y: y}).In(bounds) { // a GIF's frame may be smaller than its canvas
			c = pixels.RGBA64At(x, y)
		}
		luma := (19595*uint32(c.R) + 38470*uint32(c.G) + 7471*uint32(c.B) + 1<<15) >> 16
		line[x] = uint16(min(luma+white-uint32(c.A), white))
	}
}

// lumaPlane returns the grey levels of an opaque image that keeps them as bytes, or nil.
func lumaPlane(img image.Image) (lumas []uint8, stride int) {
	switch img := img.(type) {
	case *image.YCbCr:
		return img.Y, img.YStride
	case *image.Gray:
		return img.Pix, img.Stride
	}
	return nil, 0
}

// widenLuma corrects a lossy WebP, whose luma runs from 16 to 235 but is decoded as if it ran from 0 to 255.
func widenLuma(img image.Image) {
	var luma []uint8
	switch img := img.(type) {
	case *image.YCbCr:
		luma = img.Y
	case *image.NYCbCrA:
		luma = img.Y
	}
	for i, y := range luma {
		luma[i] = uint8(((min(max(int(y), 16), 235)-16)*255 + 219/2) / 219)
	}
}
