package expr

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

const (
	maxConditionLength = 1000
	// maxNestedReads bounds a reduction that meets an array, as in x > mean(x), where it is made again for each element.
	maxNestedReads = 1e7
	// status is the name of the run's outcome, as a word.
	status = "status"
)

// lexeme matches a quoted text, a number, or a name with its index, which Go's grammar would not take as one word.
var lexeme = text.Pattern(`"[^"]*"|\.?\d[\w.]*|[\pL_][\pL\w.]*(?:\[[^\]]*\])*\(?`)

// isName tells a lexeme that is a name from a literal or a function.
func isName(word string) bool {
	return !strings.ContainsRune(`".0123456789`, rune(word[0])) && !strings.HasSuffix(word, "(")
}

type compiler struct {
	scope   Scope
	metrics bool     // may be named; they are too costly to look at in every tick
	names   []string // what the placeholders v0, v1, ... stand for
}

// Expression is a whole compiled expression. It is bound to its scope's signals, and holds the parameters' present values.
type Expression struct {
	Term
	Names []string // as they were written, in order

	source string
}

// Compile reads an expression on signals, parameters and metrics.
func Compile(scope Scope, source string) (Expression, error) {
	return (&compiler{scope: scope, metrics: true}).expression(source)
}

// CompileCheap leaves out the metrics, for an expression that is read in every tick.
func CompileCheap(scope Scope, source string) (Expression, error) {
	return (&compiler{scope: scope}).expression(source)
}

// RequireNumbers refuses an expression that is a word, and so can neither hold nor be watched.
func (e Expression) RequireNumbers() error {
	if e.At == nil {
		return fmt.Errorf("%s is a word: compare it with a quoted one", e.source)
	}
	return nil
}

func (c *compiler) expression(source string) (Expression, error) {
	term, err := c.compile(source)
	return Expression{Term: term, Names: c.names, source: source}, err
}

func (c *compiler) compile(expression string) (Term, error) {
	if len(expression) > maxConditionLength {
		return Term{}, fmt.Errorf("the condition is longer than the limit of %d characters", maxConditionLength)
	}
	source := lexeme().ReplaceAllStringFunc(expression, func(word string) string {
		if !isName(word) {
			return word
		}
		c.names = append(c.names, word)
		return "v" + strconv.Itoa(len(c.names)-1)
	})
	tree, err := parser.ParseExpr(source)
	if err == nil {
		var t Term
		if t, err = c.node(tree); !errors.Is(err, errGrammar) {
			return t, err
		}
	}
	return Term{}, fmt.Errorf("cannot read %q: write it as in Go, such as loss < 0.1 && tick >= 100, with == for equality", expression)
}

var errGrammar = errors.New("not a condition")

func (c *compiler) number(node ast.Expr) (Term, error) {
	t, err := c.node(node)
	if err == nil && t.At == nil {
		err = errors.New("words can only be compared, with == or !=")
	}
	return t, err
}

func (c *compiler) node(node ast.Expr) (Term, error) {
	switch n := node.(type) {
	case *ast.ParenExpr:
		return c.node(n.X)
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
	return Term{}, errGrammar
}

func literal(n *ast.BasicLit) (Term, error) {
	if n.Kind == token.STRING {
		return Term{Text: func() string { return strings.Trim(n.Value, `"`) }}, nil
	}
	if bits, err := strconv.ParseUint(n.Value, 0, 64); err == nil && sim.IsPattern(n.Value) {
		t := constant(float64(bits))
		t.pattern = n.Value
		return t, nil
	}
	v, err := strconv.ParseFloat(n.Value, 64)
	if err != nil {
		return Term{}, errGrammar
	}
	return constant(v), nil
}

func (c *compiler) name(name string) (Term, error) {
	t, err := Find(c.scope, name)
	switch {
	case err != nil && name == status:
		return Term{Text: func() string { return sim.StatusName(c.scope.Model()) }, makeup: makeup{signals: []string{status}}}, nil
	case err != nil && c.metrics:
		for _, metric := range c.scope.Model().Metrics() {
			if metric.Name == name {
				return constant(metric.Value), nil
			}
		}
		return Term{}, err
	case err != nil:
		return Term{}, err
	case t.Param != nil: // only an edit changes a parameter, and terms are compiled again after one
		if v, ok := t.Param.Value.Number(); ok {
			return constant(v), nil
		}
		return Term{Text: t.Param.Value.Get}, nil
	}
	leaf := leafOf(t.Signal)
	switch {
	case t.Signal.At == nil && len(t.Signal.Axes) > 0:
		return Term{}, fmt.Errorf("%s is a table of words: name one cell of it", name)
	case t.Signal.At == nil:
		return Term{Text: func() string { return t.Signal.Text(0) }, makeup: leaf}, nil
	case len(t.Signal.Axes) > 0:
		return Term{At: t.Signal.At, Array: &t, fixed: t.Signal.Fixed, makeup: leaf}, nil
	}
	return Term{At: t.Signal.At, fixed: t.Signal.Fixed, makeup: leaf}, nil
}

func (c *compiler) binary(n *ast.BinaryExpr) (Term, error) {
	x, err := c.node(n.X)
	if err != nil {
		return x, err
	}
	y, err := c.node(n.Y)
	switch {
	case err != nil:
		return y, err
	case x.Text != nil && y.Text != nil && (n.Op == token.EQL || n.Op == token.NEQ):
		return compareWords(x, y, n.Op == token.EQL), nil
	case x.Text != nil || y.Text != nil:
		return Term{}, errors.New(`a word can only be compared with a quoted word, as in status == "finished"`)
	case x.Array != nil && y.Array != nil && x.Len() != y.Len():
		return Term{}, fmt.Errorf("%v has %d values but %v has %d", x.Array.Ref, x.Len(), y.Array.Ref, y.Len())
	}
	if x, err = x.against(y); err != nil {
		return x, err
	}
	if y, err = y.against(x); err != nil {
		return y, err
	}
	spans := func(operands []sim.Spans) sim.Spans { return operateOnSpans(n.Op, operands[0], operands[1]) }
	result := Term{At: operate(n.Op, x.spread(y), y.spread(x)), Array: x.Array, reads: x.reads + y.reads, makeup: madeOf(spans, x, y)}
	if result.At == nil {
		return Term{}, errGrammar
	}
	if result.Array == nil {
		result.Array = y.Array
	}
	if result.Array != nil && result.reads*float64(result.Len()) > maxNestedReads {
		return Term{}, fmt.Errorf("%v is too large to meet a min, max, sum or mean: print that value, and write the number in its place",
			result.Array.Ref)
	}
	return result, nil
}

func (c *compiler) call(n *ast.CallExpr) (Term, error) {
	name, isName := n.Fun.(*ast.Ident)
	if !isName {
		return Term{}, errGrammar
	}
	each := elementFunctions[name.Name]
	reduce := reductions[name.Name]
	if each == nil && reduce == nil {
		return Term{}, text.Unknown("function", name.Name, []string{"abs", "isnan", "min", "max", "sum", "mean"})
	}
	if len(n.Args) != 1 {
		return Term{}, fmt.Errorf("%s takes one value or array, as in %[1]s(loss)", name.Name)
	}
	x, err := c.number(n.Args[0])
	switch {
	case err != nil:
		return x, err
	case each != nil:
		return x.mapped(each), nil
	case name.Name == "mean":
		return x.reduced(reduce, float64(x.Len())), nil
	}
	return x.reduced(reduce, 1), nil
}
