package pane

import (
	"image"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
)

// Tree draws clusters, with a line for each pattern. Branches join further to the right the further apart they are.
type Tree struct{ top int }

// mergeColumns are two clusters, their distance, and the size of their union.
const mergeColumns = 4

// widestPitch is the most lines from one pattern to the next.
const widestPitch = 4

// branch is a pattern or a merge, and where it is drawn.
type branch struct {
	parts    []int // none for a pattern
	distance float64
	x, y     int
}

// readBranches returns the patterns and then the merges, or nil if the signal is no tree.
func readBranches(merges sim.Signal, patterns int) []branch {
	if merges.Len() != (patterns-1)*mergeColumns {
		return nil
	}
	branches := make([]branch, patterns)
	joined := map[int]bool{}
	for at := 0; at < merges.Len(); at += mergeColumns {
		merge := branch{parts: []int{int(merges.At(at)), int(merges.At(at + 1))}, distance: merges.At(at + 2)}
		for _, part := range merge.parts {
			if part < 0 || part >= len(branches) || joined[part] {
				return nil
			}
			joined[part] = true
		}
		branches = append(branches, merge)
	}
	return branches
}

// The directions in which a cell's lines leave it, and the glyph for each set of them.
const (
	leavesLeft = 1 << iota
	leavesRight
	leavesUp
	leavesDown
)

var junctions = []rune(" ───│┘└┴│┐┌┬│┤├┼")

// treeLines is the lines of a tree, by cell.
type treeLines map[image.Point]int

func (l treeLines) across(y, from, to int) {
	for x := from; x < to; x++ {
		l[image.Pt(x, y)] |= leavesRight
		l[image.Pt(x+1, y)] |= leavesLeft
	}
}

func (l treeLines) down(x, from, to int) {
	for y := from; y < to; y++ {
		l[image.Pt(x, y)] |= leavesDown
		l[image.Pt(x, y+1)] |= leavesUp
	}
}

// placeBranches gives each pattern a line, pitch from the next, and each merge a column. It returns the patterns from the top.
func placeBranches(branches []branch, axis draw.Axis, width, pitch int) (order []int, lines treeLines) {
	lines = treeLines{}
	var place func(i int)
	place = func(i int) {
		b := &branches[i]
		if b.parts == nil {
			b.y = pitch * len(order)
			order = append(order, i)
			return
		}
		place(b.parts[0])
		place(b.parts[1])
		upper, lower := branches[b.parts[0]], branches[b.parts[1]]
		b.x = max(1+axis.Place(b.distance, width-1), upper.x, lower.x)
		b.y = (upper.y + lower.y) / 2
		lines.across(upper.y, upper.x, b.x)
		lines.across(lower.y, lower.x, b.x)
		lines.down(b.x, upper.y, lower.y)
	}
	place(len(branches) - 1)
	return order, lines
}

func (p *Tree) Draw(s Scene, c draw.Canvas) Caption {
	signals := s.signals(func(signal sim.Signal) bool { return signal.At != nil && len(signal.Axes) > 0 })
	if len(signals) < 2 {
		return empty(c)
	}
	names := headings(signals[1].Axes[0], 0, signals[1].Axes[0].Len)
	branches := readBranches(signals[0].Signal, len(names))
	if branches == nil {
		return empty(c)
	}
	c = c.Sub(1, 0, c.W-2, c.H)
	margin := min(widest(c.Theme, names), c.W/2) + 1
	farthest := branches[len(branches)-1].distance
	pitch := min(max((c.H-1)/max(len(names)-1, 1), 1), widestPitch)
	order, lines := placeBranches(branches, draw.Axis{High: farthest}, c.W-margin, pitch)
	c = c.Sub(0, max(c.H-1-pitch*(len(order)-1), 0)/2, c.W, c.H)
	p.top = scroll(p.top, p.top, c.H, len(order))
	labels := c.Labels(names, margin-1)
	for y, pattern := range order[p.top:min(p.top+c.H, len(order))] {
		c.Right(margin-1, pitch*y, labels[pattern], c.Plain)
	}
	for at, directions := range lines {
		c.Text(margin+at.X, at.Y-p.top, string(junctions[directions]), c.Accent)
	}
	return Caption{
		Note: portion("", p.top, c.H, len(order)),
		Key:  dim(c, "distance 0 → "+draw.Short(farthest)),
		Help: signals[0].Name + ": " + signals[0].Help,
	}
}

func (p *Tree) Handle(_ Scene, in Input) Action {
	if in.Kind == Move {
		p.top = max(p.top+in.Y, 0)
	}
	return Action{}
}
