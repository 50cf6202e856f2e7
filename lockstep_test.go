package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// pythonBench is a folder of vectors for a core with unlike widths, and the program on the PATH.
type pythonBench struct{ folder, program string }

func newPythonBench(t *testing.T) pythonBench {
	if _, err := exec.LookPath("python3"); err != nil || os.Getenv("SYNAPTICK_EMULATED") != "" {
		t.Skip("this needs python3, and a test that can start programs")
	}
	b := pythonBench{t.TempDir(), filepath.Join(t.TempDir(), "synaptick.exe")}
	if out, err := exec.Command("go", "build", "-o", b.program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	const vectors = "hw vectors iris -o . --samples 1 --set hidden=5,4 --set lines=2 --set ticks=8 --set eta=4 " +
		"--set frac=7 --set wbits=9 --set l2.ubits=10 --set l3.A=2"
	if out, err := b.run(b.program, strings.Fields(vectors)...); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return b
}

func (b pythonBench) run(name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Dir = b.folder
	cmd.Env = append(os.Environ(), "SYNAPTICK="+b.program, "STEPS=64", "COCOTB_RANDOM_SEED=1")
	out, err := cmd.CombinedOutput()
	return string(out), err
}

const clientScript = `
from synaptick import Synaptick, SynaptickError

def refusal(action):
    try:
        action()
    except SynaptickError as error:
        return str(error)

with Synaptick("worked-example", epochs=2) as model:
    assert model.feed([1, 1], [True]) == 1
    assert model.read("l1.W", raw=True) == [[-40, -170], [68, -102]]
    assert model.feed(0b00) == 2 and model.read("l1.U") == [-157 / 256, -37 / 256]
    assert "0 - 210 + 53" in model.why("l1.U[0]")
    assert "give 0 or 1" in refusal(lambda: model.feed([0.5, 1]))
    assert model.set("l1.frozen", True) == "true"
    assert model.back(2) == 0 and model.step(2, "sample") == 16 and model.status == "finished"
assert "closed" in refusal(model.step)
assert "unknown parameter" in refusal(lambda: Synaptick("xor", nonsense=1))
assert "cannot run" in refusal(lambda: Synaptick("xor", program="./missing"))

with Synaptick("lockstep.toml") as model:
    model.command("import weights l2_w.hex")
    assert model.read("l2.ubits") == 10 and len(model.read("l2.W")) == 4
`

func TestPythonInLockstep(t *testing.T) {
	b := newPythonBench(t)
	t.Run("the client", func(t *testing.T) {
		if out, err := b.run("python3", "-S", "-c", clientScript); err != nil { // -S leaves only the standard library
			t.Errorf("%v: %s", err, out)
		}
	})
	t.Run("cocotb", func(t *testing.T) {
		_, lacksCocotb := b.run("python3", "-c", "import cocotb_tools.runner")
		_, lacksIcarus := exec.LookPath("iverilog")
		if (lacksCocotb != nil || lacksIcarus != nil) && os.Getenv("SYNAPTICK_THOROUGH") != "1" {
			t.Skip("this needs cocotb 2 for python3, and Icarus Verilog")
		}
		if out, err := b.run("python3", "test_lockstep.py"); err != nil || !strings.Contains(out, "PASS=1") {
			t.Fatalf("%v: %s", err, out)
		}
		layer := filepath.Join(b.folder, "samact_layer.v")
		source, _ := os.ReadFile(layer)
		if err := os.WriteFile(layer, []byte(strings.Replace(string(source), "learn && !FROZEN", "!FROZEN", 1)), 0o666); err != nil {
			t.Fatal(err)
		}
		out, err := b.run("python3", "test_lockstep.py")
		if err == nil || !regexp.MustCompile(`step (2[4-9]|3[01]): l`).MatchString(out) {
			t.Errorf("a core that learns in the fourth sample should fail there: %v: %s", err, out)
		}
	})
}
