package samact

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/dataset"
	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/sim"
)

func readDataset(setup *sim.Setup, c *config) (*dataset.Dataset, error) {
	scaling, err := dataset.ParseScaling(c.scale)
	if err != nil {
		return nil, err
	}
	options := dataset.Options{
		Task: dataset.Task(taskNames[c.task]), Labels: c.labels, Ignore: c.ignore, Keep: c.keep, Normal: c.normal,
		Split: dataset.Split(dataset.Splits[c.split]), Seed: setup.Seed, Scaling: scaling, Validate: c.validating,
		Devices: c.devices, Window: c.window, Width: c.imageWidth, Threads: setup.Workers(), FirstEdition: setup.Before(2),
	}
	read := readTables
	if hasIDX(setup.Data) {
		read = readIDX
	} else if hasMedia(setup.Data) {
		read = readFolders
	}
	var source *dataset.Dataset
	plan, err := sim.Derive(setup, "data set", func() (dataset.Plan, error) {
		if source, err = read(setup, options); err != nil {
			return dataset.Plan{}, err
		}
		return source.Plan(), refuseIdleSettings(setup, source)
	})
	if source == nil && err == nil {
		options.Plan = &plan
		source, err = read(setup, options)
	}
	return source, err
}

// refuseIdleSettings refuses a setting that this kind of data has no use for. The first release took them in silence.
func refuseIdleSettings(setup *sim.Setup, source *dataset.Dataset) error {
	if setup.Before(2) {
		return nil
	}
	kind, idle := source.IdleOptions()
	for _, setting := range setup.Settings {
		name := strings.ToLower(setting.Name)
		isDefault := slices.Contains([]string{"", "auto", "0"}, setup.Given(name))
		if slices.Contains(idle, name) && !isDefault {
			return setting.Blame(errIdle(name, kind))
		}
	}
	return nil
}

func errIdle(name, kind string) error {
	return fmt.Errorf("%s does not apply to %s: leave it out", name, kind)
}

// readRowsLike returns a data set like the source, whose test rows are all those of the files.
func readRowsLike(source *dataset.Dataset, setup *sim.Setup, files []sim.File, toLearn bool) (*dataset.Dataset, error) {
	switch {
	case (hasIDX(files) || hasMedia(files)) && files[0].Reading != "":
		return nil, errIdle(files[0].Reading, "anything but a table")
	case hasIDX(files) && toLearn:
		return source.WithTestIDX(tables.DatasetFiles(files), "train")
	case hasIDX(files):
		return source.WithTestIDX(tables.DatasetFiles(files), "t10k")
	case hasMedia(files):
		return source.WithTestFolder(tables.DatasetFiles(files), toLearn)
	}
	rows, err := readTable(setup, tables.NewRows, files)
	if err != nil {
		return nil, err
	}
	return source.WithTest(rows)
}

func dataLimit(path string) sim.SizeLimit {
	limit := tables.Limit(path)
	if dataset.IsIDX(path) || dataset.IsMedia(path) {
		limit = sim.AnyFile
	}
	limit.Subfolders = true
	return limit
}

func hasMedia(files []sim.File) bool {
	return slices.ContainsFunc(files, func(f sim.File) bool { return dataset.IsMedia(f.Name) })
}

func readFolders(setup *sim.Setup, options dataset.Options) (*dataset.Dataset, error) {
	source, err := dataset.FromFolder(tables.DatasetFiles(setup.Data), len(setup.Test) > 0, options)
	if err != nil || len(setup.Test) == 0 || options.Validate {
		return source, err
	}
	return source.WithTestFolder(tables.DatasetFiles(setup.Test), false)
}

func hasIDX(files []sim.File) bool {
	return slices.ContainsFunc(files, func(f sim.File) bool { return dataset.IsIDX(f.Name) })
}

func readIDX(setup *sim.Setup, options dataset.Options) (*dataset.Dataset, error) {
	if len(setup.Test) > 0 {
		return nil, errors.New("IDX images take no --test: " +
			"put the test images in the same folder, as t10k-images-idx3-ubyte with its labels")
	}
	return dataset.FromIDX(tables.DatasetFiles(setup.Data), options)
}

func readTables(setup *sim.Setup, options dataset.Options) (*dataset.Dataset, error) {
	train, err := readTable(setup, tables.Data, setup.Data)
	if err != nil {
		return nil, err
	}
	if hasMedia(setup.Test) {
		return nil, errors.New("--test holds sounds or pictures, and --data is a table: give both in one form")
	}
	var test *table.Table
	if len(setup.Test) > 0 {
		if test, err = readTable(setup, tables.Test, setup.Test); err != nil {
			return nil, err
		}
	}
	return dataset.FromTable(train, test, options)
}

func readTable(setup *sim.Setup, part string, files []sim.File) (*table.Table, error) {
	if len(files) != 1 {
		return nil, fmt.Errorf("the data is %d files, none of them sounds, pictures or IDX images: give one table with --data FILE, "+
			"or a folder with a subfolder of WAV files or pictures for each class", len(files))
	}
	return tables.Read(setup, part, files[0])
}
