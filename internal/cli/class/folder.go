package class

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/sim"
)

// MaxBytes is the most that a class's files may add up to, since they stay in memory.
const MaxBytes = 256 << 20

// folder is a sim.Files that keeps what it reads. Once sealed it has only that, and any number of goroutines may use it.
// Its files are named from the folder, so that no path of the server shows in a message or a saved run.
type folder struct {
	sim.NoFiles
	path   string
	held   map[string][]sim.File
	size   int
	sealed bool
}

func (f *folder) Read(name string, limit sim.SizeLimit) ([]sim.File, error) {
	name = filepath.Clean(name)
	if files, found := f.held[name]; found {
		return slices.Clone(files), nil
	}
	if f.sealed && len(f.held) == 0 {
		return nil, sim.ErrNoFiles
	}
	if f.sealed {
		return nil, fmt.Errorf("%w, apart from the class's own: %s", sim.ErrNoFiles, strings.Join(slices.Sorted(maps.Keys(f.held)), ", "))
	}
	files, err := f.read(name, limit)
	if err == nil {
		f.held[name] = files
	}
	return slices.Clone(files), err
}

// read goes to the disk, and keeps nothing.
func (f *folder) read(name string, limit sim.SizeLimit) ([]sim.File, error) {
	if !filepath.IsLocal(name) || strings.HasPrefix(name, "~/") {
		return nil, fmt.Errorf("%s is outside the class's folder: copy it in, since students can take home whatever a run reads", name)
	}
	files, err := disk.Files{}.Read(filepath.Join(f.path, name), limit)
	if err != nil {
		return nil, err
	}
	for i, file := range files {
		if files[i].Name, err = filepath.Rel(f.path, file.Name); err != nil {
			return nil, err
		}
		f.size += len(file.Bytes)
		if f.size > MaxBytes {
			return nil, fmt.Errorf("with %s, the class's files are past the limit of %s", name, humanize.IBytes(MaxBytes))
		}
	}
	return files, nil
}
