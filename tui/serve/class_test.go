package serve

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

func TestEachClientHasItsOwnSimulator(t *testing.T) {
	t.Parallel()
	c := openClass(t)
	ann := c.student("ann", "")
	bob := c.student("bob", "leabra/lines")
	ann.shows("samact/xor", "n for a guided tour").press(":goto 123\r").shows("tick 123")
	bob.shows("leabra/lines", "tick 0")
	c.student("cy", "kwta").shows("k winners take all", "step 1 of 6")
}

func TestOnlyItsOwnerGetsADroppedRunBack(t *testing.T) {
	t.Parallel()
	c := openClass(t)
	ann := c.student("ann", "").press(":goto 123\r").shows("tick 123")
	code := ann.code()
	ann.client.Close()
	c.logs("ann has gone")

	c.student("ann", "").isTold("the name ann is taken")
	back := c.open(c.login("anyone", strings.ReplaceAll(code, " ", "")), "").shows("tick 123", "Welcome back")
	c.open(c.login("ann", code), "").shows("tick 123")
	back.isTold("opened from another connection")
	for _, secret := range []string{code, c.Secrets.Passcode, c.Secrets.TeacherCode} {
		if log := c.log.String(); strings.Contains(log, secret) || strings.Contains(log, canonical(secret)) {
			t.Fatalf("a code is in the log:\n%s", log)
		}
	}
}

func TestARunGoesHomeAsText(t *testing.T) {
	t.Parallel()
	c := openClass(t)
	ann := c.student("ann", "").press(":goto 400; pin =η; set eta 5; goto 800; checksum\r").shows("tick 800")
	home := c.login("ann", ann.code())
	saved, err := c.ask(home, "save")
	if err != nil {
		t.Fatal(saved, err)
	}
	powerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(saved, "\n", "\r\n"))
	for _, content := range []string{saved, powerShell} {
		w := &session.Workspace{Catalog: presets.Catalog{}}
		if err := w.Reopen(sim.File{Name: "run.txt", Bytes: []byte(content)}); err != nil {
			t.Fatal(err)
		}
		ann.shows(sim.Checksum(w.Session().Model()))
	}
	w := &session.Workspace{Catalog: presets.Catalog{}}
	err = w.Reopen(sim.File{Name: "run.txt", Bytes: []byte(saved[:len(saved)/2])})
	if err == nil || !strings.Contains(err.Error(), "cut off") {
		t.Fatalf("half a run gave %v", err)
	}

	curves, _ := c.ask(home, "curves xor")
	rows, err := csv.NewReader(strings.NewReader(curves)).ReadAll()
	if err != nil || len(rows) < 100 || !strings.HasPrefix(curves, "run,curve,tick,samples,value\n") ||
		!strings.Contains(curves, "pin 1: ") {
		t.Fatalf("%v in %.300s", err, curves)
	}
	if strings.ContainsFunc(curves, func(r rune) bool { return r > '~' }) {
		t.Fatal("the curves are not ASCII")
	}
	if said, err := c.ask(c.login("ann", c.Secrets.Passcode), "save"); err == nil || !strings.Contains(said, "give your resume code") {
		t.Fatalf("the passcode took a run home: %.100s", said)
	}
}

func TestTheTeacherSeesTheClass(t *testing.T) {
	t.Parallel()
	c := openClass(t)
	teacher := c.teacher("").shows("class of 0").press("c").shows("nobody has connected")
	ann := c.student("=ann\x1b[2J\u202e", "tick").shows("Integrate")
	teacher.shows("=ann�[2J�", "1/7 tick", "0/10 ··········")
	ann.press(".n..").shows("✓✓·····")
	teacher.shows("2/7 tick", "2/10 ✓✓········", "1 here")
	ann.press("c").shows("Your resume code").client.Close()
	teacher.shows("away; run kept")

	roster, _ := c.ask(c.login("Teacher", c.Secrets.TeacherCode), "roster")
	if !strings.Contains(roster, "\n'=ann�[2J�,false,false,lesson/tick,tick,2,7,2,10\n") {
		t.Fatal(roster)
	}
	if said, err := c.ask(c.login("bob", c.Secrets.Passcode), "roster"); err == nil || strings.Contains(said, "ann") {
		t.Fatalf("a student got the roster: %s", said)
	}
}

// rigged is a catalog whose models call a function before they advance.
type rigged struct {
	presets.Catalog
	before func(setup *sim.Setup, from, to sim.Position)
}

type riggedModel struct {
	sim.Model
	before func(from, to sim.Position)
}

func (r rigged) Load(request sim.Request, files sim.Files) (*sim.Setup, error) {
	setup, err := r.Catalog.Load(request, files)
	if err == nil {
		build := setup.Family.New
		setup.Family.New = func(setup *sim.Setup) (sim.Model, error) {
			model, err := build(setup)
			return &riggedModel{model, func(from, to sim.Position) { r.before(setup, from, to) }}, err
		}
	}
	return setup, err
}

func (m *riggedModel) Clone() sim.Model { return &riggedModel{m.Model.Clone(), m.before} }

func (m *riggedModel) Advance(limit sim.Position, until sim.Level) {
	m.before(m.Position(), limit)
	m.Model.Advance(limit, until)
}

