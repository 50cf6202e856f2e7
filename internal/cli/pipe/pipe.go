// Package pipe lets another program drive a run: a line of commands in, and a line of JSON out.
package pipe

import (
	"bufio"
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

// ClientFile is the name under which Python imports the Client.
const ClientFile = "synaptick.py"

// Client is the source of the Python client.
//
//go:embed synaptick.py
var Client string

// answer is one line of output. It has Reply and Value, or else Error.
type answer struct {
	OK     bool           `json:"ok"`
	Reply  *string        `json:"reply,omitempty"`
	Value  *session.Value `json:"value,omitempty"`
	Error  string         `json:"error,omitempty"`
	Tick   int64          `json:"tick"`
	Step   int            `json:"step"` // the sub-steps that are complete in the next tick
	Status string         `json:"status"`
}

var errLongLine = fmt.Errorf("the line is longer than the limit of %d MiB", command.ScriptLimit.Bytes>>20)

// Serve answers every line, also an empty one, before it reads the next. It returns at the end of the input.
func Serve(w *session.Workspace, in io.Reader, out io.Writer) error {
	lines := bufio.NewReaderSize(in, int(command.ScriptLimit.Bytes))
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for {
		line, err := readLine(lines)
		var result command.Result
		switch {
		case err == io.EOF:
			return nil
		case err == nil:
			result, err = carryOut(w, line)
		case err != errLongLine:
			return err
		}
		if err := encoder.Encode(answerOf(w.Session(), result, err)); err != nil {
			return err
		}
	}
}

// readLine passes over the rest of a line that is too long, so that the next answer is to the next line.
func readLine(lines *bufio.Reader) (string, error) {
	line, err := lines.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = lines.ReadSlice('\n')
		}
		return "", errLongLine
	}
	if err == io.EOF && len(line) > 0 {
		err = nil
	}
	return string(bytes.TrimPrefix(line, []byte("\ufeff"))), err
}

func carryOut(w *session.Workspace, line string) (command.Result, error) {
	script, err := command.Parse("", line)
	if err != nil {
		return command.Result{}, err
	}
	return script.Answer(w)
}

func answerOf(s *session.Session, result command.Result, err error) answer {
	at := s.Now().At
	a := answer{OK: err == nil, Tick: at.Tick, Step: at.Sub, Status: sim.StatusName(s.Model())}
	if err != nil {
		a.Error = err.Error()
		return a
	}
	a.Reply = &result.Reply
	a.Value = &result.Value
	return a
}
