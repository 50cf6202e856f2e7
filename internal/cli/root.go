// Package cli is the command line. It joins the presets, the disk and the app to the simulator.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/internal/simd"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// Exit statuses, besides 0.
const (
	statusFailed       = 1 // an expect failed, or hardware diverged
	statusBadInput     = 2
	statusInconclusive = 3
	statusInterrupted  = 130
	statusClosedPipe   = 141 // as a shell gives for SIGPIPE
)

// exitStatus is an error that has been reported already, and only needs its status.
type exitStatus int

func (e exitStatus) Error() string { return fmt.Sprint("exit status ", int(e)) }

// Main runs a command line, and returns its exit status.
func Main(args []string, in io.Reader, out, errOut io.Writer) int {
	defer survivePipes()()
	if name := os.Getenv(simd.Variable); name != "" {
		if err := simd.UseNamed(name); err != nil {
			return statusOf(err, errOut)
		}
	}
	stdout := &output{Writer: out}
	root := Root()
	root.SetArgs(append([]string{}, args...)) // cobra reads os.Args in place of nil
	root.SetIn(in)
	root.SetOut(stdout)
	root.SetErr(errOut)
	status := statusOf(root.Execute(), errOut)
	switch {
	case stdout.failure == nil:
		return status
	case errors.Is(stdout.failure, syscall.EPIPE): // the reader has had enough, as head does
		return cmp.Or(status, statusClosedPipe)
	}
	printLines(errOut, "synaptick: the output is not whole: "+stdout.failure.Error())
	return cmp.Or(status, statusBadInput)
}

// statusOf prints an error, unless that has been done, and returns its exit status.
func statusOf(err error, errOut io.Writer) int {
	if status, reported := errors.AsType[exitStatus](err); reported || err == nil {
		return int(status)
	}
	printLines(errOut, "synaptick: "+err.Error())
	switch {
	case errors.Is(err, session.ErrUnexpected):
		return statusFailed
	case errors.Is(err, sim.ErrInterrupted):
		return statusInterrupted
	}
	return statusBadInput
}

// Root returns the tree of commands.
func Root() *cobra.Command {
	root := appCommand()
	root.Version = currentVersion()
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SetHelpFunc(withBareSwitches(root.HelpFunc()))
	root.SetFlagErrorFunc(explainFlag)
	root.AddCommand(
		listCommand(),
		showCommand(),
		runCommand(),
		sweepCommand(),
		pipeCommand(),
		lessonCommand(),
		serveCommand(),
		gradesCommand(),
		collectCommand(),
		hardwareCommand(),
	)
	return root
}
