// Package sigmap says where a dump keeps SAMACT's registers and when they are valid, and samples a dump by such a map.
package sigmap

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/tomlfile"
	"github.com/synaptick/synaptick/internal/format/vcd"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// Map is a signal map's TOML.
type Map struct {
	Clock     string           `toml:"clock"`  // without one, a clock passes in each Period
	Period    int64            `toml:"period"` // in the dump's units; by default the shortest time between timestamps
	Edge      string           `toml:"edge"`   // "rising" or "falling"
	Sample    string           `toml:"sample"` // "before" or "after" the edge
	Reset     *Reset           `toml:"reset"`
	Strobe    string           `toml:"strobe"` // a leading "!" makes it active low
	Skip      int64            `toml:"skip"`
	FirstStep int64            `toml:"first_step"`
	Steps     int64            `toml:"steps"`
	Start     string           `toml:"start"` // FromRun or FromDump: whose W and θ are right before the first step
	Signals   map[string]Entry `toml:"signals"`
	Directed  []Directed       `toml:"directed"`

	name   string
	source []byte
	own    bool // the dump is one of ours, which has its own first step and count
}

// The values of a map's Start.
const (
	FromRun  = "run"
	FromDump = "dump"
)

// Reset is the signal during which nothing is sampled.
type Reset struct {
	Signal string `toml:"signal"`
	Active *int   `toml:"active"`
}

// Entry says where one register is.
type Entry struct {
	Path    string `toml:"path"`    // with expressions of j and i in braces
	Lane    int    `toml:"lane"`    // the bits of each element in a bus
	Order   string `toml:"order"`   // "lsb" or "msb": the end at which the first lane lies
	Address string `toml:"address"` // an element's place among the lanes, or under Index
	Index   string `toml:"index"`   // the signal that says which element Path holds
	Strobe  string `toml:"strobe"`
	Delay   int    `toml:"delay"` // clocks after the strobe
	Signed  *bool  `toml:"signed"`
	Frac    *int   `toml:"frac"`
	Bits    string `toml:"bits"`
}

// Directed is a sample that the testbench makes up: it writes registers, and then holds every input and every teacher at a level.
type Directed struct {
	Step    int64   `toml:"step"`
	Input   bool    `toml:"input"`
	Teacher bool    `toml:"teacher"`
	Write   []Write `toml:"write"`

	TestRows int64 `toml:"test_rows"` // in place of all that: so many of the test rows, with learning off
}

// Write gives a raw value to all of a layer's W or theta, or to one element, such as "l1.W[0,3]".
type Write struct {
	To    string `toml:"to"`
	Value int64  `toml:"value"`
}

const maxDelay = 1 << 20

