package session

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// InputsChecksum stands for the content of every file that the run has read so far: its data and its imports.
func (s *Session) InputsChecksum() string {
	hash := sha256.New()
	for _, list := range filesOf(s.setup, s.edits[:s.live.applied]) {
		for _, file := range list {
			fmt.Fprintf(hash, "%d%s:", len(file.Bytes), file.Folder)
			hash.Write(file.Bytes)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}

// filesOf lists a run's data, its test data, and each edit's imports.
func filesOf(setup *sim.Setup, edits []sim.Edit) [][]sim.File {
	lists := [][]sim.File{setup.Data, setup.Test}
	for _, e := range edits {
		if e.Files != nil {
			lists = append(lists, e.Files)
		}
	}
	return lists
}

// NeedsOwnPreset reports whether loading the setup's request would not give this run again:
// it follows an earlier edition, or its files were piped in, have a Reading, or are held only in the saved run that it came from.
func (s *Session) NeedsOwnPreset() bool {
	request := s.setup.Request
	imports := slices.ContainsFunc(s.edits, func(e sim.Edit) bool { return e.Files != nil })
	untypable := request.Data == sim.StandardInput || request.Test == sim.StandardInput ||
		slices.ContainsFunc(s.edits, func(e sim.Edit) bool {
			return e.Value == sim.StandardInput || len(e.Files) > 0 && e.Files[0].Reading != ""
		})
	ownFiles := s.setup.NamesFile() || request.Data != "" || request.Test != "" || imports
	return s.setup.Before(sim.CurrentEdition) || untypable || s.opened && ownFiles
}
