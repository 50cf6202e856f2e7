package tables

import (
	"github.com/synaptick/synaptick/internal/format/dataset"
	"github.com/synaptick/synaptick/sim"
)

// DatasetFiles returns a run's files as the package dataset takes them, which may not import sim.
func DatasetFiles(files []sim.File) (converted []dataset.File) {
	for _, f := range files {
		converted = append(converted, dataset.File{Name: f.Name, Within: f.Within(), Class: f.Class(), Data: f.Bytes})
	}
	return converted
}
