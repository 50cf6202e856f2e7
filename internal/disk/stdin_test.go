package disk

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

func TestADashReadsStandardInput(t *testing.T) {
	path := filepath.Join(t.TempDir(), "piped")
	if err := os.WriteFile(path, []byte("x,y\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	piped, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer piped.Close()
	own := os.Stdin
	defer func() { os.Stdin = own }()
	os.Stdin = piped

	files, err := Files{}.Read("-", sim.AnyFile)
	if err != nil || files[0].Name != "stdin" || string(files[0].Bytes) != "x,y\n" {
		t.Errorf("got %q, %v", files, err)
	}
	if _, err := (Files{}).Read("-", sim.AnyFile); err == nil || !strings.Contains(err.Error(), "nothing is piped in") {
		t.Errorf("a second read gives %v", err)
	}
}
