package presets_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

// typist makes up commands for a workspace's current run. Many are such as the run refuses.
type typist struct {
	*rand.Rand
	t         *testing.T
	workspace *session.Workspace
	start     string // what follows load
	reach     int64  // the most ticks of one move
	folder    string
	files     int
}

// habit is how often a command is typed, and how. The text may have several lines, since some need a preparation.
type habit struct {
	weight int
	text   func(*typist) string
}

func oneOf(texts ...string) func(*typist) string {
	return func(y *typist) string { return y.pick(texts...) }
}

// habits has every command of the table, by name.
var habits = map[string]habit{
	"step":     {8, func(y *typist) string { return y.fence() + "step " + y.distance() }},
	"back":     {4, func(y *typist) string { return "back " + y.distance() }},
	"goto":     {8, (*typist).goTo},
	"continue": {3, func(y *typist) string { return y.fence() + "continue" }},
	"rev":      {3, oneOf("rev continue", "rev step 3")},
	"feed":     {4, oneOf("feed 0x1", "feed 0x1 0x1", "feed 0 1\nfeed 1 0", "feed 0x1 zero", "feed 1\nback 1")},
	"pause":    {1, oneOf("pause")},
	"toggle":   {1, oneOf("toggle\npause")},
	"speed":    {1, oneOf("speed max", "speed slower", "speed 0")},
	"level":    {1, oneOf("level smaller", "level larger", "level none")},

	"set": {20, (*typist).set},
	"nudge": {8, func(y *typist) string {
		return "nudge " + y.pick(y.param().Name, y.part(isWritable)) + y.pick(" up", " down")
	}},
	"restart": {3, oneOf("restart")},
	"restore": {1, oneOf("restore")},
	"undo":    {6, oneOf("undo")},

	"print":    {2, func(y *typist) string { return "print " + y.part(hasNumbers) }},
	"why":      {2, func(y *typist) string { return "why " + y.element(hasNumbers) }},
	"signals":  {1, oneOf("signals")},
	"params":   {1, oneOf("params")},
	"checksum": {1, oneOf("checksum", "checksum --inputs", "checksum 0")},
	"expect":   {1, oneOf("expect tick >= 0", "expect tick < 0", "expect effect.gain > 0")},
	"effect":   {2, oneOf("effect", "effect all", "effect 2")},
	"ghost":    {1, oneOf("ghost")},
	"pin":      {1, oneOf("pin", "pin mine")},
	"unpin":    {1, oneOf("unpin", "unpin 1", "unpin 99")},
	"help":     {1, oneOf("help", "hlep")},

	"break":  {2, (*typist).breakOn},
	"watch":  {1, func(y *typist) string { return "watch " + y.element(isWritable) }},
	"delete": {3, oneOf("delete", "delete 1", "delete 99")},

	"load": {2, (*typist).load},
	"save": {1, func(y *typist) string { return "save " + y.pick(y.newPath(session.SaveExtension), y.folder) }},
	"open": {4, (*typist).open},
	"export": {1, func(y *typist) string {
		return "export " + y.element(hasNumbers) + " " + y.newPath(".csv") + " --ticks 3"
	}},
	"import": {8, (*typist).importFile},

	// Only a comparison with hardware can be reloaded, and only the app has lessons. Here these are refused.
	"reload": {1, oneOf("reload")},
	"lesson": {1, oneOf("lesson tour")},
	"answer": {1, oneOf("answer 1")},
}

func TestEveryCommandIsInTheRandomSequences(t *testing.T) {
	for _, c := range command.Table() {
		if habits[c.Name].weight == 0 {
			t.Errorf("%s is missing from habits", c.Name)
		}
	}
}

// lines returns the lines of one habit. Now and then the last has a word too many.
func (y *typist) lines() []string {
	var names []string
	for _, c := range command.Table() {
		names = append(names, slices.Repeat([]string{c.Name}, habits[c.Name].weight)...)
	}
	text := habits[y.pick(names...)].text(y)
	if y.IntN(20) == 0 {
		text += " --amiss"
	}
	return strings.Split(text, "\n")
}

func (y *typist) pick(texts ...string) string { return texts[y.IntN(len(texts))] }

func (y *typist) session() *session.Session { return y.workspace.Session() }

func (y *typist) newPath(extension string) string {
	y.files++
	return filepath.Join(y.folder, fmt.Sprint(y.files, extension))
}

func (y *typist) soon() int64 { return y.session().Now().At.Tick + 1 + y.Int64N(y.reach) }

// fence returns a line that keeps the next move short.
func (y *typist) fence() string { return fmt.Sprintf("break tick == %d\n", y.soon()) }

func (y *typist) distance() string {
	return fmt.Sprint(1+y.IntN(3), " ", y.pick(y.session().Description().Levels...))
}

