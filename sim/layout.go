package sim

import (
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// The most rows that a layout has, and the most panes in one of them.
const (
	LayoutRows    = 3
	LayoutColumns = 6
)

// Layout is a choice of a model's views, which the user reaches with a number key.
type Layout struct {
	Name string // "Learn"
	// Rows lists the panes from the top, and in each row from the left. A pane is a view's title, or "Title/page"
	// to open it at a page. A small screen leaves out the last row, and the last panes of a row.
	Rows [][]string
}

// Arranger is a model that has layouts, four at most. The app adds one that holds every view, and opens on the first.
// A pane that the run's views lack is left out, so one list serves all of a model's tasks.
type Arranger interface {
	Layouts() []Layout
}

// FindPane returns the view and the page that have these titles, in any letter case. An empty page title means the first.
func FindPane(views []View, title, pageTitle string) (view, page int, err error) {
	var titles, pageTitles []string
	for _, v := range views {
		titles = append(titles, v.Title)
	}
	view = indexFold(titles, title)
	if view < 0 {
		return 0, 0, text.Unknown("pane", title, titles)
	}
	if pageTitle == "" {
		return view, 0, nil
	}
	for _, p := range views[view].Pages {
		pageTitles = append(pageTitles, p.Title)
	}
	page = indexFold(pageTitles, pageTitle)
	if page < 0 {
		return 0, 0, text.Unknown("page", pageTitle, pageTitles)
	}
	return view, page, nil
}

func indexFold(names []string, name string) int {
	return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
