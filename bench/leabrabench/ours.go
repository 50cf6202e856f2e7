package leabrabench

import (
	"bytes"
	"io"
	"strings"

	"github.com/synaptick/synaptick/models/leabra"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
)

// load builds a preset's model, with settings such as "hebb=1".
func load(preset string, seed uint64, data []sim.File, settings ...string) (sim.Model, error) {
	setup, err := presets.Catalog{}.Load(sim.Request{Name: "leabra/" + preset}, nil)
	if err != nil {
		return nil, err
	}
	setup.Seed = seed
	setup.Data = data
	setup.Threads = 1
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		setup.Settings = append(setup.Settings, sim.Setting{Name: name, Value: value})
	}
	return leabra.Family.New(setup)
}

func exportWeights(m sim.Model) (*bytes.Buffer, error) {
	var file bytes.Buffer
	create := func(_ string, write func(io.Writer) error) error { return write(&file) }
	return &file, m.(sim.Formatter).Formats()[0].Export(sim.Export{Path: "bench.wts", Create: create})
}
