package snnfwt

import (
	"math"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

func TestHaarOnEachShippedImage(t *testing.T) {
	for _, file := range shipped(t, "camera", "brick", "grass", "gravel") {
		m := build(t, []sim.File{file}, "")
		early := m.runTo(100).metric(t, "psnr")
		late := m.runTo(1000).metric(t, "psnr")
		r := m.metric(t, "correlation")
		slope := m.metric(t, "slope_error")
		t.Logf("%s: %.1f dB at 100 ms, %.1f dB at 1000 ms; worst correlation %.4f, slope %.1f%% off", file.Name, early, late, r, 100*slope)
		if !(early >= 37 && late >= 51 && r >= 0.97 && slope <= 0.03) {
			t.Error("want 37 dB, 51 dB, 0.97 and 3%")
		}
	}
}

func TestOtherNetworksReach45dB(t *testing.T) {
	camera := build(t, shipped(t, "camera"), "").scene.image
	odd := []sim.File{painted(t, "odd.png", 77, 101, func(y, x int) uint8 { return uint8(camera.row(y)[x]) })}
	for _, data := range [][]sim.File{shipped(t, "camera"), odd} {
		for _, settings := range []string{"", "levels=3", "wavelet=db2", "wavelet=db2 levels=3"} {
			got := build(t, data, settings).runTo(1000).metric(t, "psnr")
			t.Logf("%s %s: %.1f dB", data[0].Name, settings, got)
			if !(got >= 45) {
				t.Error("want 45 dB")
			}
		}
	}
}

func TestThetaTradesDetailForSilence(t *testing.T) {
	low := build(t, shipped(t, "camera"), "size=64").runTo(1000)
	high := build(t, shipped(t, "camera"), "size=64 theta=5").runTo(1000)
	if lost := low.metric(t, "psnr") - high.metric(t, "psnr"); !(lost > 8 && lost < 18) {
		t.Errorf("a tenfold threshold costs %.1f dB, want about 13", lost)
	}
	if gained := high.metric(t, "silent") - low.metric(t, "silent"); !(gained > 0.2) {
		t.Errorf("a tenfold threshold silences %.2f more of the details, want over 0.2", gained)
	}
}

func TestNoiseHasTheStatedStrength(t *testing.T) {
	const noise, ms = 0.01, 8
	settings := "base=0 theta=10 tau_m=10000 size=0"
	black := []sim.File{painted(t, "black.png", 100, 100, func(int, int) uint8 { return 0 })}
	quiet := build(t, black, settings).runTo(ms).find(t, "in.v")
	noisy := build(t, black, settings+" noise=0.01").runTo(ms).find(t, "in.v")
	var sum, squares, n float64
	for i := range quiet.Len() {
		if d := noisy.At(i) - quiet.At(i); math.Abs(d) < 1 { // leave out the few that the noise made fire
			sum = sum + d
			squares = squares + d*d
			n = n + 1
		}
	}
	if got, want := math.Sqrt(squares/n), noise*math.Sqrt(ms); math.Abs(got/want-1) > 0.03 || math.Abs(sum/n) > want/20 {
		t.Errorf("the voltages moved by %v ± %v mV, want 0 ± %v", sum/n, got, want)
	}
}

func TestCoefficientsComeFromSpikesAlone(t *testing.T) {
	m := build(t, shipped(t, "camera"), "size=32")
	must(t, m.find(t, "l1.Hon.q").Set(0, 0))
	must(t, m.find(t, "l1.Hoff.q").Set(0, 0))
	m.runTo(200)
	if got := m.fits()[0]; got[cH].silent != 1 || !(got[cV].correlation > 0.98) {
		t.Errorf("with no excitation of the H arrays, want cH silent and cV whole; got %+v", got)
	}
}

func TestSinglePixel(t *testing.T) {
	for _, settings := range []string{"", "wavelet=db2 levels=4"} {
		m := build(t, []sim.File{painted(t, "dot.png", 1, 1, func(int, int) uint8 { return 200 })}, settings).runTo(1000)
		if got := m.find(t, "reconstruction").At(0); !(math.Abs(got-200) < 3) || math.IsInf(m.metric(t, "psnr"), 0) {
			t.Errorf("%s: the pixel comes back as %v, at %v dB", settings, got, m.metric(t, "psnr"))
		}
		if got := m.find(t, "fit[1,0]").Cell(0); got != "-" {
			t.Errorf("%s: a constant band's correlation reads %q, want a dash", settings, got)
		}
	}
}

func TestTexturesKeepUpWithTheExactClassifier(t *testing.T) {
	m := build(t, shipped(t, "brick", "grass", "gravel"), "size=256 levels=3 tile=32 ms=250").runTo(250)
	spikes, exact := m.verdict().right, m.textures.exact.right
	t.Logf("spikes %d, exact %d, of %d", spikes, exact, m.textures.labelled)
	if m.textures.labelled != 96 || exact != 86 || max(spikes-exact, exact-spikes) > 3 {
		t.Error("want the exact classifier at 86 of 96, and the spikes within 3")
	}
	c := m.neuronAt(sim.Element("example1", 3, 4))
	if c.String() != "in[3,260]" || m.find(t, "example1[3,4]").At(0) != m.find(t, "input[3,260]").At(0) {
		t.Errorf("a pixel of the grass tile selects %s", c)
	}
	diagonal := 0.0
	for class := range 3 {
		diagonal += m.find(t, "confusion").At(4 * class)
	}
	if wrong := m.find(t, "wrong").At(0); int(diagonal) != spikes || int(wrong) != 96-spikes {
		t.Errorf("the confusion table has %v right, and wrong is %v", diagonal, wrong)
	}
}

func TestOwnTextures(t *testing.T) {
	across := func(name string, h, w int) sim.File {
		return painted(t, name, h, w, func(y, _ int) uint8 { return uint8(y % 2 * 100) })
	}
	down := func(name string, h, w int) sim.File {
		return painted(t, name, h, w, func(_, x int) uint8 { return uint8(x % 2 * 100) })
	}
	const settings = "tile=8 levels=2 ms=60"
	data := []sim.File{across("my/Across-1.png", 16, 24), down("my/down.png", 27, 9), across("my/across-2.png", 16, 8)}
	given := []sim.File{down("down 7.png", 8, 8), across("unknown.png", 8, 8)}
	guesses := func(m *Model) string {
		var cells []string
		for s, i := m.runTo(60).find(t, "predictions[:,4]"), 0; i < s.Len(); i++ {
			cells = append(cells, s.Cell(i))
		}
		return strings.Join(cells, " ")
	}
	plain := build(t, data, settings)
	if got := guesses(plain); got != "across across across down across" {
		t.Errorf("the bottom halves are %s", got)
	}
	for _, saved := range []bool{false, true} {
		setup := newSetup(data, settings)
		setup.Test = given
		if saved {
			setup.Test, setup.NewRows = nil, given
		}
		m, err := newModel(setup)
		must(t, err)
		if got := guesses(m); got != "down across" || m.textures.labelled != 1 || m.metric(t, "test_accuracy") != 1 {
			t.Errorf("the given images are %s, with %d labelled", got, m.textures.labelled)
		}
		if saved && !sameBits(m, plain) {
			t.Error("new images changed the state")
		}
	}
}

func TestValidationNeverSeesTheTestTiles(t *testing.T) {
	m := build(t, shipped(t, "brick", "grass"), "size=64 tile=16 validate=true")
	for _, tile := range m.scene.tiles {
		if tile.y > 16 || tile.test != (tile.y == 16) {
			t.Errorf("%+v: want the first row of tiles trained on, the second tested and the bottom half gone", tile)
		}
	}
	if m.textures.labelled != 8 {
		t.Errorf("%d tiles are tested, want 8", m.textures.labelled)
	}
}
