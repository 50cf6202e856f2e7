package disk

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// draftPrefix starts the name of a file that is still being written.
	draftPrefix = ".synaptick-"
	// draftLife is how long a draft may go unwritten before it counts as left behind by a crash.
	draftLife = time.Hour
)

// Create writes beside the file and renames, so that an old file stays whole until the new one is, even in a power cut.
// A file that is replaced keeps its mode.
func (Files) Create(path string, replace bool, write func(io.Writer) error) error {
	return create(path, replace, 0o666, write)
}

// CreatePrivate writes or replaces a file that only the user can read, in a folder that only they can enter if it is new.
func CreatePrivate(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(expand(path)), 0o700); err != nil {
		return explain("write", path, err)
	}
	return create(path, true, 0o600, write)
}

func create(path string, replace bool, mode fs.FileMode, write func(io.Writer) error) error {
	if err := checkExisting(path, replace); err != nil {
		return err
	}
	target := resolve(path)
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return explain("write", path, err)
	}
	old, missing := os.Stat(target)
	if missing == nil {
		mode = old.Mode().Perm()
	}
	draft, err := newDraft(filepath.Dir(target), mode)
	if err != nil {
		return explain("write", path, err)
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if missing == nil {
		_ = draft.Chmod(mode) // the umask has narrowed it; a file system without modes may refuse
	}

	out := bufio.NewWriterSize(draft, 64<<10)
	failure := write(out)
	if err := out.Flush(); err != nil { // a full disk shows here too, whichever write met it
		return explain("write", path, err)
	}
	if failure != nil {
		return failure
	}
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return explain("write", path, err)
	}
	if err := os.Rename(draft.Name(), target); err != nil {
		return explain("write", path, err)
	}
	syncFolder(filepath.Dir(target))
	return nil
}

func newDraft(folder string, mode fs.FileMode) (*os.File, error) {
	return os.OpenFile(filepath.Join(folder, draftPrefix+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// syncFolder makes a rename last. Not every system can, and the file is whole either way.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

// RemoveStaleDrafts clears a folder of the half-written files that a crash has left.
func RemoveStaleDrafts(folder string) {
	entries, _ := os.ReadDir(expand(folder)) // a folder that cannot be read has none to remove
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), draftPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > draftLife {
			_ = os.Remove(filepath.Join(expand(folder), entry.Name()))
		}
	}
}

// resolve follows links, so that replacing a file leaves a link to it in place.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(expand(path)); err == nil {
		return resolved
	}
	return expand(path)
}

// Check tries a draft in the nearest folder that exists, and leaves nothing behind.
func (Files) Check(path string, replace bool) error {
	if err := checkExisting(path, replace); err != nil {
		return err
	}
	folder := filepath.Dir(resolve(path))
	draft, err := newDraft(folder, 0o600)
	for errors.Is(err, fs.ErrNotExist) && !exists(folder) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
		draft, err = newDraft(folder, 0o600)
	}
	if err != nil {
		return explain("write", path, err)
	}
	draft.Close()
	return explain("write", path, os.Remove(draft.Name()))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func checkExisting(path string, replace bool) error {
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
