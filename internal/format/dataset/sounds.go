package dataset

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/format/sound"
)

const (
	longestClip = 2       // seconds; a folder whose middle sound is longer is cut into windows
	mostSamples = 1 << 24 // in a clip or a window
	leastWindow = 8       // samples or rows

	clipTrim     = 20   // dB below a clip's loudest moment, from which its ends count as quiet
	clipDepth    = 60   // dB below its peak, to which its spectrogram reaches
	quietestClip = -140 // dB, about the noise of 16 bits, so that one silent file does not stretch the scale
)

func soundStrips(medium Medium, bands int) []Strip {
	strips := []Strip{{Rows: bands, Spectrum: true}}
	if medium == Clips {
		strips = append(strips, Strip{Name: "loudness", Rows: 1}, Strip{Name: "length", Rows: 1})
	}
	return strips
}

// chooseSoundCut measures up to half of the lowest sample rate, which is also the one that a window is counted in.
func (f *folder) chooseSoundCut(o Options) (*Cut, error) {
	if o.Plan != nil {
		return o.Plan.recordedCut(f.name, Clips, Windows)
	}
	rate := float64(f.lowestRate())
	window := float64(o.Window)
	if o.Window == AutoWindow {
		window = max(math.Round(rate/4), 512)
		if median(f.sounds, (*sound.File).Seconds) <= max(longestClip, 2*window/rate) {
			window = 0
		}
	}
	c := &Cut{Medium: Clips, Analysis: sound.Analysis{Frames: 8, Bands: 24, Segment: max(0.032, 64/rate), Top: rate / 2, Knee: 700}}
	if window > 0 {
		const bands = 48
		segment := min(max(window/8, 2*bands), window/2)
		c = &Cut{Medium: Windows, Window: window / rate}
		c.Analysis = sound.Analysis{Frames: 4, Bands: min(bands, int(segment)/2), Segment: segment / rate, Top: rate / 2, Knee: 4000}
	}
	c.Width = c.Analysis.Frames
	c.Strips = soundStrips(c.Medium, c.Analysis.Bands)
	return c, nil
}

// windowStarts returns where windows begin that overlap by half. What is shorter than a window gives one.
func windowStarts(length, window int) (starts []int) {
	for start := 0; start == 0 || start+window <= length; start += (window + 1) / 2 {
		starts = append(starts, start)
		if window >= length {
			break
		}
	}
	return starts
}

func (f *folder) readSounds(s *sheet, c *Cut) error {
	for i, file := range f.sounds {
		if err := f.cutSound(s, c, i, file); err != nil {
			return err
		}
	}
	f.noteLowRates(s, c)
	if err := s.allocate(c); err != nil {
		return err
	}
	return doAll(len(s.pieces), f.threads, func() func(int) error {
		l := listener{cut: c, analysers: map[int]*sound.Analyser{}, values: make([]float64, s.size)}
		return func(row int) error {
			p := s.pieces[row]
			err := l.measure(f.sounds[p.recording], p)
			c.markUnheard(l.values, f.sounds[p.recording].Rate)
			s.store(row, 0, l.values)
			return err
		}
	})
}

// markUnheard makes gaps of the bands that a sample rate below the training files' does not reach.
// Silence there would pass for an anomaly.
func (c *Cut) markUnheard(picture []float64, rate int) {
	const passed = 0.9 // of the way to half the rate, before a recorder's filter sets in
	a := c.Analysis
	if float64(rate) >= 2*a.Top {
		return
	}
	for i := range a.Bands * c.Width {
		if a.Edge(a.Bands-i/c.Width) > passed*float64(rate)/2 {
			picture[i] = math.NaN()
		}
	}
}

// fitFills gives each cell of a sound's picture the value that stands in for a gap.
func (d *Dataset) fitFills(fitted *Set, read cells) {
	const mostRows = 256
	rows := sampleOf(fitted.rows, mostRows)
	for i := range d.schema.inputs {
		values := slices.Collect(valuesOf(d.schema.inputs[i:i+1], rows, read))
		d.schema.inputs[i].Fill = new(ranked(values, len(values)/2))
	}
}

// noteLowRates says so if some files cannot fill the bands that the training files gave.
func (f *folder) noteLowRates(s *sheet, c *Cut) {
	low := 0
	for _, file := range f.sounds {
		if float64(file.Rate) < 2*c.Analysis.Top {
			low++
		}
	}
	if low > 0 {
		s.notes = append(s.notes, fmt.Sprintf("the sample rate of %s is below the training files' %.0f Hz, down to %d Hz, "+
			"so the highest bands are filled with the training rows' median",
			count(low, "file"), 2*c.Analysis.Top, f.lowestRate()))
	}
}

func (f *folder) lowestRate() int {
	return slices.MinFunc(f.sounds, func(a, b *sound.File) int { return a.Rate - b.Rate }).Rate
}

// cutSound gives the sheet the pieces of the ith file.
func (f *folder) cutSound(s *sheet, c *Cut, i int, file *sound.File) error {
	rate := float64(file.Rate)
	length := float64(file.Len)
	if c.Medium == Windows {
		length = max(math.Round(c.Window*rate), 2)
	}
	if max(length, c.Analysis.Segment*rate) > mostSamples {
		return fmt.Errorf("%s is past the limit of %d samples for a clip or a window: set window to fewer",
			f.files[i].Within, mostSamples)
	}
	if err := s.checkRoom(c, float64(len(s.pieces))+float64(file.Len)/length); err != nil {
		return err
	}
	for _, start := range windowStarts(file.Len, int(length)) {
		f.add(s, i, float64(start)/rate, float64(min(start+int(length), file.Len))/rate)
	}
	return nil
}

// listener turns pieces of sound into pictures, on one goroutine.
type listener struct {
	cut             *Cut
	analysers       map[int]*sound.Analyser // by sample rate
	samples, values []float64
}

func (l *listener) measure(file *sound.File, p piece) (err error) {
	rate := float64(file.Rate)
	l.samples, err = file.Decode(l.samples, int(math.Round(p.from*rate)), int(math.Round(p.to*rate)))
	if err != nil {
		return err
	}
	if l.analysers[file.Rate] == nil {
		l.analysers[file.Rate] = l.cut.Analysis.At(rate)
	}
	analyser := l.analysers[file.Rate]
	if l.cut.Medium == Windows {
		analyser.Measure(l.samples, l.values)
		return nil
	}
	// A clip's spectrogram is stretched over its sound and measured from its peak, so its length and loudness stand apart.
	clip := sound.Trim(l.samples, file.Rate, clipTrim)
	width := l.cut.Width
	spectrogram := l.values[:len(l.values)-2*width]
	analyser.Measure(clip, spectrogram)
	peak := max(slices.Max(spectrogram), quietestClip)
	for i, decibels := range spectrogram {
		spectrogram[i] = max(decibels-peak, -clipDepth)
	}
	for x := range width {
		l.values[len(spectrogram)+x] = peak
		l.values[len(spectrogram)+width+x] = math.Log(float64(len(clip)) / rate)
	}
	return nil
}
