package trace

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/format/vcd"
	"github.com/synaptick/synaptick/models/samact/core"
)

// Writer writes a model's registers, step by step.
type Writer interface {
	// Step writes the tick that the network has just completed.
	Step(net *core.Network)
	// Close returns the first error in writing.
	Close() error
}

type csvWriter struct {
	out     *bufio.Writer
	keys    []Key
	weights map[Key][]int64 // as last written
}

// NewCSVWriter starts a trace CSV that will have so many steps.
func NewCSVWriter(w io.Writer, keys []Key, steps int64) Writer {
	out := bufio.NewWriterSize(w, 64<<10)
	fmt.Fprintf(out, "%s1\n%s\n%s%d\n", magic, strings.Join(fieldNames, ","), stepsRemark, steps)
	return &csvWriter{out, keys, map[Key][]int64{}}
}

func (w *csvWriter) Step(net *core.Network) {
	s := net.Settings()
	ticks, _ := net.Position()
	step := ticks - 1
	for _, k := range w.keys {
		prefix := fmt.Sprintf("%d,%d,%d,%s,", step/int64(s.Ticks), step%int64(s.Ticks), k.Layer+1, k.Register)
		if k.Register == core.W && w.weights[k] == nil {
			w.weights[k] = slices.Repeat([]int64{Unseen}, k.Len(s))
		}
		written := w.weights[k]
		for element := range k.Len(s) {
			v := net.Read(k.Layer, k.Register, element)
			if written != nil && written[element] == v {
				continue
			} else if written != nil {
				written[element] = v
			}
			line := append(w.out.AvailableBuffer(), prefix...)
			j, i := k.Place(s, element)
			for _, index := range [2]int{j, i} {
				if index >= 0 {
					line = strconv.AppendInt(line, int64(index), 10)
				}
				line = append(line, ',')
			}
			w.out.Write(append(strconv.AppendInt(line, v, 10), '\n'))
		}
	}
}

func (w *csvWriter) Close() error { return w.out.Flush() }

// The signals of our own VCD besides the registers, in the order of their declarations.
const (
	Scope     = "samact."
	Clock     = Scope + "clk"
	Valid     = Scope + "valid"
	FirstStep = Scope + "first_step"
	Steps     = Scope + "steps"
)

// Template returns where our own VCD keeps a register within its top scope, with {j} and {i} for the indices.
func (k Key) Template() string {
	switch k.Register {
	case core.W:
		return fmt.Sprintf("l%d.n{j}.w_{i}", k.Layer+1)
	case core.In, core.H:
		return fmt.Sprintf("l%d.i{i}.%s", k.Layer+1, k.Register)
	}
	return fmt.Sprintf("l%d.n{j}.%s", k.Layer+1, k.Register)
}

// Cell is one element of a register.
type Cell struct {
	Key
	Element int
}

// Cells returns the elements of some registers, so that those of one scope of our own VCD lie together.
func Cells(s *core.Settings, keys []Key) (cells []Cell) {
	for _, k := range keys {
		for element := range k.Len(s) {
			cells = append(cells, Cell{k, element})
		}
	}
	scope := func(c Cell) int {
		j, i := c.Place(s, c.Element)
		if j < 0 {
			return c.Layer<<20 + i
		}
		return c.Layer<<20 + core.MaxLines + j
	}
	slices.SortStableFunc(cells, func(a, b Cell) int { return scope(a) - scope(b) })
	return cells
}

// Var returns the cell's variable within a scope.
func (c Cell) Var(s *core.Settings, scope string) vcd.Var {
	j, i := c.Place(s, c.Element)
	path := strings.Replace(c.Template(), "{j}", strconv.Itoa(j), 1)
	path = strings.Replace(path, "{i}", strconv.Itoa(i), 1)
	bits, signed := c.Word(s)
	return vcd.Var{Path: scope + path, Width: bits, Signed: signed, Frac: s.Format(c.Layer, c.Register).Frac}
}

// VCDWriter writes a step every 10 ns. Its values settle at the start, and the clock rises in the middle.
type VCDWriter struct {
	// Shown are the variables that a viewer should open with: the counters, and the first neurons of each layer.
	Shown []vcd.Var

	dump  *vcd.Writer
	cells []Cell
	time  uint64
}

const (
	clockVar = iota
	validVar
	sampleVar
	stepVar
	firstStepVar
	stepsVar
	controlVars
)

// NewVCDWriter starts a dump that will have so many steps, from the first.
func NewVCDWriter(w io.Writer, s *core.Settings, keys []Key, first, steps int64) *VCDWriter {
	const shownNeurons = 4
	vars := []vcd.Var{
		{Path: Clock, Width: 1}, {Path: Valid, Width: 1}, {Path: Scope + "sample", Width: 48}, {Path: Scope + "step", Width: 11},
		{Path: FirstStep, Width: 48}, {Path: Steps, Width: 48},
	}
	d := &VCDWriter{Shown: slices.Clone(vars[:firstStepVar]), cells: Cells(s, keys)}
	for _, c := range d.cells {
		vars = append(vars, c.Var(s, Scope))
		if j, i := c.Place(s, c.Element); i < 0 && j < shownNeurons {
			d.Shown = append(d.Shown, vars[len(vars)-1])
		}
	}
	d.dump = vcd.NewWriter(w, "1ns", vars)
	d.dump.At(0)
	d.dump.Set(firstStepVar, first, true)
	d.dump.Set(stepsVar, steps, true)
	return d
}

// Step writes the tick that the network has just completed.
func (d *VCDWriter) Step(net *core.Network) {
	ticks, _ := net.Position()
	d.fall(1)
	d.dump.Set(sampleVar, (ticks-1)/int64(net.Settings().Ticks), true)
	d.dump.Set(stepVar, (ticks-1)%int64(net.Settings().Ticks), true)
	for i, c := range d.cells {
		d.dump.Set(controlVars+i, net.Read(c.Layer, c.Register, c.Element), true)
	}
	d.dump.At(d.time + 5)
	d.dump.Set(clockVar, 1, true)
	d.time += 10
}

func (d *VCDWriter) fall(valid int64) {
	d.dump.At(d.time)
	d.dump.Set(clockVar, 0, true)
	d.dump.Set(validVar, valid, true)
}

// Close writes the closing timestamp.
func (d *VCDWriter) Close() error {
	d.fall(0)
	return d.dump.Close()
}
