// Package tomlfile reads users' TOML files strictly, with errors that name the file and the line.
package tomlfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/synaptick/synaptick/internal/text"
)

// The limits on a TOML file.
const (
	MaxBytes   = 16 << 20 // an exported preset takes about 60 bytes for each edit
	MaxNesting = 32
	MaxKeys    = 10_000 // between one [[table]] and the next: the parser's time grows with their square
)

// Decode fills a struct from a file, and returns the file as UTF-8. It refuses a key that the struct lacks.
func Decode[T any](name string, raw []byte, into *T) ([]byte, error) {
	if len(raw) > MaxBytes {
		return nil, fmt.Errorf("%s is past the limit of %d MiB for a TOML file", name, MaxBytes>>20)
	}
	source, err := text.Decode(raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	source = []byte(text.Typed(string(source)))
	if nesting(source) > MaxNesting {
		return nil, fmt.Errorf("%s nests brackets more deeply than the limit of %d", name, MaxNesting)
	}
	for table := range bytes.SplitSeq(source, []byte("[[")) {
		if bytes.Count(table, []byte("=")) > MaxKeys {
			return nil, fmt.Errorf("%s has more keys in a table than the limit of %d", name, MaxKeys)
		}
	}
	err = toml.NewDecoder(bytes.NewReader(source)).DisallowUnknownFields().Decode(into)
	if missing, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := missing.Errors[0].Position()
		key := missing.Errors[0].Key()
		word, known := unknownPart(reflect.TypeFor[T](), key)
		return nil, &UnknownKeyError{key, fmt.Errorf("%s:%d: %w", name, line, text.Unknown("key", word, known))}
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := syntax.Position()
		lines := strings.Split(string(source), "\n")
		return nil, fmt.Errorf("%s:%d:%d: %s, in: %.80s", name, line, column,
			plainly(syntax), strings.TrimSpace(lines[min(line, len(lines))-1]))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return source, nil
}

var wrongType = regexp.MustCompile(`^cannot decode TOML (.+) into .* of type \*?(\[\]|map|string|bool|u?int|float|)`)

// plainly words the library's complaint without the names of our Go types.
func plainly(err error) string {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	found := wrongType.FindStringSubmatch(message)
	if found == nil {
		return message
	}
	wanted := map[string]string{
		"[]": "a list in [ ]", "string": "text in quotes", "bool": "true or false",
		"int": "a whole number", "uint": "a whole number", "float": "a number",
	}[found[2]]
	return fmt.Sprintf("this takes %s, not a TOML %s", cmp.Or(wanted, "a table"), found[1])
}

// UnknownKeyError is a key that the struct has no field for.
type UnknownKeyError struct {
	Key []string
	error
}

func nesting(source []byte) (deepest int) {
	depth := 0
	for _, c := range source {
		switch c {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return deepest
}

// unknownPart follows a key through a type, and returns the part that leads nowhere with the keys that would.
func unknownPart(t reflect.Type, key []string) (word string, known []string) {
	for _, word = range key {
		for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
			t = t.Elem()
		}
		if t.Kind() == reflect.Map {
			t = t.Elem()
			continue
		}
		if t.Kind() != reflect.Struct {
			break
		}
		var next reflect.Type
		known = nil
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
			if name != "" && name != "-" {
				known = append(known, name)
			}
			if strings.EqualFold(name, word) {
				next = field.Type
			}
		}
		t = next
		if t == nil {
			break
		}
	}
	return word, known
}
