package snnfwt

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/internal/format/picture"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// tile is one square of a texture. The tiles of all images lie side by side in one scene, and since no Haar
// synapse crosses a tile's edge, each has a small network to itself.
type tile struct {
	top, left int // in the scene
	file      string
	picture   int // numbers the files, since two may have one name
	y, x      int // in the file's image, at the size at which it is used
	class     string
	test      bool
}

// split says which rows of tiles of a training image are trained on. The others are tested or dropped.
type split struct {
	testBottom bool // there are no test images, so the bottom half serves
	validate   bool // the test tiles are dropped, and the bottom half of the rest is tested in their place
}

// rows returns how many of an image's rows of tiles are used, and how many of those are trained on.
func (s split) rows(all int) (used, trained int) {
	used, trained = all, all
	if s.testBottom {
		trained = (used + 1) / 2
	}
	if s.validate {
		used, trained = trained, (trained+1)/2
	}
	return used, trained
}

// fewest returns the least number of rows that leaves something to test.
func (s split) fewest() int {
	for all := 1; ; all++ {
		if used, trained := s.rows(all); trained < used || s == (split{}) {
			return all
		}
	}
}

// loadTiles makes a scene of the tiles of training and test images. They are taken to have at least the given depth.
func loadTiles(setup *sim.Setup, c *config, train, test []sim.File, depth picture.Depth) (*scene, error) {
	cut := split{testBottom: len(test) == 0, validate: c.validate && len(train) > 0}
	if cut.validate {
		test = nil
	}
	var sources []source
	count := 0
	fewest := cut.fewest()
	for _, file := range slices.Concat(train, test) {
		src, err := openSource(setup, file, c.size)
		if err != nil {
			return nil, err
		}
		if src.h < fewest*c.tile || src.w < c.tile {
			return nil, fmt.Errorf("%s; tile = %d needs at least %dx%d: lower tile, or raise size",
				src.Describe(src.w, src.h), c.tile, c.tile, fewest*c.tile)
		}
		down, _ := cut.rows(src.h / c.tile)
		sources = append(sources, src)
		count += down * (src.w / c.tile)
	}
	rows, _ := cut.rows(sources[0].h / c.tile) // filling columns of this height puts images of one size together again
	h := rows * c.tile
	w := (count + rows - 1) / rows * c.tile
	s, err := newScene(setup, c, h, w)
	if err != nil {
		return nil, err
	}
	s.depth = depth
	sheet := newPlane(h, w)
	for i, src := range sources {
		image, err := s.read(src)
		if err != nil {
			return nil, err
		}
		down, trained := cut.rows(src.h / c.tile)
		for k := range down * (src.w / c.tile) {
			t := tile{
				top: len(s.tiles) % rows * c.tile, left: len(s.tiles) / rows * c.tile,
				file: src.shownName(), picture: i, y: k % down * c.tile, x: k / down * c.tile,
				class: className(src.file), test: i >= len(train) || k%down >= trained,
			}
			for y := range c.tile {
				copy(sheet.row(t.top + y)[t.left:], image.row(t.y + y)[t.x:][:c.tile])
			}
			s.tiles = append(s.tiles, t)
		}
	}
	s.show(setup, sheet)
	return s, nil
}

func (src source) shownName() string {
	if src.file.Folder != "" {
		return text.Plain(src.file.Within())
	}
	return text.Plain(src.file.Name)
}
