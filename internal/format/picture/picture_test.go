package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"pgregory.net/rapid"
)

// samples were written by Pillow. Upright and on white, each is 32x48, with quadrants of 0, 80, 160 and 255.
func samples(t testing.TB) map[string][]byte {
	paths, _ := filepath.Glob("testdata/*.*")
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

func grey(name string, data []byte, longest int) ([]float64, error) {
	f, err := Open(name, data)
	if err != nil {
		return nil, err
	}
	decoded, err := f.Decode(f.Fit(longest))
	return decoded.Levels, err
}

func near(a, b []float64, tolerance float64) bool {
	return slices.EqualFunc(a, b, func(a, b float64) bool { return math.Abs(a-b) <= tolerance })
}

func TestEveryFormatComesOutAlike(t *testing.T) {
	for name, data := range samples(t) {
		got, err := grey(name, data, 3)
		if want := []float64{0, 80, 80, 167.5, 160, 255}; err != nil || !near(got, want, 1.5) {
			t.Errorf("%s gives %.1f, %v; want %v", name, got, err, want)
		}
	}
}

func TestColourDepthAndTransparency(t *testing.T) {
	img := image.NewNRGBA64(image.Rect(0, 0, 5, 1))
	for x, c := range []color.NRGBA64{
		{R: white, A: white}, {G: white, A: white}, {B: white, A: white}, {A: white / 5}, {R: 100, G: 100, B: 100, A: white},
	} {
		img.SetNRGBA64(x, 0, c)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	got, err := grey("deep.png", file.Bytes(), 0)
	if want := []float64{0.299 * 255, 0.587 * 255, 0.114 * 255, 204, 100.0 / 257}; err != nil || !near(got, want, 0.01) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestFrameSmallerThanItsCanvas(t *testing.T) {
	palette := color.Palette{color.Black, color.White}
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &gif.GIF{
		Image: []*image.Paletted{image.NewPaletted(image.Rect(1, 0, 2, 1), palette)}, Delay: []int{0},
		Config: image.Config{ColorModel: palette, Width: 3, Height: 1},
	})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := grey("small.gif", file.Bytes(), 0); err != nil || !slices.Equal(got, []float64{255, 0, 255}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAverageIsTheMeanOfTheArea(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fromW := rapid.IntRange(1, 9).Draw(t, "fromW")
		fromH := rapid.IntRange(1, 9).Draw(t, "fromH")
		w := rapid.IntRange(1, fromW).Draw(t, "w")
		h := rapid.IntRange(1, fromH).Draw(t, "h")
		img := image.NewGray(image.Rect(0, 0, fromW, fromH))
		img.Pix = rapid.SliceOfN(rapid.Byte(), len(img.Pix), len(img.Pix)).Draw(t, "pixels")
		want := make([]float64, w*h)
		for y := range fromH * h { // enlarge to a common multiple, then take plain means
			for x := range fromW * w {
				want[y/fromH*w+x/fromW] += float64(img.GrayAt(x/w, y/h).Y) / float64(fromW*fromH)
			}
		}
		if got := average(img, fromW, fromH, w, h); !near(got, want, 1e-9) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestFit(t *testing.T) {
	for _, c := range [][5]int{{4032, 3024, 128, 128, 96}, {100, 50, 128, 100, 50}, {100, 50, 0, 100, 50}, {2, 9000, 128, 1, 128}} {
		if w, h := (&File{Width: c[0], Height: c[1]}).Fit(c[2]); w != c[3] || h != c[4] {
			t.Errorf("%v: got %dx%d", c, w, h)
		}
	}
}

func TestRefusals(t *testing.T) {
	var file bytes.Buffer
	if err := bmp.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	huge := file.Bytes()
	binary.LittleEndian.PutUint32(huge[18:], 20000)
	binary.LittleEndian.PutUint32(huge[22:], 10001)
	for want, data := range map[string][]byte{"x claims 20000x10001 pixels": huge, "x is not a PNG": nil} {
		if _, err := Open("x", data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for name, data := range samples(t) {
		if _, err := grey(name, data[:len(data)/3], 0); err == nil || !strings.Contains(err.Error(), name+" is damaged, cut off") {
			t.Errorf("a third of %s gives %v", name, err)
		}
	}
}

func FuzzGrey(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Open("fuzz", data)
		if err != nil || file.Width*file.Height > 1<<16 {
			return
		}
		w, h := file.Fit(7)
		decoded, err := file.Decode(w, h)
		pixels := decoded.Levels
		if err == nil && (len(pixels) != w*h || slices.Min(pixels) < 0 || slices.Max(pixels) > 255) {
			t.Errorf("%dx%d gives %v", w, h, pixels)
		}
	})
}

func odd(t *testing.T, name string) (*File, error) {
	data, err := os.ReadFile(filepath.Join("testdata", "odd", name))
	if err != nil {
		t.Fatal(err)
	}
	return Open(name, data)
}

func TestOddFilesComeOutRight(t *testing.T) {
	decode := func(name string) (*File, Grey) {
		f, err := odd(t, name)
		if err != nil {
			t.Fatal(err)
		}
		g, err := f.Decode(f.Fit(0))
		if err != nil {
			t.Fatal(err)
		}
		return f, g
	}
	if _, fax := decode("white-page-fax.tif"); fax.Levels[0] != 255 {
		t.Errorf("the white page is %v", fax.Levels[0])
	}
	if f, _ := decode("orientation-as-long.jpg"); f.Width != 24 || f.Height != 40 {
		t.Errorf("the turned picture is %dx%d", f.Width, f.Height)
	}
	_, full := decode("camera-full-range.png")
	_, twelve := decode("camera-12-bit.png")
	twelve.Depth.Stretch(twelve.Levels)
	if full.Depth != FullDepth || twelve.Depth != 12 || !near(twelve.Levels, full.Levels, 1) {
		t.Errorf("the depths are %d and %d, and the first levels %v and %v", full.Depth, twelve.Depth, full.Levels[0], twelve.Levels[0])
	}
}

func TestARefusalNamesTheFeature(t *testing.T) {
	for name, feature := range map[string]string{"fill-order-2.tif": "FillOrder", "planar-rgb.tif": "PlanarConfiguration"} {
		if _, err := odd(t, name); err == nil || !strings.Contains(err.Error(), feature) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
