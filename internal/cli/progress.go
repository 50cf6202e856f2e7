package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"github.com/synaptick/synaptick/internal/text"
)

// progress is a bar on a terminal's standard error. It stays away from pipes, and from work that ends at once.
type progress struct {
	terminal *os.File // nil without one
	next     time.Time
	drawn    int // cells
}

const (
	progressCells  = 24
	progressPeriod = 200 * time.Millisecond
	// A caption may hold a score, which is costly. The work gets this many times as long.
	workPerCaption = 50
)

func newProgress(w io.Writer) *progress {
	return &progress{terminal: terminalOf(w), next: time.Now().Add(progressPeriod)}
}

// update asks for the state of the work only when the bar is due to be drawn.
func (p *progress) update(state func() (share float64, caption string)) {
	start := time.Now()
	if p.terminal == nil || start.Before(p.next) {
		return
	}
	share, caption := state()
	p.next = time.Now().Add(max(progressPeriod, workPerCaption*time.Since(start)))
	percent := min(max(int(100*share), 0), 99)
	line := fmt.Sprintf("%3d%% [%-*s] %s", percent, progressCells, strings.Repeat("=", percent*progressCells/100)+">", text.Plain(caption))
	if width, _, err := term.GetSize(p.terminal.Fd()); err == nil && width > 1 {
		line = ansi.Truncate(line, width-1, "") // a line that wraps cannot be drawn over
	}
	p.draw(line)
}

func (p *progress) draw(line string) {
	cells := ansi.StringWidth(line)
	fmt.Fprintf(p.terminal, "\r%s%s\r", line, strings.Repeat(" ", max(p.drawn-cells, 0)))
	p.drawn = cells
}

func (p *progress) clear() {
	if p.drawn > 0 {
		p.draw("")
	}
}
