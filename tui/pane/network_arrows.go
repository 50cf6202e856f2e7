package pane

import (
	"cmp"
	"image"
	"slices"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// linkLook is how a kind of link is drawn. A lit one is heavier as well as brighter, so that it shows without colour.
type linkLook struct {
	name      string
	dark, lit draw.Pen
}

func newLinkLook(name, lines string, heads [4]rune) linkLook {
	glyphs := []rune(lines)
	return linkLook{
		name: name,
		dark: draw.Pen{Level: glyphs[0], Upright: glyphs[1], Corners: draw.Round, Heads: heads},
		lit:  draw.Pen{Level: glyphs[2], Upright: glyphs[3], Corners: draw.Heavy, Heads: heads},
	}
}

var linkLooks = [...]linkLook{
	sim.Forward:    newLinkLook("", "─│━┃", draw.Pointed),
	sim.Feedback:   newLinkLook("feedback", "╌╎╍╏", draw.Pointed),
	sim.Teaching:   newLinkLook("teaching", "┄┊┅┋", draw.Pointed),
	sim.Inhibitory: newLinkLook("inhibits", "─│━┃", draw.Barred),
}

func linkStyle(t *draw.Theme, lit bool) draw.Style {
	if lit {
		return t.Warn.With(draw.Bold)
	}
	return t.Dim
}

// arrow is a link as it is drawn.
type arrow struct {
	sim.Link
	returns bool // it stands for the feedback too
}

// withFeedbackMerged draws each forward link and its feedback as one arrow with two heads.
func withFeedbackMerged(links []arrow) (merged []arrow) {
	forward := map[[2]int]int{}
	for _, link := range links {
		i, found := forward[[2]int{link.To, link.From}]
		if found && link.Kind == sim.Feedback && !merged[i].returns {
			merged[i].returns = true
			merged[i].Lit = merged[i].Lit || link.Lit
			continue
		}
		if link.Kind == sim.Forward {
			forward[[2]int{link.From, link.To}] = len(merged)
		}
		merged = append(merged, link)
	}
	return merged
}

// arrows keeps the routes of a diagram's links for as long as its layers stay where they are.
type arrows struct {
	size   image.Point
	nodes  []draw.Node
	pairs  [][2]int
	routes []draw.Route
}

// draw joins the layers that are in view, and returns the links in the order of their routes.
func (a *arrows) draw(c draw.Canvas, d diagram, layers []*layer) []arrow {
	links := a.route(image.Pt(c.W, c.H), d, layers)
	for i, link := range links {
		pen := linkLooks[link.Kind].dark
		if link.Lit {
			pen = linkLooks[link.Kind].lit
		}
		pen.BothWays = link.returns
		c.Arrow(a.routes[i], pen, linkStyle(c.Theme, link.Lit))
	}
	return links
}

// label names the links where there is room. It returns a key to the kinds that have no label, and how many links found no way.
func (a *arrows) label(c draw.Canvas, links []arrow) (key []draw.Span, missing int) {
	var unlabelled [len(linkLooks)]bool
	for i, link := range links {
		if a.routes[i] == nil {
			missing++
		} else if link.Label == "" || !c.Label(a.routes[i], link.Label, linkStyle(c.Theme, link.Lit)) {
			unlabelled[link.Kind] = true
		}
	}
	for kind, look := range linkLooks {
		if unlabelled[kind] && look.name != "" {
			if key != nil {
				key = append(key, draw.Span{Text: "  "})
			}
			sample := string([]rune{look.dark.Level, look.dark.Level, look.dark.Heads[0]})
			key = append(key, dim(c, sample+" "+look.name)...)
		}
	}
	return key, missing
}

// route returns the links that run between two of the layers, in the order of their routes.
func (a *arrows) route(size image.Point, d diagram, layers []*layer) (links []arrow) {
	nodes := make([]draw.Node, len(layers))
	nodeOf := map[int]int{}
	for i, l := range layers {
		box := l.box
		box.Min.X--
		box.Max.X++
		nodes[i] = draw.Node{Box: box, Middle: l.body.Min.Y + (l.body.Dy()-1)/2}
		nodeOf[l.index] = i
	}
	for _, link := range d.Links {
		_, fromShown := nodeOf[link.From]
		_, toShown := nodeOf[link.To]
		if fromShown && toShown && link.From != link.To && link.Kind != sim.Indirect {
			links = append(links, arrow{Link: link})
		}
	}
	const mostApart, roomyHeight = 6, 20
	if len(links) > mostApart && size.Y < roomyHeight {
		links = withFeedbackMerged(links)
	}
	span := func(link arrow) int {
		from, to := d.layers[link.From].box.Min.X, d.layers[link.To].box.Min.X
		return max(from-to, to-from) / leastGutter
	}
	slices.SortStableFunc(links, func(x, y arrow) int { return cmp.Or(cmp.Compare(x.Kind, y.Kind), cmp.Compare(span(x), span(y))) })
	pairs := make([][2]int, len(links))
	for i, link := range links {
		pairs[i] = [2]int{nodeOf[link.From], nodeOf[link.To]}
	}
	if size != a.size || !slices.Equal(nodes, a.nodes) || !slices.Equal(pairs, a.pairs) {
		*a = arrows{size, nodes, pairs, draw.Routes(size, nodes, pairs)}
	}
	return links
}
