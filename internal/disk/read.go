package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

var errDevice = errors.New("it is a device; name a file")

// Read returns a file, or the visible files in a folder.
func (Files) Read(path string, limit sim.SizeLimit) ([]sim.File, error) {
	if path == sim.StandardInput {
		return readStandardInput(limit)
	}
	if info, err := os.Stat(expand(path)); err == nil && info.IsDir() {
		return readFolder(os.DirFS(expand(path)), path, limit)
	}
	if limit.Subfolders && strings.EqualFold(filepath.Ext(path), ".zip") {
		return readArchive(path, limit)
	}
	content, err := readWithin(expand(path), limit)
	if err != nil {
		return nil, explain("read", path, err)
	}
	return []sim.File{{Name: path, Bytes: content}}, nil
}

func readStandardInput(limit sim.SizeLimit) ([]sim.File, error) {
	const name = "stdin"
	content, err := io.ReadAll(io.LimitReader(pipe(), limit.Bytes+1))
	if err == nil && len(content) == 0 {
		err = errors.New("nothing is piped in; pipe a file in, or name one")
	}
	if err == nil {
		err = limit.Check(int64(len(content)))
	}
	return []sim.File{{Name: name, Bytes: content}}, explain("read", name, err)
}

// pipe returns standard input, or nothing if that is a terminal, whose keys belong to the app.
func pipe() io.Reader {
	info, err := os.Stdin.Stat()
	if err != nil || info.Mode()&fs.ModeDevice != 0 {
		return strings.NewReader("")
	}
	return os.Stdin
}

func readWithin(path string, limit sim.SizeLimit) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.Mode()&fs.ModeDevice != 0 {
		return nil, errDevice
	}
	if err := limit.Check(info.Size()); err != nil {
		return nil, err
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	// Unlike Grow, make need not clear fresh pages.
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	size, err := content.ReadFrom(io.LimitReader(f, limit.Bytes+1)) // a pipe has no size to check beforehand
	if err != nil {
		return nil, err
	}
	return content.Bytes(), limit.Check(size)
}

// Open returns a file to be read in parts. A pipe, which cannot be, is read whole.
func (Files) Open(path string) (sim.Source, error) {
	info, err := os.Stat(expand(path))
	switch {
	case err != nil:
		return nil, explain("read", path, err)
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder: name the saved run or the preset's TOML in it", path)
	case !info.Mode().IsRegular():
		content, err := readWithin(expand(path), sim.AnyFile)
		return source{io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), io.NopCloser(nil)}, explain("read", path, err)
	}
	f, err := os.Open(expand(path))
	if err != nil {
		return nil, explain("read", path, err)
	}
	return source{io.NewSectionReader(f, 0, info.Size()), f}, nil
}

type source struct {
	*io.SectionReader
	io.Closer
}
