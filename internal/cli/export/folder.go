package export

import (
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// SavedRun is the name of the saved run in a folder of results.
const SavedRun = "run" + session.SaveExtension

// resultFiles are what a folder of results holds besides. Those named after a signal are written if the model has it.
var resultFiles = []string{"metrics.json", "loss.svg", "predictions.csv"}

func checkResults(w *session.Workspace, request session.ExportRequest) error {
	names := append([]string{SavedRun}, resultFiles...)
	if s := w.Session(); s != nil { // a script may be checked before it has loaded anything
		for _, file := range w.Catalog.Preset(s.Setup(), s.Edits()) {
			names = append(names, file.Name)
		}
	}
	for _, name := range names {
		if err := w.Files.Check(filepath.Join(request.Path, name), request.Replace); err != nil {
			return err
		}
	}
	return nil
}

// results writes the saved run first, since everything else can be made from it.
func (e *job) results() error {
	s := e.Session()
	if err := e.create(filepath.Join(e.Path, SavedRun), s.Save); err != nil {
		return err
	}
	err := e.preset(e.Path, s.Edits())
	err = errors.Join(err, e.create(filepath.Join(e.Path, "metrics.json"), ResultOf(s).Write))
	for _, name := range resultFiles {
		ref := sim.Ref{Name: strings.TrimSuffix(name, filepath.Ext(name))}
		if _, lacks := s.Signal(ref); lacks == nil {
			err = errors.Join(err, e.signal(ref, filepath.Join(e.Path, name)))
		}
	}
	return err
}

// preset writes preset.toml into a folder, with the files that it names.
func (e *job) preset(folder string, edits []sim.Edit) (err error) {
	for _, file := range e.Catalog.Preset(e.Session().Setup(), edits) {
		err = errors.Join(err, e.create(filepath.Join(folder, file.Name), func(w io.Writer) error {
			_, err := w.Write(file.Bytes)
			return err
		}))
	}
	return err
}
