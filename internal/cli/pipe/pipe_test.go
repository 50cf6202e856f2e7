package pipe_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/cli/export"
	"github.com/synaptick/synaptick/internal/cli/pipe"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

type answer struct {
	OK                   bool
	Reply, Error, Status string
	Value                json.RawMessage
	Tick                 int64
	Step                 int
}

// client waits for each answer before it sends the next line, so it would hang on one that was held back.
type client struct {
	*testing.T
	w       *session.Workspace
	lines   io.Writer
	answers *bufio.Reader
}

func start(t *testing.T, preset string) *client {
	w := &session.Workspace{Catalog: presets.Catalog{}, Files: disk.Files{}, Exporter: export.Exporter{}, History: session.AppHistory}
	if err := w.Load(sim.Request{Name: "samact/xor"}); err != nil {
		t.Fatal(err)
	}
	in, lines := io.Pipe()
	answers, out := io.Pipe()
	go func() { out.CloseWithError(pipe.Serve(w, in, out)) }()
	t.Cleanup(func() { lines.Close() })
	c := &client{t, w, lines, bufio.NewReader(answers)}
	c.do("load " + preset)
	return c
}

func (c *client) send(line string) (a answer) {
	c.Helper()
	fmt.Fprintln(c.lines, line)
	object, err := c.answers.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(object, &a)
	}
	if err != nil {
		c.Fatalf("%.80s: %v", line, err)
	}
	return a
}

// do returns the value of a command that must succeed.
func (c *client) do(line string) string {
	c.Helper()
	a := c.send(line)
	if !a.OK {
		c.Fatalf("%s: %s", line, a.Error)
	}
	return string(a.Value)
}

func (c *client) state() []byte { return sim.EncodeState(c.w.Session().Model()) }

// The numbers are those of the worked example's first tick, by hand.
func TestValuesAreTyped(t *testing.T) {
	c := start(t, "worked-example")
	for _, step := range [][2]string{
		{"print loss", "null"},
		{"step\r", "1"},
		{"print --raw l1.W", "[[-40,-170],[68,-102]]"},
		{"print l1.H", "[1,1]"},
		{"print l1.theta[0]", "0.5"},
		{"print --hex l1.U[1]", "65486"},
		{"print 256 * l1.U", "[-210,-50]"},
		{"print rounding", `"floor"`},
		{"print mu", "null"},
		{"why l2.theta[0]", "0.4375"},
		{"set l1.V[0] 0.3", "0.296875"},
		{"undo # a comment", "null"},
		{"", "null"},
		{"continue; checksum", `"c27b793c"`},
		{"print status", `"finished"`},
	} {
		if got := c.do(step[0]); got != step[1] {
			t.Errorf("%s: got %s, want %s", step[0], got, step[1])
		}
	}
}

func TestEverySignalOfEveryModelHasItsShape(t *testing.T) {
	for _, preset := range []string{"samact/iris", "dynsyn/identify", "leabra/easy", "snnfwt/haar --set size=16"} {
		c := start(t, preset)
		c.do("step 2")
		for _, s := range c.w.Session().Signals() {
			value := json.RawMessage(c.do("print " + s.Name))
			for _, length := range s.Shape() {
				var parts []json.RawMessage
				if err := json.Unmarshal(value, &parts); err != nil || len(parts) != length {
					t.Fatalf("%s: %s has %d parts, want %d: %v", preset, s.Name, len(parts), length, err)
				}
				if length == 0 {
					break
				}
				value = parts[length-1]
			}
		}
	}
}

func TestARefusalLeavesTheRunAndThePipeAsTheyWere(t *testing.T) {
	c := start(t, "xor")
	c.do("step 3")
	before := c.state()
	for line, want := range map[string]string{
		"stpe":                     "did you mean step",
		"print l9.U":               "unknown parameter or signal",
		"expect tick == 4":         "tick is 3",
		"feed":                     "feed INPUT [TEACHER]",
		"feed 0x4 0x1":             "a spike on line 2, and the last line is 1",
		"feed 0x1 0x2":             "the teacher",
		"feed 10":                  "is not spikes",
		"feed 0x-1":                "is not spikes",
		"feed [1,0,1]":             "has 3 values: give 2",
		"feed [1, 0.5]":            "give 0 or 1",
		"feed 1 1 1":               "and then the teacher's",
		"\xff\x00":                 "unknown command",
		strings.Repeat("x", 9<<20): "longer than the limit",
	} {
		if a := c.send(line); a.OK || !strings.Contains(a.Error, want) || a.Tick != 3 {
			t.Errorf("%.40s: %+v", line, a)
		}
	}
	if !bytes.Equal(before, c.state()) || len(c.w.Session().Edits()) > 0 {
		t.Error("the run has changed")
	}
	for line, want := range map[string]string{
		"step phase; feed 1 1":     "finish it with step",
		"continue; feed 1 1":       "raise epochs",
		"load leabra/easy; feed 1": "only from its data",
	} {
		c.do("load xor --seed 1")
		if a := c.send(line); !strings.Contains(a.Error, want) {
			t.Errorf("%s: %+v", line, a)
		}
	}
}

