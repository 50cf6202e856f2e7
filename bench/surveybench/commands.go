package surveybench

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

// dialogue is typed at the end of each run. ARRAY is its largest writable signal, CELL that one's first element, and DIR a folder.
var dialogue = []string{
	"back", "step", "back 10", "why CELL", "print CELL", "checksum", "expect tick >= 0", "pin", "watch CELL", "rev continue", "delete",
	"goto start", "goto end", "nudge theta up", "undo", "save DIR/run", "open DIR/run", "export ARRAY DIR/a.npy", "export ARRAY DIR/a.csv",
	"import ARRAY DIR/a.npy", "import ARRAY DIR/a.csv", "export loss DIR/loss.png", "export results DIR/results", "set seed 2", "restart",
}

type timing struct {
	line, preset string
	elapsed      time.Duration
}

// Commands times each command on every preset, as the app runs it, and prints where each is slowest:
// first on the built-in presets, then on inputs of ten times their size or more.
func Commands(out io.Writer) ([]measure.Result, error) {
	folder, err := os.MkdirTemp("", "surveybench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	var usual []string
	for _, entry := range (presets.Catalog{}).List() {
		if !entry.NeedsData {
			usual = append(usual, entry.Name)
		}
	}
	large := []string{
		"samact/fashion --set epochs=1 --data " + measure.FashionFolder, "samact/digits --set hidden=1280 --set eta=10",
		"leabra/associator-modern --set epochs=4 --set Hidden1.shape=25x25 --set Hidden2.shape=25x25", "dynsyn/race --set samples=100000",
	}
	for preset, data := range map[string][]byte{
		"samact/classify --set epochs=2": classTable(100_000), "dynsyn/fit": synapseTable(1_000_000),
		"leabra/associator --set epochs=2": patternTable(1000), "snnfwt/haar --set size=0 --set ms=200": ripples(512 * 512),
	} {
		path := filepath.Join(folder, fmt.Sprint("data", len(large)))
		if err := os.WriteFile(path, data, 0o666); err != nil {
			return nil, err
		}
		large = append(large, preset+" --data "+command.Quote(path))
	}
	for _, loads := range [][]string{usual, large} {
		var all []timing
		for _, load := range loads {
			timings, err := converse(load, folder)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", load, err)
			}
			all = append(all, timings...)
		}
		slices.SortStableFunc(all, func(a, b timing) int { return cmp.Compare(b.elapsed, a.elapsed) })
		shown := map[string]bool{}
		for _, t := range all {
			if !shown[t.line] {
				fmt.Fprintf(out, "%-28s %8.1f ms on %s\n", t.line, t.elapsed.Seconds()*1e3, t.preset)
			}
			shown[t.line] = true
		}
		fmt.Fprintln(out)
	}
	return nil, nil
}

func converse(load, parent string) (timings []timing, err error) {
	folder, err := os.MkdirTemp(parent, "")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	w := &session.Workspace{Catalog: presets.Catalog{}, Files: disk.Files{}, History: session.AppHistory}
	names := strings.NewReplacer("PRESET", load)
	for _, line := range append([]string{"load PRESET", "continue"}, dialogue...) {
		script, err := command.Parse("", names.Replace(line))
		start := time.Now()
		if err == nil {
			_, err = script.Run(w)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", line, err)
		}
		timings = append(timings, timing{line, strings.Fields(load)[0], time.Since(start)})
		writable := slices.DeleteFunc(slices.Clone(w.Session().Signals()), func(s sim.Signal) bool { return s.Set == nil })
		array := slices.MaxFunc(writable, func(a, b sim.Signal) int { return cmp.Compare(a.Len(), b.Len()) })
		cell := sim.Element(array.Name, array.Index(0)...).String()
		names = strings.NewReplacer("ARRAY", array.Name, "CELL", cell, "DIR", command.Quote(folder))
	}
	return timings, nil
}
