package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/synaptick/synaptick/"

// importsOf returns each package's imports, leaving out tests and the other modules. Our own paths are relative.
func importsOf(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if name == "bench" || name == ".ci" || name == ".git" {
			return filepath.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		folder := path.Dir(filepath.ToSlash(name))
		for _, spec := range file.Imports {
			imports[folder] = append(imports[folder], strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), module))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

func within(pkg, folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") }

func TestImportsRunOneWay(t *testing.T) {
	terminal := []string{"tui", "internal/cli", "charm.land", "github.com/charmbracelet/ultraviolet", "github.com/charmbracelet/x/term", "github.com/guptarohit/asciigraph"}
	forbidden := map[string][]string{
		"sim":           append([]string{"models", "presets", "optim", "internal/disk", "github.com/charmbracelet"}, terminal...),
		"tui":           {"models", "presets", "optim", "internal/cli"},
		"models":        append([]string{"presets"}, terminal...),
		"models/samact": {"models/dynsyn", "models/leabra", "models/snnfwt"},
		"models/dynsyn": {"models/samact", "models/leabra", "models/snnfwt"},
		"models/leabra": {"models/samact", "models/dynsyn", "models/snnfwt"},
		"models/snnfwt": {"models/samact", "models/dynsyn", "models/leabra"},
		"presets":       terminal,
		"optim":         append([]string{"sim", "models", "presets", "internal"}, terminal...),
	}
	imports := importsOf(t)
	for folder, banned := range forbidden {
		if imports[folder] == nil {
			t.Errorf("there is no package %s", folder)
		}
		var visit func(chain []string)
		seen := map[string]bool{}
		visit = func(chain []string) {
			pkg := chain[len(chain)-1]
			if pkg == "C" || slices.ContainsFunc(banned, func(b string) bool { return within(pkg, b) }) {
				t.Errorf("%s may not depend on %s: %s", folder, pkg, strings.Join(chain, " -> "))
			} else if !seen[pkg] {
				seen[pkg] = true
				for _, next := range imports[pkg] {
					visit(append(slices.Clip(chain), next))
				}
			}
		}
		for pkg := range imports {
			if within(pkg, folder) {
				visit([]string{pkg})
			}
		}
	}
}
