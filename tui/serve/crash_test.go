package serve

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/synaptick/synaptick/internal/gradebook"
	"github.com/synaptick/synaptick/presets"
)

const doomedFolder = "SYNAPTICK_TEST_SERVER"

// TestMain makes the test's own program a server, for the tests that kill one.
func TestMain(m *testing.M) {
	folder := os.Getenv(doomedFolder)
	if folder == "" {
		os.Exit(m.Run())
	}
	secrets, unloaded := LoadSecrets(folder)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err := errors.Join(unloaded, err); err != nil {
		panic(err)
	}
	config := Config{Catalog: presets.Catalog{}, Default: "samact/xor", Secrets: secrets, Limits: DefaultLimits, Log: io.Discard}
	config.Book = &gradebook.Book{Folder: folder}
	withQuiz(&config)
	fmt.Println(listener.Addr())
	panic(Serve(context.Background(), listener, config))
}

// doomedClass is a server in a process of its own, whose stop kills it.
func doomedClass(t *testing.T, folder string) *classroom {
	secrets, err := LoadSecrets(folder)
	if err != nil {
		t.Fatal(err)
	}
	server := exec.Command(os.Args[0])
	server.Env = append(os.Environ(), doomedFolder+"="+folder)
	server.Stderr = os.Stderr
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	address, _ := bufio.NewReader(out).ReadString('\n')
	c := &classroom{T: t, Config: Config{Secrets: secrets, Book: &gradebook.Book{Folder: folder}}, address: strings.TrimSpace(address)}
	c.stop = sync.OnceFunc(func() {
		server.Process.Kill()
		server.Wait()
	})
	t.Cleanup(c.stop)
	return c
}

// examinee gives the answers 1001, 1002, ..., all wrong, and notes those that the server acknowledges.
type examinee struct {
	name, code          string
	sent, first, latest int
	acknowledged        int
}

// sit answers until the connection ends. It returns an error only if the server turns the student away.
func (e *examinee) sit(c *classroom, acknowledged chan<- struct{}) error {
	code := e.code
	if code == "" {
		code = c.Secrets.Passcode
	}
	client, err := c.dial(e.name, gossh.Password(code))
	if err != nil && strings.Contains(err.Error(), "unable to authenticate") {
		return err
	} else if err != nil {
		return nil
	}
	defer client.Close()
	session, err := client.NewSession()
	if err != nil {
		return nil
	}
	screen := newScreen(c.T, 40, 8)
	session.Stdout, session.Stderr = screen, &screen.raw
	screen.keys, _ = session.StdinPipe()
	if errors.Join(session.RequestPty("xterm", 8, 40, nil), session.Shell()) != nil {
		return nil
	}
	ended := make(chan error, 1)
	go func() { ended <- session.Wait() }()
	await := func(text string) bool {
		for !strings.Contains(screen.text(), text) {
			if len(ended) > 0 {
				return false
			}
			time.Sleep(10 * time.Millisecond)
		}
		return true
	}
	for alive := await("quit") && eventuallyHasCode(screen, ended); alive; {
		e.code = resumeCode.FindStringSubmatch(screen.raw.String())[1]
		e.sent++
		screen.press(fmt.Sprintf(":answer %d\r", e.sent))
		if alive = await(fmt.Sprint("Not right: ", e.sent)); alive {
			e.acknowledged++
			e.latest = e.sent
			if e.first == 0 {
				e.first = e.sent
			}
			acknowledged <- struct{}{}
		}
	}
	if refusal, refused := errors.AsType[*gossh.ExitError](<-ended); refused {
		return fmt.Errorf("%w: %s", refusal, screen.raw.String())
	}
	return nil
}

func eventuallyHasCode(s *screen, ended chan error) bool {
	for !resumeCode.MatchString(s.raw.String()) && len(ended) == 0 {
		time.Sleep(time.Millisecond)
	}
	return len(ended) == 0
}

func TestNoAcknowledgedAnswerIsLostInAKill(t *testing.T) {
	t.Parallel()
	folder, random := t.TempDir(), rand.New(rand.NewPCG(17, 0))
	class := map[string]*examinee{}
	kills := sized(3, 20)
	for i := range sized(6, 20) {
		name := fmt.Sprint("student", i)
		class[name] = &examinee{name: name, sent: 1000}
	}
	total := 0
	for kill := range kills {
		c := doomedClass(t, folder)
		acknowledged, gone := make(chan struct{}, 1<<16), make(chan struct{})
		var students sync.WaitGroup
		for _, e := range class {
			students.Go(func() {
				if err := e.sit(c, acknowledged); err != nil {
					t.Errorf("after %d kills, %s was turned away: %v", kill, e.name, err)
				}
			})
		}
		go func() {
			students.Wait()
			close(gone)
		}()
		for range 1 + random.IntN(2*len(class)) {
			select {
			case <-acknowledged:
			case <-gone:
			}
		}
		time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
		c.stop()
		<-gone
		total = holdToTheirAnswers(t, c.Book, class)
	}
	if total < kills {
		t.Error("too few answers were given to tell")
	}
	t.Logf("%d answers were acknowledged", total)
}

// holdToTheirAnswers returns how many have been acknowledged. One more may have been stored just before a kill.
func holdToTheirAnswers(t *testing.T, book *gradebook.Book, class map[string]*examinee) (total int) {
	students, err := book.Students()
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string][]gradebook.Student{}
	for _, s := range students {
		rows[s.Name] = append(rows[s.Name], s)
	}
	for name, e := range class {
		total += e.acknowledged
		if len(rows[name]) > 1 || len(rows[name]) == 0 && e.acknowledged > 0 {
			t.Fatalf("%s has %d rows", name, len(rows[name]))
		}
		if e.acknowledged == 0 {
			continue
		}
		mark := rows[name][0].Sheets[0].Marks[0]
		first, _ := strconv.Atoi(mark.First)
		latest, _ := strconv.Atoi(mark.Answer)
		if mark.Attempts < e.acknowledged || mark.Attempts > e.sent-1000 || first > e.first || latest < e.latest {
			t.Fatalf("%+v has the mark %+v", *e, mark)
		}
	}
	return total
}

func TestRunsSurviveAKill(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	c := doomedClass(t, folder)
	ann := c.student("ann", "").shows("What is").press(":load iris; goto 77\r").shows("tick 77")
	bob := c.student("bob", "").shows("What is").press(":goto 20\r").shows("tick 20")
	codes := []string{ann.code(), bob.code()}
	eventually(t, func() bool {
		students, _ := c.Book.Students()
		return len(c.Book.Locker(students[0].ID).Runs()) > 0 && len(c.Book.Locker(students[1].ID).Runs()) > 0
	}, func() string { return "the runs were not saved" })
	bob.press("nn").shows("Which?")
	c.stop()

	c = doomedClass(t, folder)
	c.student("ann", "").isTold("is taken")
	c.open(c.login("ann", codes[0]), "iris").shows("samact/iris", "tick 77")
	c.open(c.login("bob", codes[1]), "").shows("Which?", "tick 33") // the step's own start, and not the last one's run
}
