package serve

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// takeHome sends one of the client's runs, the current one unless it is named.
func (c *client) takeHome(name string, write func(*session.Session, io.Writer) error) error {
	seat := c.room.find(c.owner)
	switch {
	case seat == nil && c.owner == "":
		return errors.New("the class's passcode opens nobody's run: give your resume code in its place")
	case seat == nil:
		return errors.New("no run of yours is kept here")
	case !seat.sending.TryLock():
		return errors.New("your run is being sent on another connection: wait for that to end")
	}
	defer seat.sending.Unlock()

	var content bytes.Buffer
	written := make(chan error, 1)
	seat.runner.Do(func(w *session.Workspace) {
		s, err := findRun(w, name)
		if err == nil {
			err = write(s, &content)
		}
		written <- err
	})
	select {
	case err := <-written:
		if err != nil {
			return err
		}
	case <-seat.runner.Done():
		return errors.New("your run has ended")
	case <-c.visitor.ctx.Done():
		return errDropped
	}
	c.lobby.leave(c.visitor) // a slow link may take long, as long as it moves
	defer c.lobby.enter(c.visitor)
	defer context.AfterFunc(c.ctx, func() { c.visitor.Close() })()
	link := newLink(c.session, func(error) {})
	for piece := range slices.Chunk(content.Bytes(), 16*stretch) {
		if _, err := link.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

func findRun(w *session.Workspace, name string) (*session.Session, error) {
	var open []string
	for _, s := range slices.Backward(w.Sessions()) {
		if preset := s.Setup().Preset; name == "" || name == preset || name == path.Base(preset) {
			return s, nil
		}
		open = append(open, s.Setup().Preset)
	}
	return nil, text.Unknown("run", name, open)
}

// cell returns text for a CSV file that is all ASCII, which no code page can spoil.
func cell(s string) string {
	quoted := strconv.QuoteToASCII(text.Cell(s))
	return strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`)
}

// writeCurves writes a row for each point of the run's curves, and of its pinned ones.
func writeCurves(s *session.Session, w io.Writer) error {
	rows := [][]string{{"run", "curve", "tick", cell(s.Description().Axis), "value"}}
	add := func(run string, trail session.Trail) {
		run, name := cell(run), cell(trail.Name)
		for _, p := range trail.Points {
			rows = append(rows, []string{run, name, fmt.Sprint(p.Tick), sim.FormatNumber(p.X), sim.FormatNumber(p.Y)})
		}
	}
	for _, signal := range s.Signals() {
		add("current", s.Trail(signal.Name))
	}
	for _, pin := range s.Pins() {
		for _, trail := range pin.Trails {
			const longestLegend = 80
			add(fmt.Sprintf("pin %d: %.*s", pin.ID, longestLegend, s.Legend(pin)), trail)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (c *client) sendRoster() error {
	if !c.isTeacher() {
		return fmt.Errorf("the roster is for the teacher, who connects as the user %s", TeacherName)
	}
	rows := [][]string{{"name", "here", "following", "run", "lesson", "step", "steps", "passed", "tasks"}}
	for _, s := range c.room.roster() {
		who := []string{text.Cell(s.Name), fmt.Sprint(s.Here), fmt.Sprint(s.Following), text.Cell(s.Run)}
		if len(s.Lessons) == 0 {
			rows = append(rows, append(who, "", "", "", "", ""))
		}
		for _, l := range s.Lessons {
			rows = append(rows, slices.Concat(who, []string{text.Cell(l.Name), fmt.Sprint(l.Step), fmt.Sprint(l.Steps), fmt.Sprint(l.Passed), fmt.Sprint(l.Tasks)}))
		}
	}
	return csv.NewWriter(c.session).WriteAll(rows)
}

func (c *client) list() error {
	out := tabwriter.NewWriter(c.session, 0, 0, 2, ' ', 0)
	for _, l := range c.Lessons {
		fmt.Fprintf(out, "%s\t%s\n", l.Name, l.Description)
	}
	for _, entry := range c.Catalog.List() {
		fmt.Fprintf(out, "%s\t%s\n", entry.Name, entry.Description)
	}
	return out.Flush()
}
