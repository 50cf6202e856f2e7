package serve

import (
	"crypto/ed25519"
	"errors"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
)

func newKey(t *testing.T, comment string) (auth gossh.AuthMethod, line string) {
	_, private, _ := ed25519.GenerateKey(nil)
	signer, err := gossh.NewSignerFromKey(private)
	if err != nil {
		t.Fatal(err)
	}
	return gossh.PublicKeys(signer), strings.TrimSpace(string(gossh.MarshalAuthorizedKey(signer.PublicKey()))) + " " + comment + "\n"
}

func typed(code string) gossh.AuthMethod {
	return gossh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return []string{code}, nil })
}

func (c *classroom) refuses(name string, auth ...gossh.AuthMethod) {
	c.Helper()
	if client, err := c.dial(name, auth...); err == nil {
		client.Close()
		c.Errorf("%s got in", name)
	}
}

func TestEveryoneMustAuthenticate(t *testing.T) {
	t.Parallel()
	c := openClass(t)
	stranger, _ := newKey(t, "")
	c.refuses("nothing")
	c.refuses("any key", stranger)
	c.refuses("empty", gossh.Password(""))
	c.refuses("wrong", typed(c.Secrets.Passcode+"1"))
	c.refuses("teacher", gossh.Password(c.Secrets.Passcode))
	c.refuses("student with the teacher's code", gossh.Password(c.Secrets.TeacherCode))
	c.refuses("teacher", typed(c.student("ann", "").code()))
}

func TestKeysReplaceThePasscodeAndOwnTheirRuns(t *testing.T) {
	t.Parallel()
	annsKey, annsLine := newKey(t, "Ann")
	bobsKey, bobsLine := newKey(t, "")
	stranger, _ := newKey(t, "")
	keys, err := ParseKeys(sim.File{Name: "keys", Bytes: []byte("\ufeff# the class\r\n" + annsLine + "restrict,pty " + bobsLine)})
	if err != nil {
		t.Fatal(err)
	}
	c := openClass(t, func(config *Config) { config.Keys = keys })
	c.refuses("ann", stranger, gossh.Password(c.Secrets.Passcode), typed(c.Secrets.Passcode))
	c.refuses("teacher", annsKey)
	enter := func(name string, auth gossh.AuthMethod) *screen {
		client, err := c.dial(name, auth)
		if err != nil {
			t.Fatal(err)
		}
		return c.open(client, "")
	}
	enter("x", annsKey).press(":goto 55\r").shows("tick 55").client.Close()
	c.logs("Ann has gone")
	enter("Ann", bobsKey).shows("tick 0")
	enter("y", annsKey).shows("tick 55")
	enter("teacher", typed(c.Secrets.TeacherCode)).shows("class of 2").press("c").shows("Ann (2)")

	for content, want := range map[string]string{
		"": "holds no keys", "\nhello": "keys:2: this is not a public key", `from="a" ` + annsLine: "keys:1: the option from",
	} {
		if _, err := ParseKeys(sim.File{Name: "keys", Bytes: []byte(content)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", content, err)
		}
	}
}

func TestNoShellAndNoForwarding(t *testing.T) {
	t.Parallel()
	c := openClass(t)
	client := c.login("ann", c.Secrets.Passcode)
	made := filepath.Join(t.TempDir(), "made")
	for _, line := range []string{"sh", "touch " + made, "xor; touch " + made, "scp -t " + made, "xor --data " + made, "\x1b[2J"} {
		if said, err := c.ask(client, line); err == nil || !strings.Contains(said, "It has no shell") || strings.Contains(said, "\x1b") {
			t.Errorf("%q gave %v: %q", line, err, said)
		}
	}
	if _, err := os.Stat(made); err == nil {
		t.Error("a file was made")
	}
	if said, _ := c.ask(client, "xor"); !strings.Contains(said, "ssh -t") {
		t.Errorf("without a terminal: %s", said)
	}
	if said, err := c.ask(client, "list"); err != nil || !strings.Contains(said, "lesson/tour") || !strings.Contains(said, "leabra/lines") {
		t.Errorf("list gave %v: %s", err, said)
	}

	target, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer target.Close()
	if _, err := client.Dial("tcp", target.Addr().String()); err == nil {
		t.Error("a port was forwarded from the client")
	}
	if _, err := client.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("a port was forwarded to the client")
	}
	session := c.session(client)
	if session.RequestSubsystem("sftp") == nil || session.Setenv("TEA_TRACE", made) == nil {
		t.Error("SFTP or a variable of the server's was allowed")
	}
	if ok, _ := session.SendRequest("auth-agent-req@openssh.com", true, nil); ok {
		t.Error("an agent was forwarded")
	}
	if _, err := client.NewSession(); err == nil || !strings.Contains(err.Error(), "one session at a time") {
		t.Errorf("a second session gave %v", err)
	}
}

func TestNoFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	source, _ := presets.Source("xor")
	for name, content := range map[string]string{"private.toml": string(source), "private.csv": "a,b\n1,2\n"} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ann := openClass(t).student("ann", "")
	lines := []string{"load private.toml", "load classify --data private.csv", "load xor --test private.csv"}
	for _, c := range command.Table() {
		if c.Files {
			lines = append(lines, c.Name+" made.csv", c.Name+" loss made.csv")
		}
	}
	for _, line := range lines {
		ann.press("x").shows("fixed-point registers").press(":" + line + "\r").shows(sim.ErrNoFiles.Error())
	}
	ann.press(":open priv\tX").shows(":open privX")
	if len(lines) < 11 {
		t.Errorf("only %d lines were tried", len(lines))
	}
	if entries, _ := os.ReadDir("."); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestLimitsSayWhatTheyAre(t *testing.T) {
	t.Parallel()
	c := openClass(t, func(config *Config) { config.Clients = 1 })
	ann := c.student("ann", "").shows("samact/xor")
	c.student("bob", "").isTold("the class is full")
	c.teacher("").shows("class of 1")

	ann.press(":set hidden 60000,60000\r").shows("the limit is 48 MiB")
	ann.press(":load digits; print sum(l1.W - mean(l1.W - mean(l1.W)))\r").shows("too large to meet")
	if err := ann.session.WindowChange(1<<30, 1<<30); err != nil {
		t.Fatal(err)
	}
	ann.isTold(" step size") // which only a wide screen has room for
	ann.press("\x1b[200~" + strings.Repeat("x", 2*maxUnfinishedInput)).isTold("a paste was past the limit")
	ann.isTold("Your run is kept")

	openClass(t, func(config *Config) { config.Idle = time.Millisecond }).student("ann", "").isTold("no key has been pressed for 1ms")
	runtime.GC()
	openClass(t, func(config *Config) { config.Memory = 1 }).student("ann", "").isTold("the server is short of memory")
	small := openClass(t, func(config *Config) { config.Memory = 128 << 20 })
	small.teacher("").press(":set hidden 1500,1500\r").shows("your share of the server")
}

func TestAWorkspaceHasRoomForManyPresetsButNotForEver(t *testing.T) {
	t.Parallel()
	w := DefaultLimits.workspace(presets.Catalog{})
	do := func(line string) error { _, err := command.Exec(w, line); return err }
	if err := do("load xor; step 9"); err != nil {
		t.Fatal(err)
	}
	entries := slices.DeleteFunc(w.Catalog.List(), func(e sim.Entry) bool { return e.NeedsData || e.Model != "leabra" })
	entries = entries[:WorkspaceLimits.MaxSessions+1]
	for _, entry := range entries {
		if err := do("load " + entry.Name); err != nil {
			t.Error(err)
		}
	}
	if err := do("load xor; expect tick == 9"); err != nil || len(w.Sessions()) != WorkspaceLimits.MaxSessions {
		t.Fatalf("browsing left %d runs, and %v", len(w.Sessions()), err)
	}
	if err := do(strings.Repeat("set eta 5;", WorkspaceLimits.MaxEdits+1)); err == nil || !strings.Contains(err.Error(), "500 edits") {
		t.Fatalf("edits without end gave %v", err)
	}
	var notices string
	for _, entry := range entries[len(entries)-WorkspaceLimits.MaxSessions:] {
		err := do("load " + entry.Name)
		notices += w.Notice()
		if errors.Join(err, do("pin; restart")) != nil {
			t.Fatal(entry.Name)
		}
	}
	if !strings.Contains(notices, "the oldest, samact/xor, has been closed") {
		t.Fatalf("the notices were %q", notices)
	}
}
