// Package snnfwtbench times the wavelet network beside the same network in tuned C and in Brian2, and two threads beside one.
package snnfwtbench

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/image/draw"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
)

const (
	ticks  = 2000
	rounds = 5
)

// Run makes the comparisons, and says how far the spike counts agree and how much memory a neuron takes.
func Run(out io.Writer) (results []measure.Result, err error) {
	results, err = besideTunedC()
	if err != nil {
		return nil, err
	}
	for _, c := range []struct {
		side   int
		target float64
	}{{64, 6}, {256, 12}} {
		result, err := besideBrian(out, c.side, c.target)
		if err != nil {
			return results, err
		}
		results = append(results, result)
	}
	for _, c := range []struct {
		wavelet string
		target  float64
	}{{"haar", 1.6}, {"db2", 0}} {
		setup, err := camera(c.wavelet, 512)
		if err != nil {
			return results, err
		}
		two, one := loop(setup, 2, measure.Timed), loop(setup, 1, measure.Timed)
		result, err := measure.Compare("Wavelet network, "+c.wavelet+", 512x512, two threads", "one thread", c.target, rounds, two, one)
		if err != nil {
			return results, err
		}
		results = append(results, result)
	}
	return results, reportMemory(out, 512)
}

// camera returns a preset's photograph at a size. Counting starts at once, so that every spike is compared.
func camera(preset string, side int) (*sim.Setup, error) {
	settings := []sim.Setting{{Name: "size", Value: strconv.Itoa(side)}, {Name: "settle", Value: "0"}, {Name: "ms", Value: strconv.Itoa(ticks / 2)}}
	setup, err := presets.Catalog{}.Load(sim.Request{Name: "snnfwt/" + preset, Settings: settings}, nil)
	if err != nil {
		return nil, err
	}
	photo, err := png.Decode(bytes.NewReader(setup.Data[0].Bytes))
	if err != nil || photo.Bounds().Dx() >= side {
		return setup, err
	}
	large := image.NewGray(image.Rect(0, 0, side, side))
	draw.BiLinear.Scale(large, large.Bounds(), photo, photo.Bounds(), draw.Src, nil)
	var file bytes.Buffer
	err = png.Encode(&file, large)
	setup.Data = []sim.File{{Name: "large.png", Bytes: file.Bytes()}}
	return setup, err
}

func start(setup *sim.Setup, threads int) (sim.Model, error) {
	limited := *setup
	limited.Threads = threads
	return setup.Family.New(&limited)
}

// loop times the ticks of a whole run, without the building of the network.
func loop(setup *sim.Setup, threads int, timed func(func() error) measure.Trial) measure.Trial {
	return func() (float64, error) {
		m, err := start(setup, threads)
		if err != nil {
			return 0, err
		}
		return timed(func() error { m.Advance(sim.End, sim.Never); return nil })()
	}
}

// values returns the elements of the signals whose names end in suffix, one signal after another.
func values(m sim.Model, suffix string) (all []float64) {
	for _, s := range m.Signals() {
		if strings.HasSuffix(s.Name, suffix) && len(s.Axes) == 2 {
			for i := range s.Len() {
				all = append(all, s.At(i))
			}
		}
	}
	return all
}

// reportMemory weighs a model that has derived everything that the screen shows.
func reportMemory(out io.Writer, side int) error {
	setup, err := camera("haar", side)
	if err != nil {
		return err
	}
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before := heap()
	m, err := start(setup, 1)
	if err != nil {
		return err
	}
	m.Advance(sim.Position{Tick: 40}, sim.Never)
	m.Metrics()
	values(m, "mosaic")
	used := heap() - before
	neurons := len(values(m, ".count"))
	fmt.Fprintf(out, "snnfwt: %.1f bytes for each of %d neurons at %dx%d\n", used/float64(neurons), neurons, side, side)
	return nil
}
