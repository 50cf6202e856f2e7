package snnfwt

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// span is a stretch of the tested tiles.
type span struct{ from, to int }

func spansOf(tiles []tile) (pictures []span) {
	for k, t := range tiles {
		if k == 0 || t.picture != tiles[k-1].picture {
			pictures = append(pictures, span{from: k})
		}
		pictures[len(pictures)-1].to = k + 1
	}
	return pictures
}

// vote returns the class that most of a picture's tiles are given, the first of equals, and their number.
func (m *Model) vote(picture span) (class, tiles int) {
	votes := make([]int, len(m.textures.classes))
	for _, guess := range m.verdict().guesses[picture.from:picture.to] {
		votes[guess]++
	}
	tiles = slices.Max(votes)
	return slices.Index(votes, tiles), tiles
}

func (m *Model) pictureAccuracy() sim.Metric {
	t := m.textures
	metric := sim.Metric{Name: "picture_accuracy", Value: math.NaN(), Best: sim.Highest}
	if !m.settled() || t.labelled == 0 {
		return metric
	}
	right, labelled := 0, 0
	for _, picture := range t.pictures {
		class := slices.Index(t.classes, t.tested[picture.from].class)
		if class >= 0 {
			labelled++
		}
		if guess, _ := m.vote(picture); guess == class {
			right++
		}
	}
	metric.Value = float64(right) / float64(labelled)
	metric.Text = fmt.Sprintf("%.1f%% (%d of %d pictures)", 100*metric.Value, right, labelled)
	return metric
}

func (m *Model) verdictsSignal() sim.Signal {
	t := m.textures
	columns := []string{"file", "class", "predicted", "confidence"}
	cell := func(i int) string {
		picture := t.pictures[i/len(columns)]
		first := t.tested[picture.from]
		row := [...]string{first.file, t.knownClass(first), "", ""}
		if m.settled() {
			class, tiles := m.vote(picture)
			row[2] = t.classes[class]
			row[3] = fmt.Sprintf("%.2f", float64(tiles)/float64(picture.to-picture.from))
		}
		return row[i%len(columns)]
	}
	return sim.Signal{
		Name: "verdicts", Help: "each test picture's class, the one that most of its tiles get, and their share", Kind: sim.Table,
		Axes: []sim.Axis{{Name: "picture", Len: len(t.pictures)}, sim.LabelledAxis("column", columns...)}, Text: cell,
	}
}

// knownClass returns a tile's class, or "" if no training picture has it.
func (t *textures) knownClass(of tile) string {
	if slices.Contains(t.classes, of.class) {
		return of.class
	}
	return ""
}
