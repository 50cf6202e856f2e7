package table

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/synaptick/synaptick/internal/text"
)

func FuzzRead(f *testing.F) {
	for _, content := range savedForms {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		safe := func(s string) {
			if s != text.Plain(s) {
				t.Fatalf("%q is not safe to print", s)
			}
		}
		tab, err := Read("t.csv", raw)
		if err != nil {
			safe(err.Error())
			return
		}
		safe(strings.Join(append(tab.Names(), tab.Notes()...), " "))
		if tab.Rows() == 0 || tab.Columns() == 0 {
			t.Fatal("an empty table")
		}
		for col := range tab.Columns() {
			tab.IsRowNumber(col)
			tab.IsTimestamp(col)
			for row, cell := range tab.Text(col) {
				if row > 0 && tab.Line(row) <= tab.Line(row-1) {
					t.Fatalf("row %d is on line %d", row, tab.Line(row))
				}
				value, err := tab.Number(row, col)
				if err != nil {
					safe(err.Error())
				} else if math.IsInf(value, 0) || math.IsNaN(value) || !strings.ContainsFunc(cell, unicode.IsNumber) {
					t.Fatalf("%q is read as %v", cell, value)
				}
			}
		}
	})
}

// Whatever encoding/csv writes comes back, with every number exact.
func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var file strings.Builder
		w := csv.NewWriter(&file)
		w.Comma = rapid.SampledFrom([]rune{',', ';', '\t'}).Draw(t, "separator")
		w.UseCRLF = rapid.Bool().Draw(t, "CRLF")
		decimal := rapid.SampledFrom([]string{".", ","}).Draw(t, "decimal mark")
		values := append([]float64{0.5}, rapid.SliceOfN(rapid.Float64Range(-1e9, 1e9), 1, 20).Draw(t, "values")...)
		records := [][]string{{"x", "word", "rounded"}}
		words := []string(nil)
		for _, value := range values {
			words = append(words, rapid.StringMatching(`q[a-c,;"\n\t #]{0,6}z`).Draw(t, "word"))
			records = append(records, []string{
				strings.Replace(fmt.Sprint(value), ".", decimal, 1), words[len(words)-1],
				strings.Replace(fmt.Sprintf("%.3f", value), ".", decimal, 1),
			})
		}
		if err := w.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		tab, err := Read("t.csv", []byte(file.String()))
		if err != nil || tab.Columns() != 3 {
			t.Fatalf("%q: %v", file.String(), err)
		}
		if got, err := tab.Numbers(0); !slices.Equal(got, values) {
			t.Fatalf("%q: got %v, %v", file.String(), got, err)
		}
		for row, value := range values {
			want, _ := strconv.ParseFloat(fmt.Sprintf("%.3f", value), 64)
			if got, err := tab.Number(row, 2); got != want || err != nil || strings.ReplaceAll(tab.Cell(row, 1), "\r", "") != words[row] {
				t.Fatalf("%q, row %d: got %v, %q, %v", file.String(), row, got, tab.Cell(row, 1), err)
			}
		}
	})
}

// Files that other programs wrote read as encoding/csv reads them.
func TestOutsideFiles(t *testing.T) {
	paths, _ := filepath.Glob("../../../../shared/data/outside/[lm]*/*.[ct]sv")
	if len(paths) == 0 {
		t.Skip("no outside data")
	}
	for _, path := range paths {
		raw, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		r := csv.NewReader(strings.NewReader(string(raw)))
		if strings.HasSuffix(path, ".tsv") {
			r.Comma = '\t'
		}
		want, err := r.ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		tab := mustRead(t, string(raw))
		if !slices.Equal(tab.Names(), want[0]) || tab.Rows() != len(want)-1 || tab.Notes() != nil {
			t.Fatalf("%s: %d rows of %q, notes %q", path, tab.Rows(), tab.Names(), tab.Notes())
		}
		for row, record := range want[1:] {
			for col, cell := range record {
				if tab.Cell(row, col) != cell {
					t.Fatalf("%s, line %d: got %q, want %q", path, tab.Line(row), tab.Cell(row, col), cell)
				}
			}
		}
	}
}
