package presets

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

var (
	bareKey   = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
	bareValue = regexp.MustCompile(`^(true|false|-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]?\d{1,2})?)$`)
	// unsafeInName is what a copied file's name loses, since a saved run from someone else chose it.
	unsafeInName = regexp.MustCompile(`^.*[/\\]|^[. ]+|[. ]+$|[\pC<>:"|?*]`)
)

// exportedMark starts an exported preset.
const exportedMark = "# Exported from a run of "

// Preset returns preset.toml, which gives this setup and makes these edits, and then the files that it names.
func (Catalog) Preset(setup *sim.Setup, edits []sim.Edit) []sim.File {
	var w presetWriter
	w.line("%s%s. To repeat it: synaptick run preset.toml", exportedMark, text.Plain(setup.Preset))
	w.line("model = %s", quote(setup.Family.Name))
	w.line("description = %s", quote(setup.Description))
	w.line("next = %s", quote(setup.Next))
	w.line("seed = %d", setup.Seed)
	w.line("pace = { start = %v, top = %v }", setup.Pace.Start, setup.Pace.Top)
	w.line("edition = %d  # the defaults that the run had, in every release", cmp.Or(setup.Edition, sim.CurrentEdition))
	w.layout(setup.Layout)
	w.files("data", "data", setup.Data)
	w.files("test", "test", setup.Test)
	w.params(setup.Settings)
	for i, edit := range edits {
		w.edit(edit, fmt.Sprint("imports/", i+1))
	}
	return append([]sim.File{{Name: "preset.toml", Bytes: w.toml.Bytes()}}, w.copies...)
}

// presetWriter gathers a preset's TOML, and copies of the files that it names.
type presetWriter struct {
	toml   bytes.Buffer
	copies []sim.File
}

func (w *presetWriter) line(format string, values ...any) {
	fmt.Fprintf(&w.toml, format+"\n", values...)
}

// files names some files under a key, and copies them into a folder, or into an archive of that name.
func (w *presetWriter) files(key, folder string, named []sim.File) {
	if len(named) > mostLooseFiles || slices.ContainsFunc(named, func(f sim.File) bool { return f.Folder != "" }) {
		archive := folder + ".zip"
		w.copies = append(w.copies, sim.File{Name: archive, Bytes: zipped(named)})
		w.line("%s = %s", key, list([]string{archive}))
		return
	}
	var paths []string
	for _, file := range named {
		file.Name = path.Join(folder, safePath(file))
		w.copies = append(w.copies, file)
		paths = append(paths, file.Name)
	}
	if len(paths) > maxFiles {
		paths = []string{folder}
	}
	if paths != nil {
		w.line("%s = %s", key, list(paths))
	}
}

// params writes the last setting of each name.
func (w *presetWriter) params(settings []sim.Setting) {
	w.line("\n[params]")
	for i, setting := range settings {
		if !slices.ContainsFunc(settings[i+1:], func(later sim.Setting) bool { return strings.EqualFold(later.Name, setting.Name) }) {
			w.line("%s = %s", quoteUnless(bareKey, setting.Name), quoteUnless(bareValue, setting.Value))
		}
	}
}

func (w *presetWriter) edit(edit sim.Edit, folder string) {
	w.line("\n[[edits]]")
	w.line("tick = %d", edit.At.Tick)
	w.line("step = %d", edit.At.Sub)
	w.line("name = %s", quote(edit.Name))
	if edit.Files == nil {
		w.line("value = %s", quote(edit.Value))
	}
	w.files("files", folder, edit.Files)
	if len(edit.Files) > 0 && edit.Files[0].Reading != "" {
		w.line("reading = %s", quote(edit.Files[0].Reading))
	}
}

func (w *presetWriter) layout(layout [][]string) {
	var rows []string
	for _, panes := range layout {
		rows = append(rows, list(panes))
	}
	if rows != nil {
		w.line("layout = [%s]", strings.Join(rows, ", "))
	}
}

func list(texts []string) string {
	quoted := make([]string, len(texts))
	for i, s := range texts {
		quoted[i] = quote(s)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// mostLooseFiles is the most that are copied one by one. Thousands would each wait for the disk.
const mostLooseFiles = 256

// zipped returns an archive of one folder, which holds the files. Writing to memory cannot fail.
func zipped(files []sim.File) []byte {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for _, file := range files {
		entry, _ := archive.CreateHeader(&zip.FileHeader{Name: path.Join("data", safePath(file)), Method: zip.Store})
		_, _ = entry.Write(file.Bytes)
	}
	_ = archive.Close()
	return content.Bytes()
}

// safePath returns a file's path within its folder of data, in a form that cannot lead out of it.
func safePath(file sim.File) string {
	parts := append(strings.Split(file.Folder, "/"), file.Name)
	for i, part := range parts {
		parts[i] = unsafeInName.ReplaceAllString(unsafeInName.ReplaceAllString(part, ""), "") // the first pass may uncover dots
	}
	return path.Join(parts...)
}

// quote relies on Go's escapes and TOML's agreeing for text without control characters.
func quote(s string) string { return strconv.Quote(text.Plain(s)) }

func quoteUnless(bare *regexp.Regexp, s string) string {
	if bare.MatchString(s) {
		return s
	}
	return quote(s)
}
