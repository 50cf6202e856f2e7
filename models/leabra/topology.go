package leabra

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

const (
	mostLayers  = 64
	mostUnits   = 1 << 16 // in one layer
	longestName = 32
)

type role int

const (
	autoRole role = iota
	input
	hidden
	target
)

var roleNames = []string{"auto", "input", "hidden", "target"}

type kwta int

const (
	autoKWTA kwta = iota
	basic
	averageBased
	noKWTA
)

type scope int

const (
	byGroup scope = iota
	byLayer
)

type clamping int

const (
	hard clamping = iota
	soft
)

type layerConfig struct {
	name        string
	shape       shape
	role        role
	k           int
	kwta        kwta
	q           float32
	kFromTarget bool
	inhibition  float32
	inhibitBy   scope
	clamp       clamping
	softGain    float32
	inhibitory  bool
	inject      float32
	own         tuning

	lesion        float32 // a share of the units
	lesionedUnits []int

	unitNames []string // from the patterns, if they have any
	uneven    bool     // its patterns have unlike numbers of active units
	upward    bool     // its row 0 is drawn at the bottom
	filed     int      // its size in a weights file, or 0
}

// fixed reports whether the layer only ever shows its pattern.
func (l *layerConfig) fixed() bool { return l.role == input && l.clamp == hard }

func (l *layerConfig) averages() bool {
	return l.kwta == averageBased || l.kwta == autoKWTA && (l.role != target || l.uneven && !l.kFromTarget)
}

// point returns the q in force.
func (l *layerConfig) point() float32 {
	switch {
	case !sim.IsAuto(l.q):
		return l.q
	case l.averages():
		return 0.6
	}
	return 0.25
}

// poolSize returns how many units share one inhibition.
func (l *layerConfig) poolSize() int {
	if l.inhibitBy == byLayer {
		return l.shape.units()
	}
	return l.shape.units() / l.shape.groups()
}

func (c *config) checkK(l *layerConfig) error {
	most := l.poolSize()
	if !l.fixed() {
		most--
	}
	switch {
	case c.variant == modern || l.kwta == noKWTA:
	case most == 0:
		return fmt.Errorf("layer %s has one unit to inhibit, and kWTA needs two: "+
			"give each possible answer a unit of its own, or set %[1]s.kwta = none", l.name)
	case l.k < 1 || l.k > most:
		return fmt.Errorf("%s.k = %d does not fit %d units: give 1 to %d", l.name, l.k, l.poolSize(), most)
	}
	return nil
}

// shape is a layer's units, its rows and columns, or the rows and columns of its groups and then of each group.
type shape []int

func (s shape) units() int {
	n := 1
	for _, side := range s {
		n = min(n*side, mostUnits+1)
	}
	return n
}

func (s shape) groups() int {
	if len(s) == 4 {
		return s[0] * s[1]
	}
	return 1
}

func (s shape) String() string {
	if len(s) == 0 {
		return "none"
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint([]int(s)), "[]"), " ", "x")
}

// columns returns the width of the grid that the layer is drawn as. Groups are drawn one below another.
func (s shape) columns() int {
	if len(s) > 1 {
		return s[len(s)-1]
	}
	const longestLine = 8
	side := min(s[0], longestLine)
	if s[0] > longestLine {
		for side = 1; side*side < s[0]; side++ {
		}
	}
	return side
}

func shapeValue(s *shape) sim.Value {
	sides := sim.Ints((*[]int)(s), 1, mostUnits, 4)
	return sim.Value{
		Range: "such as 25, 5x5 or 2x2x5x5",
		Get:   func() string { return s.String() },
		Set: func(text string) error {
			if sides.Set(text) != nil || len(*s) == 3 || s.units() > mostUnits {
				return fmt.Errorf("give 1, 2 or 4 sizes, such as 25, 5x5 or 2x2x5x5, for at most %d units", mostUnits)
			}
			return nil
		},
	}
}

type projectionConfig struct {
	name             string
	sender, receiver int
	returning        bool // the second half of "A <-> B"
	inhibitory       bool

	links           linking
	self, wrap      bool
	density, radius float32
	field           []int

	start    startingWeights
	weights  givenWeights
	abs, rel float32
	lesion   float32 // a share of the links

	learn      bool
	rate, hebb float32
}

var layerName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)

