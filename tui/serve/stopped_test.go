package serve

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestAClassThatTheFirstReleaseStoppedOpensWhole(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/stopped/1")); err != nil {
		t.Fatal(err)
	}
	cards, _ := filepath.Glob(filepath.Join(folder, "*", "seat.json"))
	for _, path := range cards { // as if it had been stopped just now
		card, err := os.ReadFile(path)
		if err == nil {
			err = os.WriteFile(path, bytes.Replace(card, []byte(`"2027-`), []byte(`"2127-`), 1), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	c := openClass(t, func(config *Config) { config.Lockers = filepath.Join(folder, "class-") })
	ada := c.open(c.login("ada", "084 749 249 765"), "").shows("Welcome back", "dynsyn/identify")
	ada.press(":load samact/xor; goto 0; goto 700; checksum\r").shows("37fb689c")
	c.open(c.login("grace", "099 695 588 262"), "").shows("Welcome back", "step 3 of").press(":back; step; checksum\r").shows("823a3ec5")
}
