package command

import (
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// Result is a command's answer to a program: the reply, and what it tells as a value.
type Result struct {
	Reply string
	Value session.Value
}

// Answer is Run for a program. It joins the replies, and gives the last command's value.
func (script Script) Answer(w *session.Workspace) (Result, error) {
	replies, err := script.Run(w)
	result := Result{Reply: strings.Join(replies, "\n")}
	if err != nil || len(script) == 0 {
		return result, err
	}
	last := script[len(script)-1]
	last.Workspace = w
	if last.command.value != nil {
		result.Value, err = last.command.value(last)
	}
	return result, err
}

func tickValue(c call) (session.Value, error) {
	return session.NumberValue(float64(c.Session().Now().At.Tick)), nil
}

func printedValue(c call) (session.Value, error) { return c.Session().Value(c.printed()) }

// namedValue is that of the command's first word.
func namedValue(c call) (session.Value, error) { return c.Session().Value(c.args[0], session.Real) }

func assignedValue(c call) (session.Value, error) {
	return c.Session().Value(assignment.FindStringSubmatch(c.rest)[1], session.Real)
}

func signalsValue(c call) (session.Value, error) {
	return session.WordsValue(sim.SignalNames(c.Session().Signals())), nil
}

func paramsValue(c call) (session.Value, error) {
	return session.WordsValue(sim.ParamNames(c.Session().Params())), nil
}

func checksumValue(c call) (session.Value, error) {
	if slices.Contains(c.args, "--inputs") {
		return session.WordValue(c.Session().InputsChecksum()), nil
	}
	return session.WordValue(sim.Checksum(c.Session().Model())), nil
}
