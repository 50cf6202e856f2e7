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
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/synaptick/synaptick/internal/format/dataset"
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
	if limit.Subfolders {
		l.keepData()
	}
	if err := l.check(); err != nil {
		return nil, err
	}
	files := make([]sim.File, len(l.files))
	for i, file := range l.files {
		content, err := fs.ReadFile(folder, file.Within())
		if err != nil {
			return nil, explain("read", file.Name, err)
		}
		files[i] = file.File
		files[i].Bytes = content
	}
	return append(files, l.ofEmptyClasses()...), nil
}

// readArchive reads a zip file as a folder. If it holds one folder and nothing else, it stands for that one.
func readArchive(name string, limit sim.SizeLimit) ([]sim.File, error) {
	archive, err := zip.OpenReader(expand(name))
	if err != nil {
		return nil, explain("read", name, err)
	}
	defer archive.Close()
	for _, file := range archive.File {
		file.Name = portableName(file.Name)
	}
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

// portableName undoes what Windows does to a name in a zip file: its backslashes, and the format's old code page.
func portableName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a letter there
	}
	return strings.ReplaceAll(name, `\`, "/")
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// listing gathers the files of a folder, without their contents.
type listing struct {
	folder fs.FS
	top    string
	limit  sim.SizeLimit

	files   []listedFile
	unread  []sim.File // the first file in each subfolder that is of no known kind
	entries int
}

type listedFile struct {
	sim.File
	size int64
}

func (f listedFile) isMedia() bool { return dataset.IsMedia(f.Name) }
func (f listedFile) isIDX() bool   { return dataset.IsIDX(f.Name) }

// keepData drops the files beside the data, so that notes stay out of a saved run. IDX files in a subfolder,
// where torchvision puts them, count only if there is no other data.
func (l *listing) keepData() {
	isDirect := func(file listedFile) bool { return file.isMedia() || file.isIDX() && file.Folder == "" }
	for _, isData := range []func(listedFile) bool{isDirect, listedFile.isIDX} {
		if slices.ContainsFunc(l.files, isData) {
			l.files = slices.DeleteFunc(l.files, func(file listedFile) bool { return !isData(file) })
			return
		}
	}
}

// ofEmptyClasses returns a file, without its content, of each subfolder that has no sounds or pictures where others have.
// From it the run can say that the subfolder is no class.
func (l *listing) ofEmptyClasses() []sim.File {
	classes := map[string]bool{}
	for _, file := range l.files {
		if file.isMedia() && file.Folder != "" {
			classes[file.Class()] = true
		}
	}
	return slices.DeleteFunc(l.unread, func(file sim.File) bool { return len(classes) == 0 || classes[file.Class()] })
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
		if err := l.addEntry(within, entry); err != nil {
			return err
		}
	}
	return nil
}

func (l *listing) addEntry(within string, entry fs.DirEntry) error {
	name := entry.Name()
	if isHidden(name) {
		return nil
	}
	file := listedFile{File: sim.File{Name: filepath.Join(l.top, within, name), Folder: within}}
	mayBeClass := l.limit.Subfolders && (entry.IsDir() || path.Ext(name) == "") // perhaps through a link
	info, err := fs.Stat(l.folder, file.Within())
	switch {
	case err != nil && !file.isMedia() && !mayBeClass:
	case !utf8.ValidString(name):
		return fmt.Errorf("the name of %q is not UTF-8: rename it", file.Name)
	case err != nil:
		return explain("read", file.Name, err)
	case info.IsDir() && l.limit.Subfolders:
		return l.add(path.Join(within, name))
	case !info.Mode().IsRegular():
	case within == "" || file.isMedia() || file.isIDX():
		file.size = info.Size()
		l.files = append(l.files, file)
	case len(l.unread) == 0 || l.unread[len(l.unread)-1].Class() != file.Class():
		l.unread = append(l.unread, file.File)
	}
	return nil
}

// check holds the files to the limits.
func (l *listing) check() error {
	var others int
	var bytes int64
	for _, file := range l.files {
		if err := l.limit.Check(file.size); err != nil {
			return explain("read", file.Name, err)
		}
		bytes += file.size
		if !file.isMedia() {
			others++
		}
	}
	if len(l.files) == 0 || others > MaxFiles {
		return fmt.Errorf("%s holds %d files, and a folder of data has 1 to %d, or sounds or pictures: name the file itself",
			l.top, len(l.files), MaxFiles)
	}
	return explain("read", l.top, sim.AnyFile.Check(bytes))
}
