package vcd

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Var is a variable to write.
type Var struct {
	Path   string // scopes and name joined by ".", without spaces
	Width  int    // at most 64
	Signed bool   // declared as an integer, which viewers show with its sign
	Frac   int    // the bits after the binary point, for a viewer's settings
}

// Writer writes a dump. The same calls give the same bytes.
type Writer struct {
	out     *bufio.Writer
	vars    []written
	started bool // the first timestamp is out
	timed   bool
	time    uint64
}

type written struct {
	identifier string
	width      int
	bits       uint64
	known      bool
}

// NewWriter writes the header. Variables of one scope should follow each other. Each is unknown until it is set.
func NewWriter(w io.Writer, timescale Timescale, vars []Var) *Writer {
	d := &Writer{out: bufio.NewWriterSize(w, 64<<10)}
	fmt.Fprintf(d.out, "$version Synaptick $end\n$timescale %s $end\n", cmp.Or(timescalePattern().FindString(string(timescale)), "1ns"))
	var open []string
	move := func(to []string) {
		for len(open) > len(to) || !slices.Equal(open, to[:len(open)]) {
			d.out.WriteString("$upscope $end\n")
			open = open[:len(open)-1]
		}
		for _, name := range to[len(open):] {
			fmt.Fprintf(d.out, "$scope module %s $end\n", name)
		}
		open = to
	}
	for i, v := range vars {
		parts := strings.Split(v.Path, ".")
		move(parts[:len(parts)-1])
		d.vars = append(d.vars, written{identifier: identifier(i), width: v.Width})
		kind := "wire"
		span := ""
		if v.Signed {
			kind = "integer"
		}
		if v.Width > 1 {
			span = " " + v.span()
		}
		fmt.Fprintf(d.out, "$var %s %d %s %s%s $end\n", kind, v.Width, d.vars[i].identifier, parts[len(parts)-1], span)
	}
	move(nil)
	d.out.WriteString("$enddefinitions $end\n")
	return d
}

func (v Var) span() string { return fmt.Sprintf("[%d:0]", v.Width-1) }

// viewerName is the variable's name in GTKWave, which drops the range of an integer.
func (v Var) viewerName() string {
	if v.Signed || v.Width == 1 {
		return v.Path
	}
	return v.Path + v.span()
}

func identifier(n int) string {
	const first, count = '!', '~' - '!' + 1
	name := []byte{byte(first + n%count)}
	for n /= count; n > 0; n /= count {
		n--
		name = append(name, byte(first+n%count))
	}
	return string(name)
}

// At moves on to a time. What is set at the first time makes up $dumpvars.
func (d *Writer) At(time uint64) {
	switch {
	case !d.timed:
		d.timed = true
		d.time = time
	case time > d.time:
		d.start()
		d.time = time
		d.out.Write(append(strconv.AppendUint(append(d.out.AvailableBuffer(), '#'), time, 10), '\n'))
	}
}

func (d *Writer) start() {
	if d.started {
		return
	}
	d.started = true
	fmt.Fprintf(d.out, "#%d\n$dumpvars\n", d.time)
	for i := range d.vars {
		d.write(&d.vars[i])
	}
	d.out.WriteString("$end\n")
}

// Set gives variable i the low bits of a value, or makes it unknown.
func (d *Writer) Set(i int, value int64, known bool) {
	if v := &d.vars[i]; v.bits != uint64(value) || v.known != known {
		v.bits = uint64(value)
		v.known = known
		if d.started {
			d.write(v)
		}
	}
}

func (d *Writer) write(v *written) {
	line := d.out.AvailableBuffer()
	if v.width > 1 {
		line = append(line, 'b')
	}
	for bit := v.width - 1; bit >= 0; bit-- {
		if v.known {
			line = append(line, '0'+byte(v.bits>>bit&1))
		} else {
			line = append(line, 'x')
		}
	}
	if v.width > 1 {
		line = append(line, ' ')
	}
	d.out.Write(append(append(line, v.identifier...), '\n'))
}

// Close ends the dump, and returns the first error in writing it.
func (d *Writer) Close() error {
	d.start()
	return d.out.Flush()
}

// WriteGTKW writes a GTKWave save file that shows variables of a dump as fixed-point numbers, with the marker at a time.
func WriteGTKW(w io.Writer, dump string, scale Timescale, marker uint64, shown []Var) error {
	const binary, decimal, signed, fixedPoint = "28", "24", "420", "40000420" // GTKWave's trace flags
	// GTKWave counts in the timescale's unit, so a time of a dump in steps of 10 ps is ten times as large to it.
	if parts := timescalePattern().FindStringSubmatch(string(scale)); parts != nil {
		marker *= uint64(number(parts[1]))
	}
	var b strings.Builder
	fmt.Fprintf(&b, "[dumpfile] %q\n*-6.0 %d\n", dump, marker)
	for _, v := range shown {
		switch {
		case v.Width == 1:
			fmt.Fprintf(&b, "@%s\n", binary)
		case v.Frac > 0:
			fmt.Fprintf(&b, "@%s\n[fpshift_count] %d\n", fixedPoint, v.Frac)
		case v.Signed:
			fmt.Fprintf(&b, "@%s\n", signed)
		default:
			fmt.Fprintf(&b, "@%s\n", decimal)
		}
		b.WriteString(v.viewerName() + "\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}
