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
	"strings"

	"github.com/bep/imagemeta"
	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"github.com/synaptick/synaptick/internal/text"
)

// MaxPixels is the size of the largest image that Open accepts.
const MaxPixels = 200_000_000

// File is an image of which only the header has been read, so that its size can be refused before it takes memory.
type File struct {
	Width, Height int // when upright

	name, format string
	data         []byte
	turn         orientation
}

// Open reads the header of a PNG, JPEG, GIF, BMP, TIFF or WebP file. The name is only for messages.
func Open(name string, data []byte) (*File, error) {
	f := &File{name: text.Plain(name), data: data}
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	f.format = format
	switch {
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
	f.turn = readOrientation(format, data)
	f.Width, f.Height = f.turn.size(header.Width, header.Height)
	return f, nil
}

func (f *File) unreadable(err error) error {
	return fmt.Errorf("%s is damaged, cut off or a kind of %s that cannot be read (%s): save it again as a PNG",
		f.name, strings.ToUpper(f.format), text.Plain(err.Error()))
}

// DecodingBytes returns about the most memory that Grey needs besides its result.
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

// Describe says what Grey makes of the file at this size: "photo.jpg: 3024x4032 JPEG, turned upright, averaged down to 96x128".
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

// Grey decodes the image at a size that Fit gave. It returns grey levels from 0 to 255, row by row and not rounded.
// Colour becomes Rec. 601 luma, what is transparent lies on white, and an animation gives its first frame.
func (f *File) Grey(width, height int) ([]float64, error) {
	decoded, _, err := image.Decode(bytes.NewReader(f.data))
	if err != nil {
		return nil, f.unreadable(err)
	}
	if f.format == "webp" {
		widenLuma(decoded)
	}
	storedWidth, storedHeight := f.turn.size(f.Width, f.Height)
	w, h := f.turn.size(width, height)
	return f.turn.apply(average(decoded, storedWidth, storedHeight, w, h), width, height), nil
}

// orientation takes a pixel of the upright image to the stored one: swap x and y, then count from the far sides.
type orientation struct{ swap, flipX, flipY bool }

// exifOrientations is indexed by the value of the EXIF tag.
var exifOrientations = map[uint16]orientation{
	2: {flipX: true},
	3: {flipX: true, flipY: true},
	4: {flipY: true},
	5: {swap: true},
	6: {swap: true, flipY: true},
	7: {swap: true, flipX: true, flipY: true},
	8: {swap: true, flipX: true},
}

var exifFormats = map[string]imagemeta.ImageFormat{"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "tiff": imagemeta.TIFF, "webp": imagemeta.WebP}

func readOrientation(format string, data []byte) (turn orientation) {
	exifFormat, hasExif := exifFormats[format]
	if !hasExif {
		return turn
	}
	// As in any viewer, broken metadata does not keep sound pixels from being shown, so the error is dropped.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(data), ImageFormat: exifFormat, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Namespace == "IFD0" && tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			value, _ := tag.Value.(uint16)
			turn = exifOrientations[value]
			return imagemeta.ErrStopWalking
		},
	})
	return turn
}

// size turns a stored size into the upright one, and back.
func (o orientation) size(width, height int) (int, int) {
	if o.swap {
		return height, width
	}
	return width, height
}

// apply returns the upright image, whose size is given.
func (o orientation) apply(stored []float64, width, height int) []float64 {
	if o == (orientation{}) {
		return stored
	}
	storedWidth, storedHeight := o.size(width, height)
	upright := make([]float64, len(stored))
	for i := range upright {
		x, y := o.size(i%width, i/width)
		if o.flipX {
			x = storedWidth - 1 - x
		}
		if o.flipY {
			y = storedHeight - 1 - y
		}
		upright[i] = stored[y*storedWidth+x]
	}
	return upright
}
