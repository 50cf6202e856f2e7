// Package memimage writes memory images for Verilog's $readmemh and for Xilinx tools (.coe), and reads the former.
package memimage

import (
	"bufio"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// Shape is the layout of a memory: Depth words, each of Lanes values of Bits bits, the first value in the lowest bits.
type Shape struct {
	Depth, Lanes, Bits int
	Signed             bool
}

func (s Shape) width() int { return s.Lanes * s.Bits }

// Image is a memory's content. At returns value i, counting lane by lane within word after word.
type Image struct {
	Shape
	Layout string // what the words are, for the header
	At     func(i int) int64
}

// WriteHex writes an image for $readmemh: a word on each line, in exactly as many digits as it needs.
func (m Image) WriteHex(w io.Writer) error { return m.write(w, "//", "", "\n", "\n") }

// WriteCOE writes an image as a coefficient file.
func (m Image) WriteCOE(w io.Writer) error {
	return m.write(w, ";", "memory_initialization_radix=16;\nmemory_initialization_vector=\n", ",\n", ";\n")
}

func (m Image) write(w io.Writer, comment, preamble, between, end string) error {
	out := bufio.NewWriter(w)
	kind := "unsigned"
	if m.Signed {
		kind = "two's complement"
	}
	layout := strconv.QuoteToASCII(m.Layout) // it stays one line of ASCII, whatever it holds
	fmt.Fprintf(out, "%s %d words of %d bits, %s: %s\n%s", comment, m.Depth, m.width(), kind, layout[1:len(layout)-1], preamble)
	digits := make([]byte, (m.width()+3)/4)
	for word := range m.Depth {
		clear(digits)
		for lane := range m.Lanes {
			value := m.At(word*m.Lanes + lane)
			for bit := range m.Bits {
				at := lane*m.Bits + bit
				digits[len(digits)-1-at/4] |= byte(value>>bit&1) << (at % 4)
			}
		}
		for _, digit := range digits {
			out.WriteByte("0123456789abcdef"[digit])
		}
		if word == m.Depth-1 {
			between = end
		}
		out.WriteString(between)
	}
	return out.Flush()
}

var (
	comments = text.Pattern(`//[^\r\n]*|(?s:/\*.*?\*/)`)
	header   = text.Pattern(`//\s*(\d{1,9}) words of (\d{1,9}) bits, (?:unsigned|two.s complement): ([^\r\n]*)`)
	hexWord  = text.Pattern(`^[0-9a-fA-F][0-9a-fA-F_]*$`)
)

// Header is what the first line of one of our images says of it.
type Header struct {
	Depth, Width int // the words, and the bits of each
	Layout       string
}

// ReadHeader returns an image's header, if it has one. Other programs write none.
func ReadHeader(raw []byte) (Header, bool) {
	source, _ := text.Decode(raw) // Read reports a file that is not text
	found := header().FindStringSubmatch(text.Typed(string(source)))
	if found == nil {
		return Header{}, false
	}
	h := Header{Layout: strings.TrimSpace(found[3])}
	h.Depth, _ = strconv.Atoi(found[1])
	h.Width, _ = strconv.Atoi(found[2])
	return h, true
}

// Read returns the values of a $readmemh image, which must fill the shape exactly. The name is for messages.
func Read(name string, raw []byte, shape Shape) ([]int64, error) {
	source, err := text.Decode(raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	m := memory{Shape: shape, values: make([]int64, shape.Depth*shape.Lanes), filled: make([]bool, shape.Depth)}
	lines := 0
	for line := range strings.Lines(withoutComments(source)) {
		lines++
		for token := range strings.FieldsSeq(line) {
			if err := m.take(token); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", name, lines, err)
			}
		}
	}
	for address, filled := range m.filled {
		if !filled {
			return nil, fmt.Errorf("%s:%d: the image has no word at address %d, and the memory has %d words: check the layer's size",
				name, max(lines, 1), address, shape.Depth)
		}
	}
	return m.values, nil
}

// withoutComments keeps each word on its line.
func withoutComments(source []byte) string {
	return comments().ReplaceAllStringFunc(string(source), func(comment string) string {
		return " " + strings.Repeat("\n", strings.Count(comment, "\n"))
	})
}

// PaddedDigits returns the number of digits to which an image's words were filled with zeros, or 0 if they were not.
// That tells the width of the memory that they were written from, to within four bits.
func PaddedDigits(raw []byte) (digits int) {
	source, _ := text.Decode(raw) // Read reports a file that is not text
	padded := false
	for word := range strings.FieldsSeq(strings.ReplaceAll(withoutComments(source), "_", "")) {
		if word[0] == '@' {
			continue
		}
		if digits > 0 && len(word) != digits {
			return 0
		}
		digits = len(word)
		padded = padded || digits > 1 && word[0] == '0'
	}
	if !padded {
		return 0
	}
	return digits
}

type memory struct {
	Shape
	values  []int64
	filled  []bool
	address int
	word    big.Int
}

func (m *memory) take(token string) error {
	digits, isAddress := strings.CutPrefix(token, "@")
	if !hexWord().MatchString(digits) {
		return fmt.Errorf("%.40q is no word: write hexadecimal digits in two's complement, without a sign, 0x, x or z", token)
	}
	digits = strings.TrimLeft(strings.ReplaceAll(digits, "_", ""), "0")
	if isAddress {
		address, err := strconv.ParseInt("0"+digits, 16, 32)
		m.address = int(address)
		if err != nil || m.address >= m.Depth {
			return fmt.Errorf("%.40s lies past the memory's %d words", token, m.Depth)
		}
		return nil
	}
	m.word.SetString("0"+digits[:min(len(digits), m.width()/4+2)], 16) // any more digits are too many anyway
	switch {
	case m.word.BitLen() > m.width():
		return fmt.Errorf("%.40s does not fit %d bits: mask it to the register's width, or give the register more bits", token, m.width())
	case m.address >= m.Depth:
		return fmt.Errorf("%.40s is a word too many: the memory has %d; check the layer's size", token, m.Depth)
	}
	for lane := range m.Lanes {
		var value int64
		for bit := range m.Bits {
			value |= int64(m.word.Bit(lane*m.Bits+bit)) << bit
		}
		if m.Signed {
			value = value << (64 - m.Bits) >> (64 - m.Bits)
		}
		m.values[m.address*m.Lanes+lane] = value
	}
	m.filled[m.address] = true
	m.address++
	return nil
}
