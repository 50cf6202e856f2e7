// Package disk is the sim.Files of a user's own machine.
package disk

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/synaptick/synaptick/sim"
)

// The most that one Read takes in.
const (
	MaxBytes = 1 << 30
	MaxFiles = 256
)

// Files reads and writes real files.
type Files struct{}

// Read returns a file, or the visible files in a folder. A leading "~/" is the home folder, as in a shell.
func (Files) Read(path string) ([]sim.File, error) {
	info, err := os.Stat(expand(path))
	if err != nil {
		return nil, explain("read", path, err)
	}
	paths := []string{path}
	if info.IsDir() {
		if paths, err = visibleFiles(path); err != nil {
			return nil, err
		}
	} else if info.Mode()&fs.ModeDevice != 0 {
		return nil, fmt.Errorf("cannot read %s: it is a device; name a file", path)
	}
	var files []sim.File
	left := int64(MaxBytes)
	for _, p := range paths {
		content, err := readAtMost(expand(p), left)
		if err != nil {
			return nil, explain("read", p, err)
		}
		files = append(files, sim.File{Name: p, Bytes: content})
		left = left - int64(len(content))
	}
	return files, nil
}

func visibleFiles(folder string) (paths []string, err error) {
	entries, err := os.ReadDir(expand(folder))
	if err != nil {
		return nil, explain("read", folder, err)
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if info, err := os.Stat(expand(path)); err == nil && info.Mode().IsRegular() && !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 || len(paths) > MaxFiles {
		return nil, fmt.Errorf("%s holds %d files, and a folder of data has 1 to %d: name the file itself", folder, len(paths), MaxFiles)
	}
	return paths, nil
}

func readAtMost(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	if info.Size() <= limit {
		content.Grow(int(info.Size()) + bytes.MinRead)
		_, err = content.ReadFrom(io.LimitReader(f, limit+1)) // a pipe has no size
	}
	if max(info.Size(), int64(content.Len())) > limit {
		return nil, fmt.Errorf("it is past the limit of %s", humanize.IBytes(MaxBytes))
	}
	return content.Bytes(), err
}

// Create writes beside the file and renames, so that an old file stays whole until the new one is.
func (Files) Create(path string, replace bool, write func(io.Writer) error) error {
	if err := CheckTarget(path, replace); err != nil {
		return err
	}
	target := expand(path)
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return explain("write", path, err)
	}
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(target); err == nil {
		mode = old.Mode().Perm()
	}
	f, err := os.OpenFile(filepath.Join(filepath.Dir(target), ".synaptick-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return explain("write", path, err)
	}
	defer os.Remove(f.Name())
	defer f.Close()
	out := bufio.NewWriterSize(f, 64<<10)
	if err := write(out); err != nil {
		return err
	}
	if err := errors.Join(out.Flush(), f.Sync(), f.Close()); err != nil {
		return explain("write", path, err)
	}
	return explain("write", path, os.Rename(f.Name(), target))
}

// CheckTarget returns the error that Create would give for what is at the path now, so that a long run can ask first.
func CheckTarget(path string, replace bool) error {
	info, err := os.Stat(expand(path))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return explain("write", path, err)
	case !info.Mode().IsRegular():
		return fmt.Errorf("cannot write %s: it is a folder or a device; name a file", path)
	case !replace:
		return fmt.Errorf("%s: %w: choose another name, or add --force to replace it", path, fs.ErrExist)
	}
	return nil
}

func expand(path string) string {
	if rest, found := strings.CutPrefix(path, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

// explain names the path as the user wrote it, in place of the system call's.
func explain(verb, path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cannot %s %s: %w; check the path", verb, path, err)
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}
