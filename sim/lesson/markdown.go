package lesson

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	mdparser "github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/synaptick/synaptick/internal/text"
)

// markdown reads CommonMark with GitHub's tables and task lists, and our labelled lines.
var markdown = goldmark.New(
	goldmark.WithExtensions(extension.Table, extension.TaskList),
	goldmark.WithParserOptions(mdparser.WithBlockParsers(util.Prioritized(labelParser{}, 50))),
).Parser()

// label is a line such as "Try: this" or "**Look:** Loss". The paragraph after a task's label is its child.
type label struct {
	ast.BaseBlock
	name, rest string
	offset     int
}

var labelKind = ast.NewNodeKind("Label")

func (*label) Kind() ast.NodeKind              { return labelKind }
func (l *label) Dump(source []byte, level int) { ast.DumpHelper(l, source, level, nil, nil) }

var labelStart = text.Pattern(`(?i)^ *\**(look|select|numbers|try|ask)\**:(?:\*\*)?[ \t]*`)

// labelParser lets a label start on any line, with no blank one before it.
type labelParser struct{}

func (labelParser) Trigger() []byte { return []byte("*lLsSnNtTaA") }

func (labelParser) Open(parent ast.Node, reader mdtext.Reader, _ mdparser.Context) (ast.Node, mdparser.State) {
	line, segment := reader.PeekLine()
	found := labelStart().FindSubmatch(line)
	if found == nil || parent.Kind() != ast.KindDocument {
		return nil, mdparser.NoChildren
	}
	l := &label{name: strings.ToLower(string(found[1])), offset: segment.Start}
	l.rest = text.Plain(string(bytes.TrimSpace(line[len(found[0]):])))
	switch {
	case l.name == "numbers" && l.rest != "raw" && l.rest != "real":
		return nil, mdparser.NoChildren
	case l.name == "try" || l.name == "ask":
		reader.Advance(len(found[0]))
		return l, mdparser.HasChildren
	}
	reader.AdvanceToEOL()
	return l, mdparser.NoChildren
}

func (labelParser) Continue(ast.Node, mdtext.Reader, mdparser.Context) mdparser.State {
	return mdparser.Close
}
func (labelParser) Close(ast.Node, mdtext.Reader, mdparser.Context) {}
func (labelParser) CanInterruptParagraph() bool                     { return true }
func (labelParser) CanAcceptIndentedLine() bool                     { return false }

// document is Markdown source, which the nodes of its tree point into.
type document []byte

func (d document) parse() ast.Node { return markdown.Parse(mdtext.NewReader(d)) }

// lineOf returns the line, from 1, on which a block starts.
func (d document) lineOf(node ast.Node) int {
	offset := max(node.Pos(), 0)
	if l, isLabel := node.(*label); isLabel {
		offset = l.offset
	}
	return 1 + bytes.Count(d[:offset], []byte("\n"))
}

// rawLines returns the content of a block of code.
func (d document) rawLines(node ast.Node) (lines []string) {
	for line := range strings.Lines(string(node.Lines().Value(d))) {
		lines = append(lines, strings.TrimRight(line, " \n"))
	}
	return lines
}

// children returns the prose within a node.
func (d document) children(node ast.Node) (blocks []Block) {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		blocks = append(blocks, d.prose(child)...)
	}
	return blocks
}

// prose returns what is shown of a block: nothing of a comment, or of one of the lesson's own blocks.
func (d document) prose(node ast.Node) []Block {
	switch node := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		if line := d.line(node, Plain); len(line) > 0 {
			return []Block{{Kind: Paragraph, Line: line}}
		}
	case *ast.Heading:
		return []Block{{Kind: Heading, Line: d.line(node, Strong)}}
	case *ast.List:
		return d.items(node)
	case *ast.Blockquote:
		return []Block{{Kind: Quote, Blocks: d.children(node)}}
	case *ast.ThematicBreak:
		return []Block{{Kind: Rule}}
	case *east.Table:
		return []Block{d.table(node)}
	case *ast.HTMLBlock:
		if node.HTMLBlockType != ast.HTMLBlockType2 {
			return []Block{d.listing(node)}
		}
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		if d.blockName(node) == "" {
			return []Block{d.listing(node)}
		}
	}
	return nil
}

func (d document) listing(node ast.Node) Block {
	block := Block{Kind: Listing}
	for _, line := range d.rawLines(node) {
		block.Lines = append(block.Lines, text.Plain(strings.ReplaceAll(line, "\t", "    ")))
	}
	return block
}

func (d document) items(list *ast.List) (items []Block) {
	last := fmt.Sprint(list.Start + list.ChildCount() - 1)
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "·"
		if list.IsOrdered() {
			marker = fmt.Sprintf("%*d.", len(last), list.Start+len(items))
		}
		items = append(items, Block{Kind: Item, Marker: marker, Blocks: d.children(item)})
	}
	return items
}

func (d document) table(table *east.Table) Block {
	block := Block{Kind: Table}
	for _, side := range table.Alignments {
		block.Columns = append(block.Columns, map[east.Alignment]Alignment{east.AlignCenter: Centre, east.AlignRight: Right}[side])
	}
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		style := Plain
		if row.Kind() == east.KindTableHeader {
			style = Strong
		}
		var cells []Line
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, d.line(cell, style))
		}
		block.Rows = append(block.Rows, cells)
	}
	return block
}

// line returns the text within a node, with neighbours of one style joined.
func (d document) line(node ast.Node, style Style) (line Line) {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		for _, span := range d.inline(child, style) {
			last := len(line) - 1
			if last >= 0 && line[last].Style == span.Style && span != lineBreak && line[last] != lineBreak {
				line[last].Text += span.Text
			} else {
				line = append(line, span)
			}
		}
	}
	return line
}

var (
	lineBreak = Span{Text: "\n"}
	breakTag  = text.Pattern(`(?i)^<br */?>$`)
)

func (d document) inline(node ast.Node, style Style) Line {
	one := func(raw []byte, style Style) Line { return Line{{text.Plain(string(raw)), style}} }
	switch node := node.(type) {
	case *ast.Text:
		value := node.Value(d)
		if !node.IsRaw() {
			value = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(value)))
		}
		switch {
		case node.HardLineBreak():
			return append(one(value, style), lineBreak)
		case node.SoftLineBreak():
			return append(one(value, style), Span{" ", style})
		}
		return one(value, style)
	case *ast.CodeSpan:
		return d.line(node, Code)
	case *ast.Emphasis:
		return d.line(node, max(style, Style(node.Level)))
	case *ast.Link:
		return append(d.line(node, style), one(fmt.Appendf(nil, " (%s)", node.Destination), Aside)...)
	case *ast.AutoLink:
		return one(node.URL(d), style)
	case *ast.Image:
		return one(fmt.Appendf(nil, "[picture: %s]", cmp.Or(d.line(node, Plain).String(), string(node.Destination))), Aside)
	case *east.TaskCheckBox:
		if node.IsChecked {
			return Line{{"[x] ", style}}
		}
		return Line{{"[ ] ", style}}
	case *ast.RawHTML:
		switch raw := node.Segments.Value(d); {
		case breakTag().Match(raw):
			return Line{lineBreak}
		case !bytes.HasPrefix(raw, []byte("<!--")):
			return one(raw, style) // more often a key such as <Enter> than a tag
		}
	}
	return d.line(node, style)
}
