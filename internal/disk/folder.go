package disk

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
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

// readFolder lists a folder's files, and reads them if they are within the limits. Top is its name for the user.
func readFolder(folder fs.FS, top string, limit sim.SizeLimit) ([]sim.File, error) {
	l := listing{folder: folder, top: top, limit: limit}
	if err := l.add(""); err != nil {
		return nil, err
	}
	if len(l.files) == 0 || l.others > MaxFiles {
		return nil, fmt.Errorf("%s holds %d files, and a folder of data has 1 to %d, or sounds or pictures: name the file itself",
			top, len(l.files), MaxFiles)
	}
	for i, file := range l.files {
		content, err := fs.ReadFile(folder, file.Within())
		if err != nil {
			return nil, explain("read", file.Name, err)
		}
		l.files[i].Bytes = content
	}
	return l.files, nil
}

// readArchive reads a zip file as a folder. If it holds one folder and nothing else, it stands for that one.
func readArchive(name string, limit sim.SizeLimit) ([]sim.File, error) {
	archive, err := zip.OpenReader(expand(name))
	if err != nil {
		return nil, explain("read", name, err)
	}
	defer archive.Close()
	var folder fs.FS = archive
	entries, _ := fs.ReadDir(folder, ".") // readFolder reports a failure
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return isHidden(entry.Name()) })
	if len(entries) == 1 && entries[0].IsDir() {
		if folder, err = fs.Sub(folder, entries[0].Name()); err != nil {
			return nil, explain("read", name, err)
		}
	}
	return readFolder(folder, name, limit)
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// listing gathers the files of a folder, without their contents.
type listing struct {
	folder fs.FS
	top    string
	limit  sim.SizeLimit

	files           []sim.File
	entries, others int
	bytes           int64
}

func (l *listing) add(within string) error {
	entries, err := fs.ReadDir(l.folder, cmp.Or(within, "."))
	if err != nil {
		return explain("read", filepath.Join(l.top, within), err)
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
	if isHidden(name) {
		return nil
	}
	file := sim.File{Name: filepath.Join(l.top, within, name), Folder: within}
	isMedia := sound.IsName(name) || picture.IsName(name)
	info, err := fs.Stat(l.folder, file.Within())
	switch {
	case err != nil && isMedia:
		return explain("read", file.Name, err)
	case err != nil:
		return nil
	case info.IsDir() && l.limit.Subfolders:
		return l.add(path.Join(within, name))
	case !info.Mode().IsRegular() || within != "" && !isMedia:
		return nil
	case !isMedia:
		l.others++
	}
	if err := l.limit.Check(info.Size()); err != nil {
		return explain("read", file.Name, err)
	}
	l.files = append(l.files, file)
	l.bytes += info.Size()
	return explain("read", l.top, sim.AnyFile.Check(l.bytes))
}
