package sim

import "github.com/synaptick/synaptick/internal/text"

// Edit is one change that the user made to a running model.
type Edit struct {
	At       Position `json:"at"`
	Progress float64  `json:"progress"` // where it lies on the curves' time axis
	Name     string   `json:"name"`     // a parameter, a Ref, a Format or FeedName
	Value    string   `json:"value,omitempty"`
	Files    []File   `json:"files,omitempty"`  // what an import read
	Result   string   `json:"result,omitempty"` // for a parameter, its value afterwards
	Shown    string   `json:"shown,omitempty"`  // the same for people, where that differs: "2^-7"
	Symbol   string   `json:"symbol,omitempty"` // for a parameter, the mark to put on the time axis
}

// String returns the command that makes the edit.
func (e Edit) String() string {
	if e.IsFeed() {
		return text.Plain(e.Name + " " + e.Value)
	}
	if e.Files != nil {
		return text.Plain("import " + e.Name + " " + e.Value)
	}
	return text.Plain("set " + e.Name + " " + e.Value)
}
