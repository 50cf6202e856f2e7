package disk

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/synaptick/synaptick/internal/format/picture"
	"github.com/synaptick/synaptick/internal/format/sound"
	"github.com/synaptick/synaptick/sim"
)

// The limits on a folder of data.
const (
	MaxFiles   = 256     // other than sounds and pictures
	MaxEntries = 200_000 // of any kind, at any depth
	maxDepth   = 8       // which also ends a loop of links
)

// listing gathers the files of a folder, without their contents.
type listing struct {
	top        string
	subfolders bool

	files           []sim.File
	entries, others int
	bytes           int64
}

func listFolder(top string, subfolders bool) ([]sim.File, error) {
	l := listing{top: top, subfolders: subfolders}
	if err := l.add(""); err != nil {
		return nil, err
	}
	if len(l.files) == 0 || l.others > MaxFiles {
		return nil, fmt.Errorf("%s holds %d files, and a folder of data has 1 to %d, or sounds or pictures: name the file itself",
			top, len(l.files), MaxFiles)
	}
	return l.files, nil
}

func (l *listing) add(within string) error {
	folder := filepath.Join(l.top, within)
	entries, err := os.ReadDir(expand(folder))
	if err != nil {
		return explain("read", folder, err)
	}
	l.entries += len(entries)
	if l.entries > MaxEntries || strings.Count(within, "/") >= maxDepth {
		return fmt.Errorf("%s is past the limit of %d files, or of %d levels of folders: keep fewer", l.top, MaxEntries, maxDepth)
	}
	for _, entry := range entries {
		if err := l.addEntry(within, entry.Name()); err != nil {
			return err
		}
	}
	return nil
}

func (l *listing) addEntry(within, name string) error {
	if strings.HasPrefix(name, ".") || name == "__MACOSX" {
		return nil
	}
	file := sim.File{Name: filepath.Join(l.top, within, name), Folder: within}
	isMedia := sound.IsName(name) || picture.IsName(name)
	info, err := os.Stat(expand(file.Name))
	switch {
	case err != nil && isMedia:
		return explain("read", file.Name, err)
	case err != nil:
		return nil
	case info.IsDir() && l.subfolders:
		return l.add(path.Join(within, name))
	case !info.Mode().IsRegular() || within != "" && !isMedia:
		return nil
	case !isMedia:
		l.others++
	}
	l.files = append(l.files, file)
	l.bytes += info.Size()
	return explain("read", l.top, sim.AnyFile.Check(l.bytes))
}
