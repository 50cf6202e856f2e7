package measure

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// WriteTable writes results as a Markdown table. It has columns for stepping if any result has that.
func WriteTable(w io.Writer, results []Result) {
	heads := []string{"Work", "Compared with", "Ours", "Theirs", "Ratio"}
	stepping := slices.ContainsFunc(results, func(r Result) bool { return r.Stepping.known() })
	if stepping {
		heads = append(heads, "Stepping: ours", "Theirs", "Ratio")
	}
	var rows [][]string
	for _, r := range results {
		row := append([]string{r.Name, r.Peer}, Pair{r.Ours, r.Theirs, r.Target}.cells()...)
		if stepping {
			row = append(row, r.Stepping.cells()...)
		}
		rows = append(rows, row)
	}
	WriteMarkdown(w, heads, rows)
}

func (p Pair) known() bool { return p.Ours > 0 && p.Theirs > 0 }

func (p Pair) cells() []string {
	if !p.known() {
		return []string{"", "", ""}
	}
	ratio := Times(p.Theirs / p.Ours)
	switch {
	case p.Theirs/p.Ours < p.Target:
		ratio += fmt.Sprintf(" (aim %s, missed)", Times(p.Target))
	case p.Target > 0:
		ratio += fmt.Sprintf(" (aim %s)", Times(p.Target))
	}
	return []string{Duration(p.Ours), Duration(p.Theirs), ratio}
}

// WriteMarkdown writes any table as Markdown.
func WriteMarkdown(w io.Writer, heads []string, rows [][]string) {
	for _, row := range slices.Concat([][]string{heads, slices.Repeat([]string{"---"}, len(heads))}, rows) {
		for _, cell := range row {
			fmt.Fprintf(w, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
		}
		fmt.Fprintln(w, "|")
	}
}

// Times words a ratio.
func Times(ratio float64) string {
	if ratio >= 100 {
		return fmt.Sprintf("%.0fx", ratio)
	}
	return fmt.Sprintf("%.3gx", ratio)
}

// Duration words seconds to three figures.
func Duration(seconds float64) string {
	switch {
	case seconds >= 0.9995:
		return fmt.Sprintf("%.3g s", seconds)
	case seconds >= 0.9995e-3:
		return fmt.Sprintf("%.3g ms", seconds*1e3)
	case seconds >= 0.9995e-6:
		return fmt.Sprintf("%.3g µs", seconds*1e6)
	case seconds >= 0.9995e-9:
		return fmt.Sprintf("%.3g ns", seconds*1e9)
	}
	return fmt.Sprintf("%.3g ps", seconds*1e12)
}
