package command

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// call is one use of a command.
type call struct {
	*session.Workspace
	command *Command
	rest    string   // the text after the command's name
	args    []string // the same, as words
	where   string   // the script and line that it came from
}

var errUsage = errors.New("wrong arguments")

func (c call) isConfined() bool {
	_, confined := c.Files.(sim.NoFiles)
	return confined
}

// carryOut runs the command. With wait, a continue returns only at the run's next stop.
func (c call) carryOut(wait bool) (string, error) {
	if c.command.Files && c.isConfined() {
		return "", fmt.Errorf("%s: %w", c.command.Name, sim.ErrNoFiles)
	}
	if c.command.Usage == "" && len(c.args) > 0 {
		return "", errUsage
	}
	if err := c.held(); err != nil {
		return "", err
	}
	reply, err := c.command.run(c)
	if err == nil && wait && c.command.Name == "continue" && c.Running() {
		return c.Settle()
	}
	return reply, err
}

// blame adds the script's line to an error, and how the command is written if its arguments were wrong.
func (c call) blame(err error) error {
	if errors.Is(err, errUsage) {
		err = fmt.Errorf("cannot read %q: write %s", strings.TrimSpace(c.command.Name+" "+c.rest), c.command.Synopsis())
	}
	return fmt.Errorf("%s%w", c.where, err)
}

func newFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}

// parse reads a call's flags, and returns its other words, of which there must be from least to most.
func (c call) parse(flags *pflag.FlagSet, least, most int) ([]string, error) {
	if err := flags.Parse(c.args); err != nil {
		return nil, fmt.Errorf("%w: write %s", err, c.command.Synopsis())
	}
	if flags.NArg() < least || flags.NArg() > most {
		return nil, errUsage
	}
	return flags.Args(), nil
}

// number reads "[N]", which counts from 1. None is 0, for all.
func (c call) number() (int, error) {
	if len(c.args) == 0 {
		return 0, nil
	}
	n, err := strconv.Atoi(c.rest)
	if err != nil || n < 1 {
		return 0, errors.Join(errUsage, err)
	}
	return n, nil
}
