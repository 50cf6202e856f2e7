package cli

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"github.com/synaptick/synaptick/presets"
)

func ownConfigFolder(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "HOME", "AppData", "LocalAppData"} {
		t.Setenv(name, folder)
	}
	t.Chdir(t.TempDir())
}

func TestLessonChecksAFile(t *testing.T) {
	manual := strings.Split(readFile(t, "../../docs/writing-lessons.md"), "````")
	t.Chdir(t.TempDir())
	writeFile(t, "manual.md", strings.TrimPrefix(manual[1], "markdown"))
	out := succeed(t, "lesson", "--class", ".", "--check")
	if !strings.Contains(out, "ok  1. Without one") || strings.Count(out, "ok ") > 1 {
		t.Error(out)
	}
	source := succeed(t, "lesson", "tick", "--source")
	writeFile(t, "mine.md", source)
	writeFile(t, "wrong.md", strings.Replace(source, "== 134", "== 135", 1))
	if _, out, _ := synaptick("lesson", "--check", "wrong.md"); !strings.Contains(out, "FAIL  ") || !strings.Contains(out, "not checked") {
		t.Error(out)
	}
	out = succeed(t, "lesson", "--check", "mine.md")
	if strings.Count(out, "  ok  ") != 7 || !strings.Contains(succeed(t, "lesson"), "wavelets") {
		t.Error(out)
	}
	for args, want := range map[string]struct {
		status int
		said   string
	}{
		"--check wrong.md": {1, "wrong.md:"}, "--check none.md": {2, "cannot read none.md"},
		"tuor": {2, "tour"}, "tour": {2, "needs a terminal"}, ".": {2, "is a folder"},
	} {
		status, _, said := synaptick(strings.Fields("lesson " + args)...)
		if status != want.status || !strings.Contains(said, want.said) {
			t.Errorf("%s: status %d: %s", args, status, said)
		}
	}
}

func TestALessonFindsThePresetsAndDataBesideIt(t *testing.T) {
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "rows.csv"), "x,label\n"+strings.Repeat("1,a\n2,b\n", 5))
	writeFile(t, filepath.Join(folder, "mine.toml"), "model = 'samact'\ndata = 'rows.csv'\n")
	writeFile(t, filepath.Join(folder, "unrelated.toml"), "no preset")
	const source = "# L\n## A\n~~~scene\nload samact/classify --data rows.csv\n~~~\n## B\n~~~scene\nload class/mine\n~~~\n"
	path := filepath.Join(folder, "week.md")
	writeFile(t, path, source)
	if out := succeed(t, "lesson", "--check", path); strings.Count(out, "  ok  ") != 2 {
		t.Error(out)
	}
	writeFile(t, path, strings.Replace(source, "rows.csv", "../rows.csv", 1))
	if status, _, said := synaptick("lesson", "--check", path); status != 2 || !strings.Contains(said, "is outside") {
		t.Errorf("status %d: %s", status, said)
	}
}

func TestServeSaysHowToConnectAndServesTheClassFolder(t *testing.T) {
	ownConfigFolder(t)
	writeFile(t, "mine.toml", succeed(t, "show", "xor"))
	ctx, stop := context.WithCancel(t.Context())
	said, out := io.Pipe()
	root, ended := Root(), make(chan error, 1)
	root.SetArgs([]string{"serve", "--listen", "0", "--class", "."})
	root.SetOut(out)
	root.SetErr(io.Discard)
	go func() { ended <- root.ExecuteContext(ctx); out.Close() }()
	var banner string
	for lines := bufio.NewScanner(said); !strings.Contains(banner, "--listen") && lines.Scan(); {
		banner += lines.Text() + "\n"
	}
	go io.Copy(io.Discard, said)
	const rows = `(?s)ssh -t -p (\d+) NAME@127\.0\.0\.1\n.*Passcode: +in ([^\n]+).*Host key: +(\S+).*serve --listen :\d+ --class \.`
	found := regexp.MustCompile(rows).FindStringSubmatch(banner)
	if found == nil {
		stop()
		t.Fatal(banner, <-ended)
	}
	passcode := strings.TrimSpace(readFile(t, found[2]))
	client, err := gossh.Dial("tcp", "127.0.0.1:"+found[1], &gossh.ClientConfig{
		User: "ann", Auth: []gossh.AuthMethod{gossh.Password(passcode)},
		HostKeyCallback: func(_ string, _ net.Addr, key gossh.PublicKey) error {
			if gossh.FingerprintSHA256(key) != found[3] {
				t.Error("the fingerprint is not the key's")
			}
			return nil
		},
	})
	if err != nil || strings.Contains(banner, passcode) {
		t.Fatalf("%v, or the passcode went to a pipe", err)
	}
	defer client.Close()
	session, _ := client.NewSession()
	if list, err := session.Output("list"); err != nil || !bytes.Contains(list, []byte("class/mine")) {
		t.Errorf("%v: %s", err, list)
	}
	if status, _, said := synaptick("serve", "--listen", found[1]); status != 2 || !strings.Contains(said, "is in use") {
		t.Errorf("a second server gave %d: %s", status, said)
	}
	stop()
	if <-ended != nil {
		t.Error("the server failed")
	}
	succeed(t, "collect", "class.zip")
	if out := succeed(t, "grades"); !strings.HasPrefix(out, "student,lesson,step,") || !strings.HasPrefix(readFile(t, "class.zip"), "PK") {
		t.Errorf("with the server stopped, the grades are %q", out)
	}
}

