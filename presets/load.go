package presets

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/tomlfile"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models"
	"github.com/synaptick/synaptick/sim"
)

// maxFiles is the most files that a preset may name in one list.
const maxFiles = 16

// Load resolves a built-in preset, a TOML file or a file that a model opens, with the user's options.
func (c Catalog) Load(request sim.Request, files sim.Files) (*sim.Setup, error) {
	for _, family := range models.All {
		if sim.HasExtension(request.Name, family.Opens) {
			return c.open(family, request, files)
		}
	}
	if !request.IsTOML() {
		b, err := find(request.Name)
		if err != nil {
			return nil, err
		}
		request.Name = b.Name
		return c.resolve(b.doc, request, files, neighbours{files: sim.NoFiles{}})
	}
	read, err := files.Read(request.Name, sim.SizeLimit{Bytes: tomlfile.MaxBytes, Of: "a preset"})
	if err != nil {
		return nil, err
	}
	doc, err := parse(request.Name, read[0].Bytes)
	if err != nil {
		return nil, err
	}
	return c.resolve(doc, request, files, neighbours{files, filepath.Dir(request.Name)})
}

// open builds a run from one of a model's own files, which comes before any data.
func (c Catalog) open(family sim.Family, request sim.Request, files sim.Files) (*sim.Setup, error) {
	opened, err := files.Read(request.Name, family.LimitFor(request.Name))
	if err != nil {
		return nil, err
	}
	doc := &document{Model: family.Name, Description: "The network in " + filepath.Base(request.Name), Pace: defaultPace}
	setup, err := c.resolve(doc, request, files, neighbours{files: sim.NoFiles{}})
	if err != nil {
		return nil, err
	}
	setup.Data = slices.Concat(opened, setup.Data)
	return setup, nil
}

func (c Catalog) resolve(doc *document, request sim.Request, files sim.Files, beside neighbours) (*sim.Setup, error) {
	family, err := c.Family(doc.Model)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", request.Name, err)
	}
	setup := &sim.Setup{
		Family: family, Preset: text.Plain(request.Name), Description: text.Plain(doc.Description), Next: text.Plain(doc.Next),
		Pace: doc.Pace, Seed: 1, Settings: slices.Concat(doc.params, request.Settings), Request: request, Edition: doc.Edition,
		Layout: doc.Layout,
	}
	for _, seed := range []*uint64{doc.Seed, request.Seed} {
		if seed != nil {
			setup.Seed = *seed
		}
	}

	switch {
	case request.Data != "":
		setup.Data, err = files.Read(request.Data, family.LimitFor(request.Data))
	case doc.NeedsData != "" && len(doc.data) == 0:
		err = fmt.Errorf("%s needs data: give --data with %s", request.Name, strings.TrimSuffix(doc.NeedsData, "."))
	default:
		setup.Settings = slices.Concat(doc.params, doc.bundled, request.Settings)
		setup.Data, err = beside.read(doc.data, family.LimitFor)
	}
	if err != nil {
		return nil, err
	}
	if request.Test != "" {
		setup.Test, err = files.Read(request.Test, family.LimitFor(request.Test))
	} else if request.Data == "" {
		setup.Test, err = beside.read(doc.test, family.LimitFor)
	}
	if err != nil {
		return nil, err
	}

	for _, planned := range doc.Edits {
		edit, err := planned.resolve(family, beside)
		if err != nil {
			return nil, err
		}
		setup.Edits = append(setup.Edits, edit)
	}
	return setup, nil
}

// resolve returns the edit, with the files that it imports.
func (p plannedEdit) resolve(family sim.Family, beside neighbours) (sim.Edit, error) {
	edit := sim.Edit{At: sim.Position{Tick: p.Tick, Sub: p.Step}, Name: p.Name, Value: fmt.Sprint(p.Value)}
	files, err := beside.read(p.Files, func(path string) sim.SizeLimit { return family.LimitForImport(p.Name, path) })
	if len(files) == 0 {
		return edit, err
	}
	edit.Files = sim.WithReading(files, p.Reading)
	edit.Value = files[0].Name
	if len(files) > 1 {
		edit.Value = filepath.Dir(files[0].Name)
	}
	return edit, nil
}

// neighbours finds the files that a preset names: beside its TOML, or else among the embedded data.
type neighbours struct {
	files  sim.Files
	folder string
}

func (n neighbours) read(names []string, limit func(path string) sim.SizeLimit) (all []sim.File, err error) {
	if len(names) > maxFiles {
		return nil, fmt.Errorf("the preset lists %d files, and the limit is %d: name their folder", len(names), maxFiles)
	}
	for _, name := range names {
		path := filepath.FromSlash(name)
		if !filepath.IsAbs(path) && !strings.HasPrefix(name, "~/") {
			path = filepath.Join(n.folder, path)
		}
		found, err := n.files.Read(path, limit(path))
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, sim.ErrNoFiles) {
			if builtIn := embeddedData(name); builtIn != nil {
				found, err = builtIn, nil
			}
		}
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

//go:generate go run -C ../.ci/tools ./vibration ../../presets/data/vibration

// embeddedData returns a built-in file, or those in the subfolders of a built-in folder, or nil.
func embeddedData(name string) (files []sim.File) {
	if content, err := embedded.ReadFile("data/" + name); err == nil {
		return []sim.File{{Name: name, Bytes: content}}
	}
	paths, _ := fs.Glob(embedded, "data/"+name+"/*/*") // a name that is no pattern matches nothing
	for _, found := range paths {
		content, _ := embedded.ReadFile(found)
		files = append(files, sim.File{Name: strings.TrimPrefix(found, "data/"), Folder: path.Base(path.Dir(found)), Bytes: content})
	}
	return files
}
