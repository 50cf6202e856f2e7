package sigmap

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// indices are what a map's expressions may name.
type indices struct{ j, i, neurons, inputs int }

// expression is whole-number arithmetic over indices.
type expression struct {
	source string
	tree   ast.Expr
}

func parseExpression(source string) (expression, error) {
	tree, err := parser.ParseExpr(source)
	if err != nil {
		return expression{}, fmt.Errorf("cannot read {%s}: write a sum such as j*8+i", source)
	}
	return expression{source, tree}, nil
}

func (e expression) at(in indices) (int, error) {
	n, err := in.evaluate(e.tree)
	if err != nil {
		return 0, fmt.Errorf("in {%s}: %w", e.source, err)
	}
	return n, nil
}

var errOperator = errors.New("use only whole numbers, j, i, neurons, inputs, brackets and + - * / %")

func (in indices) evaluate(tree ast.Expr) (int, error) {
	switch node := tree.(type) {
	case *ast.ParenExpr:
		return in.evaluate(node.X)
	case *ast.BasicLit:
		if n, err := strconv.Atoi(node.Value); err == nil {
			return n, nil
		}
	case *ast.Ident:
		switch node.Name {
		case "j":
			return in.j, nil
		case "i":
			return in.i, nil
		case "neurons":
			return in.neurons, nil
		case "inputs":
			return in.inputs, nil
		}
		return 0, text.Unknown("index", node.Name, []string{"j", "i", "neurons", "inputs"})
	case *ast.BinaryExpr:
		a, left := in.evaluate(node.X)
		b, right := in.evaluate(node.Y)
		switch err := errors.Join(left, right); {
		case err != nil:
			return 0, err
		case node.Op == token.ADD:
			return a + b, nil
		case node.Op == token.SUB:
			return a - b, nil
		case node.Op == token.MUL:
			return a * b, nil
		case node.Op == token.QUO && b != 0:
			return a / b, nil
		case node.Op == token.REM && b != 0:
			return a % b, nil
		}
	}
	return 0, errOperator
}

// template is a path with expressions in braces. It has one more text than expressions.
type template struct {
	texts       []string
	expressions []expression
}

func parseTemplate(path string) (t template, err error) {
	for {
		before, rest, opened := strings.Cut(path, "{")
		t.texts = append(t.texts, before)
		if !opened {
			return t, nil
		}
		source, after, closed := strings.Cut(rest, "}")
		if !closed {
			return t, errors.New("the path has a { without its }")
		}
		e, err := parseExpression(source)
		if err != nil {
			return t, err
		}
		t.expressions = append(t.expressions, e)
		path = after
	}
}

func (t template) at(in indices) (string, error) {
	path := t.texts[0]
	for k, e := range t.expressions {
		n, err := e.at(in)
		if err != nil {
			return "", err
		}
		path += strconv.Itoa(n) + t.texts[k+1]
	}
	return path, nil
}
