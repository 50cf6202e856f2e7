package tui

import (
	"fmt"

	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

// footerHint returns a key's word in the footer, or "" to leave it out for now, and how readily it gives up its room.
type footerHint func(*board) (label string, dropRank int)

// paintFooter shows as many keys as fit. Those that are never dropped stand at the end.
func (b *board) paintFooter(c draw.Canvas) {
	var items []item
	for _, key := range Keys() {
		if key.footer == nil || b.refuses(key) {
			continue
		}
		label, dropRank := key.footer(b)
		if label == "" {
			continue
		}
		spans := []draw.Span{{Text: key.Name, Style: c.Accent.With(draw.Bold)}, {Text: " " + label, Style: c.Dim}}
		items = append(items, item{spans: spans, dropRank: dropRank, atEnd: dropRank == 0, key: key.Name})
	}
	b.paintItems(c, 0, c.H-1, items)
}

func labelIf(shown bool, label string) string {
	if shown {
		return label
	}
	return ""
}

func closeHint(b *board) (string, int)   { return labelIf(b.canClose(), "close"), 1 }
func pageHint(b *board) (string, int)    { return labelIf(len(b.focus.view.Pages) > 1, "page"), 4 }
func commandHint(b *board) (string, int) { return labelIf(!b.following, "command"), 3 }
func modelsHint(b *board) (string, int)  { return labelIf(b.isFolded(), "models"), 4 }
func paramsHint(b *board) (string, int)  { return labelIf(b.isFolded(), "setup"), 4 }
func forkHint(b *board) (string, int)    { return labelIf(b.following, "fork"), 1 }

func runHint(b *board) (string, int) {
	switch {
	case b.activity.Busy:
		return "stop", 1
	case b.workspace.Running():
		return "pause", 1
	}
	return "run", 1
}

func followHint(b *board) (string, int) {
	if b.following {
		return "my run", 1
	}
	return labelIf(b.options.Class.Student != nil, "follow"), 2
}

func handHint(b *board) (string, int) {
	if b.notices.HandUp {
		return "hand is up", 1
	}
	return labelIf(b.options.Class.Student != nil, "hand"), 3
}

func rosterHint(b *board) (string, int) {
	teacher := b.options.Class.Teacher
	if teacher == nil {
		return labelIf(b.options.Class.Code != "" && !b.pressed["c"], "my code"), 2
	}
	here, _, hands := pane.Present(teacher.Roster())
	return fmt.Sprintf("class of %d", here) + labelIf(hands > 0, fmt.Sprintf(", hands up: %d", hands)), 1
}
