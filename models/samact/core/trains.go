package core

import (
	"cmp"
	"iter"
	"slices"
)

// MaxLines is the most lines that Trains can name.
const MaxLines = 1<<16 - 1

// Trains says how often each line spikes in one sample. Lines with the same count form a group, stored as
// the count, the number of lines and the lines. Silent lines are left out, the counts rise from group to group,
// and no line is named twice. A Grouper makes them so.
type Trains []uint16

// Groups yields each count with its lines.
func (tr Trains) Groups() iter.Seq2[int, []uint16] {
	return func(yield func(int, []uint16) bool) {
		for len(tr) > 0 {
			end := 2 + int(tr[1])
			if !yield(int(tr[0]), tr[2:end]) {
				return
			}
			tr = tr[end:]
		}
	}
}

// Counts writes every line's count.
func (tr Trains) Counts(counts []uint16) {
	clear(counts)
	for count, lines := range tr.Groups() {
		for _, i := range lines {
			counts[i] = uint16(count)
		}
	}
}

// TrainsLen returns the greatest length that the Trains of so many lines can have.
func TrainsLen(lines, ticks int) int { return lines + 2*min(lines, ticks) }

// Grouper turns counts into Trains. It has an element for each count from 0 to the ticks of a sample.
// Neighbouring lines often have the same count, so it sorts four parts of them side by side, which need not wait on each other.
type Grouper [][4]int32

// NewGrouper returns a Grouper for counts from 0 to ticks.
func NewGrouper(ticks int) Grouper { return make(Grouper, ticks+1) }

// Append appends the Trains of one sample, whose line i spikes counts[i] times. It is a counting sort.
func (next Grouper) Append(to Trains, counts []uint16) Trains {
	if len(counts) > MaxLines {
		must(checkRange("the number of lines", len(counts), 0, MaxLines))
	}
	clear(next)
	n := len(counts) / 4 // the last part also has the lines that are left over
	for i := range n {
		a, b := &next[counts[i]][0], &next[counts[n+i]][1]
		c, d := &next[counts[2*n+i]][2], &next[counts[3*n+i]][3]
		*a++
		*b++
		*c++
		*d++
	}
	for _, count := range counts[4*n:] {
		next[count][3]++
	}

	// Silent lines are sorted too, past the end, since a test for them would be mispredicted too often.
	end := len(to)
	to = slices.Grow(to, TrainsLen(len(counts), len(next)-1))
	to = to[:cap(to)]
	for count := 1; count < len(next); count++ {
		if size := next.place(count, end+2); size > 0 {
			to[end], to[end+1] = uint16(count), uint16(size)
			end += 2 + size
		}
	}
	next.place(0, end)
	for i := range n {
		a, b := next.take(counts[i], 0), next.take(counts[n+i], 1)
		c, d := next.take(counts[2*n+i], 2), next.take(counts[3*n+i], 3)
		to[a], to[b] = uint16(i), uint16(n+i)
		to[c], to[d] = uint16(2*n+i), uint16(3*n+i)
	}
	for i := 4 * n; i < len(counts); i++ {
		to[next.take(counts[i], 3)] = uint16(i)
	}
	return to[:end]
}

// place turns the sizes of a count's four parts into their starts, and returns their total.
func (next Grouper) place(count, start int) (size int) {
	for part, lines := range next[count] {
		next[count][part] = int32(start + size)
		size += int(lines)
	}
	return size
}

// take returns the place of a part's next line with some count.
func (next Grouper) take(count uint16, part int) int32 {
	at := next[count][part]
	next[count][part]++
	return at
}

// Steady returns the Trains in which one line spikes in every tick, and the others never.
func Steady(line, ticks int) Trains {
	must(cmp.Or(checkRange("line", line, 0, MaxLines-1), checkRange("ticks", ticks, 1, MaxTicks)))
	return Trains{uint16(ticks), 1, uint16(line)}
}
