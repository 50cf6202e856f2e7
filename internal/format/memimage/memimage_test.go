package memimage

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

var tenBits = Shape{Depth: 3, Lanes: 1, Bits: 10, Signed: true}

func imageOf(shape Shape, values ...int64) Image {
	return Image{shape, "weights\nη", func(i int) int64 { return values[i] }}
}

func TestWrite(t *testing.T) {
	var hex, coe, packed strings.Builder
	m := imageOf(tenBits, -5, 251, -512)
	m.WriteHex(&hex)
	m.WriteCOE(&coe)
	imageOf(Shape{Depth: 1, Lanes: 5, Bits: 1}, 1, 0, 0, 0, 1).WriteHex(&packed)
	if want := "// 3 words of 10 bits, two's complement: weights\\n\\u03b7\n3fb\n0fb\n200\n"; hex.String() != want {
		t.Errorf("got %q", &hex)
	}
	if !strings.HasSuffix(coe.String(), "radix=16;\nmemory_initialization_vector=\n3fb,\n0fb,\n200;\n") ||
		!strings.HasSuffix(packed.String(), "\n11\n") {
		t.Errorf("got %q and %q", &coe, &packed)
	}
}

func TestRead(t *testing.T) {
	got, err := Read("w.hex", []byte("\ufeff/* two\r\nlines */ @2 2_00 // last\r\n@0 3FB/**/00fb"), tenBits)
	if want := []int64{-5, 251, -512}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for source, want := range map[string]string{
		"1\n/*\n*/400\n3": "w.hex:3: 400 does not fit 10 bits",
		"1\nxxx\n3":       `w.hex:2: "xxx" is no word`,
		"-5 1 2":          `"-5" is no word`,
		"1\n2\n":          "w.hex:2: the image has no word at address 2",
		"1\n2\n3\n4":      "w.hex:4: 4 is a word too many",
		"@ffffffffff 1":   "lies past",
	} {
		if _, err := Read("w.hex", []byte(source), tenBits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("// rows\n@1 1f_ffff /* first */ @0 123456"), uint8(6))
	f.Add([]byte("// 2 words of 6 bits, unsigned: rows\n01 3f"), uint8(1))
	f.Add([]byte("ffffffffffffffffffffffff 0"), uint8(31))
	f.Fuzz(func(t *testing.T, raw []byte, bits uint8) {
		shape := Shape{Depth: 2, Lanes: 3, Bits: 1 + int(bits%32), Signed: true}
		if header, found := ReadHeader(raw); PaddedDigits(raw) > len(raw)*3 || found && min(header.Depth, header.Width) < 0 {
			t.Fatal(header, PaddedDigits(raw))
		}
		values, err := Read("w.hex", raw, shape)
		if err != nil {
			return
		}
		var again bytes.Buffer
		imageOf(shape, values...).WriteHex(&again)
		if back, err := Read("w.hex", again.Bytes(), shape); err != nil || !slices.Equal(back, values) {
			t.Fatalf("%v came back as %v, %v", values, back, err)
		}
	})
}
