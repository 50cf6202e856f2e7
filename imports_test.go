package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/synaptick/synaptick/"

// sourceFiles lists the module's Go files, leaving out tests.
func sourceFiles(t *testing.T) (names []string) {
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{"bench", ".ci", ".git"}, name) {
			return filepath.SkipDir
		}
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			names = append(names, filepath.ToSlash(name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

// importsOf returns each package's imports. Our own paths are relative.
func importsOf(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	for _, name := range sourceFiles(t) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		folder := path.Dir(name)
		for _, spec := range file.Imports {
			imports[folder] = append(imports[folder], strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), module))
		}
	}
	return imports
}

func within(pkg, folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") }

func TestTheseAreAllTheFolders(t *testing.T) {
	folders := []string{".", "tui", "sim", "models", "optim", "presets", "internal"}
	for pkg := range importsOf(t) {
		top, _, _ := strings.Cut(pkg, "/")
		if !slices.Contains(folders, top) {
			t.Errorf("%s is outside the layout of docs/architecture.md", pkg)
		}
	}
}

func TestNeitherSimNorTuiNamesAModel(t *testing.T) {
	model := regexp.MustCompile(`(?i)samact|dynsyn|leabra|snnfwt|\brtl\b`)
	for _, name := range sourceFiles(t) {
		if !within(name, "sim") && !within(name, "tui") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.BasicLit); ok && model.MatchString(literal.Value) {
				t.Errorf("%s names a model: %s", name, literal.Value)
			}
		}
	}
}

func TestImportsRunOneWay(t *testing.T) {
	terminal := []string{"tui", "internal/cli", "charm.land", "github.com/charmbracelet", "github.com/guptarohit/asciigraph"}
	aboveTheContract := []string{"sim/session", "sim/expr", "sim/runner", "sim/command", "sim/lesson"}
	models := []string{"models/samact", "models/dynsyn", "models/leabra", "models/snnfwt", "models/example"}
	forbidden := map[string][]string{
		"sim":             slices.Concat(terminal, []string{"models", "presets", "optim", "internal/disk"}),
		"sim/expr":        {"sim/session"},
		"sim/session":     {"sim/runner", "sim/command", "sim/lesson"},
		"tui":             {"models", "presets", "optim", "internal/cli"},
		"tui/pane":        {"sim/runner", "tui/serve"},
		"tui/draw":        {"tui/pane"},
		"models":          slices.Concat(terminal, aboveTheContract, []string{"presets", "internal/disk"}),
		"presets":         terminal,
		"optim":           slices.Concat(terminal, []string{"sim", "models", "presets", "internal"}),
		"internal/format": slices.Concat(terminal, []string{"sim", "models", "presets", "internal/disk"}),
	}
	for i, model := range models {
		forbidden[model] = slices.Concat(models[:i], models[i+1:])
	}
	imports := importsOf(t)
	for folder, banned := range forbidden {
		if _, err := os.Stat(folder); err != nil {
			t.Error(err)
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
