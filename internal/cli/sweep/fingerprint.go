package sweep

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// fingerprint stands for all that the results depend on besides the grid, so that a log is only continued by its own sweep.
func (s *Sweep) fingerprint(rules string, settings []sim.Setting, files []string) string {
	h := sha256.New()
	fmt.Fprintf(h, "%q %q %v %q", rules, s.Setup.Family.Name, s.validates, s.Script)
	for _, setting := range settings {
		fmt.Fprintf(h, "%q=%q", setting.Name, setting.Value)
	}
	for _, edit := range s.Setup.Edits {
		fmt.Fprintf(h, "%v %q", edit.At, edit)
	}
	fmt.Fprint(h, strings.Join(files, ""))
	return fmt.Sprintf("s%x", h.Sum(nil)[:4]) // the letter keeps a spreadsheet from reading it as a number
}

func (s *Sweep) fileSums() (sums []string) {
	lists := [][]sim.File{s.Setup.Data, s.Setup.Test}
	for _, edit := range s.Setup.Edits {
		lists = append(lists, edit.Files)
	}
	for i, files := range lists {
		for _, file := range files {
			sums = append(sums, fmt.Sprintf("%d %x%s", i, sha256.Sum256(file.Bytes), file.Folder))
		}
	}
	return sums
}

// origin is an edition in which a log of this sweep may have been begun, and the fingerprint that it would have.
type origin struct {
	edition     int
	fingerprint string
}

// origins lists them, the sweep's own edition first.
func (s *Sweep) origins() (origins []origin) {
	files := s.fileSums()
	oldest := cmp.Or(s.Setup.Edition, 1)
	for edition := cmp.Or(s.Setup.Edition, sim.CurrentEdition); edition >= oldest; edition-- {
		origins = append(origins, origin{edition, s.fingerprint(fmt.Sprint("edition ", edition), s.Setup.Settings, files)})
	}
	if oldest == 1 {
		for _, version := range firstPrograms {
			origins = append(origins, origin{1, s.fingerprint(version, firstSettings(s.Setup), firstSums(files))})
		}
	}
	return origins
}

// FindLog opens the log that this sweep has begun in any release, or else a new one. PathFor names the file for a
// fingerprint. A log goes on with the defaults that it began with, so that its rows can be compared.
func (s *Sweep) FindLog(pathFor func(fingerprint string) string, shard Shard) (*Log, error) {
	origins := s.origins()
	begun := slices.IndexFunc(origins, func(o origin) bool { return hasRowsOf(pathFor(o.fingerprint), o.fingerprint) })
	found := origins[max(begun, 0)]
	if begun > 0 {
		s.Setup.Edition = found.edition
		if err := s.Prepare(); err != nil {
			return nil, err
		}
	}
	return s.openLog(pathFor(found.fingerprint), found.fingerprint, shard)
}

func hasRowsOf(path, fingerprint string) bool {
	return slices.ContainsFunc(append(shardsOf(path), path), func(path string) bool {
		rows, _, _ := readRows(path) // a file that cannot be read is reported when it is opened
		return len(rows) > 1 && rows[1][len(rows[1])-1] == fingerprint
	})
}
