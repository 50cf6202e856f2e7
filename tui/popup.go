package tui

import (
	"cmp"
	"fmt"
	"image"

	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

func (b *board) offerSaved() {
	b.togglePopup("Saved runs", func(b *board) pane.Pane { return &pane.Saved{Runs: b.savedRuns()} })
}

func (b *board) savedRuns() []pane.SavedRun {
	if b.options.Saved == nil {
		return nil
	}
	return b.options.Saved()
}

// togglePopup opens a popup, or closes it if it is the one that is open.
func (b *board) togglePopup(title string, content func(*board) pane.Pane) {
	if b.popup != nil && b.popup.view.Title == title {
		b.popup = nil
	} else {
		b.popup = titled(title, content(b))
	}
}

// popupRect centres a box that is as large as its content.
func (b *board) popupRect(body image.Rectangle) image.Rectangle {
	size := image.Pt(min(body.Dx(), 72), 3)
	switch p := b.popup.Pane.(type) {
	case *pane.Reader:
		size.X = min(body.Dx(), max(widest(b.theme, p.Lines)+4, 30), widestPopup)
		size.Y = len(p.Wrapped(b.theme, size.X-4)) + 2
	case *pane.Answers:
		size.Y = len(p.Lines(b.theme, size.X-4)) + 2
	case *pane.Roster:
		size = image.Pt(min(body.Dx(), 84), max(len(p.Students()), 1)+3)
	case *pane.Saved:
		size.Y = max(len(p.Runs), 1) + 2
	}
	size.Y = min(size.Y, body.Dy())
	corner := body.Min.Add(body.Size().Sub(size).Div(2))
	return image.Rectangle{corner, corner.Add(size)}
}

// about describes the run: what it is, what was read from its data, and its scores as they stand.
func about(b *board) pane.Pane {
	s := b.session()
	t := b.theme
	setup := s.Setup()
	lines := [][]draw.Span{{{Text: setup.Preset + "  ", Style: t.Strong}, {Text: setup.Description}}}
	for _, note := range s.Model().Describe().Notes {
		lines = append(lines, []draw.Span{{Text: note}})
	}
	var metrics []pane.Entry
	for _, m := range s.Model().Metrics() {
		metrics = append(metrics, pane.Entry{Name: m.Name, Meaning: cmp.Or(m.Text, fmt.Sprintf("%.5g", m.Value))})
	}
	lines = append(append(lines, nil), section(t, fmt.Sprintf("Scores at tick %v, seed %d", s.Now().At, setup.Seed), metrics)...)
	if setup.Next != "" {
		lines = append(lines, nil, []draw.Span{{Text: "Next  ", Style: t.Strong}, {Text: setup.Next}})
	}
	return &pane.Reader{Lines: lines}
}
