// Package hwbench times `hw compare` beside GTKWave's vcd2fst, and the engine beside Verilator.
package hwbench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

const (
	preset = "samact/digits"
	rounds = 5
	// Verilator's dump of the reference core has about 100 MB after so many samples.
	samplesPer100MB = 300
	memoryAim       = 100 << 20
)

// folder holds the program, the vectors, Verilator's builds and the dumps.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) run(name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Dir = string(f)
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", name, err, out)
	}
	return string(out), err
}

func (f folder) command(name string, args ...string) measure.Command {
	return measure.Command{Program: name, Args: args, Dir: string(f)}
}

// Run builds the reference core for the digits preset with Verilator, whose dumps the other comparisons read.
func Run(out io.Writer) (results []measure.Result, err error) {
	for program, debian := range map[string]string{"vcd2fst": "gtkwave", "verilator": "verilator", "g++": "g++", "make": "make"} {
		if _, err := exec.LookPath(program); err != nil {
			return nil, fmt.Errorf("%s is missing: install Debian's %s", program, debian)
		}
	}
	temporary, _, err := measure.BuildInTemp()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temporary)
	f := folder(temporary)
	for _, part := range []func(io.Writer) ([]measure.Result, error){f.dumps, f.engine} {
		found, err := part(out)
		results = append(results, found...)
		if err != nil {
			return results, err
		}
	}
	return results, nil
}

func load() (*session.Session, error) {
	w := &session.Workspace{Catalog: presets.Catalog{}}
	err := w.Load(sim.Request{Name: preset})
	return w.Session(), err
}

// build writes vectors without their expected trace, which would be as large as the dump, and compiles the testbench.
func (f folder) build(samples int64, options ...string) error {
	session, err := load()
	if err != nil {
		return err
	}
	reference, err := hw.NewReference(session)
	if err != nil {
		return err
	}
	vectors, err := reference.Vectors(context.Background(), hw.Content{Samples: samples})
	if err != nil {
		return err
	}
	for _, file := range vectors.Files {
		if file.Name != "expected.csv" {
			err = errors.Join(err, disk.Files{}.Create(f.path(file.Name), true, file.Write))
		}
	}
	if err == nil {
		options = append(options, "--binary", "-j", "0", "--top-module", "tb", "samact_layer.v", "samact_core.v", "tb.v")
		_, err = f.run("verilator", options...)
	}
	return err
}

// dumps makes one dump of 1 GB, and times both programs on its first 100 MB.
func (f folder) dumps(out io.Writer) ([]measure.Result, error) {
	if err := f.build(10*samplesPer100MB, "--trace", "-MAKEFLAGS", "OPT_FAST=-O1"); err != nil {
		return nil, err
	}
	if _, err := f.run("obj_dir/Vtb"); err != nil {
		return nil, err
	}
	compare := func(dump string, options ...string) []string {
		return append([]string{"hw", "compare", preset, dump, "--map", "map.toml"}, options...)
	}
	report, peak, err := measure.Peak(string(f), "./synaptick", compare("dump.vcd")...)
	if err != nil {
		return nil, err
	}
	whole, err := os.Open(f.path("dump.vcd"))
	if err != nil {
		return nil, err
	}
	defer whole.Close()
	size, err := whole.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	verdict, _, _ := strings.Cut(report, "\n")
	fmt.Fprintf(out, "hw compare on %d MB: %s; peak memory %.0f MiB (the aim is under %d)\n", size/1e6, verdict, peak, memoryAim>>20)

	head, err := io.ReadAll(io.NewSectionReader(whole, 0, 100e6))
	if err == nil {
		err = os.WriteFile(f.path("100.vcd"), head[:strings.LastIndex(string(head), "\n#")+1], 0o666)
	}
	if err != nil {
		return nil, err
	}
	row := measure.Row{Name: "`hw compare` on a 100 MB dump, every register", Peer: "vcd2fst, which only converts it", Rounds: rounds}
	compared, err := row.Compare(f.command("./synaptick", compare("100.vcd", "--partial")...), f.command("vcd2fst", "100.vcd", "100.fst"))
	if err != nil {
		return nil, err
	}
	return []measure.Result{compared}, nil
}

// engine times two epochs of learning. Verilator is built without tracing, and checks its output spikes against the model's.
func (f folder) engine(io.Writer) ([]measure.Result, error) {
	const samples = 2 * 1438
	optimised := []string{"-O3", "--x-assign", "fast", "-MAKEFLAGS", "OPT_FAST=-O2", "-CFLAGS", "-march=native"}
	if err := errors.Join(os.RemoveAll(f.path("obj_dir")), f.build(samples, optimised...)); err != nil {
		return nil, err
	}
	if said, err := f.run("obj_dir/Vtb", "+nodump"); err != nil || !strings.Contains(said, "PASS") {
		return nil, errors.Join(err, errors.New(said))
	}
	row := measure.Row{Name: "SAMACT learning, two epochs of `digits`", Peer: "Verilator running the reference core", Rounds: rounds}
	result, err := row.Compare(measure.Run(f.path("synaptick"), preset, "--set", "epochs=2"), f.command("obj_dir/Vtb", "+nodump"))
	if err != nil {
		return nil, err
	}
	return []measure.Result{result}, nil
}
