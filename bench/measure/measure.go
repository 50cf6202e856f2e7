// Package measure times Synaptick and a peer side by side.
package measure

import (
	"fmt"
	"runtime"
	"slices"
	"syscall"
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

// TimedCPU returns a trial that counts this process's user and system time during work, over all threads.
func TimedCPU(work func() error) Trial {
	return func() (float64, error) {
		start := OwnCPU()
		err := work()
		return OwnCPU() - start, err
	}
}

// OwnCPU returns the seconds of user and system time that this process has used.
func OwnCPU() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on a wrong first argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

// Result is one comparison of the same work.
type Result struct {
	Name, Peer   string
	Ours, Theirs float64 // median seconds
	Target       float64 // the least Ratio that we aim for; 0 for none
	Stepping     Pair    // where Ours and Theirs are whole commands, the part of them spent stepping
}

// Pair is the two sides' seconds, and the least ratio that we aim for.
type Pair struct{ Ours, Theirs, Target float64 }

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
	return Result{Name: name, Peer: peer, Ours: Median(times[0]), Theirs: Median(times[1]), Target: target}, nil
}

// Median returns the middle value.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}
