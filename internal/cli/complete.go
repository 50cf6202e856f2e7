package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
)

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

// completePath returns the visible files and folders whose paths start so.
func completePath(prefix string) (paths []string) {
	folder, start := filepath.Split(prefix)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // a folder that cannot be read has nothing to offer
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += "/"
		}
		if strings.HasPrefix(name, start) && (start != "" || name[0] != '.') {
			paths = append(paths, folder+name)
		}
	}
	return paths
}
