package recording

import (
	"fmt"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// electricUnit matches amperes or volts at the end of a name. Without a prefix they need brackets, unlike the A of "cell A".
var electricUnit = text.Pattern(`[\s_(\[/]([pnuµμm])([av])[)\]]?$|[(\[]()([av])[)\]]$`)

var prefixes = map[string]float64{"p": 1e-12, "n": 1e-9, "u": 1e-6, "µ": 1e-6, "μ": 1e-6, "m": 1e-3, "": 1}

// unitOfName returns the size of the unit that ends a column's name, and "a" or "v"; or "" if it has none.
func unitOfName(name string) (size float64, base string) {
	parts := electricUnit().FindStringSubmatch(strings.ToLower(name))
	if parts == nil {
		return 1, ""
	}
	return prefixes[parts[1]+parts[3]], parts[2] + parts[4]
}

// matchUnits has one synapse's responses, and its input, read in the units of the training table's first ones.
func (rd *Reader) matchUnits(s *sheet, found columns) error {
	if rd.Content == OfSequences || rd.Setup.Before(2) || found.Pair[1] == Absent {
		return nil
	}
	if rd.Fitted == nil {
		rd.InputNames = []string{s.ColumnName(found.Pair[0])}
		rd.TargetNames = []string{s.ColumnName(found.Pair[1])}
	}
	if len(rd.TargetNames) == 0 { // the training record is a teacher's
		return nil
	}
	if err := rd.convert(s, found.Pair[:1], rd.InputNames[0]); err != nil {
		return err
	}
	return rd.convert(s, found.responses(), rd.TargetNames[0])
}

// convert has columns read in the unit of the one that is named like, where both give theirs.
func (rd *Reader) convert(s *sheet, cols []int, like string) error {
	wantedSize, wantedBase := unitOfName(like)
	var converted []int
	for _, col := range cols {
		switch size, base := unitOfName(s.ColumnName(col)); {
		case base == "" || wantedBase == "":
		case base != wantedBase:
			return fmt.Errorf("%s: %s cannot be set against %s, since one is a current and the other a voltage",
				s.Name(), s.ColumnName(col), like)
		case size != wantedSize:
			s.factors[col] = size / wantedSize
			converted = append(converted, col)
		}
	}
	if converted != nil {
		rd.Notes = append(rd.Notes, fmt.Sprintf("%s: %s converted to the unit of %s", s.Name(), s.names(converted), like))
	}
	return nil
}
