package tui

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/synaptick/synaptick/internal/cli/export"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

var inputSeed = flag.Uint64("input-seed", 1, "where the random keys, clicks and resizes start")

func openBoard(t testing.TB, catalog sim.Catalog, request sim.Request, width, height int) *board {
	w := &session.Workspace{Catalog: catalog, Files: disk.Files{}, Exporter: export.Exporter{}, History: session.ServedHistory}
	if err := w.Load(request); err != nil {
		t.Fatal(err)
	}
	w.Files = sim.NoFiles{}
	b := newBoard(terminal{width, height, draw.Braille, colorprofile.ANSI256, draw.Dark}, Options{})
	b.syncWith(w)
	return b
}

// runNow carries out a line, in the runner's place.
func runNow(b *board, line string) { b.apply(b.take(func(b *board) { b.run(line, byKey) })) }

// shortCatalog lists only some presets, so that random keys stay with one model.
type shortCatalog struct {
	presets.Catalog
	names []string
}

func (c shortCatalog) List() []sim.Entry {
	return slices.DeleteFunc(c.Catalog.List(), func(e sim.Entry) bool { return !slices.Contains(c.names, e.Name) })
}

func TestRandomInputsBreakNothing(t *testing.T) {
	t.Parallel()
	keys := Keys()
	for _, names := range [][]string{
		{"samact/iris", "samact/sine", "samact/worked-example", "samact/classify"},
		{"dynsyn/identify", "dynsyn/race"},
		{"leabra/easy", "leabra/necker"},
		{"snnfwt/haar"},
	} {
		t.Run(names[0], func(t *testing.T) {
			t.Parallel()
			request := sim.Request{Name: names[0]}
			if strings.HasPrefix(names[0], "snnfwt") {
				request.Settings = []sim.Setting{{Name: "size", Value: "16"}}
			}
			b := openBoard(t, shortCatalog{names: names}, request, 120, 40)
			random := rand.New(rand.NewPCG(*inputSeed, 0))
			for range 10_000 {
				b.apply(b.take(func(b *board) { randomInput(b, random, keys) }))
				b.syncWith(b.workspace)
				if random.IntN(10) == 0 {
					checkFrame(t, b)
				}
			}
		})
	}
}

func randomInput(b *board, random *rand.Rand, keys []Key) {
	x := random.IntN(b.terminal.width + 2)
	y := random.IntN(b.terminal.height + 2)
	switch n := random.IntN(100); {
	case n < 2:
		profiles := []colorprofile.Profile{colorprofile.ASCII, colorprofile.ANSI, colorprofile.ANSI256}
		sizes := [][2]int{
			{random.IntN(12), random.IntN(8)}, {random.IntN(130), random.IntN(45)},
			{80, 24}, {80 + random.IntN(60), 24 + random.IntN(20)},
		}
		size := sizes[random.IntN(len(sizes))]
		b.adapt(terminal{size[0], size[1], b.glyphs, profiles[random.IntN(3)], draw.Background(random.IntN(3))})
	case n < 17:
		b.click(x, y)
	case n < 22:
		b.wheel(x, y, n%2 == 0)
	default:
		b.press(keys[random.IntN(len(keys))])
	}
	if b.answer.prompt {
		b.complete(b.answer.line)
		b.run(b.answer.line+[]string{"0", "1", "-1", "3", "1e300", "0x7f", "nan", "spike"}[random.IntN(8)], typed)
	}
	if s := b.session(); b.workspace.Running() {
		_, _ = s.Step(random.Int64N(4), s.Description().Tick) // in the runner's place; an edit may have made it fail
	}
}

func checkFrame(t *testing.T, b *board) {
	lines := strings.Split(b.paint(runner.Activity{}, time.Time{}).String(), "\n")
	if len(lines) != max(b.terminal.height, 1) {
		t.Fatalf("%d lines on a screen of %d", len(lines), b.terminal.height)
	}
	if last := lines[len(lines)-1]; b.terminal.height > 0 && ansi.StringWidthWc(last) != b.terminal.width {
		t.Fatalf("a line of %d cells on a screen of %d", ansi.StringWidthWc(last), b.terminal.width)
	}
}

func requestFor(e sim.Entry) sim.Request {
	request := sim.Request{Name: e.Name}
	if samples, _ := filepath.Glob("../presets/testdata/" + e.Name + "*"); e.NeedsData {
		request.Data = samples[0]
	}
	return request
}

func TestEachKeyHasOneRowAndOneThingToDo(t *testing.T) {
	seen := map[string]bool{}
	for _, key := range Keys() {
		if seen[key.Name] {
			t.Errorf("%q has two rows", key.Name)
		}
		seen[key.Name] = true
		if _, err := command.Parse("", key.Line); err != nil {
			t.Errorf("%q: %v", key.Name, err)
		}
		onBoard := key.Effect == Looks || key.Effect == Changes
		if onBoard && (key.Line == "") == (key.press == nil) {
			t.Errorf("%q needs either a line or a function", key.Name)
		}
	}
}

func TestNoInputChangesTheRunBeforeItsTurn(t *testing.T) {
	b := openBoard(t, presets.Catalog{}, sim.Request{Name: "samact/xor"}, 120, 40)
	runNow(b, "step 50; break tick > 90")
	before := b.workspace.ReadOnly().Version()
	for _, x := range b.tabOrder() {
		for _, key := range Keys() {
			b.focus = x
			b.paint(runner.Activity{}, time.Time{})
			b.take(func(b *board) { b.press(key) })
			if b.workspace.ReadOnly().Version() != before || b.workspace.Running() || len(b.session().Breakpoints()) != 1 {
				t.Fatalf("%q in %s changed the run", key.Name, x.view.Title)
			}
		}
	}
}
