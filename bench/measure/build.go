package measure

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
)

// Release is the commit of the released program.
const Release = "d3410c9"

// Current returns the path of the program as this checkout builds it.
var Current = sync.OnceValues(func() (string, error) {
	checkout, err := filepath.Abs("..")
	if err != nil {
		return "", err
	}
	folder, err := cache(fmt.Sprintf("checkout-%.6x", sha256.Sum256([]byte(checkout))))
	if err != nil {
		return "", err
	}
	return Build(folder, "")
})

// Released returns the path of the released program, which is built from git's history the first time.
var Released = sync.OnceValues(func() (string, error) {
	return buildOnce("synaptick-"+Release, func(scratch, program string) error {
		archive := filepath.Join(scratch, "source.tar")
		for _, step := range [][]string{
			{"git", "-C", "..", "archive", "-o", archive, Release},
			{"tar", "-C", scratch, "-xf", archive},
			{"go", "build", "-C", scratch, "-trimpath", "-o", program, "."},
		} {
			if said, err := exec.Command(step[0], step[1:]...).CombinedOutput(); err != nil {
				return fmt.Errorf("building %s: %s: %w\n%s", Release, step[0], err, said)
			}
		}
		return nil
	})
})

// BuildC compiles a peer with gcc -O3 -march=native and any further flags, and returns the program's path.
func BuildC(source []byte, flags ...string) (string, error) {
	folder, err := Scratch()
	if err != nil {
		return "", err
	}
	program := filepath.Join(folder, fmt.Sprintf("peer-%.6x", sha256.Sum256(fmt.Append(nil, source, flags))))
	gcc := exec.Command("gcc", slices.Concat([]string{"-O3", "-march=native", "-o", program, "-x", "c", "-"}, flags, []string{"-lm"})...)
	gcc.Stdin = bytes.NewReader(source)
	if said, err := gcc.CombinedOutput(); err != nil {
		return "", fmt.Errorf("compiling a peer with Debian's gcc: %w\n%s", err, said)
	}
	return program, nil
}

var scratchFolder string

// Scratch returns a temporary folder that lasts until Clean.
var Scratch = sync.OnceValues(func() (folder string, err error) {
	scratchFolder, err = os.MkdirTemp("", "bench")
	return scratchFolder, err
})

// Clean removes the Scratch folder, if one was made.
func Clean() error { return os.RemoveAll(scratchFolder) }

// buildOnce returns a cached program. It appears whole or not at all, so benchmarks may run side by side.
func buildOnce(name string, build func(scratch, program string) error) (string, error) {
	folder, err := cache("")
	if err != nil {
		return "", err
	}
	program := filepath.Join(folder, name)
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}
	scratch, err := os.MkdirTemp(folder, "building")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	built := filepath.Join(scratch, name)
	if err := build(scratch, built); err != nil {
		return "", err
	}
	return program, os.Rename(built, program)
}

func cache(name string) (string, error) {
	root, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(root, "synaptick-bench", name)
	return folder, os.MkdirAll(folder, 0o777)
}
