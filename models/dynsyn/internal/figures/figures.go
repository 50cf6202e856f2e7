// Package figures writes numbers and times for people to read.
package figures

import "strconv"

// UsualDigits is how many significant digits a value is shown with.
const UsualDigits = 4

// Rounded keeps that many significant digits, for people to read.
func Rounded(v float64, digits int) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64) // what FormatFloat writes, ParseFloat reads
	return v
}

// Number writes that many significant digits, and no exponent below a million.
func Number(v float64, digits int) string {
	return strconv.FormatFloat(Rounded(v, digits), 'g', -1, 64)
}

// Duration writes a time in ms or s, or as a bare number if its unit is not known.
func Duration(v float64, digits int, unit string) string {
	switch {
	case unit == "":
		return Number(v, digits)
	case v < 1:
		return Number(1000*v, digits) + " ms"
	}
	return Number(v, digits) + " s"
}