func TestFollowersShareOneSimulationAndForkIt(t *testing.T) {
	t.Parallel()
	var advances atomic.Int64
	c := openClass(t, func(config *Config) {
		config.Catalog = rigged{before: func(*sim.Setup, sim.Position, sim.Position) { advances.Add(1) }}
	})
	ann := c.student("ann", "follow").shows("has not connected yet").press(":goto 7\r").shows("tick 7")
	teacher := c.teacher("dynsyn/identify").shows("dynsyn/identify")
	followers := []*screen{ann.press("f"), c.student("bob", "follow"), c.student("cy", "follow")}
	for _, follower := range followers {
		follower.shows("FOLLOWING", "dynsyn/identify")
	}
	advances.Store(0)
	teacher.press(":goto 25\r").shows("tick 25")
	for _, follower := range followers {
		follower.shows("tick 25")
	}
	if n := advances.Load(); n != 25 {
		t.Fatalf("25 ticks with three followers took %d steps", n)
	}

	for _, keys := range []string{".", " ", "E", "r", ":set eta 1\r", "n", "o\r", "<"} {
		ann.press("x").shows("fixed-point registers").press(keys).shows("This is the teacher's run")
	}
	ann.press("F").shows("Forked at tick 25").press(":set eta 0.1; goto 30\r").shows("tick 30")
	teacher.press("c").shows("tick 25", "0.3", "3 here, 2 following")
	ann.press(":load xor\r").shows("tick 7")

	teacher.press(":load xor\rn").shows("Run it")
	followers[1].shows("Run it", "FOLLOWING").press("F").shows("Forked").press("n").shows("Speed it up")
	followers[2].shows("Run it").press("f").shows("your own run again", "samact/xor")
}

func TestAPanicEndsOnlyItsClient(t *testing.T) {
	t.Parallel()
	c := openClass(t, func(config *Config) {
		config.Catalog = rigged{before: func(setup *sim.Setup, _, _ sim.Position) {
			if setup.Preset == "samact/iris" {
				panic("broken")
			}
		}}
	})
	ann := c.student("ann", "")
	bob := c.student("bob", "iris").shows("samact/iris")
	code := bob.code()
	bob.press(".").isTold("the simulator failed")
	c.open(c.login("bob", code), "").shows("samact/xor")
	c.logs("broken")
	ann.press(".").shows("tick 1")

	teacher := c.teacher("iris").shows("samact/iris")
	ann.press("f").shows("FOLLOWING")
	teacher.press(" ").isTold("the simulator failed")
	ann.shows("your own run again", "tick 1")
}

func TestStoppingTellsTheClass(t *testing.T) {
	t.Parallel()
	c := openClass(t)
	ann := c.student("ann", "").press(":set epochs 1000000; goto 1e12\r").shows("WORKING")
	c.stop()
	ann.isTold("the server has been stopped")
	ann.isTold("Your run is kept")
}

func TestConnectionsLeaveNothingBehind(t *testing.T) {
	c := openClass(t)
	visits := 0
	visit := func(quit bool) {
		visits++
		client, err := c.dial(fmt.Sprint("ann", visits), gossh.Password(c.Secrets.Passcode))
		if err != nil {
			t.Fatal(err)
		}
		defer client.Close()
		session := c.session(client)
		keys, _ := session.StdinPipe()
		out, _ := session.StdoutPipe()
		if err := errors.Join(session.RequestPty("xterm", 10, 40, nil), session.Shell()); err != nil {
			t.Fatal(err)
		}
		if _, err := io.ReadFull(out, make([]byte, 1)); err != nil {
			t.Fatal(err)
		}
		if quit {
			io.WriteString(keys, "q")
			io.Copy(io.Discard, out)
		}
	}
	usage := func() (goroutines int, bytes uint64) {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // pools are emptied by the second
		runtime.ReadMemStats(&stats)
		return runtime.NumGoroutine(), stats.HeapAlloc
	}
	visit(true)
	c.logs("has quit")
	time.Sleep(farewellTime + farewellTime/4) // until then, timers hold on to the clients of earlier tests
	goroutines, bytes := usage()
	for i := range sized(12, 100) {
		visit(i%2 == 0)
	}
	var g int
	var b uint64
	isBack := func() bool {
		time.Sleep(farewellTime / 8) // each look costs two collections
		g, b = usage()
		return g <= goroutines && b <= bytes+256<<10
	}
	describe := func() string {
		return fmt.Sprintf("%d goroutines and %d bytes became %d and %d", goroutines, bytes, g, b)
	}
	eventually(t, isBack, describe)
	t.Log(describe())
}

func TestRunsAndLessonStepsOutlastTheServer(t *testing.T) {
	t.Parallel()
	c := openClass(t)
	ada := c.student("ada", "samact/iris")
	code := ada.code()
	ada.press(":goto 77\r").shows("tick 77")
	bob := c.student("bob", "tick").shows("step 1 of").press("n").shows("step 2 of")
	bobsCode := bob.code()
	c.stop()
	ada.isTold("Your run is kept")

	c.reopen().stop() // with nobody coming, the runs stay as they are
	c = c.reopen()
	if saved, err := c.ask(c.login("ada", code), "curves iris"); err != nil || !strings.Contains(saved, "current,loss,64,") {
		t.Fatal(saved, err)
	}
	c.open(c.login("ada", code), "").shows("Welcome back", "samact/iris", "tick 77")
	c.open(c.login("bob", bobsCode), "").shows("Welcome back", "step 2 of")
}
