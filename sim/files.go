package sim

import (
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
)

// File is a file held in memory, so that a run never depends on the disk.
type File struct {
	Name string `json:"name"` // as the user wrote it
	// Folder is where a sound or a picture lay within its folder of data, with forward slashes: "dog" or "dog/rex".
	Folder string `json:"folder,omitempty"`
	Bytes  []byte `json:"-"`
	// Reading holds settings for this file alone, which was given after the run began: "header=yes decimal=,".
	Reading string `json:"reading,omitempty"`
}

// ReadingNames are the settings that say how a file is written.
var ReadingNames = []string{"header", "decimal"}

// CutReading takes the ReadingNames out of some settings, and returns them as a File's Reading.
func CutReading(settings []Setting) (others []Setting, reading string) {
	var words []string
	for _, s := range settings {
		if slices.Contains(ReadingNames, s.Name) {
			words = append(words, s.Name+"="+s.Value)
		} else {
			others = append(others, s)
		}
	}
	return others, strings.Join(words, " ")
}

// WithReading gives each of the files a Reading, and returns them.
func WithReading(files []File, reading string) []File {
	for i := range files {
		files[i].Reading = reading
	}
	return files
}

// StandardInput is the path that stands for what was piped to the program.
const StandardInput = "-"

// Class returns the subfolder of its folder of data that a file lay in, or "".
func (f File) Class() string {
	class, _, _ := strings.Cut(f.Folder, "/")
	return class
}

// Within returns the file's path within its folder of data.
func (f File) Within() string { return path.Join(f.Folder, filepath.Base(f.Name)) }

// HasExtension reports whether a path ends in one of the extensions, in any letter case.
func HasExtension(path string, extensions []string) bool {
	return slices.ContainsFunc(extensions, func(extension string) bool { return strings.HasSuffix(strings.ToLower(path), extension) })
}

// Files is the only way from a command to the disk.
type Files interface {
	// Read returns a file, or the files in a folder. It refuses what is too large before it reads any of it.
	Read(path string, limit SizeLimit) ([]File, error)
	// Open returns a file of any size, to be read in parts.
	Open(path string) (Source, error)
	// Check returns the error that Create would give now, so that long work can ask first.
	Check(path string, replace bool) error
	// Create writes a file whole or not at all, and makes its folder. Unless told to replace one, it refuses a file that exists.
	Create(path string, replace bool, write func(io.Writer) error) error
}

// Source is an open file.
type Source interface {
	io.ReaderAt
	io.Closer
	Size() int64
}

// SizeLimit is the most bytes that one kind of file may have.
type SizeLimit struct {
	Bytes int64
	Of    string // "a table"
	// Subfolders has a folder give the sounds, pictures or IDX files below it, as well as its own files.
	// A subfolder that has none of the sounds or pictures gives one of its files, empty, so that it can be named.
	Subfolders bool
}

// AnyFile is the limit on a kind of file that has none of its own, and on the files of a folder together.
var AnyFile = SizeLimit{Bytes: 1 << 30, Of: "a file or a folder"}

// Check refuses a size past the limit.
func (l SizeLimit) Check(size int64) error {
	if size > l.Bytes {
		return fmt.Errorf("it is past the limit of %s for %s", humanize.IBytes(uint64(l.Bytes)), l.Of)
	}
	return nil
}

// NoFiles is the Files of served clients and lessons. It refuses everything.
type NoFiles struct{}

// ErrNoFiles is its refusal.
var ErrNoFiles = errors.New("files cannot be read or written from here")

// Read refuses.
func (NoFiles) Read(string, SizeLimit) ([]File, error) { return nil, ErrNoFiles }

// Open refuses.
func (NoFiles) Open(string) (Source, error) { return nil, ErrNoFiles }

// Check refuses.
func (NoFiles) Check(string, bool) error { return ErrNoFiles }

// Create refuses.
func (NoFiles) Create(string, bool, func(io.Writer) error) error { return ErrNoFiles }
