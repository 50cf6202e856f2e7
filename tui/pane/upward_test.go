package pane_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

func drawnOn(p pane.Pane, s pane.Scene, width, height int) string {
	c := draw.NewCanvas(draw.NewTheme(draw.Braille, colorprofile.ANSI256, draw.Dark), width, height)
	p.Draw(s, c)
	return c.String()
}

// An upward grid looks like an ordinary one that has its rows in the other order.
func TestUpwardGridsAreDrawnFromTheBottom(t *testing.T) {
	const rows, columns = 6, 4
	var values, turned []float64
	for i := range rows * columns {
		values = append(values, float64(i%7)/6)
	}
	for row := range slices.Chunk(values, columns) {
		turned = slices.Concat(row, turned)
	}
	gridOf := func(values []float64, upward bool) pane.Scene {
		axis := sim.Axis{Name: "unit", Len: len(values), Fold: columns, Upward: upward}
		s := scene(t, 0, values, sim.Signal{Name: "a", High: 1, Axes: []sim.Axis{axis}})
		s.Page.Diagram = &sim.Diagram{Layers: []sim.Layer{{Name: "A", Activity: sim.Ref{Name: "a"}}}}
		return s
	}
	for _, kind := range []sim.ViewKind{sim.GridView, sim.NetworkView} {
		for _, height := range []int{5, 20} {
			got := drawnOn(pane.For(kind), gridOf(values, true), 40, height)
			same := got == drawnOn(pane.For(kind), gridOf(turned, false), 40, height)
			if !same || got == drawnOn(pane.For(kind), gridOf(values, false), 40, height) {
				t.Errorf("kind %d in %d lines:\n%s", kind, height, got)
			}
		}
	}
	grid, s := &pane.Grid{}, gridOf(values, true)
	grid.Handle(s, pane.Input{Kind: pane.Move, Point: image.Pt(0, -1)})
	if got := grid.Cursor(s).String(); got != "a[18]" {
		t.Errorf("up from the middle, a[14], leads to %s", got)
	}
}

func TestBarsWriteNoExponentsOnAnOrdinaryScale(t *testing.T) {
	s := scene(t, 0, []float64{2.87e-7, -1e-9, 0.00234, 0.95}, sim.Signal{Name: "a", High: 1, Axes: axes(4)})
	got := drawnOn(&pane.Bars{}, s, 40, 4)
	if strings.Contains(got, "e-") || strings.Contains(got, "-0") || !strings.Contains(got, "0.002") {
		t.Error(got)
	}
}
