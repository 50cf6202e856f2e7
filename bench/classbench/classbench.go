// Package classbench loads the classroom server with SSH clients on loopback, on the same cores as the server.
package classbench

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/serve"
)

const (
	students   = 30
	fullClass  = 100
	lessonTime = 25 * time.Second
	longestRun = 45 * time.Second

	flatOut = ":load digits-large --set epochs=1000000 --set period=0; speed max; continue\r"
	// huge builds a network that takes most of a student's share, over and over, and then runs it.
	huge = ":load digits --set hidden=1400,1400 --set epochs=1000000; restart; restart; restart; restart; restart; goto 1e12\r"
)

// scenario uses a server, and returns how long each key that it pressed took to be answered.
type scenario struct {
	name  string
	run   func(s *Server, out io.Writer) ([]time.Duration, error)
	limit time.Duration // for 95% of them, if there is one
}

const threeFrames = 3 * sim.FramePeriod

var greediest = append(slices.Repeat([]string{flatOut}, 8), huge, huge)

var scenarios = []scenario{
	{"100 running lessons", inLessons, 100 * time.Millisecond},
	{"30 at their own pace, 1 flat out", crowd(flatOut), threeFrames},
	{"30 at their own pace, 8 flat out, 2 on huge networks", crowd(greediest...), threeFrames},
	{"30 following the teacher", following, threeFrames},
	{"samact/digits on a link of 8 kB/s", slowLink("samact/digits", 8000), 300 * time.Millisecond},
	{"snnfwt/haar on a link of 4 kB/s", slowLink("snnfwt/haar", 4000), time.Second},
	{"every preset, with no keys", traffic, 0},
}

// Run prints each scenario's figures to out. The variable SCENARIO picks those whose names hold its text.
func Run(out io.Writer) (results []measure.Result, err error) {
	folder, program, err := measure.BuildInTemp()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	for _, sc := range scenarios {
		if !strings.Contains(sc.name, os.Getenv("SCENARIO")) {
			continue
		}
		s, err := StartServer(program, filepath.Join(folder, "config"))
		if err != nil {
			return results, err
		}
		start := time.Now()
		waits, failure := sc.run(s, out)
		peak, cpu, err := s.Stop()
		if err = errors.Join(failure, err); err != nil {
			return results, fmt.Errorf("%s: %w", sc.name, err)
		}
		fmt.Fprintf(out, "%s: at most %d MiB, %.2f cores", sc.name, peak>>20, cpu.Seconds()/time.Since(start).Seconds())
		slices.Sort(waits)
		if len(waits) > 0 {
			slow := waits[len(waits)*95/100]
			fmt.Fprintf(out, "; %d keys answered in %d ms (median), %d ms (95%%), %d ms (worst)",
				len(waits), waits[len(waits)/2].Milliseconds(), slow.Milliseconds(), waits[len(waits)-1].Milliseconds())
			results = append(results, measure.Result{
				Name: "95% of keys in a class: " + sc.name, Peer: sc.limit.String(),
				Ours: slow.Seconds(), Theirs: sc.limit.Seconds(), Target: 1,
			})
		}
		fmt.Fprintln(out)
	}
	return results, nil
}

func presetNames() (names []string) {
	for _, entry := range (presets.Catalog{}).List() {
		if !entry.NeedsData {
			names = append(names, entry.Name)
		}
	}
	return names
}

func (s *Server) connectAll(commands []string) (clients []*Client, err error) {
	for i, command := range commands {
		c, err := s.Connect(fmt.Sprint("student", i), command, 0)
		if err != nil {
			return nil, err
		}
		clients = append(clients, c)
	}
	return clients, nil
}

// pressKeys has each client press a key about once a second.
func pressKeys(clients []*Client, keys probes) (waits []time.Duration) {
	var all sync.WaitGroup
	var mu sync.Mutex
	end := time.Now().Add(lessonTime)
	for i, c := range clients {
		all.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(i)))
			for n := 0; time.Now().Before(end); n++ {
				time.Sleep(time.Duration(random.Int64N(int64(2 * time.Second))))
				wait := c.probe(keys, n)
				mu.Lock()
				waits = append(waits, wait)
				mu.Unlock()
			}
		})
	}
	all.Wait()
	return waits
}