func (y *typist) goTo() string {
	inside := fmt.Sprint(y.Int64N(y.soon()), "+", y.IntN(y.session().Description().Substeps+1))
	return "goto " + y.pick("start", "end", inside, inside, fmt.Sprint(y.soon()), fmt.Sprint(y.soon()), fmt.Sprint(y.soon()))
}

// param returns one that applies. Most are live, since the others do nothing until a restart.
func (y *typist) param() sim.Param {
	anyKind := y.IntN(4) == 0
	params := slices.DeleteFunc(y.session().Params(), func(p sim.Param) bool { return p.Unused != "" || !p.Live && !anyKind })
	return params[y.IntN(len(params))]
}

func isWritable(s sim.Signal) bool { return s.Set != nil }
func hasNumbers(s sim.Signal) bool { return s.At != nil }

// element returns one of a signal that suits, or else the tick.
func (y *typist) element(suits func(sim.Signal) bool) string {
	signals := y.session().Signals()
	for _, i := range y.Perm(len(signals)) {
		if s := signals[i]; suits(s) && s.Len() > 0 {
			return sim.Element(s.Name, s.Index(y.IntN(s.Len()))...).String()
		}
	}
	return "tick"
}

// part returns an element, a row or a whole signal.
func (y *typist) part(suits func(sim.Signal) bool) string {
	ref, err := sim.ParseRef(y.element(suits))
	check(y.t, err)
	ref.Index = ref.Index[:y.IntN(len(ref.Index)+1)]
	return ref.String()
}

func (y *typist) set() string {
	if y.IntN(3) == 0 {
		return "set " + y.part(isWritable) + " " + y.pick("0", "0.25", "1", "-0.5", "+=0.125", "0x3", "1e30", "nan")
	}
	p := y.param()
	lesions := slices.DeleteFunc(y.session().Params(), func(p sim.Param) bool { return !strings.Contains(p.Name, "lesion") })
	if len(lesions) > 0 && y.IntN(4) == 0 {
		p = lesions[y.IntN(len(lesions))]
	}
	values := append([]string{"0", "1", "2", "0.5", "-1"}, slices.Repeat(p.Value.Choices, 4)...)
	return "set " + p.Name + " " + y.pick(values...)
}

func (y *typist) breakOn() string {
	conditions := []string{y.element(isWritable) + " > 0.3", "loss < 0.1 && tick > 3", "nothing > 1"}
	for _, event := range y.session().Description().Events {
		conditions = append(conditions, event.Name)
	}
	return "break " + y.pick(conditions...)
}

// load starts again, leaves the run and comes back, or opens what it has exported.
func (y *typist) load() string {
	again, folder := "load "+y.start, y.newPath("")
	texts := []string{
		again + " --seed 2", again + " --set eta=x", "load samact/worked-example\n" + again,
		fmt.Sprintf("export results %s\nload %s", folder, filepath.Join(folder, "preset.toml")),
	}
	for _, extension := range y.session().Setup().Family.Opens {
		texts = append(texts, fmt.Sprintf("export weights %s\nload %[1]s", y.newPath(extension)))
	}
	return y.pick(texts...)
}

func (y *typist) open() string {
	path, rows := y.newPath(session.SaveExtension), y.rows()
	return fmt.Sprintf("save %s\nopen %[1]s %s", path, y.pick("", "", "--set theta=0.5", "--data "+rows, "--data "+rows+" --test "+rows))
}

// rows returns the path of the run's own data, which it can learn again as further data.
func (y *typist) rows() string {
	if _, options, found := strings.Cut(y.start, "--data "); found {
		return strings.Fields(options)[0]
	}
	if data := y.session().Setup().Data; len(data) > 0 {
		matches, _ := filepath.Glob("testdata/saved/inputs/" + filepath.Base(data[0].Name))
		return append(matches, "data/"+filepath.Base(data[0].Name))[0]
	}
	return "data/iris.csv"
}

// importFile reads what it has exported a little earlier, or further rows.
func (y *typist) importFile() string {
	name, path := y.part(isWritable), y.newPath(y.pick(".npy", ".csv"))
	formats := slices.DeleteFunc(sim.Formats(y.session().Model()), func(f sim.Format) bool { return f.Import == nil })
	if len(formats) > 0 && y.IntN(3) > 0 {
		format := formats[y.IntN(len(formats))]
		if format.Export == nil {
			return "import " + format.Name + " " + y.rows() + y.pick("", "", " --decimal .")
		}
		name = format.Name
		path = y.newPath(y.pick(append(format.Extensions, "")[:max(len(format.Extensions), 1)]...))
	}
	return fmt.Sprintf("export %s %s\ngoto %d\nimport %[1]s %[2]s", name, path, y.soon())
}
