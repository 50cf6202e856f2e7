package presets_test

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

const commandsInASequence = 20

// otherStarts are the kinds of run that no preset's name gives.
var otherStarts = []string{
	"samact/xor --set epochs=2 --set bits=10 --set frac=7 --set overflow=wrap",
	"samact/classify --data testdata/samact/classify.csv --set stream=true --set hidden=4",
	"samact/classify --data testdata/saved/inputs/pumps.csv --set balance=true --set hidden=4 --set epochs=1",
	"samact/anomaly --data testdata/saved/inputs/temp-train.csv --test testdata/saved/inputs/temp-new.csv",
	"samact/classify --data data/vibration --set hidden=4",
	"testdata/saved/inputs/sem.toml",
	"testdata/saved/1/pumps.synaptick",
	"testdata/saved/1/dynsyn.synaptick",
	"testdata/saved/1/modern.synaptick",
	"testdata/saved/1/snnfwt.synaptick",
}

// TestRandomSequencesOfCommands gives every kind of run some commands at random, good and bad. A refused one must change
// nothing, and the run must come to the same bits by every road: see walk.mustRepeat.
// SYNAPTICK_SEQUENCES asks for more sequences on each kind.
func TestRandomSequencesOfCommands(t *testing.T) {
	t.Parallel()
	sequences, _ := strconv.Atoi(os.Getenv("SYNAPTICK_SEQUENCES"))
	starts := slices.Clone(otherStarts)
	for _, entry := range (presets.Catalog{}).List() {
		if data := requestFor(t, entry).Data; data != "" {
			entry.Name += " --data " + data
		}
		starts = append(starts, entry.Name)
	}
	counts := &tally{taken: map[string]int{}, refused: map[string]int{}}
	t.Cleanup(func() { t.Logf("taken: %v\nrefused: %v", counts.taken, counts.refused) })
	for _, start := range starts {
		for n := range max(sequences, 1) {
			name := fmt.Sprint(start, " #", n)
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				w := newWalk(t, start, uint64(crc32.ChecksumIEEE([]byte(name))), counts)
				for range commandsInASequence {
					w.wander()
				}
				w.mustRepeat()
			})
		}
	}
}

// tally counts the commands by name.
type tally struct {
	sync.Mutex
	taken, refused map[string]int
}

func (c *tally) add(line string, err error) {
	c.Lock()
	defer c.Unlock()
	name, _, _ := strings.Cut(line, " ")
	if err == nil {
		c.taken[name]++
	} else {
		c.refused[name]++
	}
}

// walk is one sequence. Its control keeps no snapshots, and is given no command that the run refuses.
type walk struct {
	*typist
	run, control *session.Workspace
	counts       *tally
	typed        []string
}

func newWalk(t *testing.T, start string, seed uint64, counts *tally) *walk {
	w := &walk{run: onDisk(), control: onDisk(), counts: counts}
	w.control.History = 0
	w.typist = &typist{Rand: seeded(seed), t: t, workspace: w.run, start: start, folder: t.TempDir()}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("after:\n" + strings.Join(w.typed, "\n"))
		}
	})
	w.typed = []string{"load " + start}
	for _, workspace := range []*session.Workspace{w.run, w.control} {
		_, err := say(workspace, w.typed[0])
		check(t, err)
	}
	w.reach = affordableTicks(w.run.Session().Model())
	return w
}

func say(w *session.Workspace, commands string) (reply string, err error) {
	script, err := command.Parse("", commands)
	if err != nil {
		return "", err
	}
	replies, err := script.Run(w)
	return strings.Join(replies, "\n"), err
}

func (w *walk) wander() {
	for _, line := range w.lines() {
		w.typed = append(w.typed, line)
		before := savedSum(w.t, w.run)
		reply, err := say(w.run, line)
		w.counts.add(line, err)
		writes := strings.HasPrefix(line, "save") || strings.HasPrefix(line, "export")
		if err != nil || writes {
			if before != savedSum(w.t, w.run) {
				w.t.Fatalf("%s changed the run, with the error %v", line, err)
			}
			continue
		}
		want, err := say(w.control, line)
		if err != nil || reply != want && !strings.HasPrefix(line, "speed") { // slower starts from the speed of the machine
			w.t.Fatalf("%s gives\n%s\nand without snapshots or refused commands\n%s%v", line, reply, want, err)
		}
	}
}

// savedSum stands for all that saving the run would write.
func savedSum(t *testing.T, w *session.Workspace) uint32 {
	sum := crc32.NewIEEE()
	check(t, w.Session().Save(sum))
	return sum.Sum32()
}

// mustRepeat takes every other road to the run's present, and from there to its future.
func (w *walk) mustRepeat() {
	now := w.run.Session().Now().At
	reached, _ := w.run.Session().Reached()
	saved, script, results := w.newPath(session.SaveExtension), w.newPath(".txt"), w.newPath("")
	w.mustSay(w.run, fmt.Sprintf("save %s; export script %s; export results %s", saved, script, results))
	present := portraitOf(w.run.Session())
	w.mustMatch("without snapshots or refused commands", w.control, "", present)

	commands, err := os.ReadFile(script)
	check(w.t, err)
	w.mustMatch("by the exported script", onDisk(), string(commands), present)

	back := fmt.Sprintf("goto %v; goto %v", w.IntN(int(now.Tick)+1), now)
	on := fmt.Sprint("goto ", reached.Tick+1+w.Int64N(w.reach))
	w.mustMatch("going back and forward", w.run, back, present)
	w.mustSay(w.run, on)
	future := portraitOf(w.run.Session())

	reopened := onDisk()
	w.mustMatch("reopened", reopened, "open "+saved, present)
	w.mustMatch("going on once reopened", reopened, on, future)
	w.mustMatch("from the start once reopened", reopened, fmt.Sprint("goto start; goto ", now), present)
	w.mustMatch("by the exported preset", onDisk(), "load "+filepath.Join(results, "preset.toml")+"; "+on, future)
}

func (w *walk) mustSay(workspace *session.Workspace, commands string) {
	w.t.Helper()
	if _, err := say(workspace, commands); err != nil {
		w.t.Fatalf("%s: %v", commands, err)
	}
}

func (w *walk) mustMatch(road string, workspace *session.Workspace, commands string, want portrait) {
	w.t.Helper()
	w.mustSay(workspace, commands)
	got := portraitOf(workspace.Session())
	for part := range want {
		if got[part] != want[part] {
			w.t.Fatalf("%s (%s), %s differs:\n%.600s\nwant\n%.600s", road, commands, part, got[part], want[part])
		}
	}
}

// portrait is what must be the same by every road, part by part.
type portrait map[string]string

func portraitOf(s *session.Session) portrait {
	p := portrait{
		"the position": fmt.Sprint(s.Now().At, s.Model().Outcome()),
		"the state":    fmt.Sprint(stateSum(s.Model())),
		"the curve":    fmt.Sprint(s.Trail("loss").Points.Until(s.Now().At.Tick)),
	}
	for _, metric := range s.Model().Metrics() {
		p["the metric "+metric.Name] = fmt.Sprint(metric.Value)
	}
	for _, param := range s.Params() {
		p["the parameter "+param.Name] = cmp.Or(param.Unused, param.Display())
	}
	return p
}
