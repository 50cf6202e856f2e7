package dataset

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/synaptick/synaptick/internal/format/picture"
)

// longestSide is what pictures are averaged down to, unless a width is asked for.
const longestSide = 32

// choosePictureCut takes the shape of the middle picture.
func (f *folder) choosePictureCut(o Options) (*Cut, error) {
	if o.Plan != nil {
		return o.Plan.recordedCut(f.name, Pictures)
	}
	width := median(f.pictures, func(p *picture.File) float64 { return float64(p.Width) })
	height := median(f.pictures, func(p *picture.File) float64 { return float64(p.Height) })
	zoom := min(longestSide/max(width, height), 1)
	if o.Width > 0 {
		zoom = float64(o.Width) / width
	}
	width = max(math.Round(width*zoom), 1)
	height = max(math.Round(height*zoom), 1)
	if width*height > MaxPixels {
		return nil, fmt.Errorf("pictures of %.0fx%.0f are more than the limit of %d pixels; lower image_width", width, height, MaxPixels)
	}
	negative, err := areMostlyLight(f.pictures)
	return &Cut{Medium: Pictures, Width: int(width), Strips: []Strip{{Name: "row", Rows: int(height)}}, Negative: negative}, err
}

// areMostlyLight looks at a few pictures. A network learns best from few spikes, so on white paper it is the ink that spikes.
func areMostlyLight(pictures []*picture.File) (bool, error) {
	const looks, light = 8, 160
	var levels []float64
	for i := 0; i < len(pictures); i += 1 + len(pictures)/looks {
		grey, err := pictures[i].Decode(1, 1)
		if err != nil {
			return false, err
		}
		levels = append(levels, grey.Levels[0])
	}
	return stat.Mean(levels, nil) > light, nil
}

func (f *folder) readPictures(s *sheet, c *Cut) error {
	for i := range f.pictures {
		f.add(s, i, 0, 0)
	}
	if err := s.allocate(c); err != nil {
		return err
	}
	return doAll(len(f.pictures), f.threads, func() func(int) error {
		values := make([]float64, s.size)
		return func(row int) error {
			err := c.look(f.pictures[row], values)
			s.store(row, 0, values)
			return err
		}
	})
}

// look stretches a picture to the cut's size. A smaller one repeats its pixels.
func (c *Cut) look(p *picture.File, values []float64) error {
	width, height := c.Width, c.Strips[0].Rows
	w, h := min(width, p.Width), min(height, p.Height)
	grey, err := p.Decode(w, h)
	if err != nil {
		return err
	}
	for i := range values {
		values[i] = grey.Levels[i/width*h/height*w+i%width*w/width]
		if c.Negative {
			values[i] = 255 - values[i]
		}
	}
	return nil
}
