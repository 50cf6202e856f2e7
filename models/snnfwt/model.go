// Package snnfwt is a spiking network that computes an image's fast wavelet transform.
//
// A receptor for each pixel drives fixed synapses that filter along rows and then along columns. A rate cannot be
// negative, so a signed value has an ON and an OFF neuron. The spike counts of the last arrays are the coefficients.
package snnfwt

import (
	"fmt"
	"math"

	"github.com/synaptick/synaptick/sim"
)

// Family is the wavelet network's entry in the list of models.
var Family = sim.Family{Name: "snnfwt", Title: "Wavelet network", FormerDefaults: formerDefaults, DataLimit: dataLimit, New: newForFamily}

func newForFamily(setup *sim.Setup) (sim.Model, error) {
	m, err := newModel(setup)
	if err != nil {
		return nil, err
	}
	return m, nil
}

const (
	tick sim.Level = iota
	window
)

// Model is one run of the network on an image, or on the tiles of some textures.
type Model struct {
	config
	scene    *scene
	textures *textures // nil unless tiles are classified
	net      network
	now      int64 // ticks since the run began; net.age starts again when the neurons change

	version int64 // counts changes to the state, for read
	read    readout
}

var _ interface {
	sim.Explainer
	sim.Placer
} = (*Model)(nil)

func newModel(setup *sim.Setup) (m *Model, err error) {
	m = &Model{config: defaults()}
	if err := setup.Configure(m.Params); err != nil {
		return nil, err
	}
	if err := m.check(); err != nil {
		return nil, err
	}
	if m.tile > 0 {
		m.scene, m.textures, err = loadTextures(setup, &m.config)
	} else {
		m.scene, err = loadImage(setup, &m.config)
	}
	if err != nil {
		return nil, err
	}
	m.net = newNetwork(m.scene.wiring, m.scene.plan, setup.Seed)
	return m, m.restart()
}

func (m *Model) restart() error {
	if err := m.check(); err != nil {
		return err
	}
	m.net.restart(m.physiology, m.scene.image)
	m.version++
	return nil
}

func (m *Model) Describe() sim.Description {
	probe := m.probe().ref("spike").String()
	events := []sim.Event{
		{Name: "spike", Help: "the neuron that is traced at first fires", Expression: probe + " > 0"},
		{Name: "overflow", Help: "a neuron loses a spike, since it can fire only once in a tick", Expression: "saturated > 0"},
	}
	if m.textures != nil {
		wrong := sim.Event{Name: "wrong", Help: "the number of wrongly classified tiles changes", Expression: "wrong", Watch: true}
		events = append(events, wrong)
	}
	return sim.Description{
		Levels: []string{"tick", "window"}, Tick: tick, Substeps: 1, Axis: "ms", Batch: windowTicks, Events: events, Notes: m.scene.notes,
	}
}

func (m *Model) Position() sim.Position { return sim.Position{Tick: m.now} }

func (m *Model) Count(level sim.Level) int64 {
	if level == window {
		return m.now / windowTicks
	}
	return m.now
}

// end is the tick at which the image will have been shown for ms since the neurons last started.
func (m *Model) end() int64 { return m.now + max(m.ticks()-m.net.age, 0) }

func (m *Model) Advance(limit sim.Position, until sim.Level) {
	stop := min(limit.Tick, m.end())
	switch until {
	case tick:
		stop = min(stop, m.now+1)
	case window:
		stop = min(stop, (m.now/windowTicks+1)*windowTicks)
	}
	if stop > m.now {
		m.net.run(stop - m.now)
		m.now = stop
		m.version++
	}
}

func (m *Model) Outcome() sim.Outcome {
	if m.now == m.end() {
		return sim.Finished
	}
	return sim.Going
}

func (m *Model) Progress() (done, total float64) { return float64(m.now) * dt, float64(m.end()) * dt }

func (m *Model) Place() sim.Place {
	done, total := m.Progress()
	where := sim.Place{{Value: fmt.Sprintf("%.1f/%g ms", done, total)}}
	if !m.settled() {
		where = append(where, sim.Coordinate{Value: "settling"})
	}
	return where
}

func (m *Model) Status() sim.Status {
	s := sim.Status{Place: m.Place()}
	s.Resume = "raise ms to go on, or change theta to look again"
	s.Score = m.headline()
	if white := m.base + float64(255*m.gain); white > 1000/dt {
		s.Warning = fmt.Sprintf("white asks for %.0f Hz, and a neuron fires at most %.0f: lower gain", white, 1000/dt)
	}
	return s
}

func (m *Model) Metrics() []sim.Metric {
	lowest := math.NaN()
	slopeError := math.NaN()
	silent := 0.0
	details := 0.0
	panels, _, _ := m.net.panels()
	for _, p := range panels {
		f := m.fits()[p.level-1][p.band]
		if math.IsNaN(lowest) || f.correlation < lowest {
			lowest = f.correlation
		}
		if e := math.Abs(f.slope - 1); math.IsNaN(slopeError) || e > slopeError {
			slopeError = e
		}
		if n := float64(p.on.h * p.on.w); p.band != cA {
			silent, details = silent+float64(f.silent*n), details+n
		}
	}
	metric := func(name, format string, value, shown float64) sim.Metric {
		if math.IsNaN(value) {
			return sim.Metric{Name: name, Value: value}
		}
		return sim.Metric{Name: name, Value: value, Text: fmt.Sprintf(format, shown)}
	}
	var metrics []sim.Metric
	if t := m.textures; t != nil {
		metrics = append(metrics,
			t.accuracy("test_accuracy", m.right()), t.accuracy("exact_accuracy", float64(t.exact.right)), m.pictureAccuracy())
	}
	loss := m.loss()
	decibels := metric("psnr", "%.1f dB", psnr(loss), psnr(loss))
	decibels.Best = sim.Highest
	return append(metrics, decibels,
		metric("bits_per_pixel", "%.2f", m.bitsPerPixel(), m.bitsPerPixel()),
		sim.Metric{Name: "loss", Value: loss, Best: sim.Lowest},
		metric("correlation", "%.4f in the worst band", lowest, lowest),
		metric("slope_error", "%.1f%% in the worst band", slopeError, 100*slopeError),
		metric("silent", "%.0f%% of the details are 0", silent/details, 100*silent/details),
	)
}

func (m *Model) Clone() sim.Model {
	c := *m
	c.net, c.read = m.net.clone(), readout{}
	return &c
}
