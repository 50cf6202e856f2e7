package sim

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

const (
	maxConditionLength = 1000
	// maxNestedReads bounds a reduction that meets an array, as in x > mean(x), where it is made again for each element.
	maxNestedReads = 1e7
)

// lexeme matches a quoted text, a number, or a name with its index, which Go's grammar would not take as one word.
var lexeme = regexp.MustCompile(`"[^"]*"|\.?\d[\w.]*|[\pL_][\pL\w.]*(?:\[[^\]]*\])*\(?`)

// term is a compiled expression. It has a value for each element of the arrays in it, and true is 1.
type term struct {
	at      func(i int) float64
	text    func() string // in place of at, for a word
	array   *target       // the first array in it, which gives the shape; nil for a single value
	fixed   Fixed         // of the register that it is, if it is one
	reads   float64       // the elements that its reductions read, for one value
	pattern string        // a literal such as 0x1f, whose value depends on the register that it meets
}

func (t term) len() int {
	if t.array == nil {
		return 1
	}
	return t.array.signal.Len()
}

type compiler struct {
	player  *player
	metrics bool     // may be named; they are too costly to look at in every tick
	names   []string // what the placeholders v0, v1, ... stand for
	signals []string // the different signals that the expression reads
}

// compile turns an expression that reads like Go into a term on the player's signals and parameters.
func (c *compiler) compile(expression string) (term, error) {
	if len(expression) > maxConditionLength {
		return term{}, fmt.Errorf("the condition is longer than the limit of %d characters", maxConditionLength)
	}
	source := lexeme.ReplaceAllStringFunc(expression, func(word string) string {
		if strings.ContainsRune(`".0123456789`, rune(word[0])) || strings.HasSuffix(word, "(") {
			return word
		}
		c.names = append(c.names, word)
		return "v" + strconv.Itoa(len(c.names)-1)
	})
	tree, err := parser.ParseExpr(source)
	if err == nil {
		var t term
		if t, err = c.term(tree); !errors.Is(err, errGrammar) {
			return t, err
		}
	}
	return term{}, fmt.Errorf("cannot read %q: write it as in Go, such as loss < 0.1 && tick >= 100, with == for equality", expression)
}

var errGrammar = errors.New("not a condition")

func (c *compiler) number(node ast.Expr) (term, error) {
	t, err := c.term(node)
	if err == nil && t.at == nil {
		err = errors.New("words can only be compared, with == or !=")
	}
	return t, err
}

func (c *compiler) term(node ast.Expr) (term, error) {
	switch n := node.(type) {
	case *ast.ParenExpr:
		return c.term(n.X)
	case *ast.BasicLit:
		return literal(n)
	case *ast.Ident:
		if i, err := strconv.Atoi(strings.TrimPrefix(n.Name, "v")); err == nil && i < len(c.names) {
			return c.name(c.names[i])
		}
	case *ast.UnaryExpr:
		if f := unaryOperators[n.Op]; f != nil {
			x, err := c.number(n.X)
			return x.mapped(f), err
		}
	case *ast.BinaryExpr:
		return c.binary(n)
	case *ast.CallExpr:
		return c.call(n)
	}
	return term{}, errGrammar
}

func constant(v float64) term { return term{at: func(int) float64 { return v }} }

func literal(n *ast.BasicLit) (term, error) {
	if n.Kind == token.STRING {
		return term{text: func() string { return strings.Trim(n.Value, `"`) }}, nil
	}
	if bits, err := strconv.ParseUint(n.Value, 0, 64); err == nil && isPattern(n.Value) {
		t := constant(float64(bits))
		t.pattern = n.Value
		return t, nil
	}
	v, err := strconv.ParseFloat(n.Value, 64)
	if err != nil {
		return term{}, errGrammar
	}
	return constant(v), nil
}

