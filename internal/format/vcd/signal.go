package vcd

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// Signal is a variable, or a bus that was declared in pieces.
type Signal struct {
	Path        string // scopes and name joined by ".", as Canonical spells them, without the range
	Kind        string // "wire", "integer", "real"...
	Width       int
	Left, Right int // the numbers of the first and last bit as written; Left < Right in a range such as [0:7]

	scope  *scope
	pieces []piece // the leftmost first
}

type piece struct {
	code  int32
	width int
}

// scope records where the parts of a path begin, since a name may hold dots of its own.
type scope struct {
	parent *scope
	length int // of the path so far, with its last dot
}

// Numeric reports whether the signal's values are bits.
func (s *Signal) Numeric() bool {
	return s.Width > 0 && !strings.Contains(s.Kind, "real") && s.Kind != "string" && s.Kind != "event"
}

// Offset returns how far the bit with a number lies from the right end, and whether the signal has that bit.
func (s *Signal) Offset(number int) (int, bool) {
	offset := number - s.Right
	if s.Left < s.Right {
		offset = -offset
	}
	return offset, offset >= 0 && offset < s.Width
}

var (
	roundIndex = text.Pattern(`\((-?\d+)\)`)
	lastRange  = text.Pattern(`\[(-?\d{1,9}):(-?\d{1,9})\]$`)
	lastIndex  = text.Pattern(`\[(-?\d{1,9})\]$`)
)

// Canonical gives one spelling to the ways that simulators write a name: \w[0], w(0) and w [0] are all w[0].
func Canonical(path string) string {
	if !strings.ContainsAny(path, `\( `) {
		return path
	}
	path = strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(path, `\`), `.\`, "."), " ", "")
	return roundIndex().ReplaceAllString(path, "[$1]")
}

// namer turns declarations into signals. A scope that is opened again simply continues.
type namer struct {
	prefix  string
	scope   *scope
	signals []Signal
	byPath  map[string]int
	buses   []string
	parts   map[string][]Signal // the bits and slices that were declared under each bus's name
}

func (n *namer) enter(name string) {
	if name != "" {
		n.prefix += Canonical(name) + "."
	}
	n.scope = &scope{n.scope, len(n.prefix)}
}

func (n *namer) leave() {
	if n.scope != nil {
		n.scope = n.scope.parent
	}
	if n.scope == nil {
		n.prefix = ""
	} else {
		n.prefix = n.prefix[:n.scope.length]
	}
}

func (n *namer) add(kind, name string, p piece) {
	if n.byPath == nil {
		n.byPath = map[string]int{}
		n.parts = map[string][]Signal{}
	}
	name = Canonical(name)
	s := Signal{Kind: kind, Width: p.width, Left: max(p.width-1, 0), scope: n.scope, pieces: []piece{p}}
	if found := lastRange().FindStringSubmatch(name); found != nil {
		name = strings.TrimSuffix(name, found[0])
		if left, right := number(found[1]), number(found[2]); max(left-right, right-left)+1 == p.width {
			s.Left, s.Right = left, right
		}
	}
	s.Path = n.prefix + name
	if i, known := n.byPath[s.Path]; known {
		if first := n.signals[i]; first.Left != s.Left {
			if n.parts[s.Path] == nil {
				n.addPart(s.Path, first)
			}
			n.addPart(s.Path, s)
		}
		return
	}
	n.byPath[s.Path] = len(n.signals)
	n.signals = append(n.signals, s)
	if found := lastIndex().FindStringSubmatch(name); found != nil && p.width == 1 {
		s.Left, s.Right = number(found[1]), number(found[1])
		n.addPart(strings.TrimSuffix(s.Path, found[0]), s)
	}
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // the patterns allow only what fits
	return n
}

func (n *namer) addPart(bus string, part Signal) {
	if n.parts[bus] == nil {
		n.buses = append(n.buses, bus)
	}
	n.parts[bus] = append(n.parts[bus], part)
}

func (n *namer) finish() []Signal {
	for _, path := range n.buses {
		bus, whole := join(path, n.parts[path])
		if i, declared := n.byPath[path]; whole && !declared {
			n.signals = append(n.signals, bus)
		} else if whole && n.signals[i].Width < bus.Width {
			n.signals[i] = bus
		}
	}
	return n.signals
}

// join puts a bus together, in the direction in which its parts were declared. It fails if they leave a gap.
func join(path string, parts []Signal) (bus Signal, whole bool) {
	step := -1
	if first := parts[0]; first.Left < first.Right || first.Width == 1 && first.Left < parts[len(parts)-1].Left {
		step = 1
	}
	slices.SortStableFunc(parts, func(a, b Signal) int { return step * cmp.Compare(a.Left, b.Left) })
	bus = Signal{Path: path, Kind: parts[0].Kind, Left: parts[0].Left, Right: parts[0].Left - step, scope: parts[0].scope}
	for _, part := range parts {
		if part.Left != bus.Right+step || part.Right != part.Left+step*(part.Width-1) {
			return bus, false
		}
		bus.Right = part.Right
		bus.Width += part.Width
		bus.pieces = append(bus.pieces, part.pieces...)
	}
	return bus, bus.Width <= MaxWidth
}

// Suffixes returns the names by which Find may know a signal, the shortest first.
func (s *Signal) Suffixes() (names []string) {
	for in := s.scope; in != nil; in = in.parent {
		names = append(names, s.Path[min(in.length, len(s.Path)):])
	}
	return slices.Compact(append(names, s.Path))
}

// compareEnds orders strings by their last characters, so that those with one suffix lie together.
func compareEnds(a, b string) int {
	for i := 1; i <= min(len(a), len(b)); i++ {
		if c := cmp.Compare(a[len(a)-i], b[len(b)-i]); c != 0 {
			return c
		}
	}
	return cmp.Compare(len(a), len(b))
}

// Matches returns the signal with a path, or else the different signals whose paths end in it.
func (h *Header) Matches(path string) (found []*Signal) {
	if h.bySuffix == nil {
		for i := range h.Signals {
			h.bySuffix = append(h.bySuffix, int32(i))
		}
		slices.SortFunc(h.bySuffix, func(a, b int32) int { return compareEnds(h.Signals[a].Path, h.Signals[b].Path) })
	}
	path = Canonical(path)
	first := sort.Search(len(h.bySuffix), func(i int) bool { return compareEnds(h.Signals[h.bySuffix[i]].Path, path) >= 0 })
	for _, i := range h.bySuffix[first:] {
		switch s := &h.Signals[i]; {
		case s.Path == path:
			return []*Signal{s}
		case !strings.HasSuffix(s.Path, path):
			return found
		case slices.Contains(s.Suffixes(), path) && (found == nil || !slices.Equal(found[0].pieces, s.pieces)):
			found = append(found, s)
		}
	}
	return found
}

// Find returns the one signal that a path, or the end of one, names.
func (h *Header) Find(path string) (*Signal, error) {
	found := h.Matches(path)
	if len(found) == 1 {
		return found[0], nil
	}
	var names []string
	for _, s := range found[:min(len(found), 4)] {
		names = append(names, s.Path)
	}
	if found != nil {
		return nil, fmt.Errorf("%q fits %d signals, such as %s: give more of its path", path, len(found), strings.Join(names, ", "))
	}
	for i := range h.Signals { // as many parts of each path as were given
		suffixes := h.Signals[i].Suffixes()
		names = append(names, suffixes[min(strings.Count(path, "."), len(suffixes)-1)])
	}
	slices.Sort(names)
	return nil, text.Unknown("signal", path, slices.Compact(names))
}
