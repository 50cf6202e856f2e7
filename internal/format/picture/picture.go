// Package picture turns users' image files into upright grey pixels.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"github.com/synaptick/synaptick/internal/text"
)

// MaxPixels is the size of the largest image that Open accepts.
const MaxPixels = 200_000_000

// readable and unreadable are the extensions of pictures. A folder's unreadable ones are refused, not passed over.
var (
	readable   = []string{".png", ".jpg", ".jpeg", ".jfif", ".gif", ".bmp", ".tif", ".tiff", ".webp"}
	unreadable = []string{".heic", ".heif", ".avif", ".jxl", ".jp2", ".pgm", ".ppm"}
)

// IsName reports whether a file is named as a picture.
func IsName(name string) bool {
	return IsReadableName(name) || slices.Contains(unreadable, extensionOf(name))
}

// IsReadableName reports whether it is named as one of the formats that Open takes.
func IsReadableName(name string) bool { return slices.Contains(readable, extensionOf(name)) }

func extensionOf(name string) string { return strings.ToLower(filepath.Ext(name)) }

// File is an image of which only the header has been read, so that its size can be refused before it takes memory.
type File struct {
	Width, Height int // when upright

	name, format string
	data         []byte
	turn         orientation
	negative     bool // the decoder swaps its black and white
}

// Open reads the header of a PNG, JPEG, GIF, BMP, TIFF or WebP file. The name is only for messages.
func Open(name string, data []byte) (*File, error) { return open(name, data, false) }

// OpenAsFirstEdition is Open for the runs that were saved with the first edition, which heeded only a 16-bit orientation.
func OpenAsFirstEdition(name string, data []byte) (*File, error) { return open(name, data, true) }

func open(name string, data []byte, firstEdition bool) (*File, error) {
	header, format, err := image.DecodeConfig(bytes.NewReader(data)) // it names the format of a file that it cannot decode, too
	f := &File{name: text.Plain(name), format: format, data: data}
	t := readTags(data, format)
	if firstEdition {
		value, _ := t.values[orientationTag].(uint16)
		f.turn = exifOrientations[uint32(value)]
	} else {
		f.turn = exifOrientations[t.number(orientationTag)]
		f.negative = t.isDecodedAsNegative()
	}
	switch {
	case !firstEdition && t.unsupported() != "":
		return nil, errFeature(name, "TIFF", t.unsupported())
	case bytes.HasPrefix(data, []byte("II+\x00")) || bytes.HasPrefix(data, []byte("MM\x00+")):
		return nil, errFeature(name, "TIFF", "64-bit offsets (BigTIFF)")
	case errors.Is(err, image.ErrFormat):
		return nil, fmt.Errorf("%s is not a PNG, JPEG, GIF, BMP, TIFF or WebP image: save it as one of those", f.name)
	case err != nil:
		return nil, f.unreadable(err)
	case header.Width < 1 || header.Height < 1:
		return nil, fmt.Errorf("%s has no pixels: its header says %dx%d", f.name, header.Width, header.Height)
	case float64(header.Width)*float64(header.Height) > MaxPixels:
		return nil, fmt.Errorf("%s claims %dx%d pixels, and the limit is %d megapixels: crop it or scale it down",
			f.name, header.Width, header.Height, MaxPixels/1_000_000)
	}
	f.Width, f.Height = f.turn.size(header.Width, header.Height)
	return f, nil
}

func errFeature(name, format, feature string) error {
	return fmt.Errorf("%s is a %s with %s, which cannot be read: save it as a PNG", text.Plain(name), format, feature)
}

func (f *File) unreadable(err error) error {
	if feature, ok := errors.AsType[tiff.UnsupportedError](err); ok {
		return errFeature(f.name, "TIFF", "an unusual "+string(feature))
	}
	if errors.Is(err, bmp.ErrUnsupported) {
		return errFeature(f.name, "BMP", "compression, bit masks or an old header")
	}
	return fmt.Errorf("%s is damaged, cut off or a kind of %s that cannot be read (%s): save it again as a PNG",
		f.name, strings.ToUpper(f.format), text.Plain(err.Error()))
}

// DecodingBytes returns about the most memory that Decode needs besides its result.
func (f *File) DecodingBytes() float64 {
	const perPixel = 16 // a progressive JPEG keeps three 32-bit coefficients for each pixel, besides the pixel
	return perPixel * float64(f.Width) * float64(f.Height)
}

// Fit returns the size at which the longest side is at most longest. It never enlarges, and 0 keeps the size.
func (f *File) Fit(longest int) (width, height int) {
	own := max(f.Width, f.Height)
	if longest == 0 || longest >= own {
		return f.Width, f.Height
	}
	shrink := func(side int) int { return max((side*longest+own/2)/own, 1) }
	return shrink(f.Width), shrink(f.Height)
}

// Describe says what Decode makes of the file at this size: "photo.jpg: 3024x4032 JPEG, turned upright, averaged down to 96x128".
func (f *File) Describe(width, height int) string {
	note := fmt.Sprintf("%s: %dx%d %s", f.name, f.Width, f.Height, strings.ToUpper(f.format))
	if f.turn != (orientation{}) {
		note += ", turned upright"
	}
	if width != f.Width || height != f.Height {
		note += fmt.Sprintf(", averaged down to %dx%d", width, height)
	}
	return note
}

// Grey is a decoded image.
type Grey struct {
	Levels []float64 // from 0 to 255, row by row and not rounded
	Depth  Depth
}

// Decode gives the image at any size up to its own. Colour becomes Rec. 601 luma, what is transparent lies on white,
// and an animation gives its first frame.
func (f *File) Decode(width, height int) (Grey, error) {
	decoded, _, err := image.Decode(bytes.NewReader(f.data))
	if err != nil {
		return Grey{}, f.unreadable(err)
	}
	if f.format == "webp" {
		widenLuma(decoded)
	}
	storedWidth, storedHeight := f.turn.size(f.Width, f.Height)
	w, h := f.turn.size(width, height)
	levels := f.turn.apply(average(decoded, storedWidth, storedHeight, w, h), width, height)
	if f.negative {
		for i, level := range levels {
			levels[i] = 255 - level
		}
	}
	return Grey{levels, depthOf(decoded)}, nil
}
