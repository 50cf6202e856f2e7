package expr

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"strconv"
	"strings"
)

// Miss is a part of a condition that does not hold.
type Miss struct {
	Subject string      // the left side of a comparison as it was written, or else the whole part
	Op      token.Token // ILLEGAL unless it is a comparison
	Value   Side
	Goal    Side
	Or      []Miss // that would do in its place
}

// Side is the value of one side of a comparison.
type Side struct {
	Number float64
	Word   string // in place of Number
	Source string // as it was written, unless that is a literal
}

// Misses returns the parts of a condition, between its &&s, that do not hold for every element.
func Misses(scope Scope, condition string) ([]Miss, error) {
	if _, err := Compile(scope, condition); err != nil {
		return nil, err
	}
	// Each name becomes one of Go's of the same length, so that a node's position is its place in the condition.
	masked := lexeme().ReplaceAllStringFunc(condition, func(word string) string {
		if !isName(word) {
			return word
		}
		return strings.Repeat("v", len(word))
	})
	tree, err := parser.ParseExpr(masked)
	if err != nil {
		return nil, err
	}
	return dissection{scope, condition}.misses(tree)
}

type dissection struct {
	scope  Scope
	source string
}

func (d dissection) text(node ast.Expr) string { return d.source[node.Pos()-1 : node.End()-1] }

// mirrored holds each comparison with its sides swapped.
var mirrored = map[token.Token]token.Token{
	token.EQL: token.EQL, token.NEQ: token.NEQ,
	token.LSS: token.GTR, token.LEQ: token.GEQ,
	token.GTR: token.LSS, token.GEQ: token.LEQ,
}

func (d dissection) misses(node ast.Expr) ([]Miss, error) {
	node = ast.Unparen(node)
	whole, err := Compile(d.scope, d.text(node))
	if err != nil {
		return nil, err
	}
	if err := whole.RequireNumbers(); err != nil {
		return nil, err
	}
	element, fails := whole.FirstFailure()
	if !fails {
		return nil, nil
	}
	pair, isPair := node.(*ast.BinaryExpr)
	switch {
	case isPair && mirrored[pair.Op] != token.ILLEGAL:
		return d.compare(pair, element)
	case isPair && (pair.Op == token.LAND || pair.Op == token.LOR):
		if parts, err := d.parts(pair); err != nil || len(parts) > 0 {
			return parts, err
		}
	}
	return []Miss{{Subject: d.text(node)}}, nil
}

func (d dissection) parts(pair *ast.BinaryExpr) ([]Miss, error) {
	left, err := d.misses(pair.X)
	if err != nil {
		return nil, err
	}
	right, err := d.misses(pair.Y)
	if err != nil || pair.Op == token.LAND || len(left) == 0 {
		return append(left, right...), err
	}
	left[0].Or = append(left[0].Or, right...)
	return left, nil
}

func (d dissection) compare(pair *ast.BinaryExpr, element int) ([]Miss, error) {
	miss := Miss{Subject: d.text(pair.X), Op: pair.Op}
	goalSource := d.text(pair.Y)
	value, err := Compile(d.scope, miss.Subject)
	if err != nil {
		return nil, err
	}
	goal, err := Compile(d.scope, goalSource)
	if err != nil {
		return nil, err
	}
	if len(value.Names) == 0 {
		value, goal = goal, value
		miss.Subject, goalSource = goalSource, miss.Subject
		miss.Op = mirrored[miss.Op]
	}
	if goal.Term, err = goal.against(value.Term); err != nil {
		return nil, err
	}
	if array := value.Array; array != nil && len(value.Names) == 1 && value.Names[0] == miss.Subject {
		miss.Subject = array.Ref.Within(array.Signal.Index(element)).String()
	}
	miss.Value = value.side(element)
	miss.Goal = goal.side(element)
	if len(goal.Names) > 0 {
		miss.Goal.Source = goalSource
	}
	return []Miss{miss}, nil
}

func (t Term) side(element int) Side {
	switch {
	case t.Text != nil:
		return Side{Word: strconv.Quote(t.Text())}
	case t.Array == nil:
		return Side{Number: t.At(0)}
	}
	return Side{Number: t.At(element)}
}

func (s Side) show(digits int) string {
	switch {
	case s.Word != "":
		return s.Word
	case math.IsNaN(s.Number):
		return "not known"
	}
	return Round(s.Number, digits)
}

// Round writes a number to some significant digits, and a whole one in full.
func Round(v float64, digits int) string {
	if v != math.Trunc(v) {
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64) // it reads what it wrote
	}
	if size := math.Abs(v); v == 0 || size >= 1e-6 && size < 1e15 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strconv.FormatFloat(v, 'g', digits, 64)
}

var demands = map[token.Token]string{
	token.EQL: "be", token.NEQ: "not be",
	token.LSS: "be below", token.LEQ: "be at most",
	token.GTR: "be above", token.GEQ: "be at least",
}

// Found says only what the value is, and not what it should be.
func (m Miss) Found() string {
	if m.Op == token.ILLEGAL {
		return "a condition does not hold"
	}
	return m.Subject + " is " + m.Value.show(m.digits())
}

// digits returns enough of them to tell the value from its goal.
func (m Miss) digits() int {
	digits := 4
	for digits < 17 && m.Value.Number != m.Goal.Number && m.Value.show(digits) == m.Goal.show(digits) {
		digits++
	}
	return digits
}

// String says what is off, and by how much: "loss is 2.5 and must be below 2: 0.5 too high".
func (m Miss) String() string {
	said := m.Subject + " does not hold"
	if m.Op != token.ILLEGAL {
		goal := m.Goal.show(m.digits())
		if m.Goal.Source != "" {
			goal = fmt.Sprintf("%s (%s)", m.Goal.Source, goal)
		}
		said = fmt.Sprintf("%s and must %s %s%s", m.Found(), demands[m.Op], goal, m.distance())
	}
	for _, other := range m.Or {
		said += ", or else " + other.String()
	}
	return said
}

func (m Miss) distance() string {
	switch gap := m.Value.Number - m.Goal.Number; {
	case gap > 0:
		return ": " + Round(gap, 3) + " too high"
	case gap < 0:
		return ": " + Round(-gap, 3) + " too low"
	case gap == 0 && (m.Op == token.LSS || m.Op == token.GTR):
		return ", not equal to it"
	}
	return ""
}
