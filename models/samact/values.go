package samact

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/format/dataset"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// thetaNudge is how far one key press moves a threshold.
const thetaNudge = 0.0625

// shiftValue binds a learning rate of 2^-shift, so a nudge up lowers the number.
func shiftValue(shift *int, name, symbol string) sim.Value {
	v := sim.Int(shift, 0, maxShift).By(-1)
	whole := v.Set
	v.Set = func(text string) error {
		err := whole(strings.TrimPrefix(text, "2^-"))
		rate, _ := strconv.ParseFloat(text, 64) // text that is no number is no rate either
		switch {
		case err == nil:
			return nil
		case rate > 0 && rate < 1:
			nearest := min(int(math.Round(-math.Log2(rate))), maxShift)
			return fmt.Errorf("%s is a shift, %s = 2^-%[1]s: the nearest to %[3]s is %[1]s=%[4]d, which gives %.3[5]g",
				name, symbol, text, nearest, math.Ldexp(1, -nearest))
		}
		return fmt.Errorf("%s is a shift, %s = 2^-%[1]s: %[3]w", name, symbol, err)
	}
	return v
}

// alsoSetting returns v with a Set that goes on to set the others.
func alsoSetting(v sim.Value, others ...sim.Value) sim.Value {
	set := v.Set
	v.Set = func(text string) error {
		err := set(text)
		for i := 0; i < len(others) && err == nil; i++ {
			err = others[i].Set(text)
		}
		return err
	}
	return v
}

func (m *Model) thetaValue() sim.Value {
	const limit = 1 << 30
	return sim.Value{
		Get:   func() string { return fmt.Sprint(m.theta) },
		Range: "a number that fits the register, +=X or -=X",
		Set: func(text string) error {
			shifts := strings.HasPrefix(text, "+=") || strings.HasPrefix(text, "-=")
			if shifts {
				text = text[:1] + strings.TrimSpace(text[2:])
			}
			v, err := strconv.ParseFloat(text, 64)
			if err != nil || !(math.Abs(v) <= limit) {
				return errors.New("give a number such as 0.5, or a shift such as +=0.0625")
			}
			// A shift rounds toward zero, so that the opposite one undoes it.
			next := func(old int64) int64 { return old + int64(math.Ldexp(v, m.profile.Frac)) }
			if shifts {
				m.theta += v
			} else {
				m.theta, next = v, func(int64) int64 { return m.raw(v) }
			}
			if m.net != nil {
				m.writeThresholds(next)
			}
			return nil
		},
		Nudge: func(up bool) string {
			if up {
				return fmt.Sprint("+=", m.thetaStep())
			}
			return fmt.Sprint("-=", m.thetaStep())
		},
	}
}

func (c *config) thetaStep() float64 { return max(thetaNudge, c.format().Real(1)) }

// hiddenValue binds the sizes of the hidden layers, and with them the number of layers.
func (m *Model) hiddenValue() sim.Value {
	var sizes []int
	list := sim.Ints(&sizes, 1, core.MaxLines, maxHiddenLayers)
	v := list
	v.Get = func() string {
		sizes = nil
		for _, l := range m.layers[:m.last()] {
			sizes = append(sizes, l.neurons)
		}
		return list.Get()
	}
	v = sim.OrAuto(&m.layers[0].neurons, v)
	v.Set = func(text string) error {
		if strings.EqualFold(text, "auto") {
			sizes = []int{sim.Auto[int]()}
		} else if err := list.Set(text); err != nil {
			return err
		}
		output := m.layers[m.last()]
		m.layers = slices.Repeat([]layerConfig{m.everyLayer}, len(sizes)+1)
		for i, neurons := range append(sizes, output.neurons) {
			m.layers[i].neurons = neurons
		}
		return nil
	}
	return v
}

// surrogateValue binds "step(alpha,beta,gamma)" or "linear(n)". The bare name keeps the numbers that it had.
func surrogateValue(s *core.Surrogate) sim.Value {
	const accepts = "step(ALPHA,BETA,GAMMA), each 0 to 31, or linear(N), -16 to 4"
	return sim.Value{Get: func() string { return s.String() }, Range: accepts, Set: func(text string) error {
		words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune("(), ", r) })
		refusal := errors.New("write " + accepts)
		if len(words) == 0 || words[0] != "step" && words[0] != "linear" {
			return refusal
		}
		next := *s
		fields := []sim.Value{
			sim.Int(&next.Alpha, 0, core.MaxShift), sim.Int(&next.Beta, 0, core.MaxShift), sim.Int(&next.Gamma, 0, core.MaxShift),
		}
		next.Linear = words[0] == "linear"
		if next.Linear {
			fields = []sim.Value{sim.Int(&next.Slope, -16, core.MaxSlope)}
		}
		if len(words) > 1 && len(words) != 1+len(fields) {
			return refusal
		}
		for i, word := range words[1:] {
			if fields[i].Set(word) != nil {
				return refusal
			}
		}
		*s = next
		return nil
	}}
}

func scaleValue(scale *string) sim.Value {
	accepts := strings.Join(dataset.ScalingNames, ", ") + " or LOW..HIGH"
	return sim.Value{Get: func() string { return *scale }, Range: accepts, Set: func(text string) error {
		_, err := dataset.ParseScaling(text)
		if err == nil {
			*scale = text
		}
		return err
	}}
}

// rowsValue binds rows of whole numbers, written "1,2; 3,4". No rows are "none".
func rowsValue(rows *[][]int, low, high int) sim.Value {
	accepts := fmt.Sprintf("whole numbers from %d to %d, with commas between them and semicolons between rows", low, high)
	get := func() string {
		if *rows == nil {
			return "none"
		}
		return strings.NewReplacer("] [", "; ", " ", ",").Replace(strings.Trim(fmt.Sprint(*rows), "[]"))
	}
	return sim.Value{Get: get, Range: accepts, Set: func(text string) error {
		var parsed [][]int
		for line := range strings.SplitSeq(text, ";") {
			var row []int
			switch err := sim.Ints(&row, low, high, core.MaxLines).Set(strings.TrimSpace(line)); {
			case err != nil:
				return errors.New("give " + accepts)
			case row == nil:
			case parsed != nil && len(row) != len(parsed[0]):
				return fmt.Errorf("row %d has %d numbers, and the first has %d: make them equally long",
					len(parsed)+1, len(row), len(parsed[0]))
			default:
				parsed = append(parsed, row)
			}
		}
		*rows = parsed
		return nil
	}}
}
