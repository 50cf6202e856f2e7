package cli

import (
	"path/filepath"
	"testing"
)

// The first layer's p depends on whether lines is left to the data, so each way to begin again must keep both.
func TestValuesThatFollowTheDataSurviveARestartAndAnExport(t *testing.T) {
	table, err := filepath.Abs("../../presets/testdata/saved/inputs/pumps.csv")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	want := runJSON(t, "samact/classify", "--data", table, "--set", "lines=16", "--set", "l1.p=1.9").Checksum
	for name, args := range map[string][]string{
		"the defaults": {"samact/classify", "--data", table},
		"a restart":    {"samact/classify", "--data", table, "--set", "lines=auto", "-e", "restart; continue"},
	} {
		if got := runJSON(t, append(args, "--out", name)...).Checksum; got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
		if got := runJSON(t, filepath.Join(name, "preset.toml")).Checksum; got != want {
			t.Errorf("%s, exported: got %s, want %s", name, got, want)
		}
	}
}
