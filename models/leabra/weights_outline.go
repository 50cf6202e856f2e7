package leabra

import (
	"errors"
	"fmt"
	"go/token"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/format/wts"
	"github.com/synaptick/synaptick/sim"
)

// This file works a network out from its weights file alone.

var notInName = regexp.MustCompile(`[^A-Za-z0-9_]`)

// ownName returns the name that a layer of emergent's has here.
func ownName(name string) string {
	name = notInName.ReplaceAllString(name, "_")
	if !layerName.MatchString(name) || token.IsKeyword(name) {
		name = "L" + name
	}
	return name[:min(len(name), longestName)]
}

// layerSizes returns the number of units in each layer that has a link. That of a layer that only sends is a lower bound.
func layerSizes(n *wts.Network) map[string]int {
	sizes := map[string]int{}
	for _, l := range n.Layers {
		for _, p := range l.Projections() {
			to, from := ownName(l.Layer), ownName(p.From)
			sizes[to] = max(sizes[to], len(p.Rs))
			sizes[from] = max(sizes[from], p.Senders())
		}
	}
	return sizes
}

func checkOutline(n *wts.Network) error {
	sizes := layerSizes(n)
	if len(sizes) == 0 {
		return errors.New("it holds no weights: a .wts file lists Layers, each with its Prjns or Paths")
	}
	for name, size := range sizes {
		if size > mostUnits {
			return fmt.Errorf("layer %s has over %d units, which is the limit", name, mostUnits)
		}
	}
	return nil
}

// squarish returns a shape for a layer of which only the size is known.
func squarish(units int) shape {
	const longestLine = 12
	rows := int(math.Sqrt(float64(units)))
	for units%rows != 0 {
		rows--
	}
	if rows == 1 || units <= longestLine {
		return shape{units}
	}
	return shape{rows, units / rows}
}

// outlineSettings returns the layers and projections, and a run that shows each pattern once and learns nothing.
func outlineSettings(n *wts.Network, origin string, withoutPatterns bool) []sim.Setting {
	var settings []sim.Setting
	set := func(name, value string) {
		settings = append(settings, sim.Setting{Name: name, Value: value, Origin: origin})
	}
	sizes := layerSizes(n)
	names := map[string]int{} // how many projections have asked for each
	variant := "modern"
	var layers, projections []string
	for _, l := range n.Layers {
		to := ownName(l.Layer)
		if sizes[to] == 0 {
			continue
		}
		layers = append(layers, to)
		if l.MetaData[biasesKey] != "" {
			variant = "classic"
		}
		for key, param := range layerKeys {
			if value := l.MetaData[key]; value != "" {
				set(to+"."+param, value)
			}
		}
		if withoutPatterns && l.MetaData["Role"] == roleNames[target] { // random targets would only be missed
			set(to+".role", roleNames[hidden])
		}
		shares := relativeScales(n, &l, sizes)
		for i, p := range l.Projections() {
			name, entry := ownName(p.From)+"To"+to, ownName(p.From)+" -> "+to
			if own := p.MetaData[nameKey]; own != "" {
				name = ownName(own)
			}
			names[name]++
			if names[name] > 1 {
				name = fmt.Sprint(name, "_", names[name])
			}
			if name != ownName(p.From)+"To"+to {
				entry = name + ": " + entry
			}
			projections = append(projections, entry)
			if shares != nil {
				set(name+".rel", strconv.FormatFloat(shares[i], 'g', 3, 64))
			}
			if p.MetaData[inhibitoryKey] == "true" {
				set(name+".inhibitory", "true")
			}
		}
	}
	if len(layers) == 1 { // nothing could happen under a hard clamp
		set(layers[0]+".clamp", "soft")
	}
	if withoutPatterns {
		set("patterns", "8")
	}
	set("layers", strings.Join(layers, ","))
	set("projections", strings.Join(projections, ","))
	set("variant", variant)
	set("eta", "0")
	set("epochs", "1")
	set("order", "listed")
	return settings
}

// relativeScales returns the rel of each projection into a layer, as far as the file's scales tell: rel / Σrel = scale · K.
// A network that was saved before it ran has every scale at 1, and tells nothing.
func relativeScales(n *wts.Network, l *wts.Layer, sizes map[string]int) (shares []float64) {
	for _, p := range l.Projections() {
		sender := slices.IndexFunc(n.Layers, func(other wts.Layer) bool { return other.Layer == p.From })
		if sender < 0 {
			return nil
		}
		scale, _ := strconv.ParseFloat(p.MetaData[scaleKey], 32) // what is missing counts as 0
		activity, _ := strconv.ParseFloat(n.Layers[sender].MetaData[activityKey], 32)
		fanIn := float32(p.Links()) / float32(len(p.Rs))
		share := scale * float64(expectedLinks(float32(activity), sizes[ownName(p.From)], fanIn))
		if scale == 1 || !(share > 0 && share <= 100) {
			return nil
		}
		shares = append(shares, share)
	}
	return shares
}
