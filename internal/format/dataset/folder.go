package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"hash/maphash"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/picture"
	"github.com/synaptick/synaptick/internal/format/sound"
	"github.com/synaptick/synaptick/internal/relay"
	"github.com/synaptick/synaptick/internal/text"
)

// IsMedia reports whether FromFolder has a use for a file of this name.
func IsMedia(name string) bool { return sound.IsName(name) || picture.IsName(name) }

// FromFolder builds a data set from sounds or pictures, whose subfolders are their classes.
// If testFiles is set, it holds out no rows, and the caller gives them to WithTestFolder.
func FromFolder(files []File, testFiles bool, o Options) (*Dataset, error) {
	if err := o.complete(); err != nil {
		return nil, err
	}
	if o.Task == Regress {
		return nil, errors.New("sounds and pictures have classes, and regress needs a table; use classify or anomaly")
	}
	f, err := openFolder(files, o.Threads)
	if err != nil {
		return nil, err
	}
	f.dropCopies()
	if err := f.readHeaders(); err != nil {
		return nil, err
	}
	d := &Dataset{Task: o.Task, threads: o.Threads}
	if f.holdsSounds() {
		d.cut, err = f.chooseSoundCut(o)
	} else {
		d.cut, err = f.choosePictureCut(o)
	}
	if err != nil {
		return nil, err
	}
	s, err := f.read(d.cut)
	if err != nil {
		return nil, err
	}
	return d, d.fromSheet(s, o, testFiles)
}

// WithTestFolder returns a copy of d whose test rows come from some files, cut and scaled as the training files were.
// Files that lie in no subfolder have no labels. If they are for LearnTestRows, which may split them, it drops copies.
func (d *Dataset) WithTestFolder(files []File, toLearn bool) (*Dataset, error) {
	f, err := openFolder(files, d.threads)
	if err != nil {
		return nil, err
	}
	if !d.isFolder() {
		return nil, fmt.Errorf("%s holds sounds or pictures, and the training data does not", f.name)
	}
	if toLearn {
		f.dropCopies()
	}
	if err := f.readHeaders(); err != nil {
		return nil, err
	}
	s, err := f.read(d.cut)
	if err != nil {
		return nil, err
	}
	return d.withTestSheet(s)
}

// folder is the sounds or the pictures that were given together.
type folder struct {
	name    string
	files   []File
	notes   []string
	threads int

	// One of these has the header of each file, after readHeaders.
	sounds   []*sound.File
	pictures []*picture.File
}

// partNames are what people call the folders that hold a data set's parts.
var partNames = []string{"train", "training", "test", "testing", "val", "valid", "validation", "dev"}

// openFolder keeps the files in subfolders if there are any, and of those the sounds, unless more classes have pictures.
func openFolder(files []File, threads int) (*folder, error) {
	f := &folder{name: nameOf(files), notes: EmptyClasses(files, IsMedia), threads: max(threads, 1)}
	for _, file := range files {
		if IsMedia(file.Name) {
			file.Class, file.Within = text.Plain(file.Class), text.Plain(file.Within)
			f.files = append(f.files, file)
		}
	}
	f.prefer(func(file File) bool { return file.Class != "" }, "outside the classes' subfolders")
	if f.classesWith(picture.IsName) > f.classesWith(sound.IsName) {
		f.prefer(func(file File) bool { return picture.IsName(file.Name) }, "of sound, beside the pictures")
	} else {
		f.prefer(func(file File) bool { return sound.IsName(file.Name) }, "of pictures, beside the sounds")
	}
	if len(f.files) == 0 {
		return nil, fmt.Errorf("%s holds no sounds or pictures", f.name)
	}
	isNoPart := func(file File) bool { return !slices.Contains(partNames, strings.ToLower(file.Class)) }
	if !slices.ContainsFunc(f.files, isNoPart) {
		return nil, fmt.Errorf("%s has the subfolder %s, which is no class: give the training part to --data, and the test part to --test",
			f.name, f.files[0].Class)
	}
	return f, nil
}

