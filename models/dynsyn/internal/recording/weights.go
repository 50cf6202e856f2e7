package recording

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/synaptick/synaptick/internal/text"
)

// measure says what a column that weights the rows holds.
type measure string

const (
	counts  measure = "counts"  // the weight is the value
	spreads measure = "spreads" // the weight is 1/value²
)

var (
	countNames  = text.Pattern(`^(n|counts?|weights?|((n|num|number|no)( of)? ?)?(cells|sweeps|trials|repeats|obs))$`)
	errorsNames = text.Pattern(`(^| )(sem|s e m|se|stderr|std err|std error|standard error|y?err|error)( |$)`)
	spreadNames = text.Pattern(`(^| )(sd|s d|std|stdev|stddev|standard deviation|sigma)( |$)`)
)

// takeWeights finds the column that weights the rows, and sets aside the others of its kind. Counts that differ come
// first: they give the fit of the trials that were averaged, whereas a sample's own error favours chance low values.
func (rd *Reader) takeWeights(s *sheet, found *columns, spare bool) error {
	none := strings.EqualFold(rd.Weights, "none") || rd.Fitted != nil
	if rd.Weights != "" && !none {
		cols, err := s.takeAll([]string{rd.Weights})
		if err != nil {
			return err
		}
		found.Weight, found.Weighs = cols, spreads
		if countNames().MatchString(s.words(cols[0])) {
			found.Weighs = counts
		}
	}
	if !spare && rd.Fitted == nil { // a column named count or error is then the input or the response
		return nil
	}
	takeKind := func(names *regexp.Regexp) []int {
		return s.take(slices.DeleteFunc(s.named(names), func(col int) bool { return !s.numeric(col) || s.countsUp(col) })...)
	}
	byCount := takeKind(countNames())
	for _, col := range slices.Concat(byCount, takeKind(errorsNames()), takeKind(spreadNames())) {
		if none || found.Weight != nil || found.Responses != nil || !s.canWeigh(col) {
			continue
		}
		found.Weight, found.Weighs = []int{col}, spreads
		if slices.Contains(byCount, col) {
			found.Weighs = counts
		}
	}
	return nil
}

func (s *sheet) holdsErrors(col int) bool {
	return errorsNames().MatchString(s.words(col)) || spreadNames().MatchString(s.words(col))
}

// canWeigh reports whether a column holds numbers that differ, and none below 0.
func (s *sheet) canWeigh(col int) bool {
	values, err := s.fill(col, true)
	if err != nil {
		return true // so that rowWeights names the bad cell
	}
	values = slices.DeleteFunc(values, math.IsNaN)
	return len(values) > 0 && slices.Min(values) >= 0 && slices.Min(values) < slices.Max(values)
}

// noteUnusedErrors says so where each of several columns of responses has a column of errors.
func (rd *Reader) noteUnusedErrors(s *sheet, found columns) {
	var cols []int
	for col := range s.Columns() {
		if _, numbered := s.stem(col); numbered && s.holdsErrors(col) {
			cols = append(cols, col)
		}
	}
	if cols != nil && found.Responses != nil && rd.Weights == "" {
		rd.Note("%s do not weight the fit: that takes a row for each response, with its error beside it", s.names(cols))
	}
}

// rowWeights returns each row's weight, or nil if they all count alike.
func (rd *Reader) rowWeights(s *sheet, found columns) ([]float64, error) {
	if found.Weight == nil {
		rd.noteUnusedErrors(s, found)
		return nil, nil
	}
	col := found.Weight[0]
	values, err := s.fill(col, true)
	if err != nil {
		return nil, err
	}
	least, most := math.Inf(1), 0.0
	for row, v := range values {
		if v < 0 {
			return nil, s.Errorf(row, col, "a count or an error cannot be negative: correct it, or use --set weights=none")
		}
		if v > 0 {
			least, most = min(least, v), max(most, v)
		}
	}
	if !(most > 0 && most/least < 1e100) {
		return nil, s.Errorf(0, col, "this column cannot weight the rows: use --set weights=none")
	}
	odd := 0
	for row, v := range values {
		if !(v > 0) {
			odd++
		}
		switch {
		case found.Weighs == counts && v > 0:
			values[row] = v / most
		case found.Weighs == counts:
			values[row] = least / most
		case math.IsNaN(v):
			values[row] = math.Pow(least/most, 2)
		default: // a response that was normalised has an error of 0, and would outweigh all the rest
			values[row] = math.Pow(least/max(v, least), 2)
		}
	}
	weight := s.ColumnName(col)
	if found.Weighs == spreads {
		weight = "1/" + weight + "²"
	}
	rd.Note("rows are weighted by %s: --set weights=COLUMN or none changes that", weight)
	if odd > 0 {
		rd.Note("%s with %s empty or 0: weighted as the nearest of the others", english.Plural(odd, "row", ""), s.ColumnName(col))
	}
	return values, nil
}
