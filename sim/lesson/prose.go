package lesson

import "strings"

// Style is how a stretch of text stands out.
type Style int

const (
	Plain Style = iota
	Emphasis
	Strong
	Code
	Aside // the address of a link, or what stands in for a picture
)

// Span is a stretch of text in one style. It is safe to show, and "\n" alone is a line break.
type Span struct {
	Text  string
	Style Style
}

// Line is the text of a paragraph, a heading or a cell.
type Line []Span

func (l Line) String() string {
	var all strings.Builder
	for _, span := range l {
		all.WriteString(strings.ReplaceAll(span.Text, "\n", " "))
	}
	return all.String()
}

// BlockKind says which of a Block's fields it has.
type BlockKind int

const (
	Paragraph BlockKind = iota // Line
	Heading                    // Line
	Item                       // Marker and Blocks
	Quote                      // Blocks
	Listing                    // Lines
	Table                      // Rows, of which the first is the head, and Columns
	Rule
)

// Alignment is the side of its column that a cell keeps to.
type Alignment int

const (
	Left Alignment = iota
	Centre
	Right
)

// Block is a piece of a lesson's prose.
type Block struct {
	Kind    BlockKind
	Line    Line
	Marker  string // "·" or "2."
	Blocks  []Block
	Lines   []string
	Rows    [][]Line
	Columns []Alignment
}

// Gist returns the words of the paragraphs and the items, as one line.
func Gist(blocks []Block) string {
	var words []string
	for _, block := range blocks {
		words = append(words, strings.Fields(block.Line.String()+" "+Gist(block.Blocks))...)
	}
	return strings.Join(words, " ")
}
