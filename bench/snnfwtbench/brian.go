package snnfwtbench

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/sim"
)

//go:embed network.py
var network string

func besideBrian(out io.Writer, side int, target float64) (result measure.Result, err error) {
	setup, err := camera("haar", side)
	if err != nil {
		return result, err
	}
	m, err := start(setup, 1)
	if err != nil {
		return result, err
	}
	dir, err := os.MkdirTemp("", "snnfwtbench")
	if err != nil {
		return result, err
	}
	defer os.RemoveAll(dir)
	if err := buildBrian(dir, values(m, "input"), side, setup.Seed); err != nil {
		return result, err
	}
	m.Advance(sim.End, sim.Never)
	if err := compareCounts(out, dir, values(m, ".count")); err != nil {
		return result, err
	}
	name := fmt.Sprintf("Wavelet network, haar, %dx%d, %d ticks, one thread", side, side, ticks)
	theirs := func() (float64, error) { return runBrian(dir) }
	return measure.Compare(name, "Brian2 cpp_standalone", target, rounds, loop(setup, 1, measure.Timed), theirs)
}

func buildBrian(dir string, image []float64, side int, seed uint64) error {
	pixels, err := binary.Append(nil, binary.LittleEndian, image)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "image.f64"), pixels, 0o600); err != nil {
		return err
	}
	python := exec.Command("/usr/bin/python3", "-W", "ignore", "-", dir, strconv.Itoa(side), strconv.Itoa(ticks), fmt.Sprint(seed))
	python.Stdin = strings.NewReader(network)
	if output, err := python.CombinedOutput(); err != nil {
		return fmt.Errorf("the peer needs the Debian packages python3-brian, g++ and make: %w\n%s", err, output)
	}
	return nil
}

// runBrian returns the seconds that the program says it spent in its loop.
func runBrian(dir string) (seconds float64, err error) {
	program := exec.Command("./main")
	program.Dir = filepath.Join(dir, "project")
	if err := program.Run(); err != nil {
		return 0, err
	}
	report, err := os.ReadFile(filepath.Join(program.Dir, "results", "last_run_info.txt"))
	if err != nil {
		return 0, err
	}
	_, err = fmt.Sscan(string(report), &seconds)
	return seconds, err
}

// compareCounts refuses to time two networks that differ by more than rounding would explain: -ffast-math reorders the peer's sums.
func compareCounts(out io.Writer, dir string, ours []float64) error {
	data, err := os.ReadFile(filepath.Join(dir, "counts.i32"))
	if err != nil {
		return err
	}
	if len(data) != 4*len(ours) {
		return fmt.Errorf("the peer has %d neurons, and we have %d", len(data)/4, len(ours))
	}
	var same, farthest, spikes, strays float64
	for i, count := range ours {
		apart := math.Abs(count - float64(binary.LittleEndian.Uint32(data[4*i:])))
		farthest = max(farthest, apart)
		spikes = spikes + count
		strays = strays + apart
		if apart == 0 {
			same++
		}
	}
	same /= float64(len(ours))
	fmt.Fprintf(out, "snnfwt: Brian2 gives the same count for %.2f%% of %d neurons; the others are at most %.0f apart, and %.0f of %.0f spikes in all\n",
		100*same, len(ours), farthest, strays, spikes)
	if same < 0.95 || strays > spikes/1000 {
		return errors.New("the spike counts differ from the peer's")
	}
	return nil
}
