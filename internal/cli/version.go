package cli

import (
	"cmp"
	"fmt"
	"runtime/debug"
)

// version is set by the release script.
var version string

// currentVersion names the release, and the commit that it was built from where the build knows it.
func currentVersion() string {
	info, _ := debug.ReadBuildInfo() // a module's build always has it
	name := cmp.Or(version, info.Main.Version)
	settings := map[string]string{}
	for _, s := range info.Settings {
		settings[s.Key] = s.Value
	}
	switch commit := settings["vcs.revision"]; {
	case commit == "":
		return name
	case settings["vcs.modified"] == "true":
		return fmt.Sprintf("%s (commit %.12s, with changes)", name, commit)
	default:
		return fmt.Sprintf("%s (commit %.12s)", name, commit)
	}
}
