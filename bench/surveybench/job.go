package surveybench

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/bench/measure"
)

// family is one kind of work, at any size. In its texts and its variations', {a|b} is a choice and SIZE the size.
type family struct {
	name, unit      string
	preset          string
	shape           string // settings that a case shares with its neighbours
	least, most     int    // powers of two
	ticks           func(size int) int
	units           func(size, ticks int) float64
	data            *input
	dataSize        int // if it does not follow the size
	ways            []*way
	mostServed      int    // if not 0, the largest size that fits a student's share of a server
	line            string // if set, the pipe gets this line in place of each tick
	variationGroups [][]variation
}

// variation is one way in which a case differs from its neighbours. A case has at most one from each group.
type variation struct {
	set                   string // NAME=VALUE, with spaces between
	before, midway, after string // commands; DATA is the data, and OUT a file's name
	line                  string
	form                  string  // of the data
	passes                float64 // how many times over it asks for the work, as a replay does; 1 if left out
	refused               bool    // the program must refuse the data
}

func (v variation) String() string {
	parts := []string{v.set, v.form, v.before, v.midway, v.line, v.after}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; ")
}

// job is a case, or a neighbour.
type job struct {
	number     int
	family     *family
	shape      string
	size       int
	way        *way
	layout     int // the number key that is pressed, where there is a screen
	variations []variation
}

// draw deals every variation once before any comes again, and adds to each up to two from its family's other groups.
func draw(seed uint64, count int) (jobs []job) {
	type card struct {
		family    *family
		group     int
		variation variation
	}
	var deck []card
	for _, f := range families {
		for group, variations := range f.variationGroups {
			for _, v := range variations {
				deck = append(deck, card{f, group, v})
			}
		}
	}
	random := rand.New(rand.NewPCG(seed, 0))
	random.Shuffle(len(deck), func(a, b int) { deck[a], deck[b] = deck[b], deck[a] })
	for i := range count {
		c := deck[i%len(deck)]
		f := c.family
		j := job{number: i + 1, family: f, shape: choose(f.shape, random), way: pick(f.ways, random), layout: 1 + random.IntN(5)}
		j.size = int(float64(f.least) * math.Pow(float64(f.most/f.least), random.Float64()))
		j.variations = []variation{c.variation.chosen(random)}
		further := pick([]int{0, 0, 1, 1, 2}, random)
		for _, group := range random.Perm(len(f.variationGroups)) {
			if group != c.group && len(j.variations) <= further {
				j.variations = append(j.variations, pick(f.variationGroups[group], random).chosen(random))
			}
		}
		switch {
		case j.refused():
			j.way = viaRun
		case j.way == viaSSH && j.needsFiles(): // a student has none
			j.way = viaApp
		case j.way == viaSSH && f.mostServed > 0:
			j.size = min(j.size, f.mostServed)
		}
		jobs = append(jobs, j)
	}
	return jobs
}

func pick[T any](from []T, random *rand.Rand) T { return from[random.IntN(len(from))] }

var choice = regexp.MustCompile(`\{[^{}]*\}`)

func choose(text string, random *rand.Rand) string {
	for choice.MatchString(text) { // the innermost first
		text = choice.ReplaceAllStringFunc(text, func(options string) string {
			return pick(strings.Split(strings.Trim(options, "{}"), "|"), random)
		})
	}
	return text
}

func (v variation) chosen(random *rand.Rand) variation {
	for _, text := range []*string{&v.set, &v.before, &v.midway, &v.after, &v.line, &v.form} {
		*text = choose(*text, random)
	}
	return v
}

// plain returns j's neighbour of that size.
func (j job) plain(size int) job {
	return job{family: j.family, shape: j.shape, size: size, way: j.family.ways[0]}
}

func (j job) String() string {
	shape := strings.ReplaceAll(j.shape, "SIZE", fmt.Sprint(j.size))
	return fmt.Sprintf("#%d, %s, size %d, %s, through %s: %s", j.number, j.family.name, j.size, shape, j.way.name, j.changes())
}

func (j job) changes() string {
	return strings.Join(j.gather(variation.String), "; ")
}

// gather returns one part of each variation that has it.
func (j job) gather(part func(variation) string) (parts []string) {
	for _, v := range j.variations {
		if part(v) != "" {
			parts = append(parts, part(v))
		}
	}
	return parts
}

func (j job) refused() bool {
	return slices.ContainsFunc(j.variations, func(v variation) bool { return v.refused })
}

// ticks returns the run's length. It is 0 for one that goes to its end.
func (j job) ticks() int {
	if j.family.ticks == nil {
		return 0
	}
	return j.family.ticks(j.size)
}

func (j job) units() float64 {
	units := j.family.units(j.size, j.ticks())
	for _, v := range j.variations {
		units *= cmp.Or(v.passes, 1)
	}
	return units
}

func (j job) form() string {
	return strings.Join(j.gather(func(v variation) string { return v.form }), "")
}

func (j job) dataSize() int { return cmp.Or(j.family.dataSize, j.size) }

func (j job) dataPath(folder string) string {
	if j.family.data == nil {
		return ""
	}
	return filepath.Join(folder, j.family.data.fileName(j.dataSize(), j.form()))
}

func (j job) writeData(folder string) error {
	if j.family.data == nil {
		return nil
	}
	return j.family.data.writeOnce(j.dataPath(folder), j.dataSize(), j.form())
}

// load returns the preset and its options.
func (j job) load(folder string) []string {
	args := []string{j.family.preset}
	if j.family.data != nil {
		args = append(args, "--data", j.dataPath(folder))
	}
	settings := strings.Join(append([]string{j.shape}, j.gather(func(v variation) string { return v.set })...), " ")
	return append(args, measure.Sets(strings.ReplaceAll(settings, "SIZE", fmt.Sprint(j.size)))...)
}

// script returns the commands, with the run made in an even number of equal moves. It fails if the run falls short.
func (j job) script(folder string, moves int) []string {
	first, second := []string{"continue"}, []string(nil)
	if ticks := j.ticks(); ticks > 0 {
		move := fmt.Sprintf("step %d tick", (ticks+moves-1)/moves)
		if j.family.line != "" {
			move = cmp.Or(append(j.gather(func(v variation) string { return v.line }), j.family.line)...)
		}
		first = slices.Repeat([]string{move}, moves/2)
		second = append(slices.Clone(first), fmt.Sprint("expect tick >= ", ticks))
	}
	lines := slices.Concat(
		j.gather(func(v variation) string { return v.before }), first,
		j.gather(func(v variation) string { return v.midway }), second,
		j.gather(func(v variation) string { return v.after }))
	names := strings.NewReplacer("DATA", j.dataPath(folder), "OUT", filepath.Join(folder, "out"), "HALF", fmt.Sprint(j.ticks()/2))
	for i, line := range lines {
		lines[i] = names.Replace(line)
	}
	return lines
}

func (j job) needsFiles() bool { return j.family.data != nil || strings.Contains(j.changes(), "OUT") }
