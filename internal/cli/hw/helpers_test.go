package hw_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/cli/export"
	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/models/samact/rtl"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

// small is an 8-6-3 network with 12-bit words.
const small = "iris --set hidden=6 --set lines=2 --set ticks=16 --set bits=12 --set frac=7 --set eta=4 --set iota=4"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// workspace loads a preset with its options, and runs commands on it.
func workspace(preset string, commands ...string) *session.Workspace {
	w := &session.Workspace{Catalog: presets.Catalog{}, Files: disk.Files{}, Exporter: export.Exporter{}}
	for _, line := range append([]string{"load " + preset}, commands...) {
		must(command.Exec(w, line))
	}
	return w
}

func reference(preset string, commands ...string) *hw.Reference {
	return must(hw.NewReference(workspace(preset, commands...).Session()))
}

// folder is a temporary one.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }
func (f folder) read(name string) string { return string(must(os.ReadFile(f.path(name)))) }

func (f folder) write(name, content string) {
	must(0, os.WriteFile(f.path(name), []byte(content), 0o666))
}

// edit replaces each old text in a file with the new one that follows it.
func (f folder) edit(t *testing.T, name string, pairs ...string) {
	t.Helper()
	content := f.read(name)
	for ; len(pairs) > 0; pairs = pairs[2:] {
		if !strings.Contains(content, pairs[0]) {
			t.Fatalf("%s has no %q", name, pairs[0])
		}
		content = strings.ReplaceAll(content, pairs[0], pairs[1])
	}
	f.write(name, content)
}

func (f folder) create(files []rtl.File) {
	for _, file := range files {
		var content strings.Builder
		must(0, file.Write(&content))
		f.write(file.Name, content.String())
	}
}

func (f folder) copy(t *testing.T) folder {
	to := t.TempDir()
	for _, entry := range must(os.ReadDir(string(f))) {
		if !slices.Contains([]string{".coe", ".csv"}, filepath.Ext(entry.Name())) {
			folder(to).write(entry.Name(), f.read(entry.Name()))
		}
	}
	return folder(to)
}

// thorough is set by .ci/run, which has the time for every case and for long vectors.
var thorough = os.Getenv("SYNAPTICK_THOROUGH") == "1"

func onlyIfThorough(t *testing.T) {
	t.Helper()
	if !thorough {
		t.Skip("this is slow: set SYNAPTICK_THOROUGH=1")
	}
}

func need(t *testing.T, program, debian string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("this needs %s, from Debian's %s", program, debian)
	}
}

func (f folder) run(t *testing.T, line string) string {
	t.Helper()
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir = string(f)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, out)
	}
	return string(out)
}

func (f folder) icarus(t *testing.T) string {
	t.Helper()
	need(t, "iverilog", "iverilog")
	return f.run(t, "iverilog -g2012 -o sim *.v && vvp sim")
}

func vectors(t *testing.T, r *hw.Reference, samples int64) folder {
	f := folder(t.TempDir())
	content := r.UsualContent()
	content.Samples = cmp.Or(samples, content.Samples)
	f.create(must(r.Vectors(t.Context(), content)).Files)
	return f
}

// request is for a dump in the folder, with its map.toml if there is one.
func (f folder) request(dump string) hw.Request {
	request := hw.Request{Dump: &hw.Dump{Path: f.path(dump)}, Files: disk.Files{}}
	if _, err := os.Stat(f.path("map.toml")); err == nil {
		request.Map = f.path("map.toml")
	}
	return request
}

func compare(t *testing.T, r *hw.Reference, request hw.Request, want hw.Verdict) *hw.Comparison {
	t.Helper()
	c, err := r.Compare(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	if c.Verdict != want {
		t.Fatalf("want %s, got\n%s", want, &c.Report)
	}
	return c
}

func wantCause(t *testing.T, c *hw.Comparison, name string) {
	t.Helper()
	if len(c.Causes) == 0 || c.Causes[0].Name != name {
		t.Fatalf("want the cause %s, got %+v in\n%s", name, c.Causes, &c.Report)
	}
}
