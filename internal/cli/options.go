package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/synaptick/synaptick/internal/cli/export"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/internal/text"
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

// arguments accepts from least to most arguments, and otherwise shows how the command is written.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing: write %s", cmd.UseLine())
		case len(args) > most && cmd.HasSubCommands():
			var names []string
			for _, sub := range cmd.Commands() {
				names = append(names, sub.Name())
			}
			return text.Unknown("command", args[0], names)
		case len(args) > most:
			return fmt.Errorf("%q is an argument too many: write %s", args[most], cmd.UseLine())
		}
		return nil
	}
}

// withBareSwitches has the help show --json, where pflag would add [=true|false] to every value that it knows to be a switch.
func withBareSwitches(help func(*cobra.Command, []string)) func(*cobra.Command, []string) {
	return func(cmd *cobra.Command, args []string) {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if f.DefValue == "false" {
				f.Value = struct{ pflag.Value }{f.Value}
			}
		})
		help(cmd, args)
	}
}

func explainFlag(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		err = text.Unknown("flag", "--"+unknown.GetSpecifiedName(), names)
		if cmd.Flags().Lookup("set") != nil {
			return fmt.Errorf("%w (a parameter is given as --set NAME=VALUE)", err)
		}
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		_, usage := pflag.UnquoteUsage(invalid.GetFlag())
		err = fmt.Errorf("--%s cannot be %q: %s", invalid.GetFlag().Name, invalid.GetValue(), usage)
		if strings.Contains(invalid.GetFlag().Value.Type(), "int") {
			err = fmt.Errorf("%w; give a whole number", err)
		}
	}
	return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
}

func completePreset(_ *cobra.Command, args []string, typed string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, entry := range (presets.Catalog{}).List() {
		if len(args) == 0 && strings.HasPrefix(entry.Name, typed) {
			names = append(names, cobra.CompletionWithDesc(entry.Name, entry.Description))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

func completeSetting(_ *cobra.Command, args []string, typed string) (settings []cobra.Completion, _ cobra.ShellCompDirective) {
	w := newWorkspace(0)
	if w.Load(sim.Request{Name: presetName(args)}) != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, p := range w.Session().Params() {
		if p.Unused == "" && strings.HasPrefix(p.Name+"=", typed) {
			settings = append(settings, cobra.CompletionWithDesc(p.Name+"=", p.Help))
		}
		for _, choice := range p.Value.Choices {
			if strings.HasPrefix(typed, p.Name+"=") {
				settings = append(settings, p.Name+"="+choice)
			}
		}
	}
	return settings, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
