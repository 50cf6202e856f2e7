// Package verilog writes the reference core and its testbenches for a network and a profile.
package verilog

import (
	"embed"
	"fmt"
	"io"
	"regexp"
	"text/template"

	"github.com/synaptick/synaptick/models/samact/core"
)

//go:embed *.v *.tmpl *.py
var sources embed.FS

// Files are the names of the sources.
var Files = []string{"params.vh", "samact_layer.v", "samact_core.v", "tb.v", "test_lockstep.py"}

// Design is what the sources are made from.
type Design struct {
	core.Settings
	Preset        string
	Steps, Writes int
	DumpWeights   bool
}

type layer struct {
	core.LayerSettings
	Number, Below int            // from 1; Below is 0 in the first layer
	Bits          map[string]int // by the name of the register
	ClipsSum      bool
}

// view is a Design as the templates read it.
type view struct {
	Design
	Shape     string
	Layers    []layer
	Roundings []string
	DataBits  int
}

var unsafe = regexp.MustCompile(`[^\w./-]`)

// Name returns the preset's name in characters that mean nothing to any tool that reads a comment.
func (d Design) Name() string { return unsafe.ReplaceAllString(d.Preset, "_") }

// Write writes one of the Files.
func (d Design) Write(w io.Writer, name string) error {
	if fixed, err := sources.ReadFile(name); err == nil {
		_, err = w.Write(fixed)
		return err
	}
	v := view{Design: d, Shape: fmt.Sprint(d.Inputs), Roundings: []string{"FLOOR", "TOWARD_ZERO", "HALF_UP"}}
	for i, l := range d.Layers {
		for _, s := range []*core.Surrogate{&l.Grad, &l.Teach} {
			if s.Linear { // a step whose peak is level with its floor
				s.Alpha, s.Beta = -s.Slope, -s.Slope
			}
		}
		bits := map[string]int{}
		for _, r := range core.Sized() {
			bits[r.String()] = d.Width(i, r)
		}
		v.Layers = append(v.Layers, layer{l, i + 1, i, bits, d.ClipsSum(i)})
		v.Shape = fmt.Sprint(v.Shape, "-", l.Neurons)
		v.DataBits = max(v.DataBits, d.Width(i, core.W), d.Width(i, core.Theta))
	}
	t, err := template.ParseFS(sources, name+".tmpl")
	if err != nil {
		return err
	}
	return t.Execute(w, v)
}
