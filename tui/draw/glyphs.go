package draw

import (
	"cmp"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"golang.org/x/text/unicode/norm"
)

// Glyphs is a set of characters that a terminal's font can be trusted with.
type Glyphs int

const (
	Braille Glyphs = iota
	Blocks         // what a Windows console font has
	ASCII
)

func (g Glyphs) String() string { return [...]string{"braille", "blocks", "ASCII"}[g] }

// Next goes round the sets.
func (g Glyphs) Next() Glyphs { return (g + 1) % (ASCII + 1) }

// GlyphsFor picks the set from an environment's locale.
func GlyphsFor(environ []string) Glyphs {
	env := uv.Environ(environ)
	locale := strings.ToLower(cmp.Or(env.Getenv("LC_ALL"), env.Getenv("LC_CTYPE"), env.Getenv("LANG")))
	switch {
	case locale == "":
		return Blocks
	case strings.Contains(locale, "utf-8"), strings.Contains(locale, "utf8"):
		return Braille
	}
	return ASCII
}

// spelled writes out in ASCII the symbols that have no likeness of one character.
var spelled = strings.NewReplacer(
	"α", "alpha", "β", "beta", "γ", "gamma", "δ", "delta", "Δ", "d", "ε", "eps", "η", "eta", "θ", "theta", "ι", "iota", "λ", "lambda",
	"μ", "mu", "µ", "u", "π", "pi", "ρ", "rho", "σ", "sigma", "Σ", "sum ", "τ", "tau", "φ", "phi", "ω", "omega", "∇", "grad ", "∂", "d",
	"²", "^2", "³", "^3", "√", "sqrt ", "∞", "inf", "≤", "<=", "≥", ">=", "≠", "!=", "±", "+-", "←", "<-", "→", "->", "…", "...", "‖", "||",
)

func pairs(list string) map[rune]rune {
	table := map[rune]rune{}
	for pair := range strings.FieldsSeq(list) {
		runes := []rune(pair)
		table[runes[0]] = runes[1]
	}
	return table
}

var likeness = [...]map[rune]rune{
	Blocks: pairs("╭┌ ╮┐ ╰└ ╯┘ ╴─ ╶─ ━═ ┄· ╌- ┊│ ✓√ ✗x ◆♦ ▸► ◂◄ ▾▼ ▶► ◀◄ ┃║ ┏╔ ┓╗ ┗╚ ┛╝ ╎│ ╍= ╏║ ┅≡ ┋║ ◐◙ ◇◊ ↺@"),
	ASCII: pairs("╭. ╮. ╰' ╯' ─- │| ┤| ├| └+ ┬+ ┴+ ┼+ ╴- ╶- ━= ═= ┄. ╌~ ┊: ✓* ✗x ◆# ●O ▸> ◂< ▾v ▲^ ▼v ↑^ ↓v " +
		"‹< ›> ·. ×x −- –- —- ≈~ ≠! ≡E …~ " +
		"▶> ◀< ┃H ┏+ ┓+ ┗+ ┛+ ╎! ╍= ╏H ┅: ┋H ○. ◐o ◇? ↺@ ■# ¶; " +
		"█# ▌# ▄. ▀' ░: ▒+ ▓% ‘' ’' “\" ”\""),
}

// substitute returns the nearest character that the set has.
func (g Glyphs) substitute(r rune) rune {
	if like, found := likeness[g][r]; found {
		return like
	}
	if g != ASCII {
		return r
	}
	if base := norm.NFKD.String(string(r))[0]; base <= '~' {
		return rune(base)
	}
	return '?'
}