// drawUpward follows emergent, which draws row 0 at the bottom. Every layer turns, so that maps stay in line with their inputs.
func (c *config) drawUpward() {
	for i := range c.layerConfigs {
		c.layerConfigs[i].upward = true
	}
}

func (c *config) findLayer(name string) int {
	return slices.IndexFunc(c.layerConfigs, func(l layerConfig) bool { return strings.EqualFold(l.name, name) })
}

// listValue binds a list, and runs then after each change to it.
func listValue(list *[]string, then func() error) sim.Value {
	words := sim.Words(list)
	value := words
	value.Set = func(s string) error {
		if err := words.Set(s); err != nil {
			return err
		}
		return then()
	}
	return value
}

func (c *config) layerList() sim.Value { return listValue(&c.layerNames, c.nameLayers) }

func (c *config) projectionsValue() sim.Value {
	return listValue(&c.projectionList, c.parseProjections)
}

func (c *config) nameLayers() error {
	if len(c.layerNames) > mostLayers {
		return fmt.Errorf("give at most %d layers", mostLayers)
	}
	c.layerConfigs = nil
	for _, name := range c.layerNames {
		switch {
		case !layerName.MatchString(name) || len(name) > longestName:
			return fmt.Errorf("%.40q cannot name a layer: use up to %d ASCII letters, digits and _, starting with a letter", name,
				longestName)
		case token.IsKeyword(name):
			return fmt.Errorf("%q is a reserved word in conditions: start it with a capital", name)
		case c.findLayer(name) >= 0:
			return fmt.Errorf("two layers are named %s: rename one", name)
		}
		c.layerConfigs = append(c.layerConfigs,
			layerConfig{name: name, q: sim.Auto[float32](), inhibition: 1.8, softGain: 0.5, own: autoTuning()})
	}
	return nil
}

var arrow = regexp.MustCompile(`<->|->|↔|→`)

// parseProjections reads entries such as "A -> B", chains such as "A -> B <-> C", and named ones such as "Surround: A -> A".
func (c *config) parseProjections() error {
	c.projectionConfigs = nil
	for _, entry := range c.projectionList {
		given, chain, named := strings.Cut(entry, ":")
		if !named {
			given, chain = "", entry
		}
		given = strings.TrimSpace(given)
		arrows := arrow.FindAllString(chain, -1)
		switch {
		case arrows == nil:
			return fmt.Errorf(`%.80q has no arrow: write "A -> B", or "A <-> B" for feedback too`, entry)
		case named && (len(arrows) > 1 || bothWays(arrows[0])):
			return fmt.Errorf(`%.80q gives several projections one name: write each as "Name: A -> B"`, entry)
		case named && (!layerName.MatchString(given) || token.IsKeyword(given)):
			return fmt.Errorf("%.40q cannot name a projection: use ASCII letters, digits and _, starting with a capital", given)
		}
		var ends []int
		for _, name := range arrow.Split(chain, -1) {
			name = strings.TrimSpace(name)
			end := c.findLayer(name)
			if end < 0 {
				return text.Unknown("layer", name, c.layerNames)
			}
			ends = append(ends, end)
		}
		for i, kind := range arrows {
			err := c.link(given, ends[i], ends[i+1], false)
			if err == nil && bothWays(kind) && ends[i] != ends[i+1] {
				err = c.link("", ends[i+1], ends[i], true)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func bothWays(arrow string) bool { return arrow == "<->" || arrow == "↔" }

func (c *config) link(name string, sender, receiver int, returning bool) error {
	name = cmp.Or(name, c.layerConfigs[sender].name+"To"+c.layerConfigs[receiver].name)
	if c.findLayer(name) >= 0 {
		return errors.New(name + " would name both a layer and a projection: rename the layer")
	}
	if slices.ContainsFunc(c.projectionConfigs, func(p projectionConfig) bool { return strings.EqualFold(p.name, name) }) {
		return errors.New("the projection " + name + ` is given twice: remove one, or name it, as in "Second: A -> B"`)
	}
	c.projectionConfigs = append(c.projectionConfigs, projectionConfig{
		name: name, sender: sender, receiver: receiver, returning: returning,
		density: 0.5, radius: 2, abs: 1, rel: 1, learn: true, rate: 1, hebb: sim.Auto[float32](),
	})
	return nil
}
