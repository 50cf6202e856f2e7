package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const (
	maxSuggestions = 3
	maxListed      = 12  // known names that Unknown still spells out
	maxCompared    = 256 // bytes; the edit distance is quadratic in the length
)

// Nearest returns up to three known names that word may have meant, best
// first: those a few edits away, and those that contain it or start it.
// Letter case is ignored.
func Nearest(word string, known []string) []string {
	if word == "" || len(word) > maxCompared {
		return nil
	}
	type match struct {
		name  string
		edits int
	}
	var matches []match
	word = strings.ToLower(word)
	length := utf8.RuneCountInString(word)
	for _, name := range known {
		if len(name) > maxCompared {
			continue
		}
		lower := strings.ToLower(name)
		edits := levenshtein.ComputeDistance(word, lower)
		typo := edits < length && edits <= min(1+length/4, 3)
		part := strings.HasPrefix(lower, word) ||
			length >= 3 && strings.Contains(lower, word) ||
			len(lower) >= 3 && strings.HasPrefix(word, lower)
		if typo || part {
			matches = append(matches, match{name, edits})
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.edits, b.edits) })
	var names []string
	for _, m := range matches {
		if len(names) < maxSuggestions && !slices.Contains(names, m.name) {
			names = append(names, m.name)
		}
	}
	return names
}

// Unknown returns the error for a word that names no known thing of its kind.
// It suggests the nearest names, or lists them all when they are few.
func Unknown(kind, word string, known []string) error {
	if near := Nearest(word, known); len(near) > 0 {
		return fmt.Errorf("unknown %s %.80q; did you mean %s?", kind, word, either(near))
	}
	if len(known) > 0 && len(known) <= maxListed {
		return fmt.Errorf("unknown %s %.80q; choose %s", kind, word, either(known))
	}
	return fmt.Errorf("unknown %s %.80q", kind, word)
}

// either joins names as "a, b or c".
func either(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return Plain(names[0])
	}
	return Plain(strings.Join(names[:last], ", ") + " or " + names[last])
}