// Parse reads a map. Its registers and paths are checked when it meets a network and a dump.
func Parse(name string, raw []byte) (*Map, error) {
	m := &Map{name: name}
	var err error
	if m.source, err = tomlfile.Decode(name, raw, m); err != nil {
		unknown, ok := errors.AsType[*tomlfile.UnknownKeyError](err)
		if ok && len(unknown.Key) == 3 && !strings.Contains(unknown.Key[1], ".") {
			return nil, fmt.Errorf(`%w (a register's name goes in quotes, as in "l1.U")`, err)
		}
		return nil, err
	}
	m.Edge = strings.ToLower(m.Edge)
	m.Sample = strings.ToLower(m.Sample)
	switch {
	case !slices.Contains([]string{"", "rising", "falling"}, m.Edge):
		return nil, m.Errorf("edge", `%q is no edge: write "rising" or "falling"`, m.Edge)
	case !slices.Contains([]string{"", "before", "after"}, m.Sample):
		return nil, m.Errorf("sample", `%q is no side of the edge: write "before" or "after"`, m.Sample)
	case !slices.Contains([]string{"", FromRun, FromDump}, m.Start):
		return nil, m.Errorf("start", `%q is no source of starting values: write %q or %q`, m.Start, FromRun, FromDump)
	case m.Period < 0 || m.Period > 0 && m.Clock != "":
		return nil, m.Errorf("period", "give the time between the rows of a capture, in a map that has no clock")
	case m.Reset != nil && (m.Reset.Active == nil || *m.Reset.Active&^1 != 0):
		return nil, m.Errorf("reset", "say at which level it resets, with active = 0 or active = 1")
	}
	for key, count := range map[string]int64{"skip": m.Skip, "first_step": m.FirstStep, "steps": m.Steps} {
		if count < 0 || count >= 1<<48 {
			return nil, m.Errorf(key, "%d is no count of steps", count)
		}
	}
	for _, name := range m.Names() {
		switch e := m.Signals[name]; {
		case e.Path == "":
			return nil, m.Errorf(name, "it has no path")
		case e.Lane < 0 || e.Lane > vcd.MaxWidth:
			return nil, m.Errorf(name, "lane = %d: give the bits of one element", e.Lane)
		case e.Delay < 0 || e.Delay > maxDelay:
			return nil, m.Errorf(name, "delay = %d: give 0 to %d clocks, or an earlier strobe", e.Delay, maxDelay)
		case !slices.Contains([]string{"", "lsb", "msb"}, e.Order):
			return nil, m.Errorf(name, `order = %q: write "lsb" or "msb"`, e.Order)
		case e.Frac != nil && (*e.Frac < 0 || *e.Frac > 62):
			return nil, m.Errorf(name, "frac = %d: give 0 to 62", *e.Frac)
		}
	}
	return m, nil
}

// Names returns the keys of the entries, sorted.
func (m *Map) Names() []string { return slices.Sorted(maps.Keys(m.Signals)) }

// Clone returns a copy whose settings and entries can be replaced.
func (m *Map) Clone() *Map {
	c := *m
	c.Signals = maps.Clone(m.Signals)
	return &c
}

// Errorf returns an error about a key, with the line on which it stands.
func (m *Map) Errorf(key, format string, values ...any) error {
	where := m.name
	number := 0
	for line := range bytes.Lines(m.source) {
		number++
		if name, _, _ := bytes.Cut(line, []byte("=")); strings.Trim(strings.TrimPrefix(string(name), "[signals."), "\"'[] \t\r\n") == key {
			where = fmt.Sprintf("%s:%d", m.name, number)
			break
		}
	}
	return fmt.Errorf("%s: %s: %w", where, key, fmt.Errorf(format, values...))
}

// Line returns an entry as it is written in a map.
func (e Entry) Line(name string) string {
	fields := []string{fmt.Sprintf("path = %q", e.Path)}
	texts := [][2]string{{"order", e.Order}, {"address", e.Address}, {"index", e.Index}, {"strobe", e.Strobe}, {"bits", e.Bits}}
	for _, text := range texts {
		if text[1] != "" {
			fields = append(fields, fmt.Sprintf("%s = %q", text[0], text[1]))
		}
	}
	if e.Lane > 0 {
		fields = append(fields, fmt.Sprint("lane = ", e.Lane))
	}
	if e.Delay > 0 {
		fields = append(fields, fmt.Sprint("delay = ", e.Delay))
	}
	if e.Signed != nil {
		fields = append(fields, fmt.Sprint("signed = ", *e.Signed))
	}
	if e.Frac != nil {
		fields = append(fields, fmt.Sprint("frac = ", *e.Frac))
	}
	return fmt.Sprintf("%-10q = { %s }", name, strings.Join(fields, ", "))
}

// Own returns the map of a dump that Synaptick wrote, or nil for any other.
func Own(name string, h *vcd.Header, s *core.Settings) *Map {
	if len(h.Matches(trace.FirstStep)) != 1 {
		return nil
	}
	m := &Map{Clock: trace.Clock, Strobe: trace.Valid, Signals: map[string]Entry{}, name: name, own: true}
	for _, k := range trace.Keys(s) {
		if len(h.Matches(trace.Cell{Key: k}.Var(s, trace.Scope).Path)) == 1 {
			m.Signals[k.String()] = Entry{Path: trace.Scope + k.Template()}
		}
	}
	return m
}
