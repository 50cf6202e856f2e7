package hwbench

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/internal/cli/pipe"
)

// lockstepScript feeds 10,000 ticks and reads a register after each. It talks to the program that it is given.
const lockstepScript = `
import random, sys
from synaptick import Synaptick

random.seed(1)
with Synaptick("` + preset + `", program=sys.argv[1]) as model:
    for tick in range(10_000):
        model.feed(random.getrandbits(64), 1 << (tick // 32 % 10))
        assert len(model.read("l1.U")) == 32
    assert model.tick == 10_000
`

// Lockstep times a Python program that drives the model tick by tick, and hw size. Neither has a peer, so each stands
// beside the time that it is allowed.
func Lockstep(out io.Writer) ([]measure.Result, error) {
	if _, err := exec.LookPath("python3"); err != nil {
		return nil, errors.New("python3 is missing: install Debian's python3")
	}
	temporary, program, err := measure.BuildInTemp()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temporary)
	f := folder(temporary)
	if err := os.WriteFile(f.path(pipe.ClientFile), []byte(pipe.Client), 0o666); err != nil {
		return nil, err
	}
	allowed := func(seconds float64) measure.Trial { return func() (float64, error) { return seconds, nil } }
	drive := measure.Timed(func() error {
		_, err := f.run("python3", "-c", lockstepScript, program)
		return err
	})
	fed, err := measure.Compare("10,000 ticks of `digits` from Python, each fed and with a register read", "the time allowed", 1, rounds,
		drive, allowed(2))
	if err != nil {
		return nil, err
	}
	sized, err := measure.Compare("`hw size` on `digits`", "the time allowed", 1, 1, measure.Timed(func() error {
		report, err := f.run(program, "hw", "size", preset)
		fmt.Fprint(out, report)
		return err
	}), allowed(60))
	return []measure.Result{fed, sized}, err
}
