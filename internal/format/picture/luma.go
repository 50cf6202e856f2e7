package picture

import (
	"image"
	"image/color"
)

// This file takes grey levels from the images that the decoders give.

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
