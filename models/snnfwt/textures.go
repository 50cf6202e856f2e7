package snnfwt

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/dataset"
	"github.com/synaptick/synaptick/internal/format/picture"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/sim"
)

// This file sorts pictures into classes, and into those that train and those that test.

const (
	maxClasses  = 256
	maxExamples = 4
)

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
	given := picturesOf(setup.Data)
	classes, err := classesOf(given)
	if err != nil {
		return nil, nil, err
	}
	train, test := given, picturesOf(setup.Test)
	copies := 0
	if len(test) == 0 {
		if train, test, err = holdOutPictures(setup, given); err != nil {
			return nil, nil, err
		}
		copies = len(given) - len(train) - len(test)
	}
	s, err := loadTiles(setup, c, train, test, 0)
	if err != nil {
		return nil, nil, err
	}
	t := &textures{classes: classes, scene: s}
	if len(setup.NewRows) > 0 {
		if t.scene, err = loadTiles(setup, c, nil, picturesOf(setup.NewRows), s.depth); err != nil {
			return nil, nil, err
		}
	}
	t.listTiles(s)
	t.exact.train(t.classes, s.tiles, s.exact, c.tile)
	t.exact.judge(t, t.scene.exact, c.tile)

	byHalves := t.scene == s && (len(test) == 0 || c.validate)
	s.notes = append(s.notes, fmt.Sprintf("%d tiles to test, of %s", len(t.tested), strings.Join(t.classes, ", ")))
	s.notes = append(s.notes, t.describeSplit(len(train), byHalves))
	if unused := countPictures(setup.Data) - countPictures(given); unused > 0 {
		s.notes = append(s.notes, fmt.Sprintf("passed over %d of the pictures: a folder's classes are its own pictures if it has "+
			"two or more, and otherwise its subfolders", unused))
	}
	for _, folder := range [][]sim.File{setup.Data, setup.Test, setup.NewRows} {
		s.notes = append(s.notes, dataset.EmptyClasses(tables.DatasetFiles(folder), picture.IsName)...)
	}
	if copies > 0 {
		s.notes = append(s.notes, fmt.Sprintf("passed over %d of the pictures, with the same bytes as another", copies))
	}
	return s, t, nil
}

func classesOf(files []sim.File) (classes []string, err error) {
	for _, file := range files {
		if name := className(file); !slices.Contains(classes, name) && len(classes) <= maxClasses {
			classes = append(classes, name)
		}
	}
	if len(classes) < 2 || len(classes) > maxClasses {
		return nil, fmt.Errorf("classifying takes from 2 to %d kinds of texture: "+
			"give --data a folder with a subfolder of images for each, "+
			"or of images named after them, such as oak.jpg, pine-1.jpg and pine-2.jpg", maxClasses)
	}
	return classes, nil
}

// listTiles finds the tiles that are tested, and the examples among those of the training scene.
func (t *textures) listTiles(training *scene) {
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
		first := slices.IndexFunc(training.tiles, func(t tile) bool { return t.class == class })
		t.examples = append(t.examples, training.tiles[first])
	}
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

// holdOutPictures takes some of each subfolder's pictures to test on, if each can spare one.
func holdOutPictures(setup *sim.Setup, files []sim.File) (train, test []sim.File, err error) {
	chosen, err := sim.Derive(setup, "picture split", func() (dataset.FileSplit, error) {
		return dataset.SplitWhole(tables.DatasetFiles(files), setup.Seed), nil
	})
	if err != nil {
		return nil, nil, err
	}
	trained := map[string]bool{}
	for i, file := range files {
		if _, found := slices.BinarySearch(chosen.Train, i); found {
			train = append(train, file)
			trained[className(file)] = true
		} else if _, found := slices.BinarySearch(chosen.Test, i); found {
			test = append(test, file)
		}
	}
	if slices.ContainsFunc(files, func(file sim.File) bool { return !trained[className(file)] }) {
		return nil, nil, errors.New("the pictures do not fit the split that was recorded for them")
	}
	return train, test, nil
}
