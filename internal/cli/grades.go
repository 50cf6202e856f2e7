package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/internal/gradebook"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/tui/serve"
)

const gradebookHelp = "read the gradebook in `DIR`, or that of the server on this port"

func gradesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "grades",
		Short:   "Print the marks of the class that this computer serves, as CSV",
		Example: "  synaptick grades > grades.csv",
		Args:    arguments(0, 0),
	}
	given := cmd.Flags().String("gradebook", "", gradebookHelp)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		book, err := findGradebook(*given)
		if err != nil {
			return err
		}
		return book.WriteGrades(cmd.OutOrStdout())
	}
	return cmd
}

func collectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "collect [FILE]",
		Short:   "Put the class's marks, and each student's report and runs, in a ZIP archive",
		Example: "  synaptick collect class.zip",
		Args:    arguments(0, 1),
	}
	given := cmd.Flags().String("gradebook", "", gradebookHelp)
	force := cmd.Flags().Bool("force", false, "replace FILE if it exists")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		book, err := findGradebook(*given)
		switch {
		case err != nil:
			return err
		case len(args) > 0:
			return disk.Files{}.Create(args[0], *force, book.Collect)
		case isTerminal(cmd.OutOrStdout()):
			return errors.New("name the archive, as in synaptick collect class.zip")
		}
		return book.Collect(cmd.OutOrStdout())
	}
	return cmd
}

// configFolder is where the server's secrets, the gradebooks and the user's own progress and autosaves are kept.
func configFolder() (string, error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "synaptick"), err
}

// classOnPort returns the gradebook that a server on a port has unless it is given another,
// and how the paths start at which the first release kept that server's seats.
func classOnPort(config, port string) (book *gradebook.Book, lockers string) {
	return &gradebook.Book{Folder: filepath.Join(config, "classes", port)}, filepath.Join(config, "runs", port+"-")
}

// servedPorts returns the ports for which a class has been kept.
func servedPorts(config string) (ports []string) {
	for _, folder := range []string{"classes", "runs"} {
		entries, _ := os.ReadDir(filepath.Join(config, folder)) // there is none before the first class
		for _, entry := range entries {
			port, _, _ := strings.Cut(entry.Name(), "-")
			if book, _ := classOnPort(config, port); folder == "runs" || book.Exists() {
				ports = append(ports, port)
			}
		}
	}
	slices.Sort(ports)
	return slices.Compact(ports)
}

func findGradebook(given string) (*gradebook.Book, error) {
	if book := (&gradebook.Book{Folder: given}); given != "" && book.Exists() {
		return book, nil
	}
	config, err := configFolder()
	if err != nil {
		return nil, err
	}
	ports := servedPorts(config)
	_, notPort := strconv.Atoi(given)
	switch {
	case given != "" && notPort != nil:
		return nil, fmt.Errorf("there is no gradebook in %s", given)
	case len(ports) == 0:
		return nil, errors.New("no class has been served here: name its folder with --gradebook, or get your own with lesson --export")
	case given == "" && len(ports) == 1:
		given = ports[0]
	case !slices.Contains(ports, given):
		return nil, fmt.Errorf("the classes here are on the ports %s: pick one, as in --gradebook %s", strings.Join(ports, ", "), ports[0])
	}
	class := serve.Config{Catalog: presets.Catalog{}, Lessons: presets.Lessons()}
	class.Book, class.Lockers = classOnPort(config, given)
	return class.Book, class.Upgrade()
}
