package sound

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
)

// Analysis says how a stretch of signal becomes a spectrogram. It is in seconds and hertz, so that it suits any sample rate.
type Analysis struct {
	Frames  int     `json:"frames"` // equal parts of the stretch
	Bands   int     `json:"bands"`
	Segment float64 `json:"segment"` // the length of one Fourier transform
	Top     float64 `json:"top"`     // the upper edge of the highest band
	// Knee spaces the bands evenly in ln(1 + f/Knee), which at 700 Hz is the mel scale. 0 spaces them evenly.
	Knee float64 `json:"knee,omitempty"`
}

// Edge returns the frequency at which a band begins.
func (a Analysis) Edge(band int) float64 {
	share := float64(band) / float64(a.Bands)
	if a.Knee == 0 {
		return share * a.Top
	}
	return a.Knee * math.Expm1(share*math.Log1p(a.Top/a.Knee))
}

// Analyser measures signals of one sample rate. It serves one goroutine.
type Analyser struct {
	Analysis
	fft   *fourier.FFT
	taper []float64
	bands []band

	segment []float64
	bins    []complex128
	power   []float64
}

// band is the weights of the bins from first on.
type band struct {
	first   int
	weights []float64
}

// At returns an analyser for a sample rate. Bands above half of it are silent.
func (a Analysis) At(rate float64) *Analyser {
	length := max(int(math.Round(a.Segment*rate)), 2)
	size := smooth(length)
	an := &Analyser{Analysis: a, fft: fourier.NewFFT(size), taper: make([]float64, length)}
	an.segment = make([]float64, size)
	an.bins = make([]complex128, size/2+1)
	an.power = make([]float64, size/2+1)
	energy := 0.0
	for i := range an.taper {
		sine := math.Sin(math.Pi * (float64(i) + 0.5) / float64(length))
		an.taper[i] = sine * sine // Hann's
		energy += an.taper[i] * an.taper[i]
	}
	binsPerHertz := float64(size) / rate
	for b := range a.Bands {
		an.bands = append(an.bands, newBand(a.Edge(b)*binsPerHertz, a.Edge(b+1)*binsPerHertz, size/2, 2/(rate*energy)))
	}
	return an
}

// newBand takes the mean of the bins between two edges. Bin k reaches from k - ½ to k + ½.
func newBand(low, high float64, lastBin int, gain float64) band {
	b := band{first: min(int(low+0.5), lastBin)}
	for k := b.first; k <= min(int(high+0.5), lastBin); k++ {
		overlap := max(min(high, float64(k)+0.5)-max(low, float64(k)-0.5), 0)
		b.weights = append(b.weights, gain*overlap/(high-low))
	}
	return b
}

// smooth returns the least even number from n on whose only prime factors are 2, 3 and 5, for which the transform is fast.
func smooth(n int) int {
	for size := n + n%2; ; size += 2 {
		rest := size
		for _, factor := range []int{2, 3, 5} {
			for rest%factor == 0 {
				rest /= factor
			}
		}
		if rest == 1 {
			return size
		}
	}
}

// Silence is the level of a band without any power, in decibels.
const Silence = -300

// Measure writes the power density of each band and frame in decibels, as a picture: a row for each band, the highest first.
// A frame is the mean of segments that overlap by at least half (Welch's method), each less its own mean.
func (an *Analyser) Measure(samples, decibels []float64) {
	length := len(an.taper)
	reach := max(len(samples)-length, 0)
	perFrame := 2*reach/(length*an.Frames) + 1
	for frame := range an.Frames {
		clear(an.power)
		for k := range perFrame {
			start := reach * (frame*perFrame + k) / max(an.Frames*perFrame-1, 1)
			an.addSegment(samples[start:min(start+length, len(samples))])
		}
		for b, band := range an.bands {
			power := 0.0
			for k, weight := range band.weights {
				power += weight * an.power[band.first+k]
			}
			decibels[(an.Bands-1-b)*an.Frames+frame] = max(10*math.Log10(power/float64(perFrame)), Silence)
		}
	}
}

func (an *Analyser) addSegment(samples []float64) {
	mean := floats.Sum(samples) / float64(len(samples))
	for i, x := range samples {
		an.segment[i] = (x - mean) * an.taper[i]
	}
	clear(an.segment[len(samples):])
	for k, c := range an.fft.Coefficients(an.bins, an.segment) {
		an.power[k] += real(c)*real(c) + imag(c)*imag(c)
	}
}

// Trim returns a clip without the quiet at its ends: blocks of 10 ms that are some decibels below its loudest.
func Trim(samples []float64, rate int, decibels float64) []float64 {
	length := max(rate/100, 2)
	var powers []float64
	for block := range slices.Chunk(samples, length) {
		mean := floats.Sum(block) / float64(len(block))
		powers = append(powers, floats.Dot(block, block)/float64(len(block))-mean*mean)
	}
	least := slices.Max(powers) * math.Pow(10, -decibels/10)
	first, last := 0, len(powers)-1
	for first < last && powers[first] < least {
		first++
	}
	for last > first && powers[last] < least {
		last--
	}
	return samples[first*length : min((last+1)*length, len(samples))]
}
