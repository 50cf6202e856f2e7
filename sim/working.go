package sim

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Working builds an Explanation while a model works a value out again. T is the type that the model computes in.
//
//	w := sim.Working[float64]{Notation: sim.Notation{Digits: 6}}
//	y := w.Read(sim.Element("y"), m.y)
//	d := w.Read(sim.Element("d"), m.d)
//	w.Conclude("e = y - d", y-d, "%v - %v", y, d)
//	return w.Explanation, true
type Working[T float32 | float64] struct {
	Explanation
	Notation Notation
}

// Notation is how a model writes the numbers in its working.
type Notation struct {
	Digits    int // significant digits; 0 counts as 6
	Negatives Negatives
}

// Negatives is a way to write a negative number that follows an operator.
type Negatives int

const (
	AsTheyCome Negatives = iota // 1 + -2
	Bracketed                   // 1 + (-2)
	Folded                      // 1 - 2
	Typeset                     // 1 − 2, for lines that are written with the minus sign; -0 is 0
)

var folds = map[Negatives]*strings.Replacer{
	Folded:  strings.NewReplacer("+ -", "- ", "- -", "+ "),
	Typeset: strings.NewReplacer(" + -", " − ", " − -", " + "),
}

// Read lists an operand as it is after the step, and returns its value.
func (w *Working[T]) Read(element Ref, value T) T {
	w.Operands = append(w.Operands, Operand{Ref: element, Value: float64(value)})
	return value
}

// ReadEarlier lists an operand as it was before the step, and returns its value.
func (w *Working[T]) ReadEarlier(element Ref, value T) T {
	w.Operands = append(w.Operands, Operand{Ref: element, Value: float64(value), Earlier: true})
	return value
}

// Show adds a line of working. The format is fmt's, without indices such as %[1]d.
// A float that is given to %v is written in the Notation.
func (w *Working[T]) Show(format string, values ...any) {
	w.Working = append(w.Working, w.Notation.line(format, values))
}

// ShowFirst puts lines above those that were added while they were being worked out.
func (w *Working[T]) ShowFirst(lines ...string) { w.Working = slices.Concat(lines, w.Working) }

// Gives sets the equation and its result, which it returns.
func (w *Working[T]) Gives(equation string, result T) T {
	w.Equation = equation
	w.Result = float64(result)
	return result
}

// Conclude is Gives, with a line of working that leads up to " = " and the result.
func (w *Working[T]) Conclude(equation string, result T, format string, values ...any) T {
	w.Show(format+" = %v", append(slices.Clip(values), result)...)
	return w.Gives(equation, result)
}

// Number writes a number that stands alone.
func (n Notation) Number(x float64) string {
	if n.Negatives == Typeset && x == 0 {
		return "0"
	}
	return fmt.Sprintf("%.*g", cmp.Or(n.Digits, 6), x)
}

var fmtVerb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

// line fills in one verb at a time, since brackets depend on what comes before a number.
func (n Notation) line(format string, values []any) string {
	var line strings.Builder
	done := 0
	for _, span := range fmtVerb.FindAllStringIndex(format, -1) {
		line.WriteString(format[done:span[0]])
		done = span[1]
		verb := format[span[0]:span[1]]
		taken := min(1+strings.Count(verb, "*"), len(values))
		if verb == "%%" {
			taken = 0
		}
		if verb == "%v" && taken == 1 {
			line.WriteString(n.value(line.String(), values[0]))
		} else {
			fmt.Fprintf(&line, verb, values[:taken]...)
		}
		values = values[taken:]
	}
	line.WriteString(format[done:])
	if fold, ok := folds[n.Negatives]; ok {
		return fold.Replace(line.String())
	}
	return line.String()
}

func (n Notation) value(before string, value any) string {
	x, isFloat := value.(float64)
	if narrow, ok := value.(float32); ok {
		x, isFloat = float64(narrow), true
	}
	if !isFloat {
		return fmt.Sprint(value)
	}
	opens := before == "" || strings.HasSuffix(before, "= ") || strings.HasSuffix(before, "(")
	if n.Negatives == Bracketed && x < 0 && !opens {
		return "(" + n.Number(x) + ")"
	}
	return n.Number(x)
}
