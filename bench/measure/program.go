package measure

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// Build compiles Synaptick into a folder, with build tags, and returns the program's path.
func Build(folder, tags string) (string, error) {
	program := filepath.Join(folder, "synaptick"+tags)
	if said, err := exec.Command("go", "build", "-C", "..", "-tags", tags, "-o", program, ".").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building with tags %q: %w\n%s", tags, err, said)
	}
	return program, nil
}

// BuildInTemp compiles Synaptick into a new temporary folder, which the caller removes.
func BuildInTemp() (folder, program string, err error) {
	if folder, err = os.MkdirTemp("", "bench"); err != nil {
		return "", "", err
	}
	if program, err = Build(folder, ""); err != nil {
		return "", "", errors.Join(err, os.RemoveAll(folder))
	}
	return folder, program, nil
}

// Peak runs a program in a folder, and returns what it printed and the most memory that it held.
// It goes through GNU time, since the system's count for a child includes this process's own peak.
func Peak(folder, program string, args ...string) (printed string, mebibytes float64, err error) {
	if _, err := os.Stat("/usr/bin/time"); err != nil {
		return "", 0, fmt.Errorf("install Debian's time: %w", err)
	}
	var said strings.Builder
	cmd := exec.Command("/usr/bin/time", append([]string{"-f", "%M", program}, args...)...)
	cmd.Dir, cmd.Stderr = folder, &said
	out, err := cmd.Output()
	if err != nil {
		return "", 0, fmt.Errorf("%w: %s%s", err, out, &said)
	}
	kibibytes, err := strconv.ParseFloat(strings.TrimSpace(said.String()), 64)
	return string(out), kibibytes / 1024, err
}