func TestFeedingARunItsOwnSpikesChangesNothing(t *testing.T) {
	own := start(t, "iris")
	fed := start(t, "iris")
	for range 100 {
		own.do("step")
		fed.do("feed " + own.do("print l1.in") + " " + own.do("print l2.T"))
	}
	for _, line := range []string{"checksum", "print l1.V", "print l2.H", "print loss"} {
		if got, want := fed.do(line), own.do(line); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
	learned := fed.do("checksum")
	for range 40 {
		fed.do("feed 0xffffffff")
	}
	if fed.do("checksum") != learned || fed.do("print sum(l2.count) > 0") != "1" {
		t.Error("without a teacher the network should fire, and not learn")
	}
	if a := fed.send("why l1.in[3]"); !strings.Contains(a.Reply, "given by the command feed") {
		t.Error(a.Reply)
	}
}

// A run that mixes fed ticks, its own and edits must rewind, save and export as any other does.
func TestFedRunsKeepTheRules(t *testing.T) {
	c := start(t, "iris --set ticks=8 --set wbits=21")
	random := rand.New(rand.NewPCG(1, 2))
	states := map[int64][]byte{}
	const end = 120
	for tick := int64(0); tick < end; tick++ {
		if tick%50 == 7 {
			c.do("set eta 4")
		}
		switch random.IntN(5) {
		case 0:
			c.do("step")
		case 1:
			c.do(fmt.Sprintf("feed %#x", random.Uint32()))
		default:
			c.do(fmt.Sprintf("feed %#x %#x", random.Uint32(), random.IntN(8)))
		}
		c.do("goto " + fmt.Sprint(tick) + "+5")
		states[tick] = c.state()
		c.do("step")
	}
	final := c.state()
	same := func(what string, other *client, want []byte) {
		t.Helper()
		if !bytes.Equal(other.state(), want) {
			t.Errorf("%s ends in other bits", what)
		}
	}
	c.do("goto start; step 1800 phase")
	same("stepping by phases", c, final)
	c.do("back 15 sample; step 15 sample")
	same("stepping by samples", c, final)
	c.do("feed 0x1 0x1; undo")
	same("undo", c, final)

	folder := t.TempDir()
	c.do(fmt.Sprintf(`export results "%s"; export script "%[1]s/script.txt"`, folder))
	preset := start(t, fmt.Sprintf(`"%s"`, filepath.Join(folder, "preset.toml")))
	preset.do(fmt.Sprint("goto ", end))
	same("the exported preset", preset, final)
	scripted := start(t, "xor")
	script, err := disk.Files{}.Read(filepath.Join(folder, "script.txt"), sim.AnyFile)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(script[0].Bytes)) {
		scripted.do(strings.TrimSpace(line))
	}
	same("the exported script", scripted, final)

	for tick := int64(3); tick < end; tick += 9 {
		c.do(fmt.Sprintf(`goto %d+5; save "%s/half.synaptick" --force`, tick, folder))
		same("a rewind", c, states[tick])
		opened := start(t, fmt.Sprintf(`"%s/half.synaptick"`, folder))
		opened.do(fmt.Sprint("goto ", end))
		same("a run that was saved within a tick", opened, final)
	}
}

// FuzzServe wants one JSON object for each line, whatever the lines hold.
func FuzzServe(f *testing.F) {
	f.Add("feed [0,1] 0b1\nprint --raw l1.W\r\n\n\ufeffset l1.V[0] 0; step\nprint 0/0\nprint predictions\n\xff")
	f.Fuzz(func(t *testing.T, input string) {
		w := &session.Workspace{Catalog: presets.Catalog{}, Files: sim.NoFiles{}, Limits: sim.Limits{MaxBytes: 8 << 20}}
		w.Yield = func() error { return sim.ErrInterrupted }
		var out bytes.Buffer
		if err := errors.Join(w.Load(sim.Request{Name: "samact/worked-example"}), pipe.Serve(w, strings.NewReader(input), &out)); err != nil {
			t.Fatal(err)
		}
		answers := slices.Collect(bytes.Lines(out.Bytes()))
		if lines := slices.Collect(strings.Lines(input)); len(answers) != len(lines) {
			t.Fatalf("%d answers to %d lines", len(answers), len(lines))
		}
		for _, answer := range answers {
			if !json.Valid(answer) {
				t.Fatalf("%q is not JSON", answer)
			}
		}
	})
}
