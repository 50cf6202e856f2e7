// Package samactbench times SAMACT's learning, on one thread, beside the literal engine and beside the build without assembly.
package samactbench

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/literal"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
)

const (
	rounds        = 3
	FashionFolder = "/usr/share/datasets/fashion-mnist" // where Debian puts it
)

// Run makes the comparisons. Both sides of each must end in the same weights.
func Run(out io.Writer) ([]measure.Result, error) {
	digits, err := besideLiteral()
	if err != nil {
		return nil, err
	}
	fashion, err := besidePureGo(out)
	if err != nil {
		return []measure.Result{digits}, err
	}
	return []measure.Result{digits, fashion}, nil
}

// lesson is one sample as the training loop gave it, with the rates of its epoch.
type lesson struct {
	input, teacher []uint16
	eta, iota      int
}

func besideLiteral() (measure.Result, error) {
	setup, err := presets.Catalog{}.Load(sim.Request{Name: "samact/digits"}, disk.Files{})
	if err != nil {
		return measure.Result{}, err
	}
	start, err := samact.New(setup)
	if err != nil {
		return measure.Result{}, err
	}
	var lessons []lesson
	end := start.Clone().(*samact.Model)
	for end.Outcome() == sim.Going {
		l := lesson{eta: end.Network().Settings().Eta, iota: end.Network().Settings().Iota}
		end.Advance(sim.End, samact.SampleLevel)
		l.input, l.teacher = end.Sample()
		lessons = append(lessons, l)
	}
	ours := measure.Timed(func() error {
		start.Clone().Advance(sim.End, sim.Never)
		return nil
	})
	theirs := func() (float64, error) {
		slow, began := literal.Copy(start.Network()), time.Now()
		for _, l := range lessons {
			slow.Eta, slow.Iota = l.eta, l.iota
			slow.Sample(l.input, l.teacher)
		}
		return time.Since(began).Seconds(), sameWeights(end.Network(), slow)
	}
	return measure.Compare("SAMACT learning, digits", "literal engine", 40, rounds, ours, theirs)
}

func sameWeights(fast *core.Network, slow *literal.Network) error {
	for layer := range slow.Layers {
		for i := range slow.Len(layer, core.W) {
			if fast.Read(layer, core.W, i) != slow.Read(layer, core.W, i) {
				return fmt.Errorf("the literal engine ends with another %s", core.W.Name(layer))
			}
		}
	}
	return nil
}

func besidePureGo(out io.Writer) (measure.Result, error) {
	if _, err := os.Stat(FashionFolder); err != nil {
		return measure.Result{}, fmt.Errorf("install Debian's dataset-fashion-mnist: %w", err)
	}
	folder, err := os.MkdirTemp("", "samactbench")
	if err != nil {
		return measure.Result{}, err
	}
	defer os.RemoveAll(folder)

	var trials [2]measure.Trial
	var checksums [2]string
	for side, tags := range []string{"", "purego"} {
		program, err := measure.Build(folder, tags)
		if err != nil {
			return measure.Result{}, err
		}
		trials[side] = func() (seconds float64, err error) {
			seconds, checksums[side], err = runFashion(program)
			return seconds, err
		}
	}
	result, err := measure.Compare("SAMACT learning, fashion", "purego build", 2.5, rounds, trials[0], trials[1])
	if err == nil && checksums[0] != checksums[1] {
		err = fmt.Errorf("the builds end in the checksums %v", checksums)
	}
	if err == nil {
		fmt.Fprintln(out, "samact: both builds end fashion in the checksum", checksums[0])
	}
	return result, err
}

// runFashion returns the time spent stepping, which leaves out reading the files.
func runFashion(program string) (seconds float64, checksum string, err error) {
	run := exec.Command(program, "run", "samact/fashion", "--data", FashionFolder, "--json")
	run.Env = append(os.Environ(), "GOMAXPROCS=1")
	run.Stderr = os.Stderr
	printed, err := run.Output()
	if err != nil {
		return 0, "", err
	}
	var summary struct {
		Seconds  float64 `json:"sim_seconds"`
		Checksum string  `json:"checksum"`
	}
	err = json.Unmarshal(printed, &summary)
	return summary.Seconds, summary.Checksum, err
}
