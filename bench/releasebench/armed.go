package releasebench

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// stretch is the seconds of stepping that each preset is lengthened or cut to. Most would end too soon to be timed.
const stretch = 0.06

// worstArmed returns the preset on which a breakpoint slows the stepping most, of those that the program has.
func worstArmed(program string) (worst reading, err error) {
	listed, err := measure.Command{Program: program, Args: []string{"list", "--json"}}.Cost()
	if err != nil {
		return worst, err
	}
	var entries []sim.Entry
	if err := json.Unmarshal(listed.Printed, &entries); err != nil {
		return worst, err
	}
	for _, entry := range entries {
		if entry.NeedsData {
			continue
		}
		r, err := armed(program, entry)
		if err != nil {
			return worst, err
		}
		if worst.remark == "" || r.stepping().ratio() > worst.stepping().ratio() {
			worst = r
			worst.remark = " (now worst: `" + entry.Name + "`)"
		}
	}
	return worst, nil
}

func armed(program string, entry sim.Entry) (reading, error) {
	run := func(commands string) measure.Command {
		return measure.Run(program, append(measure.Sets(measure.Endless[entry.Model]), entry.Name, "-e", commands)...)
	}
	ticks := 100.0
	for range 3 { // the first ticks cost more than later ones, so one estimate falls short
		pilot, err := run(fmt.Sprintf("step %.0f tick", ticks)).Cost()
		if err != nil {
			return reading{}, err
		}
		ticks = max(float64(pilot.Ticks)*stretch/pilot.Stepping, 1)
	}
	signal, err := register(entry.Name)
	if err != nil {
		return reading{}, err
	}
	var r reading
	if r.base, err = timedWithin(run(fmt.Sprintf("step %.0f tick", ticks)), 5*stretch); err != nil {
		return r, err
	}
	r.work, err = timedWithin(run(fmt.Sprintf("break %s > 1e30; step %.0f tick", signal, ticks)), 5*stretch)
	return r, err
}

// register returns the first element of a preset's first signal that can be written.
func register(preset string) (string, error) {
	w := &session.Workspace{Catalog: presets.Catalog{}, Files: sim.NoFiles{}}
	if err := w.Load(sim.Request{Name: preset}); err != nil {
		return "", err
	}
	signals := w.Session().Signals()
	first := signals[slices.IndexFunc(signals, func(s sim.Signal) bool { return s.Set != nil })]
	return sim.Element(first.Name, first.Index(0)...).String(), nil
}