// EmptyClasses returns a note on the subfolders that have files, but none that is wanted. Without any it returns nil.
func EmptyClasses(files []File, isWanted func(name string) bool) []string {
	filled := map[string]bool{"": true}
	for _, file := range files {
		filled[file.Class] = filled[file.Class] || isWanted(file.Name)
	}
	var examples []string
	for _, file := range files {
		if !filled[file.Class] {
			filled[file.Class] = true
			examples = append(examples, text.Plain(file.Within))
		}
	}
	if examples == nil {
		return nil
	}
	return []string{fmt.Sprintf("passed over %s with only files that cannot be learned from, such as %s",
		count(len(examples), "subfolder"), list(examples))}
}

func (f *folder) classesWith(isName func(string) bool) int {
	classes := map[string]bool{}
	for _, file := range f.files {
		if isName(file.Name) {
			classes[file.Class] = true
		}
	}
	return len(classes)
}

// nameOf returns the folder that some files were read from, or the only file. A saved run knows the folder only from
// the files in its subfolders.
func nameOf(files []File) string {
	if len(files) == 1 && files[0].Class == "" {
		return text.Plain(files[0].Name)
	}
	file := files[max(slices.IndexFunc(files, func(file File) bool { return file.Class != "" }), 0)]
	top, found := strings.CutSuffix(filepath.ToSlash(file.Name), file.Within)
	if top = path.Clean(top); top == "." || !found {
		return "the folder"
	}
	return text.Plain(top)
}

// prefer passes over the other files, if any is wanted. It asks once about each file, in their order.
func (f *folder) prefer(wanted func(File) bool, others string) {
	kept := slices.DeleteFunc(slices.Clone(f.files), func(file File) bool { return !wanted(file) })
	if passed := len(f.files) - len(kept); passed > 0 && len(kept) > 0 {
		f.files = kept
		f.notes = append(f.notes, fmt.Sprintf("passed over %s %s", count(passed, "file"), others))
	}
}

// dropCopies keeps one of a class's files that have the same bytes, since a split could put them on both sides.
func (f *folder) dropCopies() { f.prefer(firstOfItsBytes(), "with the same bytes as another") }

// firstOfItsBytes returns a test that a file fails if one of its class with the same bytes has been tested before.
func firstOfItsBytes() func(File) bool {
	type content struct {
		class string
		hash  uint64
	}
	seed := maphash.MakeSeed()
	seen := map[content][]byte{}
	return func(file File) bool {
		key := content{file.Class, maphash.Bytes(seed, file.Data)}
		if first, met := seen[key]; met && bytes.Equal(first, file.Data) {
			return false
		}
		seen[key] = file.Data
		return true
	}
}

func (f *folder) holdsSounds() bool { return sound.IsName(f.files[0].Name) }

func (f *folder) readHeaders() (err error) {
	if f.holdsSounds() {
		f.sounds, err = openAll(f, sound.Open)
	} else {
		f.pictures, err = openAll(f, picture.Open)
	}
	return err
}

func (f *folder) read(c *Cut) (*sheet, error) {
	s := &sheet{name: f.name, notes: f.notes}
	switch {
	case f.holdsSounds() == (c.Medium == Pictures):
		return nil, fmt.Errorf("%s and the training data are not both sounds, or both pictures", f.name)
	case f.holdsSounds():
		return s, f.readSounds(s, c)
	}
	return s, f.readPictures(s, c)
}

// add gives the sheet a piece of the ith file.
func (f *folder) add(s *sheet, i int, from, to float64) {
	s.pieces = append(s.pieces, piece{file: f.files[i].Within, recording: i, from: from, to: to})
	if class := f.files[i].Class; class != "" {
		s.labels = append(s.labels, class)
	}
}

// doAll does some jobs, with a worker for each thread, and returns the first few faults together.
func doAll(jobs, threads int, newWorker func() (do func(job int) error)) error {
	faults := make([]error, jobs)
	relay.InParallel(jobs, max(min(threads, jobs), 1), func(_, from, to int) {
		do := newWorker()
		for job := from; job < to; job++ {
			faults[job] = do(job)
		}
	})
	faults = slices.DeleteFunc(faults, func(err error) bool { return err == nil })
	return joinFirst(faults, "more fault")
}

// openAll reads every file's header.
func openAll[T any](f *folder, open func(name string, data []byte) (T, error)) ([]T, error) {
	opened := make([]T, len(f.files))
	err := doAll(len(f.files), f.threads, func() func(int) error {
		return func(i int) (err error) {
			opened[i], err = open(f.files[i].Name, f.files[i].Data)
			return err
		}
	})
	return opened, err
}
