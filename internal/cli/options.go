package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/internal/cli/export"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

// presetOptions are the flags of every command that names a preset.
type presetOptions struct {
	*command.Options
	commands   []string
	scriptPath string
}

func addPresetOptions(cmd *cobra.Command) *presetOptions {
	o := &presetOptions{Options: command.AddOptions(cmd.Flags())}
	cmd.Flags().StringArrayVarP(&o.commands, "exec", "e", nil, "run `COMMANDS`, with semicolons between them")
	cmd.Flags().StringVar(&o.scriptPath, "script", "", "run the commands in `FILE`, before those of -e")
	cmd.ValidArgsFunction = completePreset
	_ = cmd.RegisterFlagCompletionFunc("set", completeSetting) // it fails only for a flag that is not there
	return o
}

func newWorkspace(history int64) *session.Workspace {
	return &session.Workspace{Catalog: presets.Catalog{}, Files: disk.Files{}, Exporter: export.Exporter{}, History: history}
}

// presetName returns the first argument, or the default preset.
func presetName(args []string) string {
	if len(args) == 0 {
		return presets.Default
	}
	return args[0]
}

// open loads a preset, TOML or saved run into the workspace, and returns the commands to run on it.
func (o *presetOptions) open(w *session.Workspace, name string) (command.Script, error) {
	script, err := o.script(w.Files)
	if err != nil {
		return nil, err
	}
	request, err := o.Request(name)
	if err != nil {
		return nil, err
	}
	return script, w.Load(request)
}

func (o *presetOptions) script(files sim.Files) (command.Script, error) {
	typed, err := command.Parse("", strings.Join(o.commands, "\n"))
	if err != nil || o.scriptPath == "" {
		return typed, err
	}
	read, err := files.Read(o.scriptPath, command.ScriptLimit)
	if err != nil {
		return nil, err
	}
	if read[0].Name != o.scriptPath && o.scriptPath != sim.StandardInput {
		return nil, fmt.Errorf("--script %s is a folder: name a file of commands", o.scriptPath)
	}
	script, err := command.ParseFile(read[0])
	return append(script, typed...), err
}