func TestServeIsOnLoopbackUnlessToldOtherwise(t *testing.T) {
	given := serveCommand().Flags().Lookup("listen").DefValue
	for given, want := range map[string]string{
		given: "127.0.0.1:2222", "2300": "127.0.0.1:2300", ":2300": ":2300", "localhost": "localhost:2222",
		"::1": "[::1]:2222", "": "", ":": "",
	} {
		if got, err := listenAddress(given); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v", given, got, err)
		}
	}

	// Only the message is made here: nothing listens.
	ownConfigFolder(t)
	o := serveOptions{memory: "1GiB", lock: true}
	o.Clients, o.Idle = 1, 1<<40
	if err := o.configure(); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	o.announce(&out, &net.TCPAddr{IP: net.IPv6unspecified, Port: 2222}, true)
	said := out.String()
	if !strings.Contains(said, "ssh -t -p 2222 teacher@"+ownAddresses()[0]) || !strings.Contains(said, o.Secrets.Passcode) ||
		strings.Contains(said, o.Secrets.TeacherCode) || strings.Contains(said, "Only this computer") ||
		!strings.Contains(said, "Solutions: locked") {
		t.Error(said)
	}

	for args, want := range map[string]string{
		"--max-clients 0": "give 1 to", "--memory 5": "at least 128 MiB", "--idle 0s": "a second or more",
		"--class " + filepath.Join("no", "such"): "cannot read the class's folder", "--class .": "holds no lessons",
		"--authorized-keys none": "cannot read none",
	} {
		if status, _, said := synaptick(strings.Fields("serve --listen 0 " + args)...); status != 2 || !strings.Contains(said, want) {
			t.Errorf("%s: status %d: %s", args, status, said)
		}
	}
}

func TestProgressIsKeptWithoutAClass(t *testing.T) {
	ownConfigFolder(t)
	if status, _, said := synaptick("grades"); status != 2 || !strings.Contains(said, "no class has been served") {
		t.Errorf("grades gave %d: %s", status, said)
	}
	lessons := presets.Lessons()
	progress, unkept := ownProgress(lessons)
	w := newWorkspace(0)
	if err := progress.OpenAt(w, lessons[0], 1); err != nil {
		t.Fatal(err)
	}
	sheet := progress.Current(w).Sheet()
	sheet.Marks[0].Attempts = 3
	if err := errors.Join(progress.Keep(sheet), unkept()); err != nil {
		t.Fatal(err)
	}
	if again, _ := ownProgress(lessons); again.Places()[0].N() != 1 || !strings.Contains(succeed(t, "lesson"), " passed") {
		t.Error("the step was not kept")
	}
	if out := succeed(t, "lesson", "--export", "--name", "=Ann"); !strings.Contains(out, "\n'=Ann,tour,1,3,,,false,false,") {
		t.Errorf("the export is %s", out)
	}
	sheet.Lesson = "lesson/from-a-file"
	if err := progress.Keep(sheet); err != nil {
		t.Fatal(err)
	}
	out := succeed(t, "lesson", "from-a-file", "--export")
	if !strings.Contains(out, ",from-a-file,1,3,") || strings.Contains(out, ",tour,") {
		t.Errorf("the export of a file's lesson is %s", out)
	}
}