// inLessons spreads a full class over every step of the built-in lessons, and sets each run going, before a teacher with the roster open.
func inLessons(s *Server, out io.Writer) ([]time.Duration, error) {
	var names, turns []string
	for len(names) < fullClass {
		for _, l := range presets.Lessons() {
			for step := range l.Steps {
				names = append(names, l.ShortName())
				turns = append(turns, strings.Repeat("n", step))
			}
		}
	}
	teacher, err := s.Connect(serve.TeacherName, "", 0)
	if err != nil {
		return nil, err
	}
	teacher.Press("c")
	var clients []*Client
	for i, name := range names[:fullClass] {
		c, err := s.Connect(fmt.Sprint("student", i), name, 0)
		if err != nil {
			return nil, err
		}
		// An answer frees a run that waits for a prediction, a restart gives it its whole length, and the last reply says that all is set.
		c.Expect("7654321")
		c.Press(turns[i] + ":answer 1\r:restart\r:print 7654320 + 1\r")
		if err := c.Wait(); err != nil {
			return nil, err
		}
		clients = append(clients, c)
	}
	for _, c := range clients {
		c.frames.Store(0)
		c.Press(" ")
	}
	waits := pressKeys(clients, ownProbes)
	var frames int64
	for _, c := range clients {
		frames += c.frames.Load()
	}
	fmt.Fprintf(out, "  the screens changed %.1f times a second each, keys included\n", float64(frames)/fullClass/lessonTime.Seconds())
	return waits, nil
}

// crowd is a class that runs the presets in turn, beside further students who type these lines.
func crowd(greedy ...string) func(*Server, io.Writer) ([]time.Duration, error) {
	return func(s *Server, _ io.Writer) ([]time.Duration, error) {
		clients, err := s.connectAll(append(slices.Repeat(presetNames(), 2)[:students], make([]string, len(greedy))...))
		if err != nil {
			return nil, err
		}
		for i, line := range append(slices.Repeat([]string{" "}, students), greedy...) {
			clients[i].Press(line)
		}
		waits := pressKeys(clients[:students], ownProbes)
		for _, c := range clients[students:] {
			if !c.isAtWork() {
				return nil, fmt.Errorf("the run of %s was meant to go flat out, and has stopped:\n%s", c.name, c.recording.lastScreen())
			}
		}
		return waits, nil
	}
}

func following(s *Server, _ io.Writer) ([]time.Duration, error) {
	teacher, err := s.Connect(serve.TeacherName, presets.Default, 0)
	if err != nil {
		return nil, err
	}
	clients, err := s.connectAll(slices.Repeat([]string{"follow"}, students))
	if err != nil {
		return nil, err
	}
	teacher.Press(" ")
	return pressKeys(clients, followerProbes), nil
}

// slowLink runs a preset that would send more bytes a second than the link carries.
func slowLink(preset string, rate int64) func(*Server, io.Writer) ([]time.Duration, error) {
	return func(s *Server, _ io.Writer) ([]time.Duration, error) {
		c, err := s.Connect("student", preset, rate)
		if err != nil {
			return nil, err
		}
		c.Press(" ")
		return pressKeys([]*Client{c}, ownProbes), nil
	}
}

// traffic runs every preset at its own pace, and prints what each sent over the wire until it ended, and then while it stood still.
func traffic(s *Server, out io.Writer) ([]time.Duration, error) {
	const quiet = 3 * time.Second
	names := presetNames()
	clients, err := s.connectAll(names)
	if err != nil {
		return nil, err
	}
	counts := func() (bytes []int64) {
		for _, c := range clients {
			bytes = append(bytes, c.received.Load())
		}
		return bytes
	}
	time.Sleep(time.Second)
	before, start := counts(), time.Now()
	for _, c := range clients {
		c.Press(" ")
	}
	time.Sleep(longestRun)
	after, lengths := counts(), make([]float64, len(clients))
	for i, c := range clients {
		lengths[i] = time.Unix(0, c.last.Load()).Sub(start).Seconds()
		c.Press(":pause\r")
	}
	time.Sleep(quiet)
	paused := counts()
	time.Sleep(quiet)
	for i, end := range counts() {
		fmt.Fprintf(out, "  %-26s %5.1f kB/s for %2.0f s, and %d bytes while paused\n",
			names[i], float64(after[i]-before[i])/1000/lengths[i], lengths[i], end-paused[i])
	}
	return nil, nil
}
