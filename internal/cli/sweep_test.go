package cli

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestSweepIsTheSameHoweverItIsRun(t *testing.T) {
	t.Chdir(t.TempDir())
	grid := strings.Fields("sweep iris --set epochs=2 --vary bits=12,24 --vary frac=6,16 --seeds 1-3")
	sweep := func(file string, more ...string) string {
		return strings.ReplaceAll(succeed(t, slices.Concat(grid, []string{"--out", file}, more)...), file, "FILE")
	}
	want := sweep("one.csv", "--jobs", "1")
	if !strings.Contains(want, "best: --set bits=") || strings.Count(readFile(t, "one.csv"), "\n") != 1+9 {
		t.Fatalf("frac=16 does not fit 12 bits, so there are 9 runs:\n%s", want)
	}
	single := runJSON(t, "iris", "--set", "epochs=2", "--set", "bits=24", "--set", "frac=6", "--seed", "2")
	if !strings.Contains(readFile(t, "one.csv"), single.Checksum) {
		t.Error("the sweep lacks the checksum that run gives")
	}
	if got := sweep("many.csv", "--jobs", "4"); got != want {
		t.Errorf("four at a time:\n%s\nwant:\n%s", got, want)
	}

	whole := readFile(t, "one.csv")
	writeFile(t, "cut.csv", whole[:len(whole)/2])
	if got := sweep("cut.csv", "--jobs", "1"); got != want || readFile(t, "cut.csv") != whole {
		t.Errorf("continued from a cut-off file:\n%s", readFile(t, "cut.csv"))
	}

	for i := range 2 {
		if part := sweep("parts.csv", "--shard", fmt.Sprint(i+1, "/2")); strings.Contains(part, "best:") {
			t.Errorf("a shard names a winner:\n%s", part)
		}
	}
	// A changed cell shows that the rows are taken from the shard, and not made again.
	writeFile(t, "parts-1of2.csv", strings.Replace(readFile(t, "parts-1of2.csv"), "finished", "taken", 1))
	if got := sweep("parts.csv"); got != want || !strings.Contains(readFile(t, "parts.csv"), "taken") {
		t.Errorf("gathered from shards:\n%s", got)
	}

	writeFile(t, "renamed.csv", strings.Replace(whole, "test_accuracy", "Accuracy", 1))
	if status, _, _ := synaptick(append(grid, "--out", "renamed.csv")...); status != statusBadInput {
		t.Errorf("a file whose ranked column has another name gives status %d", status)
	}

	status, _, errOut := synaptick("sweep", "iris", "--set", "epochs=3", "--vary", "bits=12,24", "--vary", "frac=6,16", "--out", "one.csv")
	if status != statusBadInput || !strings.Contains(errOut, "not from this sweep") || readFile(t, "one.csv") != whole {
		t.Errorf("another sweep's file: status %d, %s", status, errOut)
	}
}

func TestSweepOnOwnDataNeverSeesTheTestRows(t *testing.T) {
	t.Chdir(t.TempDir())
	writeRows(t, "train.csv", "above")
	var tables []string
	for _, rows := range []string{"x,y,side\n1,90,above\n90,1,below\n", "x,y,side\n1,90,below\n90,1,above\n"} {
		writeFile(t, "test.csv", rows)
		out := succeed(t, strings.Fields("sweep classify --data train.csv --test test.csv --set epochs=2 --vary eta=7,9")...)
		table, _, _ := strings.Cut(out, "every run")
		tables = append(tables, table)
	}
	if tables[0] != tables[1] || !strings.Contains(tables[0], "held out of the training set") {
		t.Fatal(tables)
	}
}
