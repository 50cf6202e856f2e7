package table

import (
	"fmt"
	"strings"
)

// blanks is the separator that stands for any run of spaces and tabs.
const blanks = ' '

// scanner splits text into records. It only records where cells start, where
// encoding/csv would copy each one, and it also ends a line at a lone CR.
type scanner struct {
	data string
	sep  byte
	pos  int
	line int // of pos, from 1
}

func (s *scanner) done() bool { return s.pos >= len(s.data) }

// peekLine returns the rest of the current line.
func (s *scanner) peekLine() string {
	rest := s.data[s.pos:]
	if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
		return rest[:end]
	}
	return rest
}

func (s *scanner) skipLine() { s.endLine(s.pos + len(s.peekLine())) }

// endLine moves past the line break at i.
func (s *scanner) endLine(i int) {
	if strings.HasPrefix(s.data[i:], "\r\n") {
		i++
	}
	s.pos = min(i+1, len(s.data))
	s.line++
}

// record appends the start of each cell of the next record to bounds, then one
// past its end. After an error the scanner stands on a later line.
func (s *scanner) record(bounds []uint32) ([]uint32, error) {
	data := s.data
	sep := s.sep
	i := s.pos
	limit := len(bounds) + MaxColumns
	if sep == blanks {
		i = s.skipPadding(i)
	}
	for {
		if len(bounds) == limit {
			err := fmt.Errorf("line %d: more than the limit of %d columns", s.line, MaxColumns)
			s.skipLine()
			return bounds, err
		}
		bounds = append(bounds, uint32(i))
		if i < len(data) && data[i] <= '"' {
			var err error
			if i, err = s.skipQuoted(s.skipPadding(i)); err != nil {
				s.skipLine()
				return bounds, err
			}
		}
		for ; i < len(data); i++ {
			if c := data[i]; c == sep || c <= '\r' && (c == '\n' || c == '\r' || c == '\t' && sep == blanks) {
				break
			}
		}
		if sep == blanks {
			i = s.skipPadding(i)
		}
		if i == len(data) || data[i] == '\n' || data[i] == '\r' {
			s.endLine(i)
			return append(bounds, uint32(i+1)), nil
		}
		if sep != blanks {
			i++
		}
	}
}

func (s *scanner) skipPadding(i int) int {
	for i < len(s.data) && (s.data[i] == ' ' || s.data[i] == '\t' && s.sep != '\t') {
		i++
	}
	return i
}

// skipQuoted moves past the quoted text at i, if there is any. A quote that
// closes in the middle of a cell on a later line is a stray one, which would
// swallow the rows between.
func (s *scanner) skipQuoted(i int) (int, error) {
	if i == len(s.data) || s.data[i] != '"' {
		return i, nil
	}
	for end := i + 1; ; end++ {
		n := strings.IndexByte(s.data[end:], '"')
		if n < 0 {
			break
		}
		end += n + 1
		if end < len(s.data) && s.data[end] == '"' {
			continue
		}
		breaks := lineBreaks(s.data[i:end])
		if breaks > 0 && !s.endsCell(end) {
			break
		}
		s.line += breaks
		return end, nil
	}
	return i, fmt.Errorf("line %d: a quote is never closed; close it or remove it", s.line)
}

// endsCell reports whether only padding is left of the cell at i.
func (s *scanner) endsCell(i int) bool {
	next := s.skipPadding(i)
	return next == len(s.data) || s.sep == blanks && next > i ||
		s.data[next] == s.sep || s.data[next] == '\n' || s.data[next] == '\r'
}

func lineBreaks(s string) int {
	breaks := strings.Count(s, "\n")
	if returns := strings.Count(s, "\r"); returns > 0 {
		breaks += returns - strings.Count(s, "\r\n")
	}
	return breaks
}

// clean strips a cell's padding and quotes.
func clean(cell string) string {
	cell = strings.TrimSpace(cell)
	if n := len(cell); n >= 2 && cell[0] == '"' && cell[n-1] == '"' {
		return strings.TrimSpace(strings.ReplaceAll(cell[1:n-1], `""`, `"`))
	}
	return cell
}

// filled counts the cells of a record that hold anything, up to most.
func filled(data string, bounds []uint32, most int) int {
	count := 0
	for i := 1; i < len(bounds) && count < most; i++ {
		if clean(data[bounds[i-1]:bounds[i]-1]) != "" {
			count++
		}
	}
	return count
}

// isRemark reports whether the text starts a line that is never a row: a #
// set apart from what follows, or the fence around pasted text.
func isRemark(s string) bool {
	s = strings.TrimLeft(s, " ")
	return strings.HasPrefix(s, "# ") || strings.HasPrefix(s, "##") && !strings.HasPrefix(s, "####") || strings.HasPrefix(s, "```")
}
