package class

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

const (
	rows   = "x,y,side\n0,1,up\n1,0,down\n0,2,up\n2,0,down\n0,3,up\n3,0,down\n1,4,up\n4,1,down\n1,5,up\n5,1,down\n"
	preset = "model = 'samact'\ndescription = 'Which side?'\ndata = 'more/rows.dat'\n"
	week   = "# Week\n## One\n```scene\nload class/sides\nstep 3\nexpect tick == 3\n```\n"
)

func folderOf(t *testing.T, files map[string]string) string {
	folder := filepath.Join(t.TempDir(), "class")
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestAClassIsReadOnceAndOffersNothingElse(t *testing.T) {
	folder := folderOf(t, map[string]string{
		"Sides.toml": preset, "more/rows.dat": rows, "week.md": week, "rows.csv": rows,
		"README.md": "Notes", "marks.txt": rows, "more/marks.csv": rows, "../outside.csv": rows, "~$rows.csv": "",
	})
	c, err := Read(folder, sim.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	if c.List()[0].Name != "class/sides" || c.List()[0].Description != "Which side?" || len(c.Lessons) != 1 || len(c.Data) != 1 {
		t.Fatalf("it offers %v, %v and %v", c.Presets, c.Lessons, c.Data)
	}
	w := &session.Workspace{Catalog: c, Files: disk.Files{}}
	for _, path := range []string{"marks.txt", "more", "more/marks.csv", "../outside.csv", filepath.Join(folder, "rows.csv")} {
		if _, err := command.Exec(w, "load classify --data "+command.Quote(path)); !errors.Is(err, sim.ErrNoFiles) {
			t.Errorf("%s gave %v", path, err)
		}
	}
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	const visits = "load classify --data rows.csv; load sides; step 4; load xor; load class/sides; expect tick == 4"
	if _, err := command.Exec(w, visits); err != nil {
		t.Fatal(err)
	}
	var saved bytes.Buffer
	if err := w.Session().Save(&saved); err != nil || strings.Contains(saved.String(), folder) {
		t.Fatalf("%v, or the saved run names the server's folder", err)
	}
}

func TestEveryFaultIsReportedAtTheStart(t *testing.T) {
	_, err := Read(folderOf(t, map[string]string{
		"away.toml": strings.Replace(preset, "more/rows.dat", "../rows.csv", 1), "../rows.csv": rows,
		"huge.toml": "model = 'dynsyn'\n[params]\nsamples = 9000000\n",
		"typo.toml": "model = 'dynsyn'\n[params]\netta = 1\n",
		"week.md":   strings.Replace(week, "class/sides\nstep 3", "xor", 1),
		"tour.md":   week, "empty.csv": "", "photo.png": "text",
	}), sim.Limits{MaxBytes: 1 << 20})
	for _, want := range []string{
		"away.toml: ../rows.csv is outside", "huge.toml: ", "typo.toml:3", "week.md:5: expect failed",
		"tour.md: there is a lesson", "empty.csv", "photo.png is not",
	} {
		if err == nil || !strings.Contains(err.Error(), filepath.FromSlash(want)) {
			t.Errorf("%q is not in %v", want, err)
		}
	}
}

func TestALessonsSourceCannotBeLoadedAsData(t *testing.T) {
	folder := t.TempDir()
	source, _ := presets.LessonSource("tick")
	if err := os.WriteFile(filepath.Join(folder, "mine.md"), source, 0o600); err != nil {
		t.Fatal(err)
	}
	c, err := Read(folder, sim.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := c.Load(sim.Request{Name: "samact/classify", Data: "mine.md"}, sim.NoFiles{}); !errors.Is(err, sim.ErrNoFiles) {
		t.Errorf("it gave %v", err)
	}
}
