package picture

import "github.com/synaptick/synaptick/internal/bulk"

// orientation takes a pixel of the upright image to the stored one: swap x and y, then count from the far sides.
type orientation struct{ swap, flipX, flipY bool }

// exifOrientations is indexed by the value of the EXIF tag.
var exifOrientations = map[uint32]orientation{
	2: {flipX: true},
	3: {flipX: true, flipY: true},
	4: {flipY: true},
	5: {swap: true},
	6: {swap: true, flipY: true},
	7: {swap: true, flipX: true, flipY: true},
	8: {swap: true, flipX: true},
}

// size turns a stored size into the upright one, and back.
func (o orientation) size(width, height int) (int, int) {
	if o.swap {
		return height, width
	}
	return width, height
}

// apply returns the upright image, whose size is given.
func (o orientation) apply(stored []float64, width, height int) []float64 {
	if o == (orientation{}) {
		return stored
	}
	storedWidth, storedHeight := o.size(width, height)
	place := func(x, y int) int {
		x, y = o.size(x, y)
		if o.flipX {
			x = storedWidth - 1 - x
		}
		if o.flipY {
			y = storedHeight - 1 - y
		}
		return y*storedWidth + x
	}
	const band = 64 // columns at a time, so that the stored rows of a turned image stay in the cache
	step := place(1, 0) - place(0, 0)
	upright := bulk.Make[float64](len(stored))
	for left := 0; left < width; left += band {
		for y := range height {
			from := place(left, y)
			row := upright[y*width+left:][:min(band, width-left)]
			for x := range row {
				row[x] = stored[from+x*step]
			}
		}
	}
	return upright
}
