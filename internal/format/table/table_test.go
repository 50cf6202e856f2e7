package table

import (
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

func mustRead(t testing.TB, content string) *Table {
	t.Helper()
	tab, err := Read("t.csv", []byte(content))
	if err != nil {
		t.Fatal(err)
	}
	return tab
}

// dump writes a table as "names / row / row", with numbers by their value.
func dump(tab *Table) (string, error) {
	lines := []string{strings.ToLower(strings.Join(tab.Names(), "|"))}
	for row := range tab.Rows() {
		var cells []string
		for col := range tab.Columns() {
			cell := tab.Cell(row, col)
			if tab.IsNumber(row, col) {
				value, err := tab.Number(row, col)
				if err != nil {
					return "", err
				}
				cell = fmt.Sprint(value)
			}
			cells = append(cells, cell)
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return strings.Join(lines, " / "), nil
}

func gzipped(content string) string {
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, content) // a builder takes every write
	_ = w.Close()
	return packed.String()
}

const tidy = "x,y,kind\n1.5,-2,a\n0.25,1200,b\n3,4.75,a\n"

var savedForms = map[string]string{
	"tidy":                tidy,
	"semicolons":          strings.ReplaceAll(tidy, ",", ";"),
	"tabs":                strings.ReplaceAll(tidy, ",", "\t"),
	"bars":                strings.ReplaceAll(tidy, ",", "|"),
	"padded":              strings.ReplaceAll(tidy, ",", " , "),
	"comma and tab":       strings.ReplaceAll(tidy, ",", ",\t"),
	"CRLF":                strings.ReplaceAll(tidy, "\n", "\r\n"),
	"CR":                  strings.ReplaceAll(tidy, "\n", "\r"),
	"empty rows":          strings.ReplaceAll(tidy, "\n", "\n \n,,\n"),
	"empty columns":       strings.ReplaceAll(tidy, "\n", ",,\n"),
	"no last break":       strings.TrimSpace(tidy),
	"BOM":                 "\ufeff" + tidy,
	"UTF-16":              "\xff\xfe" + strings.Join(strings.Split(tidy, ""), "\x00") + "\x00",
	"sep line":            "sep=;\n" + strings.ReplaceAll(tidy, ",", ";"),
	"title":               "Results of May\n\n" + tidy,
	"title with commas":   "Results, May, final\n\n" + tidy,
	"padded title":        "Results,,\nRows:,3,\n,,\n" + tidy,
	"details":             "Exported,2024-05-01\nRows,3\n" + tidy,
	"group names":         "Size,Size,Class\n" + tidy,
	"comments":            "# one, \"two, three\n#four\n" + tidy + "# end\n",
	"gzipped":             gzipped(tidy),
	"fenced":              "```csv\n" + tidy + "```\n",
	"total":               tidy + "Total,1202.75,\n",
	"source":              tidy + "\nSource: the lab\n",
	"units":               "x,y,kind\ncm,[mV],\n1.5,-2,a\n0.25,1200,b\n3,4.75,a\n",
	"joined files":        "x,y,kind\n1.5,-2,a\nx,y,kind\n0.25,1200,b\n3,4.75,a\n",
	"aligned":             "  x     y kind\n1.5    -2 a\n0.25 1200\tb\n 3   4.75 a  \n",
	"decimal commas":      "X;Y;Kind\n1,5;-2;a\n0,25;1.200;b\n3;4,75;a\n",
	"quoted commas":       "x,y,kind\n\"1,5\",-2,a\n\"0,25\",1 200,b\n3,\"4,75\",a\n",
	"thousands":           "x,y,kind\n1.5,−2,a\n25%,\"1,200\",b\n+3,475e-2,a\n",
	"accounting":          "x,y,kind\n$1.50,(2),a\n０．２５,\"$1,200.00\",b\n3 €,4.75,a\n",
	"trailing minus":      strings.Replace(tidy, "-2", "2-", 1),
	"quoted":              "\"x\",\"y\",\"kind\"\n\"1.5\", \"-2\" ,\"a\"\n\"0.25\",\"1200\",\"b\"\n\"3\",\"4.75\",\"a\"\n",
	"pandas":              ",x,y,kind\n7,1.5,-2,a\n1,0.25,1200,b\n2,3,4.75,a\n",
	"pandas twice":        ",Unnamed: 0,x,y,kind\n0,0,1.5,-2,a\n1,1,0.25,1200,b\n2,2,3,4.75,a\n",
	"R":                   "\"x\" \"y\" \"kind\"\n\"1\" 1.5 -2 \"a\"\n\"2\" 0.25 1200 \"b\"\n\"3\" 3 4.75 \"a\"\n",
	"NumPy":               "# " + tidy,
	"hash on the header":  "#" + tidy,
	"rows end in a comma": "x,y,kind\n1.5,-2,a,\n0.25,1200,b,\n3,4.75,a,\n",
	"starts at B2":        ",,,\n,x,y,kind\n,1.5,-2,a\n,0.25,1200,b\n,3,4.75,a\n",
}

func TestSavedFormsReadAlike(t *testing.T) {
	const want = "x|y|kind / 1.5|-2|a / 0.25|1200|b / 3|4.75|a"
	for name, content := range savedForms {
		t.Run(name, func(t *testing.T) {
			if got, err := dump(mustRead(t, content)); got != want {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

func TestLayouts(t *testing.T) {
	for content, want := range map[string]string{
		"1,2\n3,4\n":                           "column 1|column 2 / 1|2 / 3|4",
		"1,5;2,5\n3,5;4,5\n":                   "column 1|column 2 / 1.5|2.5 / 3.5|4.5",
		"a;b;5,1\nc;d;2,5\n":                   "column 1|column 2|column 3 / a|b|5.1 / c|d|2.5",
		"-40 -170\n60 -110\n":                  "column 1|column 2 / -40|-170 / 60|-110",
		"-200,130":                             "column 1|column 2 / -200|130",
		"Weights\n1,2,3\n4,5,6\n":              "column 1|column 2|column 3 / 1|2|3 / 4|5|6",
		"y\n1.5\n2\n":                          "y / 1.5 / 2",
		"x\ty\n1.234\t1.500\n":                 "x|y / 1.234|1.5",
		",x\n-,cm\n0,5\n1,7\n":                 "x / 5 / 7",
		"a,b\n1,2\n1,2\n1,2\n1,2\n1,3\n5,11\n": "a|b / 1|2 / 1|2 / 1|2 / 1|2 / 1|3",
		"a,b\n1,2\n1,3\n2,5\n":                 "a|b / 1|2 / 1|3 / 2|5",
		"x,y,k\n1,2,a\n,,c\n":                  "x|y|k / 1|2|a / ||c",
		"7\n8\n":                               "column 1 / 7 / 8",
		"1,oops\n3,4\n5,6\n":                   "column 1|column 2 / 1|oops / 3|4 / 5|6",
		"NA,a\n3,b\n5,a\n":                     "column 1|column 2 / NA|a / 3|b / 5|a",
		"x,k\noops,a\n3,b\n5,a\n":              "x|k / oops|a / 3|b / 5|a",
		"x,k\n#N/A,a\n3,b\n5,a\n":              "x|k / #N/A|a / 3|b / 5|a",
		"#,x\n1,5\n2,6\n":                      "#|x / 1|5 / 2|6",
		",0,1\n0,5,6\n1,7,8\n":                 "0|1 / 5|6 / 7|8",
		"0,1,2\n0.5,6,1\n1.5,8,1\n":            "0|1|2 / 0.5|6|1 / 1.5|8|1",
		"k,x\nmean,1\nlow,2\nmean,3\n":         "k|x / mean|1 / low|2 / mean|3",
		"x,y,note\n1,2\n3,4,odd\n5,6\n":        "x|y|note / 1|2| / 3|4|odd / 5|6|",
		"a,b\nred,hot\n\nblue,cold\n":          "a|b / red|hot / blue|cold",
		"x,k\n1,\"a,\"\"b\"\"\nc\"\n2,5\"\n":   "x|k / 1|a,\"b\"\nc / 2|5\"",
		"_H:\t%I[2:0,0]<2:1,2>\n_D:\t1\n":      "_h:|%i[2:0,0]<2:1,2> / _D:|1",
		"# trace 1\nreg,i,v\nU,,0x1f\nW,2,x\n": "reg|i|v / U||0x1f / W|2|x",
	} {
		t.Run(content, func(t *testing.T) {
			if got, err := dump(mustRead(t, content)); got != want {
				t.Errorf("got %q, %v\nwant %q", got, err, want)
			}
		})
	}
}

func TestDoubtsNameTheFlagThatSettlesThem(t *testing.T) {
	const wavelengths = "450,550,fruit\n0.2,0.7,lime\n0.7,0.3,plum\n0.3,0.6,lime\n0.8,0.2,plum\n"
	const words = "red,round\nblue,flat\nred,flat\nblue,round\n"
	for _, c := range []struct {
		content string
		o       Options
		start   string
		note    string
	}{
		{"0,1\n0.0,-2e-05\n0.5,0.25\n", Options{}, "0|1 / 0|", "--header no"},
		{"0,1\n0.0,-2e-05\n0.5,0.25\n", Options{Header: NoHeader}, "column 1|column 2 / 0|1", ""},
		{"0,1\n0.0,-2e-05\n0.5,0.25\n", Options{FirstEdition: true}, "column 1|column 2 / 0|1", "--header yes"},
		{"0,1\n0.5,0.6\n1,0.37\n", Options{}, "column 1|column 2 / 0|1", "--header yes"},
		{"Title\n5,1,2\n0.5,0.6,7\n1,0.37,8\n", Options{Header: WithHeader}, "5|1|2 / 0.5", "above the table"},
		{wavelengths, Options{}, "450|550|fruit", "--header no"},
		{strings.Replace(wavelengths, "450,550", "0.4,0.5", 1), Options{}, "column 1", "--header yes"},
		{words, Options{}, "column 1|column 2 / red|round / blue|flat", "--header yes"},
		{words, Options{Header: WithHeader}, "red|round / blue|flat", ""},
		{"a,b\nred,hot\na,b\nblue,cold\n", Options{}, "a|b / red|hot / blue|cold", "repeats the header"},
		{"x,y\n1,2\n", Options{Header: NoHeader}, "column 1|column 2 / x|y / 1|2", ""},
		{"x,y\n\"73,583\",0.5\n", Options{}, "x|y / 73583|0.5", "--decimal ,"},
		{"x,y\n\"73,583\",5\n", Options{Decimal: DecimalComma}, "x|y / 73.583|5", ""},
		{"x,y\n\"73,583\",5\n", Options{Decimal: DecimalPoint}, "x|y / 73583|5", ""},
		{"x\n1,5\n2,5\n", Options{Decimal: DecimalComma}, "x / 1.5 / 2.5", ""},
	} {
		tab, err := c.o.Read("t.csv", []byte(c.content))
		if err != nil {
			t.Fatal(err)
		}
		got, err := dump(tab)
		notes := strings.Join(tab.Notes(), "; ")
		if !strings.HasPrefix(got, c.start) || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%q with %+v: got %q, %v, and the notes %q", c.content, c.o, got, err, notes)
		}
	}
}

func TestRefusals(t *testing.T) {
	for content, want := range map[string]string{
		"":                 "t.csv: no data rows",
		gzipped(tidy)[:30]: "gzip data is damaged",
		"x,y,note\n1,2,\"\n3,4,ok\n5,6,\"\n7,8,ok\n": "one cell spans lines 2 to 4",
		"x,y\n":                             "no data rows",
		"x;y\n1;1.200\n":                    `"1.200" can mean 1.2 or 1200`,
		"x\ty\n1\t980\n2\t1.200\n":          `"1.200" can mean 1.2 or 1200`,
		"PK\x03\x04\x14\x00":                "save it as CSV",
		"x,y\n1,2\n3,4,5\n6,7\n":            "line 3 has 3 cells",
		"x,y,z\n1,2,3\n4,5\n6,7,8\n":        "line 3 has 2 cell(s)",
		"x,y\n1,\"a\n2,b\n":                 "line 2: a quote is never closed",
		"x,y\n1,\"a\n2,b\n3,\"c\"\n":        "line 2: a quote is never closed",
		"x,y\n1,5,2,5\n3,5,4,5\n":           "line 1 names 2 column(s), but line 2 has 4 cells",
		"x\n1,5\n2,5\n":                     "--decimal ,",
		"x;y\n1;1,234\n2;5,678\n":           `t.csv, line 2, column "y": "1,234" can mean 1234 or 1.234`,
		"x;y\n1;1,5\n2;2.5\n3;1.234\n":      `line 4, column "y": "1.234" can mean 1.234 or 1234`,
		"x,y\n1,2\n\n3,\n4,5\n":             `line 4, column "y": the cell is empty`,
		"1,2\n3,NaN\n":                      `line 2, column 2: "NaN" is not a finite number`,
		"x,y\n1,2\n3,1e999\n":               "not a finite number",
		"x,y\n1,2\n3,0x10\n":                "not a finite number",
		"x,y\n1,2\n3,\x1b[2J\n":             `"\x1b[2J"`,
		strings.Repeat("1,", MaxColumns+1):  "limit of 65536 columns",
		strings.Repeat("\n", MaxRows) + "1": "limit of 10000000",
	} {
		tab, err := Read("t.csv", []byte(content))
		if err == nil {
			_, err = tab.Numbers(tab.Columns() - 1)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", content, err, want)
		}
	}
}

func TestLinesAndNotes(t *testing.T) {
	tab := mustRead(t, "Title\r\n\r\nx,k\r\n1,\"a\r\nb\"\r\n# 9,z\r\n2,c\r\nTotal,\r\n")
	if tab.Rows() != 2 || tab.Line(0) != 4 || tab.Line(1) != 7 {
		t.Errorf("%d rows, the first on line %d", tab.Rows(), tab.Line(0))
	}
	want := []string{
		"line 1 is left out: it stands above the table",
		"line 6 is left out: it is a comment",
		"line 4 starts a quoted cell that spans several lines",
		`line 8 is left out: "Total" is a total or a remark below the table`,
	}
	if !slices.Equal(tab.Notes(), want) {
		t.Errorf("notes: %q", tab.Notes())
	}
}

func TestColumn(t *testing.T) {
	tab := mustRead(t, ", Sepal Length ,v,V,w,w\n0,1,2,3,4,5\n")
	for word, want := range map[string]int{"sepal_length": 0, "2": 0, "v": 1, "V": 2, "6": 4} {
		if got, err := tab.Column(word); got != want || err != nil {
			t.Errorf("Column(%q) = %d, %v", word, got, err)
		}
	}
	for word, want := range map[string]string{"sepal": "did you mean Sepal Length?", "7": "from 2 to 6", "w": "5 and 6 are both named"} {
		if _, err := tab.Column(word); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Column(%q): %v", word, err)
		}
	}
}

func TestColumnKinds(t *testing.T) {
	for column, want := range map[string]string{
		"n|1|2|3|4|5":                          "row number",
		"ID|17|4|230":                          "row number",
		"patient id|p7|p2|p9":                  "row number",
		"id|1.0|2.0|7.0":                       "row number",
		"class_id|1|2|1":                       "",
		"age|20|21|22|23|24":                   "",
		"when|2024-05-01T10:00:00Z|2024-05-02": "time",
		"when|1.5.2024 9:30|12/31/24 1:05 PM":  "time",
		"when|3 Feb 2024|10:15:00.250":         "time",
		"Time (s)|0|0.5|1":                     "time",
		"at|1714557600|1714557660":             "time",
		"time|3.2|1.1|4.5":                     "",
	} {
		name, cells, _ := strings.Cut(column, "|")
		tab := mustRead(t, name+",y\n"+strings.ReplaceAll(cells+"|", "|", ",7\n"))
		if tab.IsRowNumber(0) != (want == "row number") || tab.IsTimestamp(0) != (want == "time") {
			t.Errorf("%s: row number %v, timestamp %v", column, tab.IsRowNumber(0), tab.IsTimestamp(0))
		}
	}
}
