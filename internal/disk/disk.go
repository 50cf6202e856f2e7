// Package disk is the sim.Files of a user's own machine.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// Files reads and writes real files. A leading "~/" is the home folder, as in a shell.
type Files struct{}

var _ sim.Files = Files{}

func expand(path string) string {
	if rest, found := strings.CutPrefix(path, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

// explain names the path as the user wrote it, in place of the system call's.
func explain(verb, path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cannot %s %s: %w; check the path", verb, path, err)
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}
