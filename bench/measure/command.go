package measure

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Command is a whole process, from its start to its exit.
type Command struct {
	Program string
	Args    []string
	Env     []string // added to this process's, as NAME=VALUE
	Input   []byte   // its standard input
	Dir     string   // where it runs, if not here
}

// Run returns the command `PROGRAM run --json ARGS`, on one thread.
func Run(program string, args ...string) Command {
	return Command{Program: program, Args: append([]string{"run", "--json"}, args...), Env: []string{"GOMAXPROCS=1"}}
}

// With returns the command with more of its environment set. A later value of a name wins.
func (c Command) With(env ...string) Command {
	c.Env = slices.Concat(c.Env, env)
	return c
}

// Summary is the JSON on the last line that `run --json` prints. A peer prints the fields that it knows in the same way.
type Summary struct {
	Stepping float64            `json:"sim_seconds"` // by the program's own clock, without start-up, reading and building
	Ticks    int64              `json:"ticks"`
	Checksum string             `json:"checksum"`
	Metrics  map[string]float64 `json:"metrics"`
}

// Cost is what one run of a command took, and what it said.
type Cost struct {
	CPU, Wall float64 // seconds; CPU is user and system time, over all threads
	Printed   []byte
	Summary   // zero if the last line is not JSON
}

// Cost runs the command once.
func (c Command) Cost() (Cost, error) {
	var said strings.Builder
	process := exec.Command(c.Program, c.Args...)
	process.Env = append(os.Environ(), c.Env...)
	process.Dir = c.Dir
	process.Stdin = bytes.NewReader(c.Input)
	process.Stderr = &said
	start := time.Now()
	printed, err := process.Output()
	if err != nil {
		return Cost{}, fmt.Errorf("%v: %w: %s%s", process, err, lastLine(printed), &said)
	}
	cost := Cost{CPU: CPU(process.ProcessState), Wall: time.Since(start).Seconds(), Printed: printed}
	if last := lastLine(printed); json.Valid(last) && last[0] == '{' {
		err = json.Unmarshal(last, &cost.Summary)
	}
	return cost, err
}

// CPU returns the seconds of user and system time that a finished process used.
func CPU(state *os.ProcessState) float64 { return (state.UserTime() + state.SystemTime()).Seconds() }

// CPUSoFar returns the same for a process that is still running. It needs Linux.
func CPUSoFar(process *os.Process) (float64, error) {
	const scheduled = 2 // with the process's number, this names its clock: see clock_getcpuclockid
	var used unix.Timespec
	err := unix.ClockGettime(int32(^process.Pid<<3|scheduled), &used)
	return time.Duration(used.Nano()).Seconds(), err
}

func lastLine(text []byte) []byte {
	text = bytes.TrimSpace(text)
	return text[bytes.LastIndexByte(text, '\n')+1:]
}

// Row says how to compare two whole commands.
type Row struct {
	Name, Peer             string
	Target, SteppingTarget float64 // the least ratios that we aim for; 0 for none
	Rounds                 int     // 3 if left out
	SameChecksum           bool    // both sides must print one checksum
}

// Compare runs the commands in turn, and gives the medians of their CPU time and, if both report it, of their stepping.
func (r Row) Compare(ours, theirs Command) (Result, error) {
	rounds := r.Rounds
	if rounds == 0 {
		rounds = 3
	}
	var costs [2][]Cost
	for round := range rounds {
		for side, command := range []Command{ours, theirs} {
			cost, err := command.Cost()
			if err != nil {
				return Result{}, fmt.Errorf("%s: %w", r.Name, err)
			}
			costs[side] = append(costs[side], cost)
		}
		our, their := costs[0][round].Checksum, costs[1][round].Checksum
		if r.SameChecksum && (our == "" || our != their) {
			return Result{}, fmt.Errorf("%s: the two sides end in the checksums %q and %q", r.Name, our, their)
		}
	}
	result := Medians(costs[0], costs[1])
	result.Name, result.Peer = r.Name, r.Peer
	result.Target, result.Stepping.Target = r.Target, r.SteppingTarget
	return result, nil
}

// Medians returns a result with each side's median CPU time and stepping.
func Medians(ours, theirs []Cost) (r Result) {
	r.Ours, r.Stepping.Ours = medians(ours)
	r.Theirs, r.Stepping.Theirs = medians(theirs)
	return r
}

func medians(costs []Cost) (cpu, stepping float64) {
	var cpus, steppings []float64
	for _, c := range costs {
		cpus = append(cpus, c.CPU)
		steppings = append(steppings, c.Stepping)
	}
	return Median(cpus), Median(steppings)
}
