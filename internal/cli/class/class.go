// Package class reads a teacher's folder of presets, lessons and data once, and offers them beside the built-in ones.
package class

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/picture"
	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/session"
)

// prefix starts the name of each of a class's presets.
const prefix = "class/"

// Class is a sim.Catalog that never goes to the disk, whatever Files it is handed.
type Class struct {
	presets.Catalog
	Presets []sim.Entry
	Lessons []*lesson.Lesson
	Data    []string // the names that --data takes

	folder *folder
	tomls  map[string]string // the file of each preset
}

func newClass(path string) *Class {
	return &Class{folder: &folder{path: path, held: map[string][]sim.File{}}, tomls: map[string]string{}}
}

func presetName(file string) string {
	return prefix + strings.ToLower(text.Plain(strings.TrimSuffix(file, filepath.Ext(file))))
}

// Read takes in a folder's presets, lessons, tables and images, and the files that those presets and lessons name.
// It builds each preset and goes through each lesson within the limits, and reports every fault that it finds.
func Read(path string, limits sim.Limits) (*Class, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the class's folder: %w", err)
	}
	c := newClass(path)
	var faults []error
	for _, entry := range entries {
		// Editors and Office leave hidden, backup and lock files beside the real ones.
		if name := entry.Name(); !entry.IsDir() && !strings.ContainsAny(name[:1], ".~#") && !strings.EqualFold(name, "README.md") {
			faults = append(faults, c.add(name, limits))
		}
	}
	for _, l := range c.Lessons {
		faults = append(faults, l.Check(&session.Workspace{Catalog: c, Limits: limits}, func(lesson.Report) {}))
	}
	if err := errors.Join(faults...); err != nil {
		return nil, fmt.Errorf("in %s:\n%w", path, err)
	}
	if len(c.Presets)+len(c.Lessons)+len(c.Data) == 0 {
		return nil, fmt.Errorf("%s holds no lessons (.md), presets (.toml), tables or images", path)
	}
	c.folder.sealed = true
	return c, nil
}

func (c *Class) add(name string, limits sim.Limits) error {
	var take func(sim.File) error
	read := c.folder.Read
	switch strings.ToLower(filepath.Ext(name)) {
	case ".toml":
		return c.addPreset(name, limits)
	case ".md":
		take = c.addLesson
		read = c.folder.read // not kept, or a student could load its source as data
	case ".csv", ".tsv":
		take = c.addTable
	default:
		if !picture.IsReadableName(name) {
			return nil
		}
		take = c.addImage
	}
	files, err := read(name, sim.SizeLimit{Bytes: MaxBytes, Of: "a class's files"})
	if err != nil {
		return err
	}
	return take(files[0])
}

func (c *Class) addTable(file sim.File) error {
	c.Data = append(c.Data, file.Name)
	_, err := table.Read(file.Name, file.Bytes)
	return err
}

func (c *Class) addImage(file sim.File) error {
	c.Data = append(c.Data, file.Name)
	_, err := picture.Open(file.Name, file.Bytes)
	return err
}

func (c *Class) addLesson(file sim.File) error {
	l, err := lesson.Parse(file)
	if err != nil {
		return err
	}
	if _, err := lesson.Find(slices.Concat(presets.Lessons(), c.Lessons), l.Name); err == nil {
		return fmt.Errorf("%s: there is a lesson of that name already: rename the file", file.Name)
	}
	c.Lessons = append(c.Lessons, l)
	return nil
}

func (c *Class) addPreset(file string, limits sim.Limits) error {
	name := presetName(file)
	if other, taken := c.tomls[name]; taken {
		return fmt.Errorf("%s and %s would both be %s: rename one", other, file, name)
	}
	c.tomls[name] = file
	w := &session.Workspace{Catalog: c, Files: sim.NoFiles{}, Limits: limits}
	if err := w.Load(sim.Request{Name: name}); err != nil {
		if !strings.Contains(err.Error(), file) {
			err = fmt.Errorf("%s: %w", file, err)
		}
		return err
	}
	entry := sim.Entry{Name: name, Model: "class", ModelTitle: "This class", Description: w.Session().Setup().Description}
	c.Presets = append(c.Presets, entry)
	return nil
}

// List returns the class's presets, and then the built-in ones.
func (c *Class) List() []sim.Entry { return slices.Concat(c.Presets, c.Catalog.List()) }

// Load resolves a preset of the class or a built-in one, with the class's data.
func (c *Class) Load(request sim.Request, _ sim.Files) (*sim.Setup, error) {
	name := prefix + strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(request.Name), prefix), ".toml")
	file, found := c.tomls[name]
	if !found {
		return c.Catalog.Load(request, c.folder)
	}
	request.Name = file
	setup, err := c.Catalog.Load(request, c.folder)
	if err == nil {
		setup.Preset = name
	}
	return setup, err
}
