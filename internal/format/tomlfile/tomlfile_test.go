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
