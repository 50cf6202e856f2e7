package dynsyn

import (
	"math"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/portable"
)

const usualDigits = 4

// reading is a function of the parameters that a fit reports.
type reading struct {
	name, symbol string
	value        float64
	slopes       []float64 // by each parameter
	positive     bool      // its interval is even in its logarithm
	format       func(v float64, digits int) string
}

// readingOf reads parameter k as people give it.
func readingOf(c constant, p []float64, k int, unit string) reading {
	r := reading{name: c.name, symbol: c.symbol, value: c.natural(p[k]), slopes: make([]float64, len(p)), format: number}
	r.slopes[k] = 1
	if c.kind != linear {
		r.slopes[k] = r.value
		r.positive = true
	}
	if c.kind == timeScale {
		r.format = func(v float64, digits int) string { return duration(v, digits, unit) }
	}
	return r
}

func (r reading) certainty(of []certainty) certainty {
	worst := fixed
	for k, slope := range r.slopes {
		if slope != 0 {
			worst = max(worst, of[k])
		}
	}
	return worst
}

// quantity is one line of a fit's report. A number that is not known is NaN.
type quantity struct {
	reading
	margin
	certainty certainty
	wanted    float64 // the teacher's value
}

// quantities returns the shown synapse's constants. They have standard errors only at a minimum, and no value
// if the data does not determine it.
func (m *model) quantities() []quantity {
	d, nan := m.data, math.NaN()
	e, _ := m.judgement()
	var all []quantity
	for i, r := range d.form.readings(m.shown().P) {
		q := quantity{reading: r, margin: margin{nan, nan, nan}, certainty: r.certainty(e.certainties), wanted: nan}
		switch {
		case q.certainty == unknown:
			q.value = nan
		case q.certainty != fixed && e.errors != nil:
			q.margin = e.margins[i]
		}
		if d.truth != nil {
			q.wanted = d.form.readings(d.truth)[i].value
		}
		all = append(all, q)
	}
	return all
}

// interval returns the ends of the 95% interval.
func (q quantity) interval() [2]float64 {
	if q.positive {
		factor := portable.Exp(q.reach / q.value)
		return [2]float64{q.value / factor, q.value * factor}
	}
	return [2]float64{q.value - q.reach, q.value + q.reach}
}

// rounded keeps that many significant digits, for people to read.
func rounded(v float64, digits int) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64) // what FormatFloat writes, ParseFloat reads
	return v
}

// number writes that many significant digits, and no exponent below a million.
func number(v float64, digits int) string {
	return strconv.FormatFloat(rounded(v, digits), 'g', -1, 64)
}

func duration(v float64, digits int, unit string) string {
	switch {
	case unit == "":
		return number(v, digits)
	case v < 1:
		return number(1000*v, digits) + " ms"
	}
	return number(v, digits) + " s"
}

// valueText has as many digits as the standard error gives meaning to.
func (q quantity) valueText() string { return q.format(q.value, q.digits()) }

func (q quantity) digits() int {
	digits := 2 + math.Floor(math.Log10(math.Abs(q.value))) - math.Floor(math.Log10(q.err))
	if math.IsNaN(digits) {
		digits = usualDigits
	}
	return int(min(max(digits, 3), 7))
}

func (q quantity) errorText() string { return q.format(q.err, 2) }

func (q quantity) wantedText() string { return q.format(q.wanted, usualDigits) }

func (q quantity) String() string {
	if math.IsNaN(q.value) {
		return "not determined by the data"
	}
	s := q.valueText()
	if !math.IsNaN(q.err) {
		s += " ± " + q.errorText()
	}
	var remarks []string
	switch ends := q.interval(); {
	case q.certainty == fixed:
		remarks = append(remarks, "held")
	case q.certainty == loose:
		remarks = append(remarks, "only loosely determined")
	case !math.IsNaN(ends[0]) && math.IsNaN(q.wanted):
		remarks = append(remarks, "95%: "+q.format(ends[0], q.digits())+" to "+q.format(ends[1], q.digits()))
	}
	if !math.IsNaN(q.wanted) {
		remarks = append(remarks, "teacher "+q.wantedText())
	}
	if remarks == nil {
		return s
	}
	return s + " (" + strings.Join(remarks, "; ") + ")"
}
