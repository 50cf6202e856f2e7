// Package verilog writes the reference core and its testbenches for a network and a profile.
package verilog

import (
	"embed"
	"fmt"
	"io"
	"regexp"
	"strings"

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

var unsafe = regexp.MustCompile(`[^\w./-]`)

// Name returns the preset's name in characters that mean nothing to any tool that reads a comment.
func (d Design) Name() string { return unsafe.ReplaceAllString(d.Preset, "_") }

// Write writes one of the Files.
func (d Design) Write(w io.Writer, name string) error {
	if fixed, err := sources.ReadFile(name); err == nil {
		_, err = w.Write(fixed)
		return err
	}
	template, err := sources.ReadFile(name + ".tmpl")
	if err != nil {
		return err
	}
	var layers []values
	for i := range d.Layers {
		layers = append(layers, d.layerValues(i))
	}
	_, err = io.WriteString(w, fill(string(template), d.values(), layers))
	return err
}

func (d Design) values() values {
	shape := fmt.Sprint(d.Inputs)
	dataBits := 0
	for i, l := range d.Layers {
		shape = fmt.Sprint(shape, "-", l.Neurons)
		dataBits = max(dataBits, d.Width(i, core.W), d.Width(i, core.Theta))
	}
	v := numbers(map[string]int{
		"bits": d.Bits, "frac": d.Frac, "hbits": d.HBits, "data_bits": dataBits,
		"overflow": int(d.Overflow), "sign_order": int(d.SignOrder), "accumulator": int(d.Accumulator),
		"teach_weights": int(d.TeachWeights), "latency": d.Latency, "between": int(d.Between),
		"inputs": d.Inputs, "layers": len(d.Layers),
		"ticks": d.Ticks, "steps": d.Steps, "writes": d.Writes, "dump_weights": bit(d.DumpWeights),
	})
	v["name"] = d.Name()
	v["shape"] = shape
	v["rounding"] = []string{"FLOOR", "TOWARD_ZERO", "HALF_UP"}[d.Rounding]
	return v
}

// layerValues numbers the layers from 1.
func (d Design) layerValues(i int) values {
	l := d.Layers[i]
	own := map[string]int{
		"n": i + 1, "below": i, "teaches": bit(i > 0),
		"neurons": l.Neurons, "a": l.A, "p": int(l.P), "frozen": bit(l.Frozen), "clips_sum": bit(d.ClipsSum(i)),
	}
	for _, r := range core.Sized() {
		own["bits_"+strings.ToLower(r.String())] = d.Width(i, r)
	}
	for name, s := range map[string]core.Surrogate{"grad": l.Grad, "teach": l.Teach} {
		if s.Linear { // a step whose peak is level with its floor
			s.Alpha, s.Beta = -s.Slope, -s.Slope
		}
		own[name+"_alpha"] = s.Alpha
		own[name+"_beta"] = s.Beta
		own[name+"_gamma"] = s.Gamma
	}
	v := numbers(own)
	v["fan_in"] = "LINES"
	if i > 0 {
		v["fan_in"] = fmt.Sprintf("L%d_NEURONS", i)
	}
	return v
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
