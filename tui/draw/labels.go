package draw

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Labels returns labels that are at most width cells wide, and that differ wherever the given ones do.
// Every pane passes the labels that it shows side by side through here, so that no two are cut alike.
// Only a width that has too few cells to number them can fail to tell them apart.
func (t *Theme) Labels(labels []string, width int) []string {
	if !slices.ContainsFunc(labels, func(label string) bool { return t.Width(label) > width }) {
		return labels
	}
	c := cutter{t, max(width, 0), "…"}
	if t.Glyphs == ASCII {
		c.mark = "~" // three dots would leave no room
	}
	whole := make([]string, len(labels))
	for i, label := range labels {
		whole[i] = t.printable(label)
	}
	ways := []func(string) string{
		c.cutEnd,
		c.cutWords,
		c.cutMiddle,
		func(label string) string { return c.cutShared(label, whole) },
	}
	mixed := c.numbered(whole) // each label in the first way that sets it apart, for when no one way suits them all
	apart := make([]bool, len(whole))
	for _, way := range ways {
		cut := slices.Clone(whole)
		for i, label := range whole {
			if c.Width(label) > c.width {
				cut[i] = way(label)
			}
		}
		if distinct(cut) == distinct(whole) {
			return cut
		}
		uses := map[string]int{}
		for _, label := range cut {
			uses[label]++
		}
		for i, label := range cut {
			if !apart[i] && uses[label] == 1 {
				mixed[i] = label
				apart[i] = true
			}
		}
	}
	if distinct(mixed) == len(mixed) {
		return mixed
	}
	return c.numbered(whole)
}

func distinct(labels []string) int { return len(slices.Compact(slices.Sorted(slices.Values(labels)))) }

// cutter has the ways to shorten a label, from the easiest to read to the surest to keep it apart.
type cutter struct {
	*Theme
	width int
	mark  string // stands for what is left out
}

// head returns as much of a label's start as fits some cells, and tail as much of its end.
func (c cutter) head(label string, cells int) string {
	for i, r := range label {
		cells -= c.runeWidth(r)
		if cells < 0 {
			return label[:i]
		}
	}
	return label
}

func (c cutter) tail(label string, cells int) string {
	over := c.Width(label) - cells
	for i, r := range label {
		if over <= 0 {
			return label[i:]
		}
		over -= c.runeWidth(r)
	}
	return ""
}

// cutEnd gives "sepal_l…".
func (c cutter) cutEnd(label string) string {
	if c.width < 3 || c.Width(label) <= c.width {
		return c.head(label, c.width)
	}
	return c.head(label, c.width-1) + c.mark
}

// labelPart is a word, which in CamelCase starts at a capital, or one other character.
var labelPart = regexp.MustCompile(`\p{Lu}?\p{Ll}+|.`)

// cutWords trims the longest words first, and never a number: "sep_len".
func (c cutter) cutWords(label string) string {
	const shortestWord = 2
	var parts [][]rune
	for _, part := range labelPart.FindAllString(label, -1) {
		parts = append(parts, []rune(part))
	}
	for over := c.Width(label) - c.width; over > 0; over-- {
		longest := 0
		for i, part := range parts {
			if len(part) > len(parts[longest]) {
				longest = i
			}
		}
		if len(parts[longest]) <= shortestWord {
			return c.cutEnd(label)
		}
		parts[longest] = parts[longest][:len(parts[longest])-1]
	}
	return string(slices.Concat(parts...))
}

// cutMiddle gives "sep…gth".
func (c cutter) cutMiddle(label string) string {
	if c.width < 3 {
		return c.tail(label, c.width)
	}
	start := c.head(label, (c.width-1)/2) + c.mark
	return start + c.tail(label, c.width-c.Width(start))
}

// cutShared leaves out the start that a label shares with the one most like it: "s…len…".
func (c cutter) cutShared(label string, all []string) string {
	runes := []rune(label)
	shared := 0
	for _, other := range all {
		if other != label {
			shared = max(shared, sharedStart(runes, []rune(other)))
		}
	}
	for shared > 0 && shared < len(runes) && unicode.IsDigit(runes[shared]) && unicode.IsDigit(runes[shared-1]) {
		shared-- // a number stays whole
	}
	start := c.head(label, (c.width-1)/3)
	if shared <= len([]rune(start)) || c.width < 2 {
		return c.cutEnd(label)
	}
	c.width -= c.Width(start) + 1
	return start + c.mark + c.cutEnd(string(runes[shared:]))
}

func sharedStart(a, b []rune) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// numbered ends each label with its place in the list: "sep#2".
func (c cutter) numbered(labels []string) []string {
	cut := make([]string, len(labels))
	for i, label := range labels {
		number := c.tail("#"+strconv.Itoa(i), c.width)
		start := c.head(label, c.width-len(number))
		cut[i] = strings.TrimRight(start, "#") + number
	}
	return cut
}
