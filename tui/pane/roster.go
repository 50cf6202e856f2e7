package pane

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/tui/draw"
)

// Roster lists the class for its teacher, with those who need help first.
type Roster struct {
	Students func() []Student
	Locked   func() bool // the solutions are
	Watched  Student     // whose screen the teacher has picked, if anyone's

	list
	shown  []standing
	picked string      // the ID under a cursor that has been moved, which stays on it as the order changes
	corner image.Point // of the watched screen, if that is larger than the teacher's
}

func (p *Roster) sort(students []Student) {
	p.shown = p.shown[:0]
	now := time.Now()
	for _, s := range students {
		p.shown = append(p.shown, s.standing(now))
	}
	slices.SortFunc(p.shown, func(a, b standing) int {
		return cmp.Or(cmp.Compare(a.need, b.need), a.Hand.Compare(b.Hand), b.attempts-a.attempts,
			int(b.onStep.Minutes())-int(a.onStep.Minutes()), cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	if i := slices.IndexFunc(p.shown, func(s standing) bool { return s.ID == p.picked }); i >= 0 {
		p.cursor = i
	}
}

var rosterColumns = []struct {
	title string
	width int
}{{"name", 17}, {"now", 15}, {"lesson step", 14}, {"on it", 7}, {"tries", 7}, {"passed", 99}}

func drawRosterRow(line draw.Canvas, cells ...draw.Span) {
	x := 0
	for i, cell := range cells {
		line.Sub(x, 0, rosterColumns[i].width-1, 1).Text(0, 0, cell.Text, cell.Style)
		x += rosterColumns[i].width
	}
}

func (p *Roster) Draw(s Scene, c draw.Canvas) Caption {
	students := p.Students()
	p.sort(students)
	if len(students) == 0 {
		c.Notice("nobody has connected yet")
		return Caption{Key: p.keys(c.Theme)}
	}
	var titles []draw.Span
	for _, column := range rosterColumns {
		titles = append(titles, draw.Span{Text: column.title, Style: c.Dim})
	}
	drawRosterRow(c.Sub(1, 0, c.W-2, 1), titles...)
	caption := p.draw(s, c.Sub(0, 1, c.W, c.H-1), len(p.shown), func(i int, line draw.Canvas) {
		drawRosterRow(line, p.shown[i].cells(c.Theme)...)
	})
	caption.addKey(p.keys(c.Theme))
	here, following, _ := Present(students)
	caption.Note = fmt.Sprintf("%d here, %d following", here, following)
	caption.Help = p.shown[p.cursor].summary()
	return caption
}

func (p *Roster) keys(t *draw.Theme) []draw.Span {
	lock := "lock solutions"
	if p.Locked() {
		lock = "unlock solutions"
	}
	return keyHints(t, "enter", "watch", "A", "answers", "G", "all to my step", "L", lock)
}

func (s standing) cells(t *draw.Theme) []draw.Span {
	style := t.Plain
	if s.need == absent {
		style = t.Dim
	}
	now := map[need]draw.Span{
		handUp:    {Text: "▲ hand up", Style: t.Warn.With(draw.Bold)},
		stuck:     {Text: "stuck", Style: t.Bad},
		working:   {Text: "working"},
		stepDone:  {Text: "✓ step done", Style: t.Good},
		elsewhere: {Text: s.Run},
		absent:    {Text: "away; run kept", Style: t.Dim},
	}[s.need]
	if s.Following && s.need == elsewhere {
		now.Text = "following you"
	}
	cells := []draw.Span{{Text: s.Name, Style: style}, now}
	if s.sheet.Lesson == "" {
		return cells
	}
	step := fmt.Sprintf("%d/%d %s", s.sheet.Step+1, s.sheet.Steps, strings.TrimPrefix(s.sheet.Lesson, lesson.Prefix))
	onStep := ""
	tries := ""
	if s.onStep > 0 {
		onStep = fmt.Sprintf("%dm", int(s.onStep.Minutes()))
		tries = fmt.Sprint(s.attempts)
	}
	passed := fmt.Sprintf("%d/%d %s", s.sheet.Passed(), len(s.sheet.Marks), Marks(s.sheet))
	for _, text := range []string{step, onStep, tries, passed} {
		cells = append(cells, draw.Span{Text: text, Style: style})
	}
	return cells
}

// summary gives the task in hand, or else the score in each lesson.
func (s standing) summary() string {
	if i := s.sheet.InHand(); i >= 0 && s.onStep > 0 {
		return s.Name + ": " + s.sheet.Marks[i].Text
	}
	summary := s.Name
	for _, sheet := range s.Sheets {
		summary += fmt.Sprintf("  %s %d/%d", strings.TrimPrefix(sheet.Lesson, lesson.Prefix), sheet.Passed(), len(sheet.Marks))
	}
	return summary
}

func (p *Roster) Handle(_ Scene, in Input) Action {
	if p.Watched.ID != "" {
		if in.Kind == Move {
			p.corner = p.corner.Add(image.Pt(8*in.X, in.Y))
		}
		return Action{}
	}
	if in.Kind == Click {
		in.Y--
	}
	if len(p.shown) == 0 || in.Kind == Click && in.Y < 0 {
		return Action{}
	}
	chosen := p.handle(in, len(p.shown))
	p.picked = p.shown[p.cursor].ID
	if chosen {
		p.Watched = p.shown[p.cursor].Student
		p.corner = image.Point{}
	}
	return Action{}
}

// DrawScreen fills a canvas with the watched student's screen, under a label.
func (p *Roster) DrawScreen(c, screen draw.Canvas) {
	c.Fill(' ', c.Plain)
	p.corner.X = max(min(p.corner.X, screen.W-c.W), 0)
	p.corner.Y = max(min(p.corner.Y, screen.H-c.H), 0)
	c.Paste(screen.Sub(p.corner.X, p.corner.Y, c.W, c.H))
	keys := keyHints(c.Theme, "esc", "back")
	if screen.W == 0 {
		c.Notice("there is no screen to show while " + p.Watched.Name + " is not here")
	} else if screen.W > c.W || screen.H > c.H {
		keys = keyHints(c.Theme, "esc", "back", "arrows", "the rest of their screen")
	}
	footer := c.Sub(0, c.H-1, c.W, 1)
	footer.Fill(' ', c.Plain)
	x := footer.Text(1, 0, " WATCHING "+p.Watched.Name+" ", c.Cursor.With(draw.Bold))
	footer.Spans(x+2, 0, keys...)
}
