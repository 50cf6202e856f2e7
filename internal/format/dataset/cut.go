package dataset

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/format/sound"
	"github.com/synaptick/synaptick/internal/text"
)

// Medium is what a Cut is made of.
type Medium string

// The media.
const (
	Pictures Medium = "pictures"
	Clips    Medium = "clips"   // whole sounds
	Windows  Medium = "windows" // of long sounds
	Series   Medium = "series"  // windows of a table's rows
)

// AutoWindow, as Options.Window, cuts sounds only if they are long.
const AutoWindow = -1

// Cut says how files become small pictures of one size: photographs, or the spectrograms of sounds and time series.
// It is part of a Plan.
type Cut struct {
	Medium Medium `json:"medium"`
	Width  int    `json:"width"`
	// Strips are the pictures' parts, from the top. Each has one scale, so that what is faint stays faint.
	Strips []Strip `json:"strips"`

	Window   float64        `json:"window,omitempty"` // in seconds, or rows of a table
	Analysis sound.Analysis `json:"analysis,omitzero"`
	Negative bool           `json:"negative,omitempty"` // dark pixels are the ones that spike

	// A table's columns: those that are measured, its label, and its timestamps or -1.
	Columns []int `json:"columns,omitempty"`
	Labels  []int `json:"labels,omitempty"`
	Time    int   `json:"time,omitempty"`

	Devices []int `json:"devices,omitempty"` // the columns that tell a table's devices apart
	Ties    bool  `json:"ties,omitempty"`    // the user has named the devices, so timestamps that repeat are a coarse clock's
}

// IsMedia reports whether the rows are pictures that a Cut has made.
func (d *Dataset) IsMedia() bool { return d.cut != nil }

// isFolder reports whether they were made of sounds or pictures, and not of a table.
func (d *Dataset) isFolder() bool { return d.cut != nil && d.cut.Medium != Series }

// Strip is some rows of a picture that hold one kind of value.
type Strip struct {
	Name     string `json:"name"`
	Rows     int    `json:"rows"`
	Spectrum bool   `json:"spectrum,omitempty"` // its rows are the Analysis's bands, the highest first
}

// rowNames returns the name of each row of a picture.
func (c *Cut) rowNames() (names []string) {
	for _, strip := range c.Strips {
		for row := range strip.Rows {
			name := text.Plain(strip.Name)
			switch {
			case strip.Spectrum && c.Medium == Series:
				name += fmt.Sprintf(" period %.3g", 1/c.centre(strip.Rows-1-row))
			case strip.Spectrum:
				name = frequencyName(c.centre(strip.Rows - 1 - row))
			case strip.Rows > 1:
				name += fmt.Sprint(" ", row)
			}
			names = append(names, name)
		}
	}
	return names
}

// frequencyName has at most three digits before the point, so that a label that is cut short loses none of them.
func frequencyName(hertz float64) string {
	if math.Round(hertz) < 1000 {
		return fmt.Sprintf("%.0f Hz", hertz)
	}
	return fmt.Sprintf("%.2f kHz", hertz/1000)
}

func (c *Cut) centre(band int) float64 { return (c.Analysis.Edge(band) + c.Analysis.Edge(band+1)) / 2 }

func (c *Cut) size() (cells int) {
	for _, strip := range c.Strips {
		cells += strip.Rows * c.Width
	}
	return cells
}

// describe says what the features are.
func (c *Cut) describe() string {
	a := c.Analysis
	switch c.Medium {
	case Clips:
		return fmt.Sprintf("each clip's spectrogram, %d bands up to %.0f Hz by %d frames, with its loudness and length",
			a.Bands, a.Top, a.Frames)
	case Windows:
		return fmt.Sprintf("the spectrogram of each window of %.3g s, %d bands up to %.0f Hz by %d frames",
			c.Window, a.Bands, a.Top, a.Frames)
	case Series:
		return fmt.Sprintf("each column's level and spectrogram in windows of %.0f rows, %d bands by %d frames",
			c.Window, a.Bands, a.Frames)
	}
	description := fmt.Sprintf("pictures in grey, at %dx%d pixels", c.Width, c.Strips[0].Rows)
	if c.Negative {
		description += ", with the dark ones spiking"
	}
	return description
}

// recordedCut returns a plan's cut. It may come from someone else's saved run, so its sizes are checked.
func (p *Plan) recordedCut(name string, media ...Medium) (*Cut, error) {
	c := p.Cut
	if c == nil || !slices.Contains(media, c.Medium) || c.Width < 1 || c.Width > MaxPixels {
		return nil, errPlan(name)
	}
	a := c.Analysis
	wanted := soundStrips(c.Medium, a.Bands)
	usable := a.Frames == c.Width && a.Segment > 0 && a.Top > 0 && a.Knee >= 0 && (c.Medium == Clips || c.Window >= a.Segment)
	switch c.Medium {
	case Pictures:
		wanted = []Strip{{Rows: len(p.Inputs) / c.Width}}
		usable = true
	case Series:
		wanted = seriesStrips(make([]string, len(c.Columns)), a.Bands)
		usable = usable && c.Window >= float64(c.Width) && c.Window <= mostSamples
	}
	isAlike := func(a, b Strip) bool {
		return a.Rows == b.Rows && a.Rows > 0 && a.Rows <= MaxPixels && a.Spectrum == b.Spectrum
	}
	if !usable || !slices.EqualFunc(c.Strips, wanted, isAlike) || c.size() != len(p.Inputs) {
		return nil, errPlan(name)
	}
	return c, nil
}
