package dynsyn

import (
	"math"
	"strconv"
)

const usualDigits = 4

// quantity is one line of a fit's report. A number that is not known is NaN.
type quantity struct {
	name, symbol       string
	value, err, wanted float64
	format             func(v float64, digits int) string
}

// quantities returns α, β, τ and γ. They have standard errors only at a minimum, and no value
// if the data does not determine it.
func (m *model) quantities() [4]quantity {
	p := m.shown().P
	nan := math.NaN()
	unit := m.data.train.unit
	alpha := p[atAlpha]
	beta := math.Exp(p[atB])
	gamma := p[atGamma]
	errors, truth := unknown, constants{nan, nan, nan}
	switch e, ended := m.judgement(); {
	case !ended || e.verdict == short:
	case e.verdict == confounded:
		alpha = nan
		beta = nan
		gamma = nan
	case e.verdict == undetermined:
		beta, errors = nan, e.errors
	default:
		errors = e.errors
	}
	if m.data.truth != nil {
		truth = *m.data.truth
	}
	rate := number
	if unit != "" {
		rate = func(v float64, digits int) string { return number(v, digits) + "/" + unit }
	}
	return [...]quantity{
		{"alpha", "α", alpha, errors[atAlpha], truth.alpha, number},
		{"beta", "β", beta, beta * errors[atB], truth.beta, rate},
		{"tau", "τ", 1 / beta, errors[atB] / beta, 1 / truth.beta, func(v float64, digits int) string { return duration(v, digits, unit) }},
		{"gamma", "γ", gamma, errors[atGamma], truth.gamma, number},
	}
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
func (q quantity) valueText() string {
	digits := 2 + math.Floor(math.Log10(math.Abs(q.value))) - math.Floor(math.Log10(q.err))
	if math.IsNaN(digits) {
		digits = usualDigits
	}
	return q.format(q.value, int(min(max(digits, 3), 7)))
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
	if !math.IsNaN(q.wanted) {
		s += " (teacher " + q.wantedText() + ")"
	}
	return s
}
