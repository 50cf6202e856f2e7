package recording

// This file holds what earlier editions chose. Saved runs rely on it, so nothing in it changes.

// takeFormerTrains takes the columns that the user named, or those with a train's usual names, or the only one of words.
func (rd *Reader) takeFormerTrains(s *sheet, found *columns) (err error) {
	if found.Trains, err = s.takeAll(rd.Train); len(rd.Train) > 0 {
		return err
	}
	cols := s.named(trainNames())
	if words := s.free(func(col int) bool { return !s.numeric(col) }); len(cols) == 0 && len(words) == 1 {
		cols = words
	}
	found.Trains = s.take(cols...)
	return nil
}
