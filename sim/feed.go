package sim

// Feeder is a model that can take one tick's stimulus from outside, in place of its own data.
type Feeder interface {
	// Feed makes the next tick use the stimulus that the text describes, and returns the text in its shortest form.
	// It is called between two ticks. It is an edit, so it runs again in every replay, and what it keeps is state.
	// Feeds are too many for a copy to stand by: it changes nothing if it fails, and no parameter or signal if it succeeds.
	Feed(stimulus string) (string, error)
}

// FeedName is the Name of the edits that feed a model.
const FeedName = "feed"

// IsFeed reports whether the edit gives one tick its stimulus.
func (e Edit) IsFeed() bool { return e.Name == FeedName && e.Files == nil }
