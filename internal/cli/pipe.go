package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/internal/cli/pipe"
	"github.com/synaptick/synaptick/sim/session"
)

func pipeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pipe PRESET|FILE",
		Short: "Let a program drive a run: a command on each line in, and one JSON object out",
		Example: `  printf 'step 3\nprint l1.U\n' | synaptick pipe samact/xor
  synaptick pipe --python > synaptick.py`,
	}
	preset := addPresetOptions(cmd)
	python := cmd.Flags().Bool("python", false, "print the Python client, and do nothing else")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if *python {
			return arguments(0, 0)(cmd, args)
		}
		return arguments(1, 1)(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *python {
			_, err := io.WriteString(cmd.OutOrStdout(), pipe.Client)
			return err
		}
		w := newWorkspace(session.AppHistory)
		script, err := preset.open(w, args[0])
		if err == nil {
			_, err = script.Run(w)
		}
		if err != nil {
			return err
		}
		return pipe.Serve(w, whileHeard{cmd.InOrStdin(), cmd.OutOrStdout()}, cmd.OutOrStdout())
	}
	return cmd
}

// whileHeard is input that ends once the output has failed, since nobody would get the answers.
type whileHeard struct {
	in  io.Reader
	out io.Writer
}

func (h whileHeard) Read(p []byte) (int, error) {
	if o, ok := h.out.(*output); ok && o.failure != nil {
		return 0, io.EOF
	}
	return h.in.Read(p)
}
