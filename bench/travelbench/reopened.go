package travelbench

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/serve"
)

const (
	fashionData = "/usr/share/datasets/fashion-mnist" // from Debian's dataset-fashion-mnist
	patience    = 0.2                                 // seconds
	stepsBack   = 20
)

// Reopened measures the CPU time of a step back in a finished run that has been saved and opened, once the first has been taken.
func Reopened(out io.Writer) (results []measure.Result, err error) {
	requests := []sim.Request{{Name: "dynsyn/quadratic"}, {Name: "leabra/family-trees"}, {Name: "snnfwt/textures"}}
	if _, err := os.Stat(fashionData); err == nil {
		requests = append(requests, sim.Request{Name: "samact/fashion", Data: fashionData})
	} else {
		fmt.Fprintln(out, "samact/fashion is left out:", err)
	}
	servedShare := int64(serve.DefaultLimits.Memory) / 8 / int64(serve.DefaultLimits.Clients)
	for _, request := range requests {
		saved, err := finishedRun(request)
		if err != nil {
			return nil, err
		}
		for _, way := range []struct {
			name string
			session.Workspace
		}{
			{"`run`", session.Workspace{History: session.AppHistory, LateHistory: true}},
			{"the app or `pipe`", session.Workspace{History: session.AppHistory}},
			{"a served student's share", session.Workspace{History: servedShare}},
		} {
			name := fmt.Sprintf("The slowest of %d of `back 1` on an opened `%s`, in %s", stepsBack, request.Name, way.name)
			slowest, err := slowestStepBack(&way.Workspace, saved)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			results = append(results, measure.Result{Name: name, Peer: "a fifth of a second", Ours: slowest, Theirs: patience, Target: 1})
		}
	}
	return results, nil
}

func finishedRun(request sim.Request) ([]byte, error) {
	w := &session.Workspace{Catalog: presets.Catalog{}, Files: disk.Files{}}
	if err := w.Load(request); err != nil {
		return nil, err
	}
	if err := w.Session().Goto(sim.End); err != nil {
		return nil, err
	}
	var saved bytes.Buffer
	err := w.Session().Save(&saved)
	return saved.Bytes(), err
}

func slowestStepBack(w *session.Workspace, saved []byte) (slowest float64, err error) {
	w.Catalog, w.Files = presets.Catalog{}, sim.NoFiles{}
	if err := w.Reopen(sim.File{Name: "saved", Bytes: saved}); err != nil {
		return 0, err
	}
	back := measure.TimedCPU(func() error {
		_, err := command.Exec(w, "back 1")
		return err
	})
	_, err = back()
	for step := 0; step < stepsBack && err == nil; step++ {
		var seconds float64
		seconds, err = back()
		slowest = max(slowest, seconds)
	}
	return slowest, err
}
