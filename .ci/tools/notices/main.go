// Command notices copies the licence texts of everything that is linked into the program, for $GOOS and $GOARCH,
// and fails if a module has none.
//
//	notices PROJECT FOLDER
package main

import (
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const heading = `Synaptick holds the software below. Each one's licence is in the folder of its name.

`

// credits holds the words that a licence requires, beyond its own text.
var credits = map[string]string{
	"github.com/golang/freetype": "Used under the FreeType License (licenses/ftl.txt). Synaptick is based in part on the work of the FreeType Team.",
}

// legal matches the name of a licence's file, or of a folder of them.
var legal = regexp.MustCompile(`(?i)^(third_party_)?(licen[cs]es?|copying|notice|patents)([-._].*)?$`)

// module is a linked module, with the folders within it that hold linked packages or lie above them.
type module struct {
	version, root string
	folders       map[string]bool
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: notices PROJECT FOLDER")
	}
	if err := collect(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func collect(project, out string) error {
	modules, err := linked(project)
	if err != nil {
		return err
	}
	index := heading
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		copied, err := modules[name].copyTexts(filepath.Join(out, name))
		if err != nil {
			return err
		}
		if copied == 0 {
			return fmt.Errorf("%s is linked, and has no licence file in %s", name, modules[name].root)
		}
		index += fmt.Sprintln(name, modules[name].version)
		if credit, owed := credits[name]; owed {
			index += fmt.Sprintln("   ", credit)
		}
	}
	return os.WriteFile(filepath.Join(out, "NOTICE"), []byte(index), 0o644)
}

// linked returns the modules in the program by their paths, and Go itself.
func linked(project string) (map[string]module, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}}	{{.Version}}	{{.Dir}}	{{$.Dir}}{{end}}{{end}}`
	packages, err := goLines(project, "list", "-deps", "-f", format, ".")
	if err != nil {
		return nil, err
	}
	toolchain, err := goLines(project, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := map[string]module{"Go": {toolchain[0], toolchain[1], map[string]bool{".": true}}}
	for _, line := range packages {
		fields := strings.Split(line, "\t")
		name, root := fields[0], fields[2]
		if _, known := modules[name]; !known {
			modules[name] = module{fields[1], root, map[string]bool{".": true}}
		}
		within, err := filepath.Rel(root, fields[3])
		if err != nil {
			return nil, err
		}
		for folder := filepath.ToSlash(within); folder != "."; folder = path.Dir(folder) {
			modules[name].folders[folder] = true
		}
	}
	return modules, nil
}

func goLines(project string, args ...string) ([]string, error) {
	command := exec.Command("go", args...)
	command.Dir = project
	command.Stderr = os.Stderr
	printed, err := command.Output()
	return strings.FieldsFunc(string(printed), func(r rune) bool { return r == '\n' }), err
}

// copyTexts returns how many files it copied.
func (m module) copyTexts(out string) (copied int, err error) {
	source := os.DirFS(m.root)
	err = fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		wanted := slices.ContainsFunc(strings.Split(name, "/"), legal.MatchString) && path.Ext(name) != ".go"
		switch {
		case err != nil:
			return err
		case entry.IsDir() && !wanted && !m.folders[name]:
			return fs.SkipDir
		case entry.IsDir() || !wanted:
			return nil
		}
		content, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		copied++
		to := filepath.Join(out, name)
		if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
			return err
		}
		return os.WriteFile(to, content, 0o644)
	})
	return copied, err
}
