// Package appbench times the terminal app: its first frame, composing frames, and running flat out.
package appbench

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"github.com/creack/pty"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/sim"
)

var terminal = []string{"TERM=xterm-256color", "LANG=C.UTF-8"}

// Run prints each preset's figures to out, and returns the worst of each kind.
func Run(out io.Writer) (results []measure.Result, err error) {
	for _, comparison := range []func(io.Writer) (measure.Result, error){
		firstFrame,
		func(io.Writer) (measure.Result, error) {
			return slowest("Frame", "Composing a frame at 120x40", "a tenth of a frame", sim.FramePeriod/10)
		},
		func(io.Writer) (measure.Result, error) {
			return slowest("Zoomed", "Composing a zoomed pane at 200x60", "a frame", sim.FramePeriod)
		},
		flatOut,
	} {
		result, err := comparison(out)
		if err != nil {
			return results, err
		}
		results = append(results, result)
	}
	return results, nil
}

func firstFrame(io.Writer) (measure.Result, error) {
	folder, ours, err := measure.BuildInTemp()
	if err != nil {
		return measure.Result{}, err
	}
	defer os.RemoveAll(folder)
	bare := filepath.Join(folder, "bare")
	if said, err := exec.Command("go", "build", "-o", bare, "./appbench/bare").CombinedOutput(); err != nil {
		return measure.Result{}, fmt.Errorf("%w: %s", err, said)
	}
	const name, peer = "The app's first frame", "a bare Bubble Tea program"
	return measure.Compare(name, peer, 0.5, 15, untilFooter(ours, folder), untilFooter(bare, folder))
}

// untilFooter starts a program on a silent terminal, and waits for the last word of its screen.
func untilFooter(program, home string) measure.Trial {
	return func() (float64, error) {
		cmd := exec.Command(program)
		cmd.Env = append([]string{"HOME=" + home}, terminal...)
		start := time.Now()
		screen, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 120, Rows: 40})
		if err != nil {
			return 0, err
		}
		defer func() {
			_ = cmd.Process.Kill() // it has been timed, so how it ends does not matter
			_ = cmd.Wait()
			_ = screen.Close()
		}()
		var seen []byte
		for buffer := make([]byte, 64<<10); !bytes.Contains(seen, []byte("quit")); {
			n, err := screen.Read(buffer)
			seen = append(seen, buffer[:n]...)
			if err != nil {
				return 0, fmt.Errorf("%w, after %q", err, seen)
			}
		}
		return time.Since(start).Seconds(), nil
	}
}

var benchmarkLine = regexp.MustCompile(`(?m)^Benchmark\w+/(\S+?)(?:-\d+)?\s+\d+\s+(\d+) ns/op`)

// slowest runs one of the app's own benchmarks, which can reach inside it, and returns its slowest case.
func slowest(benchmark, name, peer string, allowed time.Duration) (measure.Result, error) {
	test := exec.Command("go", "test", "-C", "..", "./tui", "-run", "^$", "-bench", "^Benchmark"+benchmark+"$", "-benchtime", "20x")
	printed, err := test.CombinedOutput()
	cases := benchmarkLine.FindAllSubmatch(printed, -1)
	if err != nil || cases == nil {
		return measure.Result{}, fmt.Errorf("%v: %s", err, printed)
	}
	result := measure.Result{Peer: peer, Theirs: allowed.Seconds(), Target: 1}
	for _, c := range cases {
		if ns, _ := strconv.ParseFloat(string(c[2]), 64); ns/1e9 > result.Ours {
			result.Name = fmt.Sprintf("%s (worst: `%s`)", name, c[1])
			result.Ours = ns / 1e9
		}
	}
	return result, nil
}
