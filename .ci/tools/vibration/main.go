// Vibration synthesises the recordings of samact/vibration: a pump, and the same pump as a pit grows in its bearing.
//
//	go run . FOLDER
package main

import (
	"encoding/binary"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
)

const (
	rate = 4000 // samples a second

	shaft     = 24.7 // turns a second
	vanes     = 7
	ballPass  = 3.58 // impacts in each turn, once the outer race has a pit
	resonance = 1350 // Hz, at which each impact rings
	ringing   = 0.003
)

// pump returns some seconds of vibration. The impacts grow with the square of the time, up to a strength at the end.
func pump(seconds, strength float64, random *rand.Rand) []int16 {
	samples := make([]int16, int(seconds*rate))
	var turns, flow float64
	for i := range samples {
		t := float64(i) / rate
		speed := shaft * (1 + 0.004*math.Sin(t*2.1))
		turns += speed / rate
		flow = 0.85*flow + 0.02*random.NormFloat64()
		x := flow + 0.004*random.NormFloat64()
		x += 0.2*math.Sin(2*math.Pi*turns) + 0.1*math.Sin(2*math.Pi*vanes*turns) + 0.05*math.Sin(2*math.Pi*3*vanes*turns)

		sinceImpact := math.Mod(turns*ballPass, 1) / (ballPass * speed)
		wear := strength * (t / seconds) * (t / seconds)
		x += wear * math.Exp(-sinceImpact/ringing) * math.Sin(2*math.Pi*resonance*sinceImpact)
		samples[i] = int16(math.Round(x * 20000))
	}
	return samples
}

// header is that of a WAV file with one channel of 16 bits.
type header struct {
	RIFF                 [4]byte
	Size                 uint32
	WAVE, Format         [4]byte
	FormatSize           uint32
	Encoding, Channels   uint16
	Rate, BytesPerSecond uint32
	FrameBytes, Bits     uint16
	Data                 [4]byte
	DataSize             uint32
}

func write(folder string, samples []int16) error {
	tag := func(name string) [4]byte { return [4]byte([]byte(name)) }
	size := uint32(2 * len(samples))
	h := header{
		RIFF: tag("RIFF"), Size: 36 + size, WAVE: tag("WAVE"), Format: tag("fmt "), FormatSize: 16,
		Encoding: 1, Channels: 1, Rate: rate, BytesPerSecond: 2 * rate, FrameBytes: 2, Bits: 16, Data: tag("data"), DataSize: size,
	}
	file, err := binary.Append(nil, binary.LittleEndian, h)
	if err != nil {
		return err
	}
	if file, err = binary.Append(file, binary.LittleEndian, samples); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "pump.wav"), file, 0o644)
}

func main() {
	random := rand.New(rand.NewPCG(1, 1))
	if err := write(filepath.Join(os.Args[1], "healthy"), pump(20, 0, random)); err != nil {
		log.Fatal(err)
	}
	if err := write(filepath.Join(os.Args[1], "wearing"), pump(12, 0.5, random)); err != nil {
		log.Fatal(err)
	}
}
