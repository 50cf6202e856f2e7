// Package arrays reads and writes arrays of numbers as CSV and NumPy files.
package arrays

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
	"gonum.org/v1/gonum/mat"

	"github.com/synaptick/synaptick/internal/format/table"
)

// Array holds its values with the last axis moving fastest.
type Array struct {
	Shape  []int
	Values []float64
}

// HasShape reports whether the array fills that shape. Axes of length 1 do not count, so a row or a column fills
// a vector, and a table's rows may stand for all the axes but the last.
func (a Array) HasShape(shape []int) bool {
	squeeze := func(s []int) []int { return slices.DeleteFunc(slices.Clone(s), func(n int) bool { return n == 1 }) }
	have, want := squeeze(a.Shape), squeeze(shape)
	if len(have) == 2 && len(want) > 2 {
		want = []int{size(want[:len(want)-1]), want[len(want)-1]}
	}
	return slices.Equal(have, want)
}

func size(shape []int) int {
	n := 1
	for _, length := range shape {
		n *= length
	}
	return n
}

// Read reads a .npy file, or else a table of numbers.
func Read(name string, content []byte) (Array, error) {
	if bytes.HasPrefix(content, npy.Magic[:]) {
		array, err := readNumPy(content)
		if err != nil {
			err = fmt.Errorf("%s: %w; save a plain array of numbers with numpy.save", name, err)
		}
		return array, err
	}
	if bytes.HasPrefix(content, []byte("PK\x03\x04")) {
		return Array{}, fmt.Errorf("%s is an archive, as from numpy.savez or torch.save; save one array with numpy.save", name)
	}
	t, err := table.Read(name, content)
	if err != nil {
		return Array{}, err
	}
	array := Array{[]int{t.Rows(), t.Columns()}, make([]float64, t.Rows()*t.Columns())}
	for i := range array.Values {
		if array.Values[i], err = t.Number(i/t.Columns(), i%t.Columns()); err != nil {
			return Array{}, err
		}
	}
	return array, nil
}

func readNumPy(content []byte) (array Array, err error) {
	defer func() {
		if recover() != nil { // the library slices a header without checking it
			err = errors.New("the file is damaged, or of an unusual type")
		}
	}()
	if content[6] > 1 && (content[10] != 0 || content[11] != 0) {
		return Array{}, errors.New("its header is longer than the limit of 64 KiB")
	}
	r, err := npy.NewReader(bytes.NewReader(content))
	if err != nil {
		return Array{}, err
	}
	header := r.Header.Descr
	element := npy.TypeFrom(header.Type)
	if element == nil || !element.ConvertibleTo(reflect.TypeFor[float64]()) {
		return Array{}, fmt.Errorf("its type %.20q is not an integer, float32 or float64", strings.Trim(header.Type, "'"))
	}
	room := len(content) / int(element.Size())
	for _, length := range header.Shape {
		if length <= 0 || length > room {
			return Array{}, errors.New("the file is empty or cut off")
		}
		room /= length
	}
	typed := reflect.New(reflect.SliceOf(element))
	if err := r.Read(typed.Interface()); err != nil {
		return Array{}, fmt.Errorf("the file is cut off or damaged (%w)", err)
	}
	array = Array{header.Shape, make([]float64, size(header.Shape))}
	for i := range array.Values {
		stored := i
		if header.Fortran {
			stored = columnMajor(i, header.Shape)
		}
		array.Values[i] = typed.Elem().Index(stored).Convert(reflect.TypeFor[float64]()).Float()
	}
	return array, nil
}

// columnMajor returns where element i lies when the first axis moves fastest.
func columnMajor(i int, shape []int) (at int) {
	for _, length := range slices.Backward(shape) {
		at = at*length + i%length
		i /= length
	}
	return at
}

// WriteNumPy writes the array as a .npy file of float64.
func (a Array) WriteNumPy(w io.Writer) error {
	if len(a.Shape) == 2 && len(a.Values) > 0 { // the library writes a matrix far faster than nested slices
		return npy.Write(w, mat.NewDense(a.Shape[0], a.Shape[1], a.Values))
	}
	return npy.Write(w, nest(a.Values, a.Shape).Interface())
}

// nest cuts the values into slices of slices, from which the library takes the shape.
func nest(values []float64, shape []int) reflect.Value {
	if len(shape) <= 1 || len(values) == 0 {
		return reflect.ValueOf(values)
	}
	var outer reflect.Value
	for part := range slices.Chunk(values, len(values)/shape[0]) {
		inner := nest(part, shape[1:])
		if !outer.IsValid() {
			outer = reflect.MakeSlice(reflect.SliceOf(inner.Type()), 0, shape[0])
		}
		outer = reflect.Append(outer, inner)
	}
	return outer
}
