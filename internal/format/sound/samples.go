package sound

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Decode writes the mean of the channels from one sample up to another into a buffer, which it grows. Full scale is ±1.
// A channel that would cancel those before it, as one that is wired in opposite phase does, is turned over.
func (f *File) Decode(buffer []float64, from, to int) ([]float64, error) {
	n := to - from
	buffer = slices.Grow(buffer[:0], n*min(f.channels, 2))
	samples := buffer[:n]
	f.readChannel(samples, f.data[from*f.channels*f.width:])
	for channel := 1; channel < f.channels; channel++ {
		next := buffer[n : 2*n]
		f.readChannel(next, f.data[(from*f.channels+channel)*f.width:])
		if stat.Covariance(samples, next, nil) < 0 {
			floats.Sub(samples, next)
		} else {
			floats.Add(samples, next)
		}
	}
	if f.encoding == floating {
		const largest = 1e100 // whose square can still be summed
		if at := slices.IndexFunc(samples, func(x float64) bool { return !(math.Abs(x) < largest) }); at >= 0 {
			return nil, fmt.Errorf("%s has %v at sample %d: save it again", f.name, samples[at], from+at)
		}
	}
	return samples, nil
}

// readChannel writes one channel's share of the mean.
func (f *File) readChannel(shares []float64, data []byte) {
	order := binary.LittleEndian
	stride := f.channels * f.width
	share := 1 / float64(f.channels)
	if f.encoding != floating {
		share /= 1 << 31
	}
	for i := range shares {
		at := data[i*stride:]
		var value float64
		switch {
		case f.width == 2:
			value = float64(int32(order.Uint16(at)) << 16)
		case f.width == 3:
			value = float64(int32(at[0])<<8 | int32(order.Uint16(at[1:]))<<16)
		case f.encoding == muLaw:
			value = float64(expandMuLaw(at[0]) << 16)
		case f.encoding == aLaw:
			value = float64(expandALaw(at[0]) << 16)
		case f.width == 1:
			value = float64((int32(at[0]) - 128) << 24)
		case f.width == 8:
			value = math.Float64frombits(order.Uint64(at))
		case f.encoding == floating:
			value = float64(math.Float32frombits(order.Uint32(at)))
		default:
			value = float64(int32(order.Uint32(at)))
		}
		shares[i] = value * share
	}
}

// A telephone code (ITU-T G.711) is a sign, an exponent of three bits and a mantissa of four. These return it as 16-bit PCM.

func expandMuLaw(code byte) int32 {
	const bias = 0x84
	bits := int32(^code)
	exponent, mantissa := bits>>4&7, bits&15
	magnitude := (mantissa<<3+bias)<<exponent - bias
	if bits&0x80 != 0 {
		return -magnitude
	}
	return magnitude
}

func expandALaw(code byte) int32 {
	bits := int32(code ^ 0x55)
	exponent, mantissa := bits>>4&7, bits&15
	magnitude := mantissa<<4 + 8
	if exponent > 0 {
		magnitude = (magnitude + 0x100) << (exponent - 1)
	}
	if bits&0x80 == 0 {
		return -magnitude
	}
	return magnitude
}
