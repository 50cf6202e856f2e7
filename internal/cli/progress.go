package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progress is a bar on a terminal's standard error. It stays away from pipes, and from work that ends at once.
type progress struct {
	bar  *progressbar.ProgressBar // nil without a terminal, since the state may cost a test pass
	next time.Time
}

const (
	progressSteps  = 1000
	progressPeriod = 200 * time.Millisecond
	// A caption may hold a score, which is costly. The work gets this many times as long.
	workPerCaption = 50
)

func newProgress(w io.Writer) *progress {
	if !isTerminal(w) {
		return &progress{}
	}
	return &progress{next: time.Now().Add(progressPeriod), bar: progressbar.NewOptions(progressSteps,
		progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(24),
		progressbar.OptionSetTheme(progressbar.ThemeASCII), progressbar.OptionShowDescriptionAtLineEnd())}
}

// update asks for the state of the work only when the bar is due to be drawn.
func (p *progress) update(state func() (share float64, caption string)) {
	start := time.Now()
	if p.bar == nil || start.Before(p.next) {
		return
	}
	share, caption := state()
	p.next = time.Now().Add(max(progressPeriod, workPerCaption*time.Since(start)))
	p.bar.Describe(caption)
	_ = p.bar.Set(min(int(share*progressSteps), progressSteps-1)) // a bar that cannot be drawn is no reason to stop
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// untilSignal returns a context that ends on Ctrl+C, a kill or a hang-up. A second signal ends the process.
func untilSignal(parent context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(parent, signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
