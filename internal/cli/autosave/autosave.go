// Package autosave is the folder in which the app keeps its runs as they go, so that a later start can resume them.
// Only the user removes a run from it.
package autosave

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/sim/session"
)

// Folder is where runs are kept.
type Folder string

// Run is a saved run.
type Run struct {
	Path, Preset string
	Tick         int64
	Saved        time.Time
	Size         int64

	id string
}

// FormerFolder returns the folder in the user's cache where the first release kept its runs. Without a cache, it holds none.
func FormerFolder() Folder {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return Folder(filepath.Join(cache, "synaptick", "autosave"))
}

// Adopt moves another folder's runs into this one. A run that cannot be moved stays where it is.
func (f Folder) Adopt(from Folder) {
	if from == f {
		return
	}
	for _, run := range from.List() {
		path := filepath.Join(string(f), filepath.Base(run.Path))
		if os.MkdirAll(string(f), 0o700) == nil && os.Rename(run.Path, path) != nil && run.copyTo(path) == nil {
			_ = os.Remove(run.Path) // another app may have been quicker
		}
	}
}

// copyTo serves where a rename cannot, as between two file systems.
func (r Run) copyTo(path string) error {
	file, err := os.Open(r.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	err = disk.CreatePrivate(path, func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	})
	if err != nil {
		return err
	}
	return os.Chtimes(path, r.Saved, r.Saved)
}

// Store writes a run, and only then removes the earlier copies of it. It is the store of a session.Keeper.
func (f Folder) Store(run *session.Copy) error {
	const longestName = 60 // bytes, which escaping may treble
	preset := strings.ToValidUTF8(run.Preset[max(len(run.Preset)-longestName, 0):], "")
	path := filepath.Join(string(f), fmt.Sprintf("%s,%d,%s%s", url.QueryEscape(preset), run.Tick, run.Run, session.SaveExtension))
	if err := disk.CreatePrivate(path, run.Save); err != nil {
		return err
	}
	now := time.Now() // finer than the file system's own clock, so the run that was open last is the newest
	err := os.Chtimes(path, now, now)
	for _, earlier := range f.List() {
		if earlier.id == run.Run && earlier.Path != path {
			err = errors.Join(err, os.Remove(earlier.Path))
		}
	}
	disk.RemoveStaleDrafts(string(f))
	return err
}

// List returns the runs, newest first.
func (f Folder) List() (runs []Run) {
	entries, _ := os.ReadDir(string(f)) // a folder that cannot be read has nothing to offer
	for _, entry := range entries {
		if run, ok := f.describe(entry); ok {
			runs = append(runs, run)
		}
	}
	slices.SortStableFunc(runs, func(a, b Run) int { return b.Saved.Compare(a.Saved) })
	return runs
}

// describe reads a name of the form PRESET,TICK,ID.synaptick.
func (f Folder) describe(entry fs.DirEntry) (Run, bool) {
	stem, isRun := strings.CutSuffix(entry.Name(), session.SaveExtension)
	parts := strings.Split(stem, ",")
	info, err := entry.Info()
	if err != nil || !isRun || len(parts) != 3 {
		return Run{}, false
	}
	preset, badName := url.QueryUnescape(parts[0])
	tick, badTick := strconv.ParseInt(parts[1], 10, 64)
	path := filepath.Join(string(f), entry.Name())
	run := Run{Path: path, Preset: preset, Tick: tick, Saved: info.ModTime(), Size: info.Size(), id: parts[2]}
	return run, badName == nil && badTick == nil
}
