package leabra_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/models/leabra"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
)

// This file runs presets and recipes as a user would.

const textbook = "../../../shared/data/outside/leabra/textbook/"

func needTextbook(t *testing.T) {
	t.Helper()
	if _, err := os.Stat(textbook); err != nil {
		t.Skip("the textbook's files are not here")
	}
}

// recipes reads a TOML from docs/course, as if it had been copied into the textbook's folder.
type recipes struct{ disk.Files }

func (r recipes) Read(path string, limit sim.SizeLimit) ([]sim.File, error) {
	if filepath.Ext(path) == ".toml" {
		path = filepath.Join("../../docs/course", filepath.Base(path))
	}
	return r.Files.Read(path, limit)
}

// exercise is a preset's name, or a path within the textbook, with any data and test file from there.
type exercise struct{ name, data, test string }

// lab is a run of an exercise.
type lab struct {
	*testing.T
	sim.Model
}

func (e exercise) open(t *testing.T, seed uint64, settings string) lab {
	t.Helper()
	request := sim.Request{Name: e.name, Data: e.data, Test: e.test, Seed: &seed, Settings: sim.ParseSettings(settings)}
	for _, path := range []*string{&request.Name, &request.Data, &request.Test} {
		if strings.Contains(*path, "/") {
			needTextbook(t)
			*path = textbook + *path
		}
	}
	setup, err := presets.Catalog{}.Load(request, recipes{})
	if err != nil {
		t.Fatal(err)
	}
	m, err := setup.Family.New(setup)
	if err != nil {
		t.Fatal(err)
	}
	return lab{t, m}
}

// onEach checks each exercise with some seeds, or unless the run is thorough with the first.
func onEach(t *testing.T, seeds uint64, check func(t *testing.T, open func(settings string) lab), exercises ...exercise) {
	if !leabra.Thorough {
		seeds = 1
	}
	for _, e := range exercises {
		t.Run(strings.TrimSpace(e.name+" "+e.data), func(t *testing.T) {
			for seed := range seeds {
				check(t, func(settings string) lab { return e.open(t, seed+1, settings) })
			}
		})
	}
}

func (l lab) signal(name string) sim.Signal {
	l.Helper()
	ref, err := sim.ParseRef(name)
	if err != nil {
		l.Fatal(err)
	}
	s, err := sim.FindSignal(l.Signals(), ref)
	if err != nil {
		l.Fatal(err)
	}
	return s
}

func (l lab) values(name string) (values []float64) {
	l.Helper()
	s := l.signal(name)
	for i := range s.Len() {
		values = append(values, s.At(i))
	}
	return values
}

func (l lab) value(name string) float64 { return l.values(name)[0] }

// on returns the elements that are above 0.5.
func (l lab) on(name string) (elements []int) {
	for i, v := range l.values(name) {
		if v > 0.5 {
			elements = append(elements, i)
		}
	}
	return elements
}

// set edits live parameters.
func (l lab) set(settings string) lab {
	l.Helper()
	for _, setting := range sim.ParseSettings(settings) {
		p, err := sim.FindParam(l.Params(), setting.Name)
		if err == nil {
			err = p.Set(setting.Value)
		}
		if err == nil {
			err = p.Apply()
		}
		if err != nil {
			l.Fatal(err)
		}
	}
	return l
}

func (l lab) step(level string, times int) lab {
	for range times {
		l.Advance(sim.End, sim.Level(slices.Index(l.Describe().Levels, level)))
	}
	return l
}

func (l lab) finished() lab {
	l.Advance(sim.End, sim.Never)
	return l
}

func (l lab) metric(name string) float64 {
	l.Helper()
	for _, metric := range l.Metrics() {
		if metric.Name == name {
			return metric.Value
		}
	}
	l.Fatalf("there is no metric %s", name)
	return 0
}

// holds logs a result, and fails the test unless it is as it should be.
func holds(t *testing.T, ok bool, format string, figures ...any) {
	t.Helper()
	if ok {
		t.Logf(format, figures...)
	} else {
		t.Errorf(format, figures...)
	}
}
