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
	files := []sim.File{{Name: "preset.toml"}}
	var out strings.Builder
	name := func(key, folder string, named []sim.File) {
		if len(named) > mostLooseFiles || slices.ContainsFunc(named, func(f sim.File) bool { return f.Folder != "" }) {
			archive := folder + ".zip"
			files = append(files, sim.File{Name: archive, Bytes: zipped(named)})
			fmt.Fprintf(&out, "%s = [%s]\n", key, quote(archive))
			return
		}
		var paths []string
		for _, file := range named {
			file.Name = path.Join(folder, safePath(file))
			files, paths = append(files, file), append(paths, quote(file.Name))
		}
		if len(paths) > maxFiles {
			paths = []string{quote(folder)}
		}
		if paths != nil {
			fmt.Fprintf(&out, "%s = [%s]\n", key, strings.Join(paths, ", "))
		}
	}

	fmt.Fprintf(&out, "%s%s. To repeat it: synaptick run preset.toml\n", exportedMark, text.Plain(setup.Preset))
	fmt.Fprintf(&out, "model = %s\ndescription = %s\nnext = %s\n", quote(setup.Family.Name), quote(setup.Description), quote(setup.Next))
	fmt.Fprintf(&out, "seed = %d\npace = { start = %v, top = %v }\n", setup.Seed, setup.Pace.Start, setup.Pace.Top)
	fmt.Fprintf(&out, "edition = %d  # the defaults that the run had, in every release\n", cmp.Or(setup.Edition, sim.CurrentEdition))
	writeLayout(&out, setup.Layout)
	name("data", "data", setup.Data)
	name("test", "test", setup.Test)
	out.WriteString("\n[params]\n")
	for i, setting := range setup.Settings {
		if !slices.ContainsFunc(setup.Settings[i+1:], func(later sim.Setting) bool { return strings.EqualFold(later.Name, setting.Name) }) {
			fmt.Fprintf(&out, "%s = %s\n", quoteUnless(bareKey, setting.Name), quoteUnless(bareValue, setting.Value))
		}
	}
	for i, edit := range edits {
		fmt.Fprintf(&out, "\n[[edits]]\ntick = %d\nstep = %d\nname = %s\n", edit.At.Tick, edit.At.Sub, quote(edit.Name))
		if edit.Files == nil {
			fmt.Fprintf(&out, "value = %s\n", quote(edit.Value))
		}
		name("files", fmt.Sprint("imports/", i+1), edit.Files)
		if len(edit.Files) > 0 && edit.Files[0].Reading != "" {
			fmt.Fprintf(&out, "reading = %s\n", quote(edit.Files[0].Reading))
		}
	}
	files[0].Bytes = []byte(out.String())
	return files
}

func writeLayout(out *strings.Builder, layout [][]string) {
	var rows []string
	for _, panes := range layout {
		quoted := make([]string, len(panes))
		for i, pane := range panes {
			quoted[i] = quote(pane)
		}
		rows = append(rows, "["+strings.Join(quoted, ", ")+"]")
	}
	if rows != nil {
		fmt.Fprintf(out, "layout = [%s]\n", strings.Join(rows, ", "))
	}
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