func (c *compiler) name(name string) (term, error) {
	t, err := c.player.find(name)
	switch {
	case err != nil && name == "status":
		c.signals = append(c.signals, name)
		return term{text: func() string { return StatusName(c.player.model) }}, nil
	case err != nil && c.metrics:
		for _, metric := range c.player.model.Metrics() {
			if metric.Name == name {
				return constant(metric.Value), nil
			}
		}
		return term{}, err
	case err != nil:
		return term{}, err
	case t.param != nil: // only an edit changes a parameter, and terms are compiled again after one
		if v, err := strconv.ParseFloat(t.param.Value.Get(), 64); err == nil {
			return constant(v), nil
		}
		return term{text: t.param.Value.Get}, nil
	}
	if !slices.Contains(c.signals, t.ref.Name) {
		c.signals = append(c.signals, t.ref.Name)
	}
	switch {
	case t.signal.At == nil && len(t.signal.Axes) > 0:
		return term{}, fmt.Errorf("%s is a table of words: name one cell of it", name)
	case t.signal.At == nil:
		return term{text: func() string { return t.signal.Text(0) }}, nil
	case len(t.signal.Axes) > 0:
		return term{at: t.signal.At, array: &t, fixed: t.signal.Fixed}, nil
	}
	return term{at: t.signal.At, fixed: t.signal.Fixed}, nil
}

// StatusName returns the run's outcome, or "paused" if it has none.
func StatusName(m Model) string {
	if outcome := m.Outcome(); outcome != Going {
		return string(outcome)
	}
	return "paused"
}

func (t term) mapped(f func(float64) float64) term {
	return term{at: func(i int) float64 { return f(t.at(i)) }, array: t.array, reads: t.reads}
}

// spread lets a single value meet every element of an array.
func (t term) spread(other term) func(int) float64 {
	if t.array == nil && other.array != nil {
		return func(int) float64 { return t.at(0) }
	}
	return t.at
}

// against reads a literal's raw bits in the format of the register that it meets.
func (t term) against(register term) (term, error) {
	if t.pattern == "" || register.fixed.Bits == 0 {
		return t, nil
	}
	v, err := register.fixed.parse(t.pattern)
	return constant(v), err
}

func (c *compiler) binary(n *ast.BinaryExpr) (term, error) {
	x, err := c.term(n.X)
	if err != nil {
		return x, err
	}
	y, err := c.term(n.Y)
	switch {
	case err != nil:
		return y, err
	case x.text != nil && y.text != nil && (n.Op == token.EQL || n.Op == token.NEQ):
		return term{at: func(int) float64 { return truth((x.text() == y.text()) == (n.Op == token.EQL)) }}, nil
	case x.text != nil || y.text != nil:
		return term{}, errors.New(`a word can only be compared with a quoted word, as in status == "finished"`)
	case x.array != nil && y.array != nil && x.len() != y.len():
		return term{}, fmt.Errorf("%v has %d values but %v has %d", x.array.ref, x.len(), y.array.ref, y.len())
	}
	if x, err = x.against(y); err != nil {
		return x, err
	}
	if y, err = y.against(x); err != nil {
		return y, err
	}
	result := term{at: operate(n.Op, x.spread(y), y.spread(x)), array: x.array, reads: x.reads + y.reads}
	if result.at == nil {
		return term{}, errGrammar
	}
	if result.array == nil {
		result.array = y.array
	}
	if result.array != nil && result.reads*float64(result.len()) > maxNestedReads {
		return term{}, fmt.Errorf("%v is too large to meet a min, max, sum or mean: print that value, and write the number in its place", result.array.ref)
	}
	return result, nil
}

func (c *compiler) call(n *ast.CallExpr) (term, error) {
	name, isName := n.Fun.(*ast.Ident)
	if !isName {
		return term{}, errGrammar
	}
	each := elementFunctions[name.Name]
	reduce := reductions[name.Name]
	if each == nil && reduce == nil {
		return term{}, text.Unknown("function", name.Name, []string{"abs", "isnan", "min", "max", "sum", "mean"})
	}
	if len(n.Args) != 1 {
		return term{}, fmt.Errorf("%s takes one value or array, as in %[1]s(loss)", name.Name)
	}
	x, err := c.number(n.Args[0])
	if each != nil || err != nil {
		return x.mapped(each), err
	}
	count := x.len()
	return term{reads: (x.reads + 1) * float64(count), at: func(int) float64 {
		if count == 0 {
			return math.NaN()
		}
		total := x.at(0)
		for i := 1; i < count; i++ {
			total = reduce(total, x.at(i))
		}
		if name.Name == "mean" {
			return total / float64(count)
		}
		return total
	}}, nil
}
