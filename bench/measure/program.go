package measure

import (
	"fmt"
	"os/exec"
	"path/filepath"
)

// Build compiles Synaptick into a folder, with build tags, and returns the program's path.
func Build(folder, tags string) (string, error) {
	program := filepath.Join(folder, "synaptick"+tags)
	if said, err := exec.Command("go", "build", "-C", "..", "-tags", tags, "-o", program, ".").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building with tags %q: %w\n%s", tags, err, said)
	}
	return program, nil
}
