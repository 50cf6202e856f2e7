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
	m := c.room.find(c.identity)
	switch {
	case m == nil && c.member == "" && c.key == "":
		return errors.New("the class's passcode opens nobody's run: give your resume code in its place")
	case m == nil:
		return errors.New("no run of yours is kept here")
	case !m.sending.TryLock():
		return errors.New("your run is being sent on another connection: wait for that to end")
	}
	defer m.sending.Unlock()
	seat, err := c.room.seatOf(m)
	if err != nil {
		return err
	}
	defer c.room.park(m)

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
	return c.send(func(w io.Writer) error {
		for piece := range slices.Chunk(content.Bytes(), 32<<10) {
			if _, err := w.Write(piece); err != nil {
				return err
			}
		}
		return nil
	})
}

// send writes a file to the client. A slow link may take long, as long as it moves.
func (c *client) send(write func(io.Writer) error) error {
	c.lobby.leave(c.visitor)
	defer c.lobby.enter(c.visitor)
	defer context.AfterFunc(c.ctx, func() { c.visitor.Close() })()
	return write(newLink(c.session, func(error) {}))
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
