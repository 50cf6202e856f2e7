// Package synth makes the benchmarks' inputs from fixed seeds, so that none is stored.
package synth

import (
	"image"
	"image/color"
	"math"
)

// Photograph paints a landscape: clouds, three ranges of hills and a sensor's grain. Like a real one, it has hard edges,
// smooth ground, and detail whose strength falls with its frequency. Each scene is another.
func Photograph(width, height, scene int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	scale := 1 / float64(max(width, height))
	octaves := max(int(math.Log2(float64(width)))-3, 2)
	ridges := make([][len(hills)]float64, width)
	for x := range ridges {
		for h := range hills {
			ridges[x][h] = 0.35 + 0.17*float64(h) + 0.15*fractal(3*float64(x)*scale, float64(10*scene+h), octaves)
		}
	}
	for y := range height {
		down := float64(y) / float64(height)
		for x := range width {
			surface := sky
			for h, ridge := range ridges[x] {
				if down > ridge {
					surface = hills[h]
				}
			}
			relief := surface.roughness * fractal(float64(x)*scale*surface.fineness, float64(y)*scale*surface.fineness+float64(scene), octaves)
			light := 1 + relief + 0.02*lattice(x, y+scene)
			shade := func(level float64) uint8 { return uint8(min(max(level*light, 0), 255)) }
			picture.SetRGBA(x, y, color.RGBA{shade(surface.red), shade(surface.green), shade(surface.blue), 255})
		}
	}
	return picture
}

type ground struct{ red, green, blue, roughness, fineness float64 }

var (
	sky   = ground{160, 190, 225, 0.2, 4}
	hills = [...]ground{{105, 115, 140, 0.3, 12}, {70, 105, 65, 0.6, 30}, {130, 125, 60, 0.7, 70}}
)

// fractal sums octaves of smooth noise. It mostly lies between -1 and 1.
func fractal(x, y float64, octaves int) (sum float64) {
	strength := 0.6
	for range octaves {
		sum += strength * smooth(x, y)
		x = 2*x + 17
		y = 2*y + 31
		strength *= 0.6
	}
	return sum
}

// smooth interpolates the lattice at a point that is not negative.
func smooth(x, y float64) float64 {
	column, row := int(x), int(y)
	blend := func(a, b, t float64) float64 { return a + (b-a)*t*t*(3-2*t) }
	above := blend(lattice(column, row), lattice(column+1, row), x-float64(column))
	below := blend(lattice(column, row+1), lattice(column+1, row+1), x-float64(column))
	return blend(above, below, y-float64(row))
}

// lattice hashes a point to a number from -1 to 1.
func lattice(x, y int) float64 {
	hash := (uint64(x)<<32 ^ uint64(y)) * 0x9e3779b97f4a7c15
	hash = (hash ^ hash>>32) * 0x9e3779b97f4a7c15
	return float64(int32(hash>>32)) / (1 << 31)
}
