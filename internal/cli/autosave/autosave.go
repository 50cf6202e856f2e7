// Package autosave keeps the runs that the app leaves behind, so that a later start can resume them.
package autosave

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// The oldest runs go once there are more than MaxRuns, or they take more than MaxBytes. Those just saved always stay.
const (
	MaxRuns  = 40
	MaxBytes = 1 << 30
)

// Folder is where runs are kept.
type Folder string

// Run is a saved run.
type Run struct {
	Path, Preset string
	Tick         int64
	Saved        time.Time
	size         int64
}

// UsersFolder returns the folder within the user's cache. After an error it is one that holds nothing and takes nothing.
func UsersFolder() (Folder, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return Folder(filepath.Join(cache, "synaptick", "autosave")), nil
}

// Save writes every session that has moved or been changed, and returns how many it wrote. One failure does not stop the rest.
func (f Folder) Save(sessions []*session.Session) (saved int, err error) {
	var paths []string
	for _, s := range sessions {
		if _, fromFiles := s.Model().(sim.Reloader); fromFiles || !isTouched(s) {
			continue
		}
		if path, failure := f.save(s); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s could not be saved: %w", s.Setup().Preset, failure))
		} else {
			paths = append(paths, path)
		}
	}
	if len(paths) > 0 {
		f.prune(paths)
	}
	return len(paths), err
}

func isTouched(s *session.Session) bool {
	reached, _ := s.Reached()
	waiting := slices.ContainsFunc(s.Params(), func(p sim.Param) bool { _, found := s.Pending(p.Name); return found })
	return reached != sim.Position{} || len(s.Edits())+len(s.Pins())+len(s.Breakpoints()) > 0 || s.Setup().Original != nil || waiting
}

// save names the file after its content, so two apps can only ever replace a file with the same bytes.
func (f Folder) save(s *session.Session) (path string, err error) {
	defer func() {
		if p := recover(); p != nil { // the app saves after a failure too, when a model may be broken
			err = fmt.Errorf("%v", p)
		}
	}()
	hash := sha256.New()
	if err := errors.Join(s.Save(hash), os.MkdirAll(string(f), 0o700)); err != nil {
		return "", err
	}
	const longestName = 60 // bytes, which escaping may treble
	preset := s.Setup().Preset
	name := url.QueryEscape(strings.ToValidUTF8(preset[max(len(preset)-longestName, 0):], ""))
	path = filepath.Join(string(f), fmt.Sprintf("%s,%d,%x%s", name, s.Now().At.Tick, hash.Sum(nil)[:8], session.SaveExtension))
	if err := (disk.Files{}).Create(path, true, s.Save); err != nil {
		return "", err
	}
	now := time.Now() // finer than the file system's own clock, so the run that was open last is the newest
	return path, errors.Join(os.Chmod(path, 0o600), os.Chtimes(path, now, now))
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

func (f Folder) describe(entry fs.DirEntry) (Run, bool) {
	parts := strings.Split(entry.Name(), ",")
	info, err := entry.Info()
	if err != nil || len(parts) != 3 || filepath.Ext(parts[2]) != session.SaveExtension {
		return Run{}, false
	}
	preset, badName := url.QueryUnescape(parts[0])
	tick, badTick := strconv.ParseInt(parts[1], 10, 64)
	return Run{filepath.Join(string(f), entry.Name()), preset, tick, info.ModTime(), info.Size()}, badName == nil && badTick == nil
}

func (f Folder) prune(spared []string) {
	var total int64
	for i, run := range f.List() {
		total += run.size
		if (i >= MaxRuns || total > MaxBytes) && !slices.Contains(spared, run.Path) {
			_ = os.Remove(run.Path) // another app may have been quicker
		}
	}
}
