package optim

import (
	"math"
	"math/cmplx"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// The models of NIST's nonlinear regression reference sets are written over complex numbers,
// so that a step along the imaginary axis gives their derivatives to the last digit.
type (
	num       = complex128
	nistModel func(b []num, x, x2 num) num
)

var exp, pow = cmplx.Exp, cmplx.Pow

func square(v num) num { return v * v }

func chwirut(b []num, x, _ num) num    { return exp(-b[0]*x) / (b[1] + b[2]*x) }
func saturation(b []num, x, _ num) num { return b[0] * (1 - exp(-b[1]*x)) }
func lanczos(b []num, x, _ num) num {
	return b[0]*exp(-b[1]*x) + b[2]*exp(-b[3]*x) + b[4]*exp(-b[5]*x)
}
func gauss(b []num, x, _ num) num {
	return b[0]*exp(-b[1]*x) + b[2]*exp(-square((x-b[3])/b[4])) + b[5]*exp(-square((x-b[6])/b[7]))
}
func cubics(b []num, x, _ num) num {
	return (b[0] + x*(b[1]+x*(b[2]+x*b[3]))) / (1 + x*(b[4]+x*(b[5]+x*b[6])))
}

var nistModels = map[string]nistModel{
	"BoxBOD": saturation, "Misra1a": saturation, "Chwirut1": chwirut, "Chwirut2": chwirut, "Hahn1": cubics, "Thurber": cubics,
	"Gauss1": gauss, "Gauss2": gauss, "Gauss3": gauss, "Lanczos1": lanczos, "Lanczos2": lanczos, "Lanczos3": lanczos,
	"Bennett5": func(b []num, x, _ num) num { return b[0] * pow(b[1]+x, -1/b[2]) },
	"DanWood":  func(b []num, x, _ num) num { return b[0] * pow(x, b[1]) },
	"Eckerle4": func(b []num, x, _ num) num { return b[0] / b[1] * exp(-square((x-b[2])/b[1])/2) },
	"Kirby2":   func(b []num, x, _ num) num { return (b[0] + x*(b[1]+x*b[2])) / (1 + x*(b[3]+x*b[4])) },
	"MGH09":    func(b []num, x, _ num) num { return b[0] * x * (x + b[1]) / (x*(x+b[2]) + b[3]) },
	"MGH10":    func(b []num, x, _ num) num { return b[0] * exp(b[1]/(x+b[2])) },
	"MGH17":    func(b []num, x, _ num) num { return b[0] + b[1]*exp(-x*b[3]) + b[2]*exp(-x*b[4]) },
	"Misra1b":  func(b []num, x, _ num) num { return b[0] * (1 - 1/square(1+b[1]*x/2)) },
	"Misra1c":  func(b []num, x, _ num) num { return b[0] * (1 - 1/cmplx.Sqrt(1+2*b[1]*x)) },
	"Misra1d":  func(b []num, x, _ num) num { return b[0] * b[1] * x / (1 + b[1]*x) },
	"Nelson":   func(b []num, x, x2 num) num { return b[0] - b[1]*x*exp(-b[2]*x2) },
	"Rat42":    func(b []num, x, _ num) num { return b[0] / (1 + exp(b[1]-b[2]*x)) },
	"Rat43":    func(b []num, x, _ num) num { return b[0] / pow(1+exp(b[1]-b[2]*x), 1/b[3]) },
	"Roszman1": func(b []num, x, _ num) num {
		z := b[2] / (x - b[3]) // cmplx.Atan would round the tiny imaginary part away
		return b[0] - b[1]*x - complex(math.Atan(real(z)), imag(z)/(1+real(z)*real(z)))/math.Pi
	},
	"ENSO": func(b []num, x, _ num) num {
		cycle := func(period, c, s num) num { return c*cmplx.Cos(2*math.Pi*x/period) + s*cmplx.Sin(2*math.Pi*x/period) }
		return b[0] + cycle(12, b[1], b[2]) + cycle(b[3], b[4], b[5]) + cycle(b[6], b[7], b[8])
	},
}

type nistSet struct {
	starts    [2][]float64
	certified []float64
	rows      [][3]float64 // y, x, and Nelson's second predictor
}

func readNIST(t *testing.T, name string) nistSet {
	raw, err := os.ReadFile(filepath.Join("..", "..", "shared", "data", "outside", "nist", name+".dat"))
	if os.IsNotExist(err) {
		t.Skip("NIST's reference sets are not on this machine")
	} else if err != nil {
		t.Fatal(err)
	}
	number := func(s string) float64 {
		v, err := strconv.ParseFloat(s, 64)
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
	var set nistSet
	for i, line := range strings.Split(string(raw), "\n") {
		switch f := strings.Fields(line); {
		case i >= 60 && len(f) > 0:
			var row [3]float64
			for k := range f {
				row[k] = number(f[k])
			}
			if name == "Nelson" {
				row[0] = math.Log(row[0])
			}
			set.rows = append(set.rows, row)
		case i >= 40 && len(f) == 6 && f[1] == "=":
			set.starts[0], set.starts[1] = append(set.starts[0], number(f[2])), append(set.starts[1], number(f[3]))
			set.certified = append(set.certified, number(f[4]))
		}
	}
	return set
}

func (set nistSet) problem(model nistModel) Residuals {
	const step = 1e-40
	return Residuals{Len: len(set.rows), Func: func(p, r []float64, jac *mat.Dense) {
		b := make([]num, len(p))
		for k, v := range p {
			b[k] = complex(v, 0)
		}
		for i, row := range set.rows {
			x, x2 := complex(row[1], 0), complex(row[2], 0)
			r[i] = real(model(b, x, x2)) - row[0]
			for k := 0; jac != nil && k < len(p); k++ {
				b[k] = complex(p[k], step)
				jac.Set(i, k, imag(model(b, x, x2))/step)
				b[k] = complex(p[k], 0)
			}
		}
	}}
}

// certifiedDigits runs a method from both of a set's starts, and returns the correct digits of the worst parameter.
func certifiedDigits(t *testing.T, name string, method Method, iterations int) (digits [2]float64) {
	set := readNIST(t, name)
	for s, p := range set.starts {
		run := start(t, set.problem(nistModels[name]), method, p...)
		for i := 0; i < iterations && run.Status == Running; i++ {
			run.Tolerance = 1e-15 * run.Loss
			run.Step()
		}
		digits[s] = 11
		for k, want := range set.certified {
			digits[s] = min(digits[s], -math.Log10(math.Abs(run.P[k]/want-1)))
		}
		if digits[s] >= 6 && run.Status == Halted {
			t.Errorf("%s from start %d halts at the certified values: %v", name, s+1, run.Err)
		}
	}
	return digits
}

func TestLevenbergMarquardtOnNIST(t *testing.T) {
	reached := 0
	for name := range nistModels {
		for s, digits := range certifiedDigits(t, name, &LevenbergMarquardt{Mu: 0.01}, 5000) {
			if digits >= 6 {
				reached++
			} else {
				t.Logf("%s from start %d: %.1f digits", name, s+1, digits)
			}
		}
	}
	t.Logf("%d of %d runs reach 6 digits", reached, 2*len(nistModels))
	if reached < 53 {
		t.Fail()
	}
}

func TestConjugateGradientOnNIST(t *testing.T) {
	for _, name := range []string{"Chwirut1", "Chwirut2", "Gauss1", "Gauss2", "Gauss3"} {
		digits := certifiedDigits(t, name, &ConjugateGradient{Eta: 0.1}, 2000)
		t.Logf("%s: %.1f digits", name, digits)
		if !(min(digits[0], digits[1]) >= 4) {
			t.Fail()
		}
	}
}
