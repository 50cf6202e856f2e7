package leabrabench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/synaptick/synaptick/bench/measure"
)

// buildVersion2 compiles the peer. It links a GUI, which the tag keeps from needing a display.
func buildVersion2(folder string) (string, error) {
	program := filepath.Join(folder, "emer2-chain")
	args := []string{"build", "-C", "leabrabench/emer2", "-tags", "offscreen", "-o", program, "./chain"}
	build := measure.Command{Program: "go", Args: args}
	if _, err := build.With("CGO_ENABLED=1").Cost(); err != nil {
		return "", fmt.Errorf("building emer/leabra v2, which needs a C compiler: %w", err)
	}
	return program, nil
}

// raceCommands times whole processes, which read the patterns, build, train, and answer every pattern once more.
func raceCommands() (results []measure.Result, err error) {
	program, err := measure.Current()
	if err != nil {
		return nil, err
	}
	for _, c := range chains {
		ours, peer, err := c.commands(program)
		if err != nil {
			return results, err
		}
		result, err := measure.Row{Name: c.title(), Peer: "emer/leabra v2.0.0-dev0.5.5", Target: c.target}.Compare(ours, peer)
		if err != nil {
			return results, err
		}
		results = append(results, result)
	}
	return results, nil
}

// Largest returns the commands that train five layers of 625 units: in a build of Synaptick, and in emer/leabra v2.
func Largest(program string) (ours, peer measure.Command, err error) {
	return chains[len(chains)-1].commands(program)
}

func (c chain) commands(program string) (ours, peer measure.Command, err error) {
	folder, err := measure.Scratch()
	if err != nil {
		return ours, peer, err
	}
	version2, err := buildVersion2(folder)
	if err != nil {
		return ours, peer, err
	}
	patterns := filepath.Join(folder, "pairs.tsv")
	return c.command(program, patterns), c.peerCommand(version2, patterns), os.WriteFile(patterns, c.table(), 0o666)
}

func (c chain) command(program, patterns string) measure.Command {
	args := []string{"leabra/associator-modern", "--data", patterns}
	for _, setting := range c.settings() {
		args = append(args, "--set", setting)
	}
	return measure.Run(program, args...)
}

func (c chain) peerCommand(program, patterns string) measure.Command {
	sides := strings.ReplaceAll(strings.Trim(fmt.Sprint(c.sides), "[]"), " ", ",")
	args := []string{"-sides", sides, "-leak", fmt.Sprint(c.leak), "-epochs", fmt.Sprint(c.epochs), patterns}
	return measure.Command{Program: program, Args: args, Env: []string{"GOMAXPROCS=1"}}
}
