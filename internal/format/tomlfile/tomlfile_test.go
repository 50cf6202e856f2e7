package tomlfile

import (
	"fmt"
	"strings"
	"testing"
)

type document struct {
	Params map[string]int
	Edits  []struct{ Tick, Value int }
}

func TestKeysAreLimitedInEachTableAndNotInAll(t *testing.T) {
	var long document
	edits := strings.Repeat("[[edits]]\ntick = 1000000\nvalue = 1000000 # a line of some length\n", 20_000)
	if _, err := Decode("long.toml", []byte(edits), &long); err != nil || len(long.Edits) != 20_000 {
		t.Errorf("%d edits were read: %v", len(long.Edits), err)
	}

	wide := []byte("[params]\n")
	for i := range MaxKeys + 1 {
		wide = fmt.Appendf(wide, "k%d = 1\n", i)
	}
	if _, err := Decode("wide.toml", wide, &document{}); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("a table past the limit gave %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	seeds := []string{"[params]\nk = 1\n", "[[edits]]\r\ntick = 1\r\nvalu = 2", "edits = [{tick = 'x'}]", "\xff\xfea\x00=\x00", "a.b = ["}
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		if _, err := Decode("mine.toml", raw, &document{}); err != nil && !strings.HasPrefix(err.Error(), "mine.toml") {
			t.Errorf("%q does not name the file", err)
		}
	})
}
