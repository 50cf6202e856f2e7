// Package text handles text that comes from users: decoding files, making
// strings safe to show, and suggesting the name that was meant.
package text

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a text file's content as UTF-8 without a byte order mark.
// The mark selects UTF-16; invalid bytes become U+FFFD. The result may share raw's memory.
func Decode(raw []byte) ([]byte, error) {
	if utf8.Valid(raw) { // which is several times faster to check than to decode
		return bytes.TrimPrefix(raw, []byte("\ufeff")), nil
	}
	decoded, _, err := transform.Bytes(encoding.BOMOverride(encoding.UTF8.NewDecoder()), raw)
	return decoded, err
}

// Plain returns s as one line that a terminal will only display. Tabs and line
// breaks become spaces; other control characters, ESC among them, and the
// characters that reorder text become U+FFFD, so that their presence shows.
func Plain(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t', r == '\n', r == '\r', r == '\u2028', r == '\u2029':
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

var spacing = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

// Typed returns what a person wrote or pasted with one kind of line end, and with plain spaces for no-break ones.
func Typed(s string) string { return spacing.Replace(s) }

// PlainAll returns the Plain form of each text.
func PlainAll(texts []string) (plain []string) {
	for _, s := range texts {
		plain = append(plain, Plain(s))
	}
	return plain
}
