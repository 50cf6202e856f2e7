package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	exitsWith  = regexp.MustCompile(`# exits (\d+)$`)
	link       = regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`)
)

func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("docs/*.md")
	all := map[string]string{}
	for _, path := range append(paths, "README.md") {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = strings.ReplaceAll(string(content), "\r\n", "\n")
	}
	return all
}

// TestCommandsInTheManual runs each page's sh blocks in order, from an empty folder.
func TestCommandsInTheManual(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || os.Getenv("SYNAPTICK_EMULATED") != "" {
		t.Skip("this needs bash, and a test that can start programs")
	}
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", bin, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for path, page := range pages(t) {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			script := "set -e\n"
			for _, block := range shellBlock.FindAllStringSubmatch(page, -1) {
				for line := range strings.Lines(block[1]) {
					script += expecting(strings.TrimSuffix(line, "\n")) + "\n"
				}
			}
			if _, err := exec.LookPath("iverilog"); err != nil && strings.Contains(script, "iverilog") {
				t.Skip("this page needs Icarus Verilog")
			}
			home := t.TempDir()
			shell := exec.Command("bash", "-xc", script)
			shell.Dir = t.TempDir()
			shell.Env = append(os.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"),
				"HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home, "XDG_STATE_HOME="+home)
			if out, err := shell.CombinedOutput(); err != nil {
				t.Fatalf("%v, after:\n%s", err, out[max(len(out)-2000, 0):])
			}
		})
	}
}

// expecting makes a line that ends in "# exits N" fail unless it does.
func expecting(line string) string {
	found := exitsWith.FindStringSubmatch(line)
	if found == nil {
		return line
	}
	status, _ := strconv.Atoi(found[1])
	return "status=0; { " + strings.TrimSuffix(line, found[0]) + "; } || status=$?; test $status = " + strconv.Itoa(status)
}

func TestLinksInTheManual(t *testing.T) {
	for path, page := range pages(t) {
		for _, found := range link.FindAllStringSubmatch(page, -1) {
			target := path
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(path), found[1])
			}
			content, err := os.ReadFile(target)
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(regexp.QuoteMeta(strings.TrimPrefix(found[2], "#")), "-", `\W+`) + `\W*$`)
			if errors.Is(err, os.ErrNotExist) || found[2] != "" && !heading.Match(content) {
				t.Errorf("%s links to %s%s, which is not there", path, found[1], found[2])
			}
		}
	}
}
