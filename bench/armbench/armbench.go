// Package armbench counts the instructions that a tick takes on arm64, with NEON and in plain Go. It runs the program
// under qemu-user, so it says nothing of time.
package armbench

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/synaptick/synaptick/bench/measure"
)

//go:embed plugin/count.c
var counterSource []byte

// aim is how many times fewer instructions NEON should take.
const aim = 3

// stretch is the ticks of a run that are counted. Those before it take the set-up with them.
type stretch struct {
	run         string
	from, ticks int
}

var stretches = []stretch{
	{"samact/digits", 3200, 96_000},
	{"samact/digits --set bits=16 --set frac=12 --set accumulator=per-add", 3200, 32_000},
	{"samact/digits-large", 3200, 32_000},
	{"dynsyn/quadratic", 2, 20},
	{"dynsyn/noisy --set samples=100000", 2, 20},
	{"leabra/associator", 500, 5000},
	{"leabra/associator-modern", 500, 5000},
	{"leabra/associator-spiking", 500, 10_000},
	{"leabra/family-trees", 500, 5000},
	{"leabra/lines", 500, 10_000},
	{"leabra/stroop", 500, 10_000},
	{"snnfwt/haar", 50, 200},
	{"snnfwt/db2", 50, 200},
}

// emulator runs the arm64 program with the counter.
type emulator struct{ program, counter string }

// Suite counts the runs that Only matches.
type Suite struct{ Only *regexp.Regexp }

// Run writes its own table to standard output.
func (suite *Suite) Run(io.Writer) ([]measure.Result, error) {
	e, err := build()
	if err != nil {
		return nil, err
	}
	fmt.Println("| Instructions in a tick | NEON | Plain Go | Ratio | Aim |\n| --- | --- | --- | --- | --- |")
	for _, s := range stretches {
		if !suite.Only.MatchString(s.run) {
			continue
		}
		neon, neonChecksum, err := e.perTick(s, "neon")
		if err != nil {
			return nil, err
		}
		plain, plainChecksum, err := e.perTick(s, "go")
		if err != nil {
			return nil, err
		}
		if neonChecksum != plainChecksum {
			return nil, fmt.Errorf("%s ends in %s with NEON, and in %s without", s.run, neonChecksum, plainChecksum)
		}
		verdict := fmt.Sprint(aim, "x")
		if plain < aim*neon {
			verdict += ", missed"
		}
		fmt.Printf("| `%s` | %.0f | %.0f | %.3gx | %s |\n", strings.ReplaceAll(s.run, "--set ", ""), neon, plain, plain/neon, verdict)
	}
	return nil, nil
}

func build() (e emulator, err error) {
	folder, err := measure.Scratch()
	if err != nil {
		return e, err
	}
	e.program = filepath.Join(folder, "synaptick-arm64")
	compile := measure.Command{Program: "go", Args: []string{"build", "-C", "..", "-o", e.program, "."}}
	if _, err := compile.With("GOARCH=arm64").Cost(); err != nil {
		return e, err
	}
	e.counter, err = measure.BuildC(counterSource, "-shared", "-fPIC")
	return e, err
}

func (e emulator) perTick(s stretch, backend string) (instructions float64, checksum string, err error) {
	before, err := e.count(s.run, s.from, backend)
	if err != nil {
		return 0, "", err
	}
	after, err := e.count(s.run, s.from+s.ticks, backend)
	return (after.Instructions - before.Instructions) / float64(after.Ticks-before.Ticks), after.Checksum, err
}

// tally joins what the program and the counter print.
type tally struct {
	measure.Summary
	Instructions float64 `json:"instructions"`
}

func (e emulator) count(run string, ticks int, backend string) (t tally, err error) {
	command := measure.Run(e.program, append(strings.Fields(run), "-e", fmt.Sprint("goto ", ticks))...)
	command.Args = append([]string{"-plugin", e.counter, e.program}, command.Args...)
	command.Program = "qemu-aarch64"
	cost, err := command.With("SYNAPTICK_VECTOR="+backend, "GOGC=off").Cost()
	if err != nil {
		return t, fmt.Errorf("with Debian's qemu-user: %w", err)
	}
	for line := range bytes.Lines(cost.Printed) {
		if err := json.Unmarshal(line, &t); err != nil {
			return t, err
		}
	}
	return t, nil
}
