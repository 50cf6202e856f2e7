package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// This file chooses the classes that an Anomaly task learns.

// chooseNormal marks the classes that an Anomaly task trains on.
func (d *Dataset) chooseNormal(o Options, all *Set) error {
	d.normal = make([]bool, len(d.Classes))
	names := namesIn(o.Normal, func(name string) bool { return d.findClass(name) >= 0 })
	for _, name := range names {
		class := d.findClass(name)
		if class < 0 {
			return fmt.Errorf("%s: %w", all.File(), text.Unknown("normal class", name, d.Classes))
		}
		d.normal[class] = true
	}
	if len(names) == 0 {
		d.normal[d.likeliestNormal(all, o.FirstEdition)] = true
	}
	return nil
}

// normalNames are what people call the class in which nothing is wrong.
var normalNames = []string{"normal", "ok", "good", "healthy"}

// likeliestNormal returns the commonest class. Among equals the alphabet would prefer "abnormal", so their names decide.
func (d *Dataset) likeliestNormal(all *Set, firstEdition bool) int {
	first := all.commonest()
	counts := all.classCounts()
	if firstEdition || !slices.Contains(counts[first+1:], counts[first]) {
		return first
	}
	for class, name := range d.Classes {
		if counts[class] == counts[first] && slices.Contains(normalNames, strings.ToLower(name)) {
			return class
		}
	}
	d.about = append(d.about, fmt.Sprintf("no one class is the commonest, so %.40s is taken as normal; --set normal=CLASS chooses another",
		d.Classes[first]))
	return first
}

func (d *Dataset) findClass(word string) int {
	word = strings.TrimSpace(word)
	if value, ok := numberIn(word); ok {
		word = numberName(value)
	}
	if class := slices.Index(d.Classes, word); class >= 0 {
		return class
	}
	return slices.IndexFunc(d.Classes, func(name string) bool { return strings.EqualFold(name, word) })
}
