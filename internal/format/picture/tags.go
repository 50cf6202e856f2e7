package picture

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/bep/imagemeta"
)

// The tags of TIFF and EXIF that change what the pixels mean.
const (
	orientationTag = "Orientation"
	compressionTag = "Compression"
	photometricTag = "PhotometricInterpretation"
	fillOrderTag   = "FillOrder"
	planarTag      = "PlanarConfiguration"
	samplesTag     = "SamplesPerPixel"
	formatTag      = "SampleFormat"
)

var (
	wantedTags  = []string{orientationTag, compressionTag, photometricTag, fillOrderTag, planarTag, samplesTag, formatTag}
	exifFormats = map[string]imagemeta.ImageFormat{
		"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "tiff": imagemeta.TIFF, "webp": imagemeta.WebP,
	}
)

// tags are those of a file's first image.
type tags struct {
	isTIFF bool
	values map[string]any // as the library gives them
}

func readTags(data []byte, format string) tags {
	t := tags{isTIFF: format == "tiff", values: map[string]any{}}
	exifFormat, hasExif := exifFormats[format]
	if !hasExif {
		return t
	}
	// As in any viewer, broken metadata does not keep sound pixels from being shown, so the error is dropped.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(data), ImageFormat: exifFormat, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool {
			return tag.Namespace == "IFD0" && slices.Contains(wantedTags, tag.Tag)
		},
		HandleTag: func(tag imagemeta.TagInfo) error {
			if _, seen := t.values[tag.Tag]; !seen {
				t.values[tag.Tag] = tag.Value
			}
			return nil
		},
	})
	return t
}

// number returns a tag's value, whichever integer type it was written in, or 0.
func (t tags) number(tag string) uint32 {
	switch value := t.values[tag].(type) {
	case uint8:
		return uint32(value)
	case uint16:
		return uint32(value)
	case uint32:
		return value
	case int16:
		return uint32(value)
	case int32:
		return uint32(value)
	}
	return 0
}

func (t tags) isFax() bool {
	const group3, group4 = 3, 4
	compression := t.number(compressionTag)
	return t.isTIFF && (compression == group3 || compression == group4)
}

// isDecodedAsNegative reports a fax in which 0 is black. The decoder takes 0 as white in every fax.
func (t tags) isDecodedAsNegative() bool {
	const blackIsZero = 1
	return t.isFax() && t.number(photometricTag) == blackIsZero
}

// Features of TIFF that the decoder lacks, by the value of their tag.
var (
	compressions = map[uint32]string{
		2: "CCITT run-length compression", 6: "JPEG compression", 7: "JPEG compression",
		34925: "LZMA compression", 50000: "Zstandard compression", 50001: "WebP compression",
	}
	colourModels  = map[uint32]string{5: "CMYK colour", 6: "YCbCr colour", 8: "Lab colour", 32803: "a camera's raw mosaic"}
	sampleFormats = map[uint32]string{2: "signed samples", 3: "floating-point samples"}
)

// unsupported names a feature of a TIFF that the decoder would misread, or refuse without naming it.
func (t tags) unsupported() string {
	switch {
	case !t.isTIFF:
		return ""
	case t.number(fillOrderTag) == 2 && !t.isFax():
		return "reversed bits (FillOrder 2)"
	case t.number(planarTag) == 2 && t.number(samplesTag) > 1:
		return "a separate plane for each colour (PlanarConfiguration 2)"
	case t.number(samplesTag) == 2:
		return "grey and alpha"
	}
	return cmp.Or(compressions[t.number(compressionTag)], colourModels[t.number(photometricTag)], sampleFormats[t.number(formatTag)])
}
