package export

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
)

// script writes the commands that make the run again, up to the present, and then check that they have.
func (e *job) script() error {
	s := e.Session()
	now := s.Now()
	edits := s.Edits()[:now.Edits]
	lines := []string{"# synaptick run --script " + filepath.Base(e.Path)}
	if s.NeedsOwnPreset() {
		folder := strings.TrimSuffix(e.Path, filepath.Ext(e.Path)) + "-files"
		if err := errors.Join(e.Files.Check(e.Path, e.Replace), e.preset(folder, edits)); err != nil {
			return err
		}
		lines = append(lines, "load "+command.Quote(filepath.Join(folder, "preset.toml")))
	} else {
		lines = slices.Concat(lines, loadLines(s.Setup()), editLines(edits))
	}
	lines = append(lines, fmt.Sprint("goto ", now.At), "checksum --inputs "+s.InputsChecksum(), "checksum "+sim.Checksum(s.Model()))
	return e.create(e.Path, func(w io.Writer) error {
		for _, line := range lines {
			if _, err := fmt.Fprintln(w, text.Plain(line)); err != nil {
				return err
			}
		}
		return nil
	})
}

func loadLines(setup *sim.Setup) []string {
	words := []string{"load", command.Quote(setup.Request.Name), "--seed", fmt.Sprint(setup.Seed)}
	if setup.Request.Data != "" {
		words = append(words, "--data", command.Quote(setup.Request.Data))
	}
	if setup.Request.Test != "" {
		words = append(words, "--test", command.Quote(setup.Request.Test))
	}
	for _, setting := range setup.Settings {
		words = append(words, "--set", command.Quote(setting.Name+"="+setting.Value))
	}
	lines := []string{strings.Join(words, " ")}
	if setup.Request.IsTOML() {
		lines = append(lines, "restore # drops any edits that the file brings")
	}
	return lines
}

func editLines(edits []sim.Edit) (lines []string) {
	at := sim.Position{}
	for _, edit := range edits {
		if edit.At != at {
			at = edit.At
			lines = append(lines, fmt.Sprint("goto ", at))
		}
		if edit.IsFeed() { // which also runs its tick
			at.Tick++
		}
		edit.Value = command.Quote(edit.Value)
		lines = append(lines, edit.String())
	}
	return lines
}
