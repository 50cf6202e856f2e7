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
	"sync"
	"time"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/serve"
)

const (
	students   = 30
	lessonTime = 25 * time.Second
	longestRun = 45 * time.Second

	flatOut = ":load digits-large --set epochs=1000000 --set period=0; speed max; continue\r"
	// huge builds nearly the largest network that is allowed, over and over, and then runs it.
	huge = ":load digits --set hidden=2000,2000 --set epochs=1000000; restart; restart; restart; restart; restart; goto 1e12\r"
)

// scenario uses a server, and returns how long each key that it pressed took to be answered.
type scenario struct {
	name  string
	run   func(s *server, out io.Writer) ([]time.Duration, error)
	timed bool // against three frames
}

var scenarios = []scenario{
	{"30 at their own pace, 1 flat out", crowd(flatOut), true},
	{"30 at their own pace, 8 flat out, 2 on huge networks", crowd(append(slices.Repeat([]string{flatOut}, 8), huge, huge)...), true},
	{"30 following the teacher", following, true},
	{"samact/digits on a link of 8 kB/s", slowLink("samact/digits", 8000), false},
	{"snnfwt/haar on a link of 4 kB/s", slowLink("snnfwt/haar", 4000), false},
	{"every preset, with no keys", traffic, false},
}

// Run prints each scenario's figures to out.
func Run(out io.Writer) (results []measure.Result, err error) {
	folder, program, err := measure.BuildInTemp()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	for _, sc := range scenarios {
		s, err := startServer(program, filepath.Join(folder, "config"))
		if err != nil {
			return results, err
		}
		start := time.Now()
		waits, failure := sc.run(s, out)
		peak, cpu, err := s.stop()
		if err = errors.Join(failure, err); err != nil {
			return results, fmt.Errorf("%s: %w", sc.name, err)
		}
		fmt.Fprintf(out, "%s: at most %d MiB, %.2f cores", sc.name, peak>>20, cpu.Seconds()/time.Since(start).Seconds())
		slices.Sort(waits)
		if len(waits) > 0 {
			slow := waits[len(waits)*95/100]
			fmt.Fprintf(out, "; %d keys answered in %d ms (median), %d ms (95%%), %d ms (worst)",
				len(waits), waits[len(waits)/2].Milliseconds(), slow.Milliseconds(), waits[len(waits)-1].Milliseconds())
			if sc.timed {
				results = append(results, measure.Result{
					Name: "95% of keys in a class: " + sc.name, Peer: "three frames", Ours: slow.Seconds(), Theirs: 3 * sim.FramePeriod.Seconds(), Target: 1,
				})
			}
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

func (s *server) connectAll(commands []string) (clients []*client, err error) {
	for i, command := range commands {
		c, err := s.connect(fmt.Sprint("student", i), command)
		if err != nil {
			return nil, err
		}
		clients = append(clients, c)
	}
	return clients, nil
}

// pressKeys has each client press a key about once a second.
func pressKeys(clients []*client) (waits []time.Duration, err error) {
	var all sync.WaitGroup
	var mu sync.Mutex
	end := time.Now().Add(lessonTime)
	for i, c := range clients {
		all.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(i)))
			for n := 0; time.Now().Before(end); n++ {
				time.Sleep(time.Duration(random.Int64N(int64(2 * time.Second))))
				wait, failure := c.probe(n)
				mu.Lock()
				waits, err = append(waits, wait), errors.Join(err, failure)
				mu.Unlock()
			}
		})
	}
	all.Wait()
	return waits, err
}

// crowd is a class that runs the presets in turn, beside further students who type these lines.
func crowd(greedy ...string) func(*server, io.Writer) ([]time.Duration, error) {
	return func(s *server, _ io.Writer) ([]time.Duration, error) {
		clients, err := s.connectAll(append(slices.Repeat(presetNames(), 2)[:students], make([]string, len(greedy))...))
		if err != nil {
			return nil, err
		}
		for i, line := range append(slices.Repeat([]string{" "}, students), greedy...) {
			clients[i].press(line)
		}
		waits, err := pressKeys(clients[:students])
		for _, c := range clients[students:] {
			if time.Since(time.Unix(0, c.last.Load())) > lessonTime*3/4 {
				return nil, errors.New("a run that was meant to go flat out has stopped")
			}
		}
		return waits, err
	}
}

func following(s *server, _ io.Writer) ([]time.Duration, error) {
	teacher, err := s.connect(serve.TeacherName, presets.Default)
	if err != nil {
		return nil, err
	}
	clients, err := s.connectAll(slices.Repeat([]string{"follow"}, students))
	if err != nil {
		return nil, err
	}
	teacher.press(" ")
	return pressKeys(clients)
}

// slowLink runs a preset that would send more bytes a second than the link carries.
func slowLink(preset string, rate int64) func(*server, io.Writer) ([]time.Duration, error) {
	return func(s *server, _ io.Writer) ([]time.Duration, error) {
		c, err := s.connect("student", preset)
		if err != nil {
			return nil, err
		}
		c.rate.Store(rate)
		c.press(" ")
		return pressKeys([]*client{c})
	}
}

// traffic runs every preset at its own pace, and prints what each sent over the wire until it ended, and then while it stood still.
func traffic(s *server, out io.Writer) ([]time.Duration, error) {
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
		c.press(" ")
	}
	time.Sleep(longestRun)
	after, lengths := counts(), make([]float64, len(clients))
	for i, c := range clients {
		lengths[i] = time.Unix(0, c.last.Load()).Sub(start).Seconds()
		c.press(":pause\r")
	}
	time.Sleep(quiet)
	paused := counts()
	time.Sleep(quiet)
	for i, end := range counts() {
		fmt.Fprintf(out, "  %-26s %5.1f kB/s for %2.0f s, and %d bytes while paused\n", names[i], float64(after[i]-before[i])/1000/lengths[i], lengths[i], end-paused[i])
	}
	return nil, nil
}
