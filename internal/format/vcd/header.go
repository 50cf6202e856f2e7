// Package vcd reads and writes value change dumps (IEEE 1364, section 18), as a stream.
package vcd

import (
	"fmt"
	"io"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// The limits on a dump's header.
const (
	MaxWidth        = 1 << 24
	MaxDeclarations = 1 << 22
	MaxPathBytes    = 4096
)

// Header is what a dump declares.
type Header struct {
	Timescale    Timescale
	Declarations int // the count of $var
	Identifiers  int
	// Signals holds each declared name once, and then the buses that were declared in pieces.
	Signals []Signal

	bySuffix []int32
}

// Timescale is the unit of a dump's times, such as "10ps". It is empty if the dump names none.
type Timescale string

var timescalePattern = text.Pattern(`^(\d{1,6})([munpf]?s)$`)

// Format writes a time in the largest unit that keeps it whole.
func (t Timescale) Format(time uint64) string {
	parts := timescalePattern().FindStringSubmatch(string(t))
	if parts == nil {
		return fmt.Sprint("#", time)
	}
	units := []string{"fs", "ps", "ns", "us", "ms", "s"}
	scale, _ := new(big.Int).SetString(parts[1], 10) // the pattern allows only digits
	digits := scale.Mul(scale, new(big.Int).SetUint64(time)).String()
	unit := slices.Index(units, parts[2])
	for ; unit < len(units)-1 && strings.HasSuffix(digits, "000"); unit++ {
		digits = digits[:len(digits)-3]
	}
	return digits + " " + units[unit]
}

// readHeader reads up to $enddefinitions.
func (r *Reader) readHeader() error {
	var names namer
	for {
		token, err := r.token()
		if err != nil {
			return r.headerError(err)
		}
		keyword := string(token)
		if keyword[0] != '$' {
			return r.errorf("%.40q stands where a VCD header has a keyword such as $var", keyword)
		}
		var words []string
		if keyword == "$var" {
			words, err = r.declaration()
		} else if keyword != "$end" {
			words, err = r.section()
		}
		if err != nil {
			return r.headerError(err)
		}
		switch keyword {
		case "$timescale":
			r.Timescale = Timescale(strings.Join(words, ""))
		case "$scope":
			names.enter(strings.Join(words[min(1, len(words)):], " "))
		case "$upscope":
			names.leave()
		case "$var":
			err = r.declare(&names, words)
		case "$enddefinitions":
			r.Signals = names.finish()
			r.Identifiers = len(r.codes.all)
			return nil
		}
		if len(names.prefix) > MaxPathBytes {
			return r.errorf("the scope's path is longer than the limit of %d characters", MaxPathBytes)
		}
		if err != nil {
			return err
		}
	}
}

func (r *Reader) headerError(err error) error {
	if err == io.EOF {
		return r.errorf("the dump ends before $enddefinitions: it is empty or cut off")
	}
	return err
}

// declaration reads the kind, the width and the identifier by position, since an identifier can be "$end".
func (r *Reader) declaration() (words []string, err error) {
	for range 3 {
		token, err := r.token()
		if err != nil {
			return nil, err
		}
		words = append(words, string(token))
	}
	name, err := r.section()
	return append(words, name...), err
}

func (r *Reader) declare(names *namer, words []string) error {
	width, err := strconv.Atoi(words[1])
	r.Declarations++
	switch {
	case err != nil || width < 0 || width > MaxWidth:
		return r.errorf("%.40q is no width: a $var has 0 to %d bits", words[1], MaxWidth)
	case len(words) < 4:
		return r.errorf("the $var with the identifier %.40q has no name", words[2])
	case r.Declarations > MaxDeclarations:
		return r.errorf("the dump is past the limit of %d variables: dump fewer scopes", MaxDeclarations)
	}
	names.add(words[0], strings.Join(words[3:], ""), piece{r.codes.number(words[2]), width})
	return nil
}
