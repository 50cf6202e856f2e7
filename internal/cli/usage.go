package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/synaptick/synaptick/internal/text"
)

// arguments accepts from least to most arguments, and otherwise shows how the command is written.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing: write %s", cmd.UseLine())
		case len(args) > most && isOneOfSeveral(cmd, args[len(args)-1]):
			return fmt.Errorf("%q is an argument too many: --data and --test each take one file or one folder, so give the folder",
				args[len(args)-1])
		case len(args) > most && cmd.HasSubCommands() && !strings.ContainsAny(args[0], "/."): // as a preset or a file has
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

// isOneOfSeveral reports whether an argument is a further file like that of --data or --test, as a shell makes of a/*.wav.
func isOneOfSeveral(cmd *cobra.Command, argument string) bool {
	isAlike := func(name string) bool {
		flag := cmd.Flags().Lookup(name)
		return flag != nil && flag.Changed && filepath.Ext(flag.Value.String()) == filepath.Ext(argument)
	}
	_, err := os.Stat(argument)
	return err == nil && (isAlike("data") || isAlike("test"))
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
