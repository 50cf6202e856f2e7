package cli

import (
	"encoding/json"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/models/samact/rtl"
)

func hardwareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hw",
		Short: "Check SAMACT hardware against the model",
		Args:  arguments(0, 0),
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(sizeCommand(), vectorsCommand(), signalsCommand(), compareCommand())
	return cmd
}

// reference loads the run that hardware is held to, and runs the commands of -e and --script on it.
func (o *presetOptions) reference(cmd *cobra.Command, name string) (*hw.Reference, error) {
	w := newWorkspace(0)
	script, err := o.open(w, name)
	if err == nil && len(script) > 0 {
		_, err = runWithProgress(cmd, w, script)
	}
	if err != nil {
		return nil, err
	}
	return hw.NewReference(w.Session())
}

// checkAll refuses destinations that cannot be written.
func checkAll(force bool, paths ...string) error {
	for _, path := range paths {
		if err := (disk.Files{}).Check(path, force); err != nil {
			return err
		}
	}
	return nil
}

// createAll writes no file unless it may write them all.
func createAll(folder string, files []rtl.File, force bool) error {
	for _, file := range files {
		if err := checkAll(force, filepath.Join(folder, file.Name)); err != nil {
			return err
		}
	}
	for _, file := range files {
		if err := (disk.Files{}).Create(filepath.Join(folder, file.Name), force, file.Write); err != nil {
			return err
		}
	}
	return nil
}

func writeIndented[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
