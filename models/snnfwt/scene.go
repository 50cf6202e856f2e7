package snnfwt

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/gonum/stat"

	"github.com/synaptick/synaptick/internal/format/picture"
	"github.com/synaptick/synaptick/sim"
)

// scene is what a network looks at, and the truth that it is scored against. It never changes, so copies share it.
type scene struct {
	image        plane
	variance     float64       // of its pixels
	filters      filters       // orthonormal
	exact        []bands       // only the scores read these, never the network or the decoder
	tiles        []tile        // where textures are classified
	edgeY, edgeX int           // where the finest cH is busiest
	depth        picture.Depth // the largest among its pictures
	wiring       *wiring
	plan         *plan
	notes        []string
}

// source is an image file whose header has been read, and the size at which it will be used.
type source struct {
	*picture.File
	file sim.File
	w, h int
}

func openSource(setup *sim.Setup, file sim.File, size int) (source, error) {
	open := picture.Open
	if setup.Before(2) {
		open = picture.OpenAsFirstEdition
	}
	f, err := open(file.Name, file.Bytes)
	if err != nil {
		return source{}, err
	}
	w, h := f.Fit(size)
	return source{f, file, w, h}, setup.Reserve(f.DecodingBytes(), "decoding "+f.Describe(f.Width, f.Height))
}

// maxDescribed is how many pictures get a note of their own.
const maxDescribed = 8

// read decodes an image, and notes what was made of it.
func (s *scene) read(src source) (plane, error) {
	grey, err := src.Decode(src.w, src.h)
	if len(s.notes) < maxDescribed {
		s.notes = append(s.notes, src.Describe(src.w, src.h))
	}
	s.depth = max(s.depth, grey.Depth)
	return plane{src.h, src.w, grey.Levels}, err
}

// newScene wires a network for an image of this size, if it fits in memory. The image follows, through show.
func newScene(setup *sim.Setup, c *config, h, w int) (*scene, error) {
	f := c.wavelet.filters()
	s := &scene{filters: f.orthonormal(), wiring: wire(h, w, c.levels, f)}
	// Besides the network: the image, its exact and decoded bands, the reconstruction and the mosaic, in float64.
	bytes := networkBytes(s.wiring) + 8*6*float64(h+maxTaps)*float64(w+maxTaps)
	if err := setup.Reserve(bytes, fmt.Sprintf("a network for %dx%d pixels (see the parameter size)", w, h)); err != nil {
		return nil, err
	}
	s.plan = newPlan(s.wiring, cuttingFor(s.wiring, setup.Workers()), setup.Workers())
	return s, nil
}

func (s *scene) show(setup *sim.Setup, image plane) {
	if s.depth < picture.FullDepth && !setup.Before(2) {
		s.depth.Stretch(image.at)
		s.notes = append(s.notes, fmt.Sprintf("only %d of the 16 bits are used, so %d is taken as white", s.depth, 1<<s.depth-1))
	}
	s.image = image
	s.exact = s.filters.transform(image, len(s.wiring.levels))
	s.variance = stat.PopVariance(image.at, nil)
	s.edgeY, s.edgeX = s.exact[0][cH].busiest()
	s.notes = append(s.notes, fmt.Sprintf("%s neurons in %d arrays", humanize.Comma(int64(s.wiring.neurons)), len(s.wiring.arrays)))
}

// loadImage makes the scene of a single image.
func loadImage(setup *sim.Setup, c *config) (*scene, error) {
	switch {
	case len(setup.Data) != 1:
		return nil, fmt.Errorf("the transform takes one image, and --data gave %d files: name one, or set tile to classify textures",
			len(setup.Data))
	case len(setup.Test)+len(setup.NewRows) > 0:
		return nil, errors.New("the transform is not trained, so --test has nothing to score: give the image with --data")
	}
	src, err := openSource(setup, setup.Data[0], c.size)
	if err != nil {
		return nil, err
	}
	s, err := newScene(setup, c, src.h, src.w)
	if err != nil {
		return nil, err
	}
	image, err := s.read(src)
	if err != nil {
		return nil, err
	}
	s.show(setup, image)
	return s, nil
}

func dataLimit(string) sim.SizeLimit {
	limit := sim.AnyFile
	limit.Subfolders = true
	return limit
}
