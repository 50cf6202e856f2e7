package class

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
)

// beside is the catalog of someone who opens one lesson on their own computer.
type beside struct {
	presets.Catalog
	class *Class
}

// Beside returns a catalog in which a lesson's scenes find the presets and data of its folder, as they would in a class.
// It reads only what they name, and is for one goroutine.
func Beside(lessonFile string) sim.Catalog {
	path := filepath.Dir(lessonFile)
	c := newClass(path)
	entries, _ := os.ReadDir(path) // a scene that needs one of them will say so
	for _, entry := range entries {
		if strings.EqualFold(filepath.Ext(entry.Name()), ".toml") {
			c.tomls[presetName(entry.Name())] = entry.Name()
		}
	}
	return beside{class: c}
}

// Load gives the folder to a scene, which has no files of its own, and leaves the user theirs.
func (b beside) Load(request sim.Request, files sim.Files) (*sim.Setup, error) {
	if _, isScene := files.(sim.NoFiles); isScene {
		return b.class.Load(request, files)
	}
	return b.Catalog.Load(request, files)
}
