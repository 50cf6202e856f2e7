package synth

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math"
	"math/rand/v2"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
)

// Encode returns a picture's file. The format is an extension, or grey.png or deep.png for one channel of 8 or 16 bits.
func Encode(picture image.Image, format string) ([]byte, error) {
	var file bytes.Buffer
	var err error
	quickly := png.Encoder{CompressionLevel: png.BestSpeed}
	redrawn := func(canvas draw.Image) image.Image {
		draw.Draw(canvas, canvas.Bounds(), picture, image.Point{}, draw.Src)
		return canvas
	}
	switch format {
	case "png":
		err = quickly.Encode(&file, picture)
	case "grey.png":
		err = quickly.Encode(&file, redrawn(image.NewGray(picture.Bounds())))
	case "deep.png":
		err = quickly.Encode(&file, redrawn(image.NewGray16(picture.Bounds())))
	case "jpg":
		err = jpeg.Encode(&file, picture, &jpeg.Options{Quality: 90})
	case "gif":
		err = gif.Encode(&file, picture, &gif.Options{NumColors: 16, Drawer: draw.Src})
	case "bmp":
		err = bmp.Encode(&file, picture)
	case "tif":
		err = tiff.Encode(&file, picture, nil)
	default:
		err = fmt.Errorf("there is no picture format %q", format)
	}
	return file.Bytes(), err
}

// Sound describes a WAV file of a noisy tone.
type Sound struct {
	Frames, Rate, Channels int
	Bits                   int // 8, 16 or 24 for integers, and 32 for floating point
	Hertz                  float64
}

// WAV returns the file.
func (s Sound) WAV(random *rand.Rand) []byte {
	const integers, floats = 1, 3
	little := binary.LittleEndian
	width := s.Bits / 8
	kind := uint16(integers)
	if s.Bits == 32 {
		kind = floats
	}
	size := s.Frames * s.Channels * width
	file := little.AppendUint32([]byte("RIFF"), uint32(36+size))
	file = little.AppendUint32(append(file, "WAVEfmt "...), 16)
	file = little.AppendUint16(little.AppendUint16(file, kind), uint16(s.Channels))
	file = little.AppendUint32(little.AppendUint32(file, uint32(s.Rate)), uint32(s.Rate*s.Channels*width))
	file = little.AppendUint16(little.AppendUint16(file, uint16(s.Channels*width)), uint16(s.Bits))
	file = little.AppendUint32(append(file, "data"...), uint32(size))
	for i := range s.Frames * s.Channels {
		level := 0.5*math.Sin(2*math.Pi*s.Hertz*float64(i/s.Channels)/float64(s.Rate)) + 0.2*(random.Float64()-0.5)
		word := uint32(int32(level*(1<<31)) >> (32 - s.Bits))
		switch s.Bits {
		case 8:
			word += 128
		case 32:
			word = math.Float32bits(float32(level))
		}
		file = little.AppendUint32(file, word)[:len(file)+width]
	}
	return file
}
