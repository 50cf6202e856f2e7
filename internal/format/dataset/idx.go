package dataset

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// Limits on an IDX file, checked against its header before it is unpacked.
const (
	MaxIDXBytes = 1 << 30
	MaxPixels   = 65_536 // in one image
)

// IsIDX reports whether FromIDX has a use for a file of this name.
func IsIDX(name string) bool { return idxRole(name) != "" }

// idxRole returns "train-images", "t10k-labels" and so on, or "".
func idxRole(name string) string {
	name = strings.ToLower(filepath.Base(name))
	if strings.HasPrefix(name, ".") || !strings.Contains(name, "idx") && !strings.Contains(name, "ubyte") {
		return ""
	}
	for _, content := range []string{"images", "labels"} {
		switch {
		case !strings.Contains(name, content):
		case strings.Contains(name, "train"):
			return "train-" + content
		case strings.Contains(name, "t10k"), strings.Contains(name, "test"):
			return "t10k-" + content
		}
	}
	return ""
}

// FromIDX builds a data set from files named as MNIST's are, gzipped or not,
// and passes over any others. Without t10k files it splits the training images.
// A feature is pixel/255, whatever the scaling. The result may share the files' memory.
func FromIDX(files []File, o Options) (*Dataset, error) {
	if err := o.complete(); err != nil {
		return nil, err
	}
	if o.Task == Regress {
		return nil, errors.New("IDX labels are classes, and regress needs a table; use classify or anomaly")
	}
	roles, err := idxRoles(files)
	if err != nil {
		return nil, err
	}
	d := &Dataset{Task: o.Task}
	all, err := d.readImages(roles, "train")
	if err != nil {
		return nil, err
	}
	d.takeClasses(all.from)
	if d.Task == Classify && len(d.Classes) == 1 {
		return nil, fmt.Errorf("%s: every image has the label %s, and classify needs two classes; use anomaly", all.File(), d.Classes[0])
	}
	for pixel := range all.from.features {
		d.Features = append(d.Features, "p"+strconv.Itoa(pixel))
	}
	testFiles := roles["t10k-images"].Name != "" || roles["t10k-labels"].Name != ""
	if o.Plan != nil {
		err = d.follow(o.Plan, all.from, all.Len(), testFiles && !o.Validate)
	} else {
		_, err = d.divide(all, o, testFiles, nil)
	}
	if err != nil {
		return nil, err
	}
	d.notePlan(all.Len())
	if testFiles && !o.Validate {
		return d.testedOnImages(roles, "t10k")
	}
	return d, nil
}

// WithTestIDX returns a copy of d whose test rows are the images of an IDX folder: those of its part, "train" or "t10k",
// or else of the other.
func (d *Dataset) WithTestIDX(files []File, part string) (*Dataset, error) {
	roles, err := idxRoles(files)
	if err != nil {
		return nil, err
	}
	if d.Train.from.pixels == nil {
		return nil, errors.New("the run did not learn from IDX images, so it cannot take them; give data of the kind that it began with")
	}
	for _, other := range []string{"train", "t10k"} {
		if roles[part+"-images"].Name == "" {
			part = other
		}
	}
	return d.testedOnImages(roles, part)
}

func (d *Dataset) testedOnImages(roles map[string]File, part string) (*Dataset, error) {
	test, err := d.readImages(roles, part)
	if err != nil {
		return nil, err
	}
	return d.testedOn(test)
}

// idxRoles returns the files by their idxRole.
func idxRoles(files []File) (map[string]File, error) {
	roles := map[string]File{}
	for _, f := range files {
		role := idxRole(f.Name)
		f.Name = text.Plain(f.Name)
		other, taken := roles[role]
		if role != "" && taken && table.Key(unpackedName(other.Name)) != table.Key(unpackedName(f.Name)) {
			return nil, fmt.Errorf("%s and %s are both %s; keep one set in the folder", other.Name, f.Name, role)
		}
		if !taken || len(f.Data) > len(other.Data) { // of a file and its archive, the unpacked one
			roles[role] = f
		}
	}
	return roles, nil
}

// unpackedName evens out the ways in which unpacking renames a file.
func unpackedName(name string) string {
	return strings.ReplaceAll(strings.TrimSuffix(strings.ToLower(name), ".gz"), ".", "-")
}

// readImages reads the images and labels of one part, "train" or "t10k".
func (d *Dataset) readImages(roles map[string]File, part string) (*Set, error) {
	images := roles[part+"-images"]
	labels := roles[part+"-labels"]
	if images.Name == "" || labels.Name == "" {
		return nil, fmt.Errorf("an IDX folder needs both %s-images-idx3-ubyte and %[1]s-labels-idx1-ubyte, gzipped or not", part)
	}
	_, values, err := readIDX(labels.Data, 1)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", labels.Name, err)
	}
	shape, pixels, err := readIDX(images.Data, 3)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", images.Name, err)
	}
	if shape[0] != len(values) {
		return nil, fmt.Errorf("%s has %s, but %s has %s; use the files of one set",
			images.Name, count(shape[0], "image"), labels.Name, count(len(values), "label"))
	}
	if d.Width > 0 && (shape[1] != d.Height || shape[2] != d.Width) {
		return nil, fmt.Errorf("%s has images of %dx%d, but the training images are %dx%d; use the files of one set",
			images.Name, shape[2], shape[1], d.Width, d.Height)
	}
	if d.Width == 0 { // these are the training images
		d.Height, d.Width = shape[1], shape[2]
	}
	src := &source{name: images.Name, features: d.Width * d.Height, pixels: pixels}
	var names [256]string
	for value := range names {
		names[value] = strconv.Itoa(value)
	}
	err = src.readClasses(len(values), d.Classes, func(row int) string { return names[values[row]] })
	return whole(src, len(values)), err
}
