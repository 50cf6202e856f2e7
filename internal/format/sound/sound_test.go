package sound

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// samples were written by SoX. Each is 10 ms of a 1 kHz sine at half of full scale, sampled at 8 kHz.
func samples(t testing.TB, pattern string) map[string][]byte {
	paths, _ := filepath.Glob("testdata/" + pattern)
	if len(paths) == 0 {
		t.Fatal("no samples")
	}
	files := map[string][]byte{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(path)] = data
	}
	return files
}

func sine(hertz, rate, amplitude float64, n int) []float64 {
	wave := make([]float64, n)
	for i := range wave {
		wave[i] = amplitude * math.Sin(2*math.Pi*hertz*float64(i)/rate)
	}
	return wave
}

func TestEveryEncodingComesOutAlike(t *testing.T) {
	for name, data := range samples(t, "*.wav") {
		f, err := Open(name, data)
		if err != nil {
			t.Fatal(err)
		}
		got, err := f.Decode(nil, 32, 48)
		if err != nil || f.Rate != 8000 || f.Len != 80 || !floats.EqualApprox(got, sine(1000, 8000, 0.5, 16), 0.016) {
			t.Errorf("%s has %d samples at %d Hz, with %.2f: %v", name, f.Len, f.Rate, got, err)
		}
	}
}

func TestChannelsInOppositePhaseDoNotCancel(t *testing.T) {
	const offset = 0.4 // which both channels share, and which outweighs the tone
	tone := sine(1000, 8000, 0.25, 16)
	var data []byte
	for _, x := range tone {
		data, _ = binary.Append(data, binary.LittleEndian, []float64{offset + x, offset - x})
	}
	f := File{data: data, channels: 2, width: 8, encoding: floating}
	if got, err := f.Decode(nil, 0, len(tone)); err != nil || !floats.EqualApprox(got, tone, 1e-12) {
		t.Errorf("got %.2f, %v", got, err)
	}
}

func TestOtherChunksArePassedOver(t *testing.T) {
	plain := samples(t, "16-bit.wav")["16-bit.wav"]
	odd := []byte("LIST\x03\x00\x00\x00abc\x00") // a chunk of odd size is padded
	const unknown = "\xff\xff\xff\xff"
	sizes, _ := binary.Append([]byte("RF64"+unknown+"WAVEds64\x18\x00\x00\x00"), binary.LittleEndian, []uint64{0, 160, 80})
	for name, data := range map[string][]byte{
		"tagged": slices.Concat(plain[:12], odd, plain[12:], odd),
		"RF64":   slices.Concat(sizes, plain[12:40], []byte(unknown), plain[44:], odd),
	} {
		if f, err := Open(name, data); err != nil || f.Len != 80 {
			t.Errorf("%+v: %v", f, err)
		}
	}
}

// SoX wrote g711.s16: every µ-law code as 16-bit PCM, and then every A-law code.
func TestTelephoneCodesExpandAsInSoX(t *testing.T) {
	pcm := samples(t, "g711.s16")["g711.s16"]
	for i := range 512 {
		expand := []func(byte) int32{expandMuLaw, expandALaw}[i/256]
		if got, want := expand(byte(i)), int16(binary.LittleEndian.Uint16(pcm[2*i:])); got != int32(want) {
			t.Errorf("code %d gives %d, not %d", i, got, want)
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	plain := samples(t, "16-bit.wav")["16-bit.wav"]
	for want, data := range map[string][]byte{
		"ADPCM":          samples(t, "refused/*")["adpcm.wav"],
		"is cut off":     plain[:100],
		"before its":     plain[:30],
		"is not a WAV":   []byte("ID3 and then an MP3"),
		"has no samples": slices.Concat(plain[:40], make([]byte, 4), []byte("LIST\x04\x00\x00\x00INFO")),
	} {
		if _, err := Open("a.wav", data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is not in %v", want, err)
		}
	}
}

// By Parseval's theorem the density, summed over the bands' widths, is the signal's variance, whatever the rate.
func TestTheSpectrumHoldsTheSignalsPower(t *testing.T) {
	a := Analysis{Frames: 1, Bands: 20, Segment: 0.032, Top: 4000, Knee: 700}
	for _, rate := range []float64{4000, 8000, 11025, 44100} {
		decibels := make([]float64, a.Bands)
		a.At(rate).Measure(sine(1000, rate, 0.5, int(rate)), decibels)
		slices.Reverse(decibels)
		power := 0.0
		for band, level := range decibels {
			power += math.Pow(10, level/10) * (a.Edge(band+1) - a.Edge(band))
		}
		loudest := floats.MaxIdx(decibels)
		if !(math.Abs(power-0.125) < 0.001) || a.Edge(loudest) > 1000 || a.Edge(loudest+1) < 1000 {
			t.Errorf("at %v Hz the power is %v, and most of it from %v Hz", rate, power, a.Edge(loudest))
		}
	}
}

func TestFramesFollowTheSound(t *testing.T) {
	a := Analysis{Frames: 2, Bands: 2, Segment: 0.01, Top: 4000}
	picture := make([]float64, 4)
	a.At(8000).Measure(slices.Concat(sine(500, 8000, 1, 4000), sine(3000, 8000, 1, 4000)), picture)
	high, low := picture[:2], picture[2:]
	if high[1] < high[0]+15 || low[0] < low[1]+15 {
		t.Errorf("a rising tone gives %.0f", picture)
	}
}

func TestTrimLeavesTheSound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	clip := slices.Concat(make([]float64, 800), sine(1000, 8000, 0.5, 1600), make([]float64, 2400))
	for i := range clip {
		clip[i] += 0.3 + 0.01*random.NormFloat64()
	}
	if trimmed := Trim(clip, 8000, 20); len(trimmed) != 1600 || trimmed[0] != clip[800] {
		t.Errorf("%d samples are left", len(trimmed))
	}
}

func FuzzOpen(f *testing.F) {
	for _, data := range samples(f, "*.wav") {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Open("fuzz", data)
		if err != nil {
			return
		}
		if decoded, err := file.Decode(nil, 0, file.Len); err == nil && (len(decoded) == 0 || floats.HasNaN(decoded)) {
			t.Errorf("it gives %v", decoded)
		}
	})
}
