package draw

import (
	"container/heap"
	"image"
	"slices"
)

// Node is a box that arrows start from, end at and go round.
type Node struct {
	Box    image.Rectangle
	Middle int // the row at which they would best meet it
}

// Route is the cells of an arrow, after one in its source's box and before one in its target's. It is nil if there is no way.
type Route []image.Point

// What a route pays for, on top of 1 for each cell.
const (
	bendCost     = 4
	crossingCost = 8
	endwaysCost  = 3 // leaving or reaching a box at its top or its bottom
	// mostFailures bounds the searches that find nothing, since each of those visits every cell.
	mostFailures = 4
)

// directions go clockwise, so that opposite ones differ by 2, and the even ones are level.
var directions = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// The ways in which a cell can be taken.
const (
	takenLevel   = 1
	takenUpright = 2
	takenWhole   = takenLevel | takenUpright
)

func takenBy(direction int) uint8 { return 1 << (direction % 2) }

// router finds the cheapest way for one arrow after another, by A*. A state is a cell, and the direction in which it is left.
type router struct {
	bounds image.Rectangle
	taken  []uint8
	cost   []int32 // for each state; 0 until it is reached
	from   []int32
}

// Routes joins pairs of nodes with arrows that cross only at right angles. Earlier pairs get the better ways.
func Routes(size image.Point, nodes []Node, pairs [][2]int) []Route {
	cells := size.X * size.Y
	r := router{image.Rectangle{Max: size}, make([]uint8, cells), make([]int32, 4*cells), make([]int32, 4*cells)}
	for _, node := range nodes {
		box := node.Box.Intersect(r.bounds)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				r.taken[r.cell(image.Pt(x, y))] = takenWhole
			}
		}
	}
	routes := make([]Route, len(pairs))
	for i, failures := 0, 0; i < len(pairs) && failures < mostFailures; i++ {
		routes[i] = r.search(nodes[pairs[i][0]], nodes[pairs[i][1]])
		if routes[i] == nil {
			failures++
		}
		r.take(routes[i])
	}
	return routes
}

func (r *router) cell(at image.Point) int { return at.Y*r.bounds.Dx() + at.X }

func (r *router) place(state int32) (at image.Point, direction int) {
	cell := int(state / 4)
	return image.Pt(cell%r.bounds.Dx(), cell/r.bounds.Dx()), int(state % 4)
}

func (r *router) isFree(at image.Point) bool { return at.In(r.bounds) && r.taken[r.cell(at)] == 0 }

// portCost is what it costs to meet a node at a cell beside its box.
func (n Node) portCost(at image.Point, direction int) int32 {
	if direction%2 == 1 {
		return int32(endwaysCost + distance(at.X, (n.Box.Min.X+n.Box.Max.X)/2))
	}
	if at.Y < n.Middle { // a second arrow goes under the first, which leaves room above for a label
		return int32(n.Middle-at.Y) + 2
	}
	return int32(at.Y - n.Middle)
}

func distance(a, b int) int { return max(a-b, b-a) }

func (r *router) search(source, target Node) Route {
	clear(r.cost)
	var open frontier
	reach := func(at image.Point, direction int, cost, from int32) {
		state := int32(4*r.cell(at) + direction)
		if at.Add(directions[direction]).In(target.Box) {
			cost += target.portCost(at, direction)
		}
		if r.cost[state] != 0 && r.cost[state] <= cost {
			return
		}
		r.cost[state] = cost
		r.from[state] = from
		across := max(target.Box.Min.X-1-at.X, at.X-target.Box.Max.X, 0)
		down := max(target.Box.Min.Y-1-at.Y, at.Y-target.Box.Max.Y, 0)
		heap.Push(&open, candidate{state, cost + int32(across+down)})
	}
	leave := func(at image.Point, direction int, cost, from int32) {
		reach(at, direction, cost, from)
		for _, turned := range [2]int{(direction + 1) % 4, (direction + 3) % 4} {
			if at.Add(directions[turned]).In(target.Box) { // a head that is also a corner is hard to read
				reach(at, turned, cost+3*bendCost, from)
			} else {
				reach(at, turned, cost+bendCost, from)
			}
		}
	}
	around := source.Box.Inset(-1)
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			for direction, step := range directions {
				if at := image.Pt(x, y); r.isFree(at) && at.Sub(step).In(source.Box) {
					leave(at, direction, 1+source.portCost(at, direction), startingTo(direction))
				}
			}
		}
	}
	for open.Len() > 0 {
		state := heap.Pop(&open).(candidate).state
		at, direction := r.place(state)
		next := at.Add(directions[direction])
		switch {
		case next.In(target.Box) && r.isFree(at):
			return r.trace(state)
		case r.isFree(next):
			leave(next, direction, r.cost[state]+1, state)
		case next.In(r.bounds) && r.taken[r.cell(next)]&takenBy(direction) == 0:
			reach(next, direction, r.cost[state]+1+crossingCost, state)
		}
	}
	return nil
}

// startingTo stands for the state before a route's first, which says only in which direction it leaves its source.
func startingTo(direction int) int32 { return int32(-1 - direction) }

// trace returns the route that ends in a state, unless it has had to cross itself to turn round.
func (r *router) trace(state int32) Route {
	at, direction := r.place(state)
	route := Route{at.Add(directions[direction])}
	for ; state >= 0; state = r.from[state] {
		at, _ = r.place(state)
		if slices.Contains(route, at) {
			return nil
		}
		route = append(route, at)
	}
	route = append(route, at.Sub(directions[-1-state]))
	slices.Reverse(route)
	return route
}

// take leaves a route's straight stretches for others to cross.
func (r *router) take(route Route) {
	for i := 1; i < len(route)-1; i++ {
		in, out := route.turn(i)
		r.taken[r.cell(route[i])] |= takenBy(in) | takenBy(out)
		if i == 1 || i == len(route)-2 {
			r.taken[r.cell(route[i])] = takenWhole
		}
	}
}

// turn returns the directions in which the route enters and leaves its ith cell.
func (route Route) turn(i int) (in, out int) {
	return slices.Index(directions[:], route[i].Sub(route[i-1])), slices.Index(directions[:], route[i+1].Sub(route[i]))
}

type candidate struct{ state, estimate int32 }

// frontier is a heap of the states that are still to be visited.
type frontier []candidate

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].estimate < f[j].estimate }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(c any)        { *f = append(*f, c.(candidate)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
