package draw

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
)

func TestALongArrowGoesRoundWhatIsInItsWay(t *testing.T) {
	nodes := []Node{{Rect(0, 0, 2, 2), 0}, {Rect(5, 0, 2, 2), 0}, {Rect(10, 0, 2, 2), 0}}
	c := NewCanvas(NewTheme(Braille, colorprofile.ASCII, Dark), 12, 3)
	for _, route := range Routes(image.Pt(c.W, c.H), nodes, [][2]int{{0, 1}, {1, 0}, {1, 2}, {0, 2}}) {
		c.Arrow(route, Pen{Level: '─', Upright: '│', Corners: Round, Heads: Pointed}, c.Plain)
	}
	want := []string{
		"  ──▶  ──▶",
		"  ◀──   ╭▶",
		" ╰──────╯",
	}
	if got := strings.Join(c.Lines(), "\n"); got != strings.Join(want, "\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestRoutesJoinTheirEndsAndCrossOnlyAtRightAngles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	found := 0
	for range 200 {
		var nodes []Node
		for i := range 8 {
			box := Rect(i%4*12+random.IntN(3), i/4*7+random.IntN(2), 1+random.IntN(7), 1+random.IntN(4))
			nodes = append(nodes, Node{box, box.Min.Y})
		}
		pairs := make([][2]int, 10)
		for i := range pairs {
			order := random.Perm(len(nodes))
			pairs[i] = [2]int{order[0], order[1]}
		}
		taken := map[image.Point]uint8{}
		for n, route := range Routes(image.Pt(48, 14), nodes, pairs) {
			if route == nil {
				continue
			}
			found++
			if !route[0].In(nodes[pairs[n][0]].Box) || !route[len(route)-1].In(nodes[pairs[n][1]].Box) {
				t.Fatalf("%v does not join %v of %v", route, pairs[n], nodes)
			}
			for i := 1; i < len(route)-1; i++ {
				in, out := route.turn(i)
				if in < 0 || out < 0 || taken[route[i]]&(takenBy(in)|takenBy(out)) != 0 {
					t.Fatalf("%v jumps, or runs along another, at %v", route, route[i])
				}
				taken[route[i]] |= takenBy(in) | takenBy(out)
				for _, node := range nodes {
					if route[i].In(node.Box) {
						t.Fatalf("%v runs through %v", route, node.Box)
					}
				}
			}
		}
	}
	if found < 1900 {
		t.Errorf("only %d of 2,000 arrows found a way", found)
	}
}
