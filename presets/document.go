package presets

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/synaptick/synaptick/internal/format/tomlfile"
	"github.com/synaptick/synaptick/sim"
)

// document is a preset's TOML.
type document struct {
	Model       string        `toml:"model"`
	Description string        `toml:"description"`
	Next        string        `toml:"next"`
	Edition     int           `toml:"edition"`
	Order       int           `toml:"order"`
	NeedsData   string        `toml:"needs_data"`
	Seed        *uint64       `toml:"seed"`
	Pace        sim.Pace      `toml:"pace"`
	Layout      [][]string    `toml:"layout"`
	Edits       []plannedEdit `toml:"edits"`

	// The decoder checks these and takes any value; collect then reads them as text, with their lines.
	Data    unchecked `toml:"data"`
	Test    unchecked `toml:"test"`
	Params  unchecked `toml:"params"`
	Bundled unchecked `toml:"bundled"`

	data, test      []string
	params, bundled []sim.Setting
}

type unchecked any

// plannedEdit is a change that is made when the run gets to its tick.
type plannedEdit struct {
	Tick    int64     `toml:"tick"`
	Step    int       `toml:"step"`
	Name    string    `toml:"name"`
	Value   unchecked `toml:"value"`
	Files   []string  `toml:"files"`
	Reading string    `toml:"reading"`
}

// defaultPace is for a preset that names none.
var defaultPace = sim.Pace{Start: 10, Top: 10000}

func parse(name string, raw []byte) (*document, error) {
	doc := &document{Pace: defaultPace}
	source, err := tomlfile.Decode(name, raw, doc)
	if unknown, ok := errors.AsType[*tomlfile.UnknownKeyError](err); ok && len(unknown.Key) == 1 {
		return nil, fmt.Errorf("%w (a parameter goes under [params])", err)
	}
	switch {
	case err != nil:
		return nil, err
	case doc.Model == "":
		return nil, fmt.Errorf(`%s names no model: start it with a line such as model = "samact", or copy what synaptick show prints`, name)
	case doc.Edition < 0 || doc.Edition > sim.CurrentEdition:
		return nil, fmt.Errorf("%s asks for edition %d, and this Synaptick has 1 to %d: use a newer one", name, doc.Edition, sim.CurrentEdition)
	case !(doc.Pace.Start > 0 && doc.Pace.Top > 0) || math.IsInf(doc.Pace.Start+doc.Pace.Top, 0):
		return nil, fmt.Errorf("%s: pace needs a start and a top above 0, in ticks per second", name)
	case len(doc.Layout) > sim.LayoutRows || slices.ContainsFunc(doc.Layout, isBadRow):
		return nil, fmt.Errorf(`%s: layout has up to %d rows of 1 to %d panes: write it as [["Network", "Loss"], ["Spikes"]]`,
			name, sim.LayoutRows, sim.LayoutColumns)
	}
	if doc.Edition == 0 && bytes.HasPrefix(source, []byte(exportedMark)) { // only the first edition exported presets without its number
		doc.Edition = 1
	}
	return doc, doc.collect(name, source)
}

func isBadRow(panes []string) bool { return len(panes) == 0 || len(panes) > sim.LayoutColumns }

// collect walks a file that has been decoded once already, so is known to be well formed.
func (doc *document) collect(name string, source []byte) error {
	var parser unstable.Parser
	parser.Reset(source)
	var table []string
	line, counted := 1, 0
	for parser.NextExpression() {
		node := parser.Expression()
		key, offset := keyOf(node)
		line += strings.Count(string(source[counted:offset]), "\n")
		counted = offset
		if node.Kind != unstable.KeyValue {
			table = key
		} else if err := doc.take(slices.Concat(table, key), node.Value(), fmt.Sprintf("%s:%d", name, line)); err != nil {
			return err
		}
	}
	return parser.Error()
}

func keyOf(node *unstable.Node) (key []string, offset int) {
	for parts := node.Key(); parts.Next(); {
		key = append(key, string(parts.Node().Data))
		offset = int(parts.Node().Raw.Offset)
	}
	return key, offset
}

func (doc *document) take(key []string, value *unstable.Node, origin string) error {
	if value.Kind == unstable.InlineTable {
		for pairs := value.Children(); pairs.Next(); {
			inner, _ := keyOf(pairs.Node())
			if err := doc.take(slices.Concat(key, inner), pairs.Node().Value(), origin); err != nil {
				return err
			}
		}
		return nil
	}
	texts := textsOf(value)
	setting := sim.Setting{Name: strings.Join(key[1:], "."), Value: strings.Join(texts, ","), Origin: origin}
	section := strings.ToLower(key[0])
	switch isTable := len(key) > 1; {
	case section == "params" && isTable:
		doc.params = append(doc.params, setting)
	case section == "bundled" && isTable:
		doc.bundled = append(doc.bundled, setting)
	case section == "data" && !isTable:
		doc.data = texts
	case section == "test" && !isTable:
		doc.test = texts
	case section == "params" || section == "bundled":
		return fmt.Errorf("%s: %s is a table: write [%[2]s] on a line of its own", origin, section)
	case section == "data" || section == "test":
		return fmt.Errorf(`%s: %s names files: write %[2]s = "rows.csv", above [params]`, origin, section)
	}
	return nil
}

func textsOf(value *unstable.Node) (texts []string) {
	switch value.Kind {
	case unstable.Array:
		for elements := value.Children(); elements.Next(); {
			texts = append(texts, textsOf(elements.Node())...)
		}
		return texts
	case unstable.Integer, unstable.Float:
		return []string{strings.ReplaceAll(string(value.Data), "_", "")}
	}
	return []string{string(value.Data)}
}
