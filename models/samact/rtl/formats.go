// Package rtl gives SAMACT the file formats of its hardware: traces of its registers, and memory images of W and θ.
package rtl

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/vcd"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

// Family is SAMACT with the file formats of its hardware.
var Family = samact.FamilyWith(Formats)

// Formats returns what a model can export and import.
func Formats(m *samact.Model) []sim.Format {
	return []sim.Format{
		{Name: "trace", Help: "every register at every tick, for a waveform viewer or hw compare; " +
			"name further registers, such as W, after the file",
			Extensions: []string{".vcd", ".csv"}, Export: func(job sim.Export) error { return exportTrace(m, job) }},
		{Name: "weights", Help: "W and θ as a folder of $readmemh images",
			Export: func(job sim.Export) error { return exportWeights(m.Network(), job) },
			Import: func(files []sim.File) error {
				read := ReadImages
				if m.Before(2) { // such a run may have imported images of another format, and must replay as it ran
					read = readWords
				}
				start, err := read(m.Network().Settings(), files)
				Load(m.Network(), start)
				return err
			}},
	}
}

// networked is the model, or a wrapper of it.
type networked interface{ Network() *core.Network }

// tracedKeys returns the usual registers, with W only if it is wanted, and those that the user named.
func tracedKeys(s *core.Settings, weights bool, named []string) ([]trace.Key, error) {
	known := []string{"all"}
	for _, r := range core.Registers() {
		known = append(known, r.String())
	}
	for _, name := range named {
		if !slices.Contains(known, name) {
			return nil, text.Unknown("register", name, known)
		}
	}
	usual := trace.Usual(s)
	return slices.DeleteFunc(trace.Keys(s), func(k trace.Key) bool {
		wanted := slices.Contains(named, "all") || slices.Contains(named, k.Register.String())
		return !wanted && !(slices.Contains(usual, k) && (weights || k.Register != core.W))
	}), nil
}

func exportTrace(m *samact.Model, job sim.Export) error {
	s := m.Network().Settings()
	end := m.Position().Tick
	extension := filepath.Ext(job.Path)
	asCSV := strings.EqualFold(extension, ".csv")
	keys, err := tracedKeys(s, asCSV, job.Args)
	if err != nil {
		return err
	}
	var shown []vcd.Var
	err = job.Create(job.Path, func(w io.Writer) error {
		var out trace.Writer
		err := job.Replay(func(past sim.Model) error {
			if first := past.Position().Tick - 1; out == nil && asCSV {
				out = trace.NewCSVWriter(w, keys, end-first)
			} else if out == nil {
				dump := trace.NewVCDWriter(w, s, keys, first, end-first)
				out = dump
				shown = dump.Shown
			}
			out.Step(past.(networked).Network())
			return nil
		})
		if err != nil {
			return err
		} else if out == nil {
			return errors.New("no tick has run yet, so there is no trace: step first")
		}
		return out.Close()
	})
	if err != nil || asCSV {
		return err
	}
	return job.Create(ViewerFile(job.Path), func(w io.Writer) error { return vcd.WriteGTKW(w, filepath.Base(job.Path), "1ns", 0, shown) })
}

// ViewerFile returns the name of the GTKWave save file that goes with a dump.
func ViewerFile(dump string) string { return strings.TrimSuffix(dump, filepath.Ext(dump)) + ".gtkw" }

func exportWeights(net *core.Network, job sim.Export) error {
	if len(job.Args) > 0 {
		return fmt.Errorf("%q is a word too many: write export weights FOLDER", job.Args[0])
	}
	for _, file := range ImageFiles(net) {
		if err := job.Create(filepath.Join(job.Path, file.Name), file.Write); err != nil {
			return err
		}
	}
	return nil
}
