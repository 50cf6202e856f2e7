// Package measure times Synaptick and a peer side by side.
package measure

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"
)

// Trial does one side's work once, and returns the seconds that count. It may leave its set-up out of them.
type Trial func() (seconds float64, err error)

// Timed returns a trial that counts all of work's time.
func Timed(work func() error) Trial {
	return func() (float64, error) {
		start := time.Now()
		err := work()
		return time.Since(start).Seconds(), err
	}
}

// Result is one comparison of the same work.
type Result struct {
	Name, Peer   string
	Ours, Theirs float64 // median seconds
	Target       float64 // the least Ratio that we aim for; 0 for none
}

// Ratio returns how many times faster our side was.
func (r Result) Ratio() float64 { return r.Theirs / r.Ours }

// Compare runs the two sides in turn, so that both meet the same machine, and takes each one's median.
func Compare(name, peer string, target float64, rounds int, ours, theirs Trial) (Result, error) {
	var times [2][]float64
	for range rounds {
		for side, trial := range []Trial{ours, theirs} {
			runtime.GC()
			seconds, err := trial()
			if err != nil {
				return Result{}, fmt.Errorf("%s: %w", name, err)
			}
			times[side] = append(times[side], seconds)
		}
	}
	return Result{name, peer, Median(times[0]), Median(times[1]), target}, nil
}

// Median returns the middle value.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

// WriteTable writes results as a Markdown table.
func WriteTable(w io.Writer, results []Result) {
	fmt.Fprintln(w, "| Work | Compared with | Ours | Theirs | Ratio | Aim |\n| --- | --- | --- | --- | --- | --- |")
	for _, r := range results {
		aim := ""
		if r.Target > 0 {
			aim = fmt.Sprintf("%.3gx", r.Target)
		}
		if r.Ratio() < r.Target {
			aim += ", missed"
		}
		fmt.Fprintf(w, "| %s | %s | %s | %s | %.3gx | %s |\n", r.Name, r.Peer, duration(r.Ours), duration(r.Theirs), r.Ratio(), aim)
	}
}

func duration(seconds float64) string {
	switch {
	case seconds >= 0.9995:
		return fmt.Sprintf("%.3g s", seconds)
	case seconds >= 0.9995e-3:
		return fmt.Sprintf("%.3g ms", seconds*1e3)
	}
	return fmt.Sprintf("%.3g µs", seconds*1e6)
}
