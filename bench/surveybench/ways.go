package surveybench

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/synaptick/synaptick/bench/classbench"
	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/bench/terminal"
)

// mostSeconds of CPU are allowed to a case, so that a very slow one does not hold up the rest.
const mostSeconds = 4

const oneThread = "GOMAXPROCS=1"

type cost struct {
	cpu     float64
	stopped bool // at mostSeconds
}

// way is how a job reaches the program.
type way struct {
	name    string
	measure func(*lab, job) (cost, error)
	show    func(*lab, job) string // the same for a person to type
}

var (
	viaRun     = runWay("run", oneThread)
	viaThreads = runWay("run on two threads", "GOMAXPROCS=2")
	viaPipe    = &way{"pipe", throughPipe, showPipe}
	viaApp     = &way{"the app", throughApp, showKeys("synaptick")}
	viaSSH     = &way{"SSH", throughSSH, showKeys("synaptick serve")}
)

func runWay(name, threads string) *way {
	script := func(l *lab, j job) string { return strings.Join(j.script(l.folder, 2), "; ") }
	return &way{
		name: name,
		measure: func(l *lab, j job) (cost, error) {
			return whole(j, exec.Command(l.program, slices.Concat([]string{"run", "-e", script(l, j)}, j.load(l.folder))...), threads)
		},
		show: func(l *lab, j job) string {
			return fmt.Sprintf("%s synaptick run %s -e '%s'", threads, strings.Join(j.load(l.folder), " "), script(l, j))
		},
	}
}

// pipeLines has a line for each tick, or else moves in up to 100 stretches, as a program that follows a run does.
func pipeLines(l *lab, j job) []string {
	moves := min(j.ticks(), 100)
	if j.family.line != "" {
		moves = j.ticks()
	}
	return j.script(l.folder, moves+moves%2)
}

func throughPipe(l *lab, j job) (cost, error) {
	cmd := exec.Command(l.program, append([]string{"pipe"}, j.load(l.folder)...)...)
	cmd.Stdin = strings.NewReader(strings.Join(pipeLines(l, j), "\n") + "\n")
	return whole(j, cmd, oneThread)
}

func showPipe(l *lab, j job) string {
	var writers []string
	for lines := pipeLines(l, j); len(lines) > 0; {
		repeats := 1
		for repeats < len(lines) && lines[repeats] == lines[0] {
			repeats++
		}
		if repeats > 1 {
			writers = append(writers, fmt.Sprintf("yes '%s' | head -%d", lines[0], repeats))
		} else {
			writers = append(writers, fmt.Sprintf("echo '%s'", lines[0]))
		}
		lines = lines[repeats:]
	}
	return fmt.Sprintf("(%s) | synaptick pipe %s", strings.Join(writers, "; "), strings.Join(j.load(l.folder), " "))
}

// whole returns the CPU time of a process from its start to its exit.
func whole(j job, cmd *exec.Cmd, threads string) (cost, error) {
	const badInput = 2
	var said bytes.Buffer
	cmd.Env = append(os.Environ(), threads)
	cmd.Stdout, cmd.Stderr = &said, &said
	if err := cmd.Start(); err != nil {
		return cost{}, err
	}
	limited := unix.Prlimit(cmd.Process.Pid, unix.RLIMIT_CPU, &unix.Rlimit{Cur: mostSeconds, Max: mostSeconds}, nil)
	err := cmd.Wait()
	c := cost{cpu: measure.CPU(cmd.ProcessState), stopped: cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL}
	_, refusal, refusedLine := strings.Cut(said.String(), `{"ok":false`)
	switch {
	case c.stopped, j.refused() && cmd.ProcessState.ExitCode() == badInput:
		return c, nil
	case j.refused():
		return c, errors.New("the data was not refused")
	case refusedLine:
		return c, fmt.Errorf("the pipe answered %.200s", refusal)
	case err != nil:
		return c, fmt.Errorf("%w: %s", err, said.Bytes()[max(said.Len()-300, 0):])
	}
	return c, limited
}

func typed(l *lab, j job) string {
	return "load " + strings.Join(j.load(l.folder), " ") + "; " + strings.Join(j.script(l.folder, 2), "; ")
}

func showKeys(start string) func(*lab, job) string {
	return func(l *lab, j job) string {
		return fmt.Sprintf("%s` and the keys `%d:%s", start, j.layout, typed(l, j))
	}
}

// onScreen returns the CPU time that an open app takes from the job's first key to its last answer.
func onScreen(l *lab, j job, screen *terminal.Screen, process *os.Process) (cost, error) {
	used, err := terminal.Cost(process, func() error {
		screen.Press(fmt.Sprint(j.layout))
		return screen.Exec(typed(l, j))
	})
	if err != nil && used.CPU > mostSeconds {
		return cost{used.CPU, true}, nil
	}
	return cost{cpu: used.CPU}, err
}

func throughApp(l *lab, j job) (cost, error) {
	app, err := terminal.Start(l.program, oneThread)
	if err != nil {
		return cost{}, err
	}
	c, err := onScreen(l, j, app.Screen, app.Process)
	return c, errors.Join(err, app.Close())
}

func throughSSH(l *lab, j job) (c cost, err error) {
	config := filepath.Join(l.folder, "server")
	defer os.RemoveAll(config)
	server, err := classbench.StartServer(l.program, config, oneThread)
	if err != nil {
		return cost{}, err
	}
	student, err := server.Connect("student", "", 0)
	if err == nil {
		c, err = onScreen(l, j, student.Screen, server.Process)
	}
	_, _, stopped := server.Stop()
	return c, errors.Join(err, stopped)
}
