package mutation

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

//go:embed serial reference_monitor.v
var sources embed.FS

// Preset is the 12-6-3 network that the serial core is built for.
const Preset = "samact/iris --set hidden=6 --set lines=3 --set ticks=16 --set bits=14 --set frac=10 --set eta=6 --set period=1"

// Core names one of the two designs.
type Core string

const (
	Reference Core = "reference" // which hw vectors writes
	Serial    Core = "serial"    // one adder for each layer, weights in a RAM, three pipeline stages
)

// Bench is a folder with one core, its vectors and a monitor, which prints the mapped values without the help of hw.
type Bench struct {
	Source string // of the file that is mutated, as it should be
	Map    string

	folder    string
	file      string
	others    []string
	reference *hw.Reference
	right     []string      // the monitor's lines for the correct core
	timeLimit time.Duration // ends a mutant whose loop never does
}

// NewBench fills a folder with so many samples of training from a seed, and the directed ones.
func NewBench(ctx context.Context, folder string, core Core, seed, samples int64) (*Bench, error) {
	w := &session.Workspace{Catalog: presets.Catalog{}}
	if _, err := command.Exec(w, fmt.Sprint("load ", Preset, " --seed ", seed)); err != nil {
		return nil, err
	}
	reference, err := hw.NewReference(w.Session())
	if err != nil {
		return nil, err
	}
	vectors, err := reference.Vectors(ctx, hw.Content{Samples: samples, Directed: true})
	if err != nil {
		return nil, err
	}
	b := &Bench{folder: folder, reference: reference, file: "samact_layer.v"}
	b.others = []string{"samact_core.v", "tb.v", "reference_monitor.v"}
	for _, file := range vectors.Files {
		err = errors.Join(err, disk.Files{}.Create(b.path(file.Name), true, file.Write))
	}
	if err = errors.Join(err, os.CopyFS(folder, sources)); err != nil {
		return nil, err
	}
	signalMap, err := os.ReadFile(b.path(hw.MapFile))
	if core == Serial {
		b.file = "serial/snn_core.v"
		b.others = []string{"serial/tb.v", "serial/monitor.v"}
		signalMap, err = fs.ReadFile(sources, "serial/map.toml")
		signalMap = fmt.Appendf(nil, "steps = %d\n%s", vectors.Steps, signalMap)
	}
	source, unread := os.ReadFile(b.path(b.file))
	if err = errors.Join(err, unread); err != nil {
		return nil, err
	}
	b.Source = string(source)
	b.Map = string(signalMap)
	b.timeLimit = time.Hour
	began := time.Now()
	b.right, err = b.simulate(ctx, b.Source)
	b.timeLimit = time.Second + 10*time.Since(began)
	return b, err
}

func (b *Bench) path(name string) string { return filepath.Join(b.folder, name) }

var monitored = regexp.MustCompile(`(?m)^= .*`)

// simulate runs a version of the core under Icarus Verilog, and returns the monitor's lines.
func (b *Bench) simulate(ctx context.Context, source string) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, b.timeLimit)
	defer cancel()
	if err := os.WriteFile(b.path(b.file), []byte(source), 0o666); err != nil {
		return nil, err
	}
	var printed []byte
	compile := slices.Concat([]string{"iverilog", "-g2012", "-I.", "-o", "sim"}, b.others, []string{b.file})
	for _, line := range [][]string{compile, {"vvp", "-n", "sim"}} {
		cmd := exec.CommandContext(ctx, line[0], line[1:]...)
		cmd.Dir = b.folder
		cmd.WaitDelay = time.Second
		var err error
		if printed, err = cmd.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("%s: %w\n%s", line[0], err, printed)
		}
	}
	return monitored.FindAllString(string(printed), -1), nil
}

// Effect is what a change of the source does to the mapped values.
type Effect int

const (
	Broken  Effect = iota // it does not compile, or never lets time pass
	Nothing               // they are all as they were
	Hangs                 // those that come are right, but their number is not
	Changes
)

// Simulate makes the dump of a version of the core.
func (b *Bench) Simulate(ctx context.Context, source string) Effect {
	lines, err := b.simulate(ctx, source)
	common := min(len(lines), len(b.right))
	switch {
	case err != nil:
		return Broken
	case !slices.Equal(lines[:common], b.right[:common]):
		return Changes
	case len(lines) != len(b.right):
		return Hangs
	}
	return Nothing
}

// Compare holds the latest dump to the model, by the bench's Map.
func (b *Bench) Compare(ctx context.Context) (*hw.Comparison, error) {
	if err := os.WriteFile(b.path(hw.MapFile), []byte(b.Map), 0o666); err != nil {
		return nil, err
	}
	return b.reference.Compare(ctx, hw.Request{Dump: &hw.Dump{Path: b.path("dump.vcd")}, Files: disk.Files{}, Map: b.path(hw.MapFile)})
}

// Planted returns the serial core with one of its named bugs turned on.
func (b *Bench) Planted(name string) string {
	return strings.ReplaceAll(b.Source, `FAULT=="`+name+`"`, "1")
}
