package text

import (
	"strconv"
	"strings"
)

// Cell returns a cell that a spreadsheet shows as it is: an apostrophe goes before what would be read as a formula.
func Cell(cell string) string {
	cell = Plain(cell)
	trimmed := strings.TrimSpace(cell)
	if _, err := strconv.ParseFloat(trimmed, 64); err != nil && len(trimmed) > 1 && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + cell
	}
	return cell
}
