package gradebook

import (
	"fmt"
	"io"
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

// Locker is the folder of one student's runs: the latest of each preset, and of each step of a lesson.
type Locker string

// Run is a saved run in a locker.
type Run struct {
	Path, Preset string
	Scene        int // as in sim.Setup
	Saved        time.Time
}

// Locker returns a student's.
func (b *Book) Locker(id string) Locker {
	return Locker(filepath.Join(b.Folder, "runs", url.QueryEscape(id)))
}

// Store writes a run in the place of its last copy.
func (l Locker) Store(preset string, scene int, save func(io.Writer) error) error {
	path := filepath.Join(string(l), fmt.Sprintf("%s,%d%s", url.QueryEscape(preset), scene, session.SaveExtension))
	if err := disk.CreatePrivate(path, save); err != nil {
		return err
	}
	now := time.Now() // finer than the file system's own clock, so that the runs keep their order
	return os.Chtimes(path, now, now)
}

// Keeper returns one that stores runs here as they go.
func (l Locker) Keeper() *session.Keeper {
	disk.RemoveStaleDrafts(string(l))
	return session.NewKeeper(func(run *session.Copy) error { return l.Store(run.Preset, run.Scene, run.Save) })
}

// Runs returns the runs, oldest first.
func (l Locker) Runs() (runs []Run) {
	entries, _ := os.ReadDir(string(l)) // there is no folder before the first run
	for _, entry := range entries {
		stem, isRun := strings.CutSuffix(entry.Name(), session.SaveExtension)
		name, number, _ := strings.Cut(stem, ",")
		preset, badName := url.QueryUnescape(name)
		scene, badScene := strconv.Atoi(number)
		if info, err := entry.Info(); err == nil && isRun && badName == nil && badScene == nil {
			runs = append(runs, Run{filepath.Join(string(l), entry.Name()), preset, scene, info.ModTime()})
		}
	}
	slices.SortStableFunc(runs, func(a, b Run) int { return a.Saved.Compare(b.Saved) })
	return runs
}
