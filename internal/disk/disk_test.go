package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "run")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustHold(t *testing.T, path, want string) {
	t.Helper()
	if files, err := (Files{}).Read(path, sim.AnyFile); err != nil || string(files[0].Bytes) != want {
		t.Fatalf("got %.40q, %v; want %q", files, err, want)
	}
}

func TestKillDuringASaveLeavesTheOldFileWhole(t *testing.T) {
	if path := os.Getenv("SAVE_AND_DIE"); path != "" {
		t.Fatal(Files{}.Create(path, true, func(w io.Writer) error {
			_, err := w.Write(make([]byte, 1<<20))
			self, _ := os.FindProcess(os.Getpid())
			return errors.Join(err, self.Kill(), errors.New("still alive"))
		}))
	}
	if os.Getenv("SYNAPTICK_EMULATED") != "" {
		t.Skip("an emulated test cannot start programs")
	}
	path := oldFile(t)
	child := exec.Command(os.Args[0], "-test.run=KillDuring")
	child.Env = append(os.Environ(), "SAVE_AND_DIE="+path)
	out, err := child.CombinedOutput()
	if entries, _ := os.ReadDir(filepath.Dir(path)); err == nil || len(entries) != 2 {
		t.Fatalf("the child did not die while writing: %v, %s", entries, out)
	}
	mustHold(t, path, "old")
}

func TestFailedWriteLeavesNothingBehind(t *testing.T) {
	path := oldFile(t)
	if err := (Files{}).Create(path, true, func(io.Writer) error { return io.ErrShortWrite }); err != io.ErrShortWrite {
		t.Fatal(err)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Fatal(entries)
	}
	mustHold(t, path, "old")
}

func TestReplacingKeepsTheMode(t *testing.T) {
	path := oldFile(t)
	before, _ := os.Stat(path)
	err := Files{}.Create(path, true, func(w io.Writer) error { _, err := io.WriteString(w, "new"); return err })
	if after, _ := os.Stat(path); err != nil || after.Mode() != before.Mode() {
		t.Fatal(err, after.Mode())
	}
	mustHold(t, path, "new")
}

func TestFilePastTheLimitIsRefused(t *testing.T) {
	path := oldFile(t)
	if err := os.Truncate(path, sim.AnyFile.Bytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := (Files{}).Read(path, sim.AnyFile); err == nil || !strings.Contains(err.Error(), "limit of 1.0 GiB") {
		t.Fatal(err)
	}
}

func TestAReplacedFileKeepsItsMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	path := filepath.Join(t.TempDir(), "shared")
	for _, mode := range []fs.FileMode{0o600, 0o666, 0o775} { // a umask takes bits from the last two
		if err := errors.Join(os.WriteFile(path, nil, mode), os.Chmod(path, mode)); err != nil {
			t.Fatal(err)
		}
		if err := (Files{}).Create(path, true, func(io.Writer) error { return nil }); err != nil {
			t.Fatal(err)
		}
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != mode {
			t.Errorf("%v became %v (%v)", mode, info.Mode(), err)
		}
	}
}
