// Package sound reads WAV files, and measures the spectra of signals.
package sound

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// extensions are those of sounds. A folder's files in the other formats are refused, not passed over.
var extensions = strings.Fields(".wav .wave .mp3 .flac .ogg .oga .opus .m4a .aac .aif .aiff .aifc .wma .au .caf .amr .w64")

// IsName reports whether a file is named as a sound.
func IsName(name string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// The encodings that a WAV file's format chunk names.
const (
	integers   = 1
	floating   = 3
	aLaw       = 6
	muLaw      = 7
	extensible = 0xfffe
)

// widths are the bytes that a sample may have in each encoding that can be read.
var widths = map[uint16][]int{integers: {1, 2, 3, 4}, floating: {4, 8}, aLaw: {1}, muLaw: {1}}

var compressions = map[uint16]string{2: "ADPCM", 0x11: "ADPCM", 0x31: "GSM", 0x55: "MP3"}

// File is a WAV file whose samples have not been decoded. It is read here since the Go libraries lack floating-point samples.
type File struct {
	Rate int // samples a second
	Len  int // samples of each channel

	name     string
	data     []byte
	channels int
	width    int // bytes of one sample
	encoding uint16
}

// Open reads the header of a WAV file of integers, floats or telephone codes. The name is only for messages.
func Open(name string, content []byte) (*File, error) {
	f := &File{name: text.Plain(name)}
	if err := f.readChunks(content); err != nil {
		return nil, fmt.Errorf("%s %w", f.name, err)
	}
	return f, nil
}

func (f *File) readChunks(content []byte) error {
	if bytes.HasPrefix(content, []byte("RIFX")) {
		return errors.New("is a big-endian WAV file (RIFX): save it as an ordinary one")
	}
	if len(content) < 12 || string(content[:4]) != "RIFF" && string(content[:4]) != "RF64" || string(content[8:12]) != "WAVE" {
		return errors.New("is not a WAV file: convert it to one")
	}
	order := binary.LittleEndian
	var longSize int64 // of the samples, which RF64 gives in a chunk of its own
	for rest := content[12:]; len(rest) >= 8; {
		id := string(rest[:4])
		size := int64(order.Uint32(rest[4:]))
		rest = rest[8:]
		if id == "data" && f.channels > 0 {
			return f.readData(rest, cmp.Or(longSize, size))
		}
		if size > int64(len(rest)) {
			break
		}
		if id == "ds64" && size >= 16 {
			longSize = int64(min(order.Uint64(rest[8:]), math.MaxInt64))
		}
		if id == "fmt " {
			if err := f.readFormat(rest[:size]); err != nil {
				return err
			}
		}
		rest = rest[min(size+size%2, int64(len(rest))):]
	}
	return errors.New("is damaged or cut off before its samples: save it again")
}

func (f *File) readFormat(chunk []byte) error {
	if len(chunk) < 16 {
		return errors.New("has a damaged header: save it again")
	}
	order := binary.LittleEndian
	f.encoding = order.Uint16(chunk)
	if f.encoding == extensible && len(chunk) >= 26 {
		f.encoding = order.Uint16(chunk[24:])
	}
	if widths[f.encoding] == nil {
		name := cmp.Or(compressions[f.encoding], fmt.Sprintf("the encoding 0x%x", f.encoding))
		return fmt.Errorf("is compressed with %s: save it as PCM", name)
	}
	f.channels = int(order.Uint16(chunk[2:]))
	f.Rate = int(order.Uint32(chunk[4:]))
	f.width = int(order.Uint16(chunk[12:])) / max(f.channels, 1)
	if f.channels == 0 || f.Rate <= 0 || !slices.Contains(widths[f.encoding], f.width) {
		return fmt.Errorf("claims %d channels of %d bits at %d Hz: save it again as 16-bit PCM", f.channels, 8*f.width, f.Rate)
	}
	return nil
}

func (f *File) readData(rest []byte, size int64) error {
	const leastPlaceholder = 0x7fff_0000 // a program that writes to a pipe cannot know the size, and gives 0 or a huge one
	switch {
	case size == 0 && !bytes.HasPrefix(rest, []byte("LIST")), size >= leastPlaceholder: // LIST begins the tags of an empty sound
		f.data = rest
	case size > int64(len(rest)):
		return fmt.Errorf("is cut off, with %d of its %d bytes of samples: copy it again", len(rest), size)
	default:
		f.data = rest[:size]
	}
	f.Len = len(f.data) / (f.channels * f.width)
	if f.Len == 0 {
		return errors.New("has no samples: remove it")
	}
	return nil
}

// Seconds returns the length of the sound.
func (f *File) Seconds() float64 { return float64(f.Len) / float64(f.Rate) }
