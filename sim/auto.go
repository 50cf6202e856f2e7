package sim

import (
	"math"
	"strings"
)

// Automatic are the types of a parameter that can be left to the model.
type Automatic interface{ int | float32 | float64 }

// Auto returns the value that stands for "auto": NaN, or for a whole number -1.
func Auto[T Automatic]() T {
	var one T = 1
	if one/2 == 0 {
		return -1
	}
	return T(math.NaN())
}

// IsAuto reports whether a value is still left to the model.
func IsAuto[T Automatic](v T) bool { return v == Auto[T]() || math.IsNaN(float64(v)) }

// Supply fills in a value that has been left to the model.
func Supply[T Automatic](p *T, v T) {
	if IsAuto(*p) {
		*p = v
	}
}

// OrAuto lets the number that v binds be "auto" too.
func OrAuto[T Automatic](p *T, v Value) Value {
	const auto = "auto"
	get, set := v.Get, v.Set
	v.Get = func() string {
		if IsAuto(*p) {
			return auto
		}
		return get()
	}
	v.Set = func(text string) error {
		if strings.EqualFold(text, auto) {
			*p = Auto[T]()
			return nil
		}
		return set(text)
	}
	v.Range += ", or " + auto
	return v
}
