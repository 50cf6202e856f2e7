package snnfwt

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/picture"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

const (
	maxClasses  = 256
	maxExamples = 4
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

// className returns a file's subfolder, or else its name without the extension and number: "a/brick-2.png" shows "brick".
func className(file sim.File) string {
	if class := file.Class(); class != "" {
		return text.Plain(class)
	}
	name := strings.TrimSuffix(filepath.Base(file.Name), filepath.Ext(file.Name))
	if stem := strings.TrimRight(name, "0123456789-_ ()"); stem != "" {
		name = stem
	}
	return text.Plain(strings.ToLower(name))
}

// picturesOf returns the pictures of a folder's subfolders, unless it has some of its own that name their classes.
func picturesOf(files []sim.File) []sim.File {
	var own, nested []sim.File
	for _, file := range files {
		switch {
		case file.Folder == "":
			own = append(own, file)
		case picture.IsName(file.Name):
			nested = append(nested, file)
		}
	}
	if len(nested) > 0 && countPictures(own) < 2 {
		return nested
	}
	return own
}

// holdOutPictures takes a fifth of each subfolder's pictures, and at least one, to test on. It needs two in each.
func holdOutPictures(files []sim.File) (train, test []sim.File) {
	const fold = 5
	left := map[string]int{}
	for _, file := range files {
		left[file.Class()]++
	}
	if left[""] > 0 || slices.Contains(slices.Collect(maps.Values(left)), 1) {
		return files, nil
	}
	for _, file := range files {
		left[file.Class()]--
		if left[file.Class()]%fold == 0 {
			test = append(test, file)
		} else {
			train = append(train, file)
		}
	}
	return train, test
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
	cut := split{len(test) == 0, c.validate && len(train) > 0}
	if cut.validate {
		test = nil
	}
	var sources []source
	count, fewest := 0, cut.fewest()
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
		count = count + down*(src.w/c.tile)
	}
	rows, _ := cut.rows(sources[0].h / c.tile) // filling columns of this height puts images of one size together again
	h, w := rows*c.tile, (count+rows-1)/rows*c.tile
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

// textures is what stays the same while a run classifies tiles.
type textures struct {
	classes  []string
	examples []tile  // one of each of the first classes, to be shown close up
	scene    *scene  // whose test tiles are scored: the run's own, or that of images given to a saved run
	tested   []tile  // those tiles
	pictures []span  // of those, each picture's
	exact    verdict // the same classifier on exact coefficients
	labelled int     // test tiles whose file is named after a class
}

func loadTextures(setup *sim.Setup, c *config) (*scene, *textures, error) {
	t := &textures{}
	train, test := picturesOf(setup.Data), picturesOf(setup.Test)
	for _, file := range train {
		if name := className(file); !slices.Contains(t.classes, name) && len(t.classes) <= maxClasses {
			t.classes = append(t.classes, name)
		}
	}
	if len(t.classes) < 2 || len(t.classes) > maxClasses {
		return nil, nil, fmt.Errorf("classifying takes from 2 to %d kinds of texture: "+
			"give --data a folder with a subfolder of images for each, "+
			"or of images named after them, such as oak.jpg, pine-1.jpg and pine-2.jpg", maxClasses)
	}
	if len(test) == 0 {
		train, test = holdOutPictures(train)
	}
	s, err := loadTiles(setup, c, train, test, 0)
	t.scene = s
	if err == nil && len(setup.NewRows) > 0 {
		t.scene, err = loadTiles(setup, c, nil, picturesOf(setup.NewRows), s.depth)
	}
	if err != nil {
		return nil, nil, err
	}
	for _, tile := range t.scene.tiles {
		if tile.test {
			t.tested = append(t.tested, tile)
			if slices.Contains(t.classes, tile.class) {
				t.labelled++
			}
		}
	}
	t.pictures = spansOf(t.tested)
	for _, class := range t.classes[:min(len(t.classes), maxExamples)] {
		t.examples = append(t.examples, s.tiles[slices.IndexFunc(s.tiles, func(t tile) bool { return t.class == class })])
	}
	t.exact.train(t.classes, s.tiles, s.exact, c.tile)
	t.exact.judge(t, t.scene.exact, c.tile)
	s.notes = append(s.notes, fmt.Sprintf("%d tiles to test, of %s", len(t.tested), strings.Join(t.classes, ", ")))
	s.notes = append(s.notes, t.describeSplit(len(train), len(test)+len(setup.NewRows) == 0 || c.validate && t.scene == s))
	if unused := countPictures(setup.Data) - countPictures(picturesOf(setup.Data)); unused > 0 {
		s.notes = append(s.notes, fmt.Sprintf("passed over %d of the pictures: a folder's classes are its own pictures if it has "+
			"two or more, and otherwise its subfolders", unused))
	}
	return s, t, nil
}

func (t *textures) describeSplit(trained int, byHalves bool) string {
	if byHalves {
		return fmt.Sprintf("split: %d pictures, each trained on above and tested below, which may flatter", trained)
	}
	return fmt.Sprintf("split: %d pictures to train on, and %d to test", trained, len(t.pictures))
}

func countPictures(files []sim.File) (pictures int) {
	for _, file := range files {
		if picture.IsName(file.Name) {
			pictures++
		}
	}
	return pictures
}
