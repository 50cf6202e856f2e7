package draw

import "github.com/synaptick/synaptick/sim"

// Judged returns the style and the mark of a verdict. Nothing else on the screen is green.
func (t *Theme) Judged(verdict sim.Verdict) (style Style, mark string) {
	switch verdict {
	case sim.Good:
		return t.Good.With(Bold), " ✓"
	case sim.Fair:
		return t.Warn.With(Bold), " (fair)"
	case sim.Poor:
		return t.Bad, " ✗"
	}
	return t.Strong, ""
}

// Verdict returns a score with its colour and mark: "test 94.7% ✓".
func (t *Theme) Verdict(score sim.Score) Span {
	style, mark := t.Judged(score.Verdict())
	if !score.Known() {
		return Span{score.Note, style}
	}
	return Span{score.Brief() + mark, style}
}
