package command

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// fastestPaced is the speed above which the faster key goes flat out.
const fastestPaced = 1 << 22

// findLevel takes a level's name in the singular or the plural.
func findLevel(s *session.Session, name string) (sim.Level, error) {
	levels := s.Description().Levels
	if i := slices.Index(levels, strings.TrimSuffix(strings.ToLower(name), "s")); i >= 0 {
		return sim.Level(i), nil
	}
	return 0, text.Unknown("step size", name, levels)
}

// distance reads "[N] [LEVEL]".
func (c call) distance() (n int64, level sim.Level, err error) {
	n, level = 1, c.Session().StepLevel
	args := c.args
	if len(args) > 0 && strings.ContainsAny(args[0][:min(len(args[0]), 1)], "-+0123456789") {
		if n, err = wholeNumber(args[0]); err != nil {
			return 0, 0, err
		}
		args = args[1:]
	}
	switch len(args) {
	case 0:
		return n, level, nil
	case 1:
		level, err = findLevel(c.Session(), args[0])
		return n, level, err
	}
	return 0, 0, errUsage
}

// wholeNumber takes 1000, 1_000 and 1e3.
func wholeNumber(s string) (int64, error) {
	v, err := strconv.ParseFloat(strings.ReplaceAll(s, "_", ""), 64)
	if err != nil || v < 0 || v != math.Trunc(v) || v > 1<<53 {
		return 0, fmt.Errorf("cannot count to %q: give a whole number, 0 or more", s)
	}
	return int64(v), nil
}

func step(c call) (string, error) {
	n, level, err := c.distance()
	if err != nil {
		return "", err
	}
	c.Pause()
	hit, err := c.Session().Step(n, level)
	return c.Session().Report(hit), err
}

func feed(c call) (string, error) {
	if len(c.args) == 0 {
		return "", errUsage
	}
	c.Pause()
	hit, err := c.Session().Feed(strings.Join(c.args, " "))
	return c.Session().Report(hit), err
}

func back(c call) (string, error) {
	n, level, err := c.distance()
	if err != nil {
		return "", err
	}
	c.Pause()
	if n > 0 {
		err = c.Session().Back(n, level)
	}
	return c.Session().Report(nil), err
}

func goTo(c call) (string, error) {
	if len(c.args) != 1 {
		return "", errUsage
	}
	var target sim.Position
	switch c.args[0] {
	case "start":
	case "end":
		target, _ = c.Session().Reached()
	default:
		tick, sub, _ := strings.Cut(c.args[0], "+")
		ticks, err := wholeNumber(tick)
		if err != nil {
			return "", err
		}
		steps, err := wholeNumber("0" + sub)
		if err != nil {
			return "", errUsage
		}
		target = sim.Position{Tick: ticks, Sub: int(steps)}
	}
	c.Pause()
	err := c.Session().Goto(target)
	return c.Session().Report(nil), err
}

func proceed(c call) (string, error) {
	if c.Session().Model().Outcome() != sim.Going {
		return c.Session().Report(nil), nil
	}
	c.Continue()
	return "", nil
}

func reverse(c call) (string, error) {
	if len(c.args) == 0 {
		return "", errUsage
	}
	forward, err := Find(c.args[0])
	c.args = c.args[1:]
	switch {
	case err == nil && forward.Name == "step":
		return back(c)
	case err != nil || forward.Name != "continue" || len(c.args) > 0:
		return "", errUsage
	}
	c.Pause()
	hit, err := c.Session().Reverse()
	if hit == nil {
		return "no earlier hit: at the start", err
	}
	return c.Session().Report(hit), err
}

func pause(c call) (string, error) {
	c.Pause()
	return c.Session().Report(nil), nil
}

func toggle(c call) (string, error) {
	if c.Running() {
		return pause(c)
	}
	return proceed(c)
}

func speed(c call) (string, error) {
	if len(c.args) != 1 {
		return "", errUsage
	}
	now, _ := c.Speed()
	switch c.args[0] {
	case "auto":
		c.SetSpeed(0)
		return "speed: the preset's own pace", nil
	case "max":
		now = sim.FlatOut
	case "faster":
		now = math.Exp2(math.Round(math.Log2(now)) + 1)
		if now > fastestPaced {
			now = sim.FlatOut
		}
	case "slower": // from what the model really makes, or the first presses would change nothing
		now = min(now, 1000*float64(c.Session().TicksPerMillisecond()))
		now = max(math.Exp2(math.Round(math.Log2(now))-1), sim.MinSpeed)
	default:
		var err error
		if now, err = strconv.ParseFloat(c.args[0], 64); err != nil || !(now >= sim.MinSpeed) {
			return "", fmt.Errorf("speed %s: give ticks per second from %v up, or max", c.args[0], sim.MinSpeed)
		}
	}
	c.SetSpeed(now)
	if now == sim.FlatOut {
		return "speed: flat out", nil
	}
	return "speed: " + sim.FormatNumber(now) + " ticks/s", nil
}

func level(c call) (string, error) {
	if len(c.args) != 1 {
		return "", errUsage
	}
	s := c.Session()
	levels := s.Description().Levels
	switch c.args[0] {
	case "smaller":
		s.StepLevel = max(s.StepLevel-1, 0)
	case "larger":
		s.StepLevel = min(s.StepLevel+1, sim.Level(len(levels)-1))
	default:
		chosen, err := findLevel(s, c.args[0])
		if err != nil {
			return "", err
		}
		s.StepLevel = chosen
	}
	return "step size: " + levels[s.StepLevel], nil
}
