package sim

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// Value binds a parameter to the variable that holds it. Values travel as text, so the edit log,
// presets and saved runs need know nothing of their types. A model may wrap or replace any of the functions.
type Value struct {
	Get     func() string // text that Set accepts
	Set     func(text string) error
	Range   string   // what Set accepts, for people: "0 to 32"
	Choices []string // the only texts that Set accepts, if they are few
	// Nudge returns the text that moves the value one notch, or is nil where that means nothing.
	Nudge func(up bool) string

	low, high float64
}

// Number returns the value, if it is a number.
func (v Value) Number() (float64, bool) {
	number, err := strconv.ParseFloat(v.Get(), 64)
	return number, err == nil
}

// Int binds a whole number from low to high. A nudge moves it by one.
func Int[T ~int | ~int64](p *T, low, high T) Value {
	return Value{
		Get: func() string { return fmt.Sprint(int64(*p)) },
		Set: func(s string) error {
			n, err := parseWhole(s, int64(low), int64(high))
			if err == nil {
				*p = T(n)
			}
			return err
		},
		Range: fmt.Sprintf("%d to %d", low, high),
		low:   float64(low), high: float64(high),
	}.By(1)
}

func parseWhole(s string, low, high int64) (int64, error) {
	v, err := strconv.ParseFloat(s, 64)
	if err != nil || v != math.Trunc(v) || v < float64(low) || v > float64(high) {
		return 0, fmt.Errorf("give a whole number from %d to %d", low, high)
	}
	return int64(v), nil
}

// Real binds a number from low to high. A nudge doubles or halves it.
func Real[T float32 | float64](p *T, low, high float64) Value {
	return Value{
		Get: func() string { return fmt.Sprint(*p) },
		Set: func(s string) error {
			v, err := strconv.ParseFloat(s, 64)
			if err != nil || !(v >= low && v <= high) { // written so that NaN fails
				return fmt.Errorf("give a number from %g to %g", low, high)
			}
			*p = T(v)
			return nil
		},
		Range: fmt.Sprintf("%g to %g", low, high),
		low:   low, high: high,
	}.Times(2)
}

// By makes a nudge add step to a number, or take it away.
func (v Value) By(step float64) Value {
	return v.nudging(func(x float64) float64 { return x + step }, func(x float64) float64 { return x - step })
}

// Times makes a nudge multiply or divide a number by factor. From 0 it rises to a thousandth of the range.
func (v Value) Times(factor float64) Value {
	raise := func(x float64) float64 {
		if x == 0 {
			return min(v.high, 1) / 1000
		}
		return x * factor
	}
	return v.nudging(raise, func(x float64) float64 { return x / factor })
}

func (v Value) nudging(raise, lower func(float64) float64) Value {
	get := v.Get
	v.Nudge = func(up bool) string {
		x, _ := strconv.ParseFloat(get(), 64) // Get of a number is a number
		if up {
			x = raise(x)
		} else {
			x = lower(x)
		}
		return strconv.FormatFloat(min(max(x, v.low), v.high), 'g', 10, 64) // ten digits hide 0.1+0.2's tail
	}
	return v
}

// Choice binds a variable to the index of one of the names. A nudge goes round them.
func Choice[T ~int](p *T, names ...string) Value {
	return choose(names, func() int { return int(*p) }, func(i int) { *p = T(i) })
}

// Bool binds a switch.
func Bool(p *bool) Value {
	get := func() int {
		if *p {
			return 1
		}
		return 0
	}
	return choose([]string{"false", "true"}, get, func(i int) { *p = i == 1 })
}

func choose(names []string, get func() int, set func(int)) Value {
	return Value{
		Get: func() string { return names[get()] },
		Set: func(s string) error {
			i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, s) })
			if i < 0 {
				return errors.New("choose one of " + strings.Join(names, ", "))
			}
			set(i)
			return nil
		},
		Range:   strings.Join(names, ", "),
		Choices: names,
		Nudge: func(up bool) string {
			if up {
				return names[(get()+1)%len(names)]
			}
			return names[(get()+len(names)-1)%len(names)]
		},
	}
}

// Text binds any text, such as the name of a column.
func Text(p *string) Value {
	return Value{
		Get:   func() string { return text.Plain(*p) },
		Set:   func(s string) error { *p = s; return nil },
		Range: "text",
	}
}

// Words binds a list of texts. Commas separate them, and a preset may write an array.
func Words(p *[]string) Value {
	return Value{
		Get: func() string { return text.Plain(strings.Join(*p, ",")) },
		Set: func(s string) error {
			*p = nil
			for word := range strings.SplitSeq(s, ",") {
				word = strings.TrimSpace(word)
				if word != "" {
					*p = append(*p, word)
				}
			}
			return nil
		},
		Range: "a list",
	}
}

// Ints binds a list of at most most whole numbers, written "96,64" or "96x64". The empty list is "none".
func Ints(p *[]int, low, high, most int) Value {
	accepts := fmt.Sprintf("up to %d whole numbers from %d to %d", most, low, high)
	return Value{
		Get: func() string {
			if len(*p) == 0 {
				return "none"
			}
			return strings.ReplaceAll(strings.Trim(fmt.Sprint(*p), "[]"), " ", ",")
		},
		Set: func(s string) error {
			var list []int
			separates := func(r rune) bool { return strings.ContainsRune(",x []", r) }
			for _, word := range strings.FieldsFunc(strings.TrimPrefix(s, "none"), separates) {
				n, err := parseWhole(word, int64(low), int64(high))
				if err != nil || len(list) == most {
					return fmt.Errorf("give %s, with commas between them", accepts)
				}
				list = append(list, int(n))
			}
			*p = list
			return nil
		},
		Range: accepts,
	}
}
