package trace

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/samact/core"
)

const (
	magic       = "# samact-trace "
	stepsRemark = "# steps "
	maxStep     = 1 << 48
	// A simulator's banner, or a spreadsheet's title, may stand above the header.
	maxTitleLines = 32
)

// The columns of a trace CSV.
const (
	sampleField = iota
	stepField
	layerField
	registerField
	neuronField
	inputField
	valueField
	fieldCount
)

var fieldNames = []string{"sample", "step", "layer", "reg", "j", "i", "value"}

var errNoHeader = errors.New("a dump is a VCD, or a trace with the columns " + strings.Join(fieldNames, ","))

// csvReader reads the rows in one pass, so each register's rows must come in order of time.
type csvReader struct {
	*Trace
	settings  *core.Settings
	separator []byte
	places    []int // which field each column is
	columns   map[string]*csvColumn
	byKey     map[Key]*csvColumn
	start     Start
	fields    [fieldCount][]byte
	name      []byte
}

// csvColumn gathers the rows of one step. A value that a step leaves out is unseen.
type csvColumn struct {
	*Column
	step        int64
	now, before []int32 // the elements that this step and the last gave
	given       []int64 // for each element, the last step that gave it, plus 1
}

// ReadCSV fills a trace from a trace CSV in UTF-8.
func (t *Trace) ReadCSV(name string, in io.Reader, s *core.Settings) error {
	r := csvReader{Trace: t, settings: s, columns: map[string]*csvColumn{}, byKey: map[Key]*csvColumn{}, start: Start{}}
	t.First = maxStep
	t.pending = r.commitAll
	lines := bufio.NewReaderSize(in, 64<<10)
	number := 0
	var title error // why the first line was not the header, for when no later one is either
	lineEnd := byte('\n')
	if endsLinesWithCR(lines) {
		lineEnd = '\r' // as a spreadsheet's "Macintosh CSV" has it
	}
	for err := error(nil); err == nil; {
		var line []byte
		line, err = lines.ReadSlice(lineEnd)
		number++
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			return fmt.Errorf("%s:%d: the line is past the limit of 64 KiB; a trace has one value on each line", name, number)
		case errors.Is(err, io.ErrUnexpectedEOF):
			t.Cut = fmt.Sprintf("%s is cut off in line %d", name, number)
			line = nil
		case err != nil && err != io.EOF:
			return fmt.Errorf("cannot read %s: %w", name, err)
		}
		bad := r.readLine(bytes.TrimSpace(line))
		if errors.Is(bad, errNoHeader) && number <= maxTitleLines && err == nil {
			title = cmp.Or(title, fmt.Errorf("%s:%d: %w", name, number, bad))
		} else if errors.Is(bad, errNoHeader) && title != nil {
			return title
		} else if bad != nil && err != nil && r.places != nil {
			t.Cut = fmt.Sprintf("%s is cut off in line %d, which was left out: %v", name, number, bad)
		} else if bad != nil {
			return fmt.Errorf("%s:%d: %w", name, number, bad)
		}
	}
	if r.places == nil {
		return cmp.Or(title, fmt.Errorf("%s is empty: %w", name, errNoHeader))
	}
	if t.First == maxStep {
		t.First = 0
	}
	for k, values := range r.start {
		if slices.Min(values) <= Unknown {
			return fmt.Errorf("%s gives only some of %s at step -1: give every starting value, or none", name, k)
		}
	}
	return t.Finish(s)
}

// endsLinesWithCR looks at the first line's end, and no further, since a pipe may have no more to give yet.
func endsLinesWithCR(lines *bufio.Reader) bool {
	for n := 2; ; n++ {
		start, err := lines.Peek(n)
		if err != nil || start[n-1] == '\n' || start[n-2] == '\n' {
			return false
		} else if start[n-2] == '\r' && start[n-1] != '\r' {
			return true
		}
	}
}

// commitAll writes each column's latest row as far as it has come, and the starting values once they are whole.
func (r *csvReader) commitAll() {
	for _, c := range r.byKey {
		c.write()
	}
	r.Starts = nil
	for _, values := range r.start {
		if slices.Min(values) <= Unknown {
			return
		}
	}
	if len(r.start) > 0 {
		r.Starts = []Start{r.start}
	}
}

func (r *csvReader) readLine(line []byte) error {
	switch {
	case len(bytes.Trim(line, ",;\t\" ")) == 0:
		return nil
	case bytes.HasPrefix(bytes.TrimPrefix(line, []byte(`"`)), []byte("#")):
		return r.readRemark(strings.Trim(string(line), ",;\t\" "))
	case r.places == nil:
		return r.readHeader(line)
	}
	line, _, _ = bytes.Cut(line, []byte("#"))
	column := 0
	for field := range bytes.SplitSeq(line, r.separator) {
		field = bytes.Trim(field, " \t\"")
		if column < len(r.places) && r.places[column] >= 0 {
			r.fields[r.places[column]] = bytes.TrimSuffix(field, []byte(".0")) // as pandas writes a column with gaps
		} else if column >= len(r.places) && len(field) > 0 {
			return fmt.Errorf("%.40q lies beyond the header's %d columns", field, len(r.places))
		}
		column++
	}
	if column < len(r.places) && slices.Max(r.places[column:]) >= 0 {
		return fmt.Errorf("the row has %d fields, and the header %d", column, len(r.places))
	}
	return r.readRow()
}

func (r *csvReader) readRemark(remark string) error {
	if version, found := strings.CutPrefix(remark, magic); found && version != "1" {
		return fmt.Errorf("the trace has format %.20q, and this Synaptick reads format 1", version)
	}
	if count, found := strings.CutPrefix(remark, stepsRemark); found {
		if steps, err := strconv.ParseUint(count, 10, 48); err == nil { // otherwise it is just a comment
			r.Expected = int64(steps)
		}
	}
	return nil
}

func (r *csvReader) readHeader(line []byte) error {
	if bytes.Contains(line, []byte("Sample in Buffer")) {
		return errors.New("this is the CSV of a Vivado ILA: export the capture as a VCD, with write_hw_ila_data -vcd_file")
	}
	r.separator = []byte(",")
	if at := bytes.IndexAny(line, ",;\t"); at >= 0 && !bytes.Contains(line, r.separator) {
		r.separator = []byte{line[at]}
	}
	var places []int
	for field := range bytes.SplitSeq(line, r.separator) {
		place := slices.Index(fieldNames, strings.ToLower(strings.Trim(string(field), " \t\"")))
		if place >= 0 && slices.Contains(places, place) {
			return fmt.Errorf("the header has the column %q twice", fieldNames[place])
		}
		places = append(places, place)
	}
	for _, needed := range []int{stepField, layerField, registerField, valueField} {
		if !slices.Contains(places, needed) {
			return fmt.Errorf("%.60q has no column %q: %w", line, fieldNames[needed], errNoHeader)
		}
	}
	r.places = places
	return nil
}

func (r *csvReader) number(field int, low, high int64) (int64, error) {
	n, err := strconv.ParseInt(string(r.fields[field]), 10, 64)
	if err != nil || n < low || n > high {
		return 0, fmt.Errorf("%s is %.40q: give a whole number from %d to %d", fieldNames[field], r.fields[field], max(low, 0), high)
	}
	return n, nil
}

// step returns the model's tick, or -1 for a starting value. Without a sample column, steps count through the run.
func (r *csvReader) step() (int64, error) {
	if r.fields[sampleField] == nil && !slices.Contains(r.places, sampleField) {
		return r.number(stepField, -1, maxStep-1)
	}
	ticks := int64(r.settings.Ticks)
	sample, err := r.number(sampleField, 0, maxStep/ticks-1)
	if err != nil {
		return 0, err
	}
	step, err := r.number(stepField, -1, ticks-1)
	if err != nil {
		return 0, fmt.Errorf("%w, as a sample has ticks = %d", err, ticks)
	} else if step < 0 {
		return step, nil
	}
	return sample*ticks + step, nil
}

func (r *csvReader) column() (*csvColumn, error) {
	r.name = append(append(append(r.name[:0], r.fields[layerField]...), '.'), r.fields[registerField]...)
	if c := r.columns[string(r.name)]; c != nil {
		return c, nil
	}
	k, err := ParseKey(r.settings, "l"+strings.TrimPrefix(text.Plain(string(r.name)), "l"))
	if err != nil {
		return nil, err
	}
	if r.byKey[k] == nil {
		r.byKey[k] = &csvColumn{Column: r.Add(r.settings, k), given: make([]int64, k.Len(r.settings))}
	}
	r.columns[string(r.name)] = r.byKey[k]
	return r.byKey[k], nil
}

// element takes a register with one axis under either j or i.
func (r *csvReader) element(k Key) (int, error) {
	if k.Register == core.W {
		inputs := int64(r.settings.FanIn(k.Layer))
		j, badNeuron := r.number(neuronField, 0, int64(r.settings.Layers[k.Layer].Neurons)-1)
		i, badInput := r.number(inputField, 0, inputs-1)
		return int(j*inputs + i), errors.Join(badNeuron, badInput)
	}
	field, other := neuronField, inputField
	if j, _ := k.Place(r.settings, 0); j < 0 {
		field, other = other, field
	}
	if len(r.fields[field]) == 0 && len(r.fields[other]) > 0 {
		field = other
	}
	n, err := r.number(field, 0, int64(k.Len(r.settings))-1)
	return int(n), err
}

func (r *csvReader) value(k Key) (int64, error) {
	field := r.fields[valueField]
	if v, err := strconv.ParseInt(string(field), 10, 64); err == nil {
		return max(v, Unknown+1), nil
	}
	digits, isHex := strings.CutPrefix(strings.ToLower(string(field)), "0x")
	if strings.ContainsAny(digits, "xz") && strings.Trim(digits, "0123456789abcdefxz") == "" {
		return Unknown, nil
	}
	bits, signed := k.Word(r.settings)
	if pattern, err := strconv.ParseUint(digits, 16, bits); isHex && err == nil {
		return Extend(pattern, bits, signed), nil
	}
	return 0, fmt.Errorf("the value of %s is %.40q: give the raw integer in signed decimal, its %d bits after 0x, or x", k, field, bits)
}

func (r *csvReader) readRow() error {
	c, err := r.column()
	if err != nil {
		return err
	}
	step, badStep := r.step()
	element, badElement := r.element(c.Key)
	value, badValue := r.value(c.Key)
	switch err := errors.Join(badStep, badElement, badValue); {
	case err != nil:
		return err
	case step < 0 && !c.Learned():
		return fmt.Errorf("step -1 gives starting values, which only W and theta have, not %s", c.Key)
	case step < 0:
		if low, high := r.settings.Limits(c.Layer, c.Register); value > Unknown && (value < low || value > high) {
			return fmt.Errorf("%s starts at %d, which does not fit its register: give %d to %d, or raise %s",
				c.Key, value, low, high, c.Register.WidthName())
		}
		if r.start[c.Key] == nil {
			r.start[c.Key] = slices.Repeat([]int64{Unseen}, len(c.given))
		}
		r.start[c.Key][element] = value
		return nil
	case step < c.step:
		return fmt.Errorf("%s goes back from step %d of the run to step %d: sort the rows by sample and step", c.Key, c.step, step)
	case step > c.step:
		c.commit()
	}
	if c.given[element] != step+1 {
		c.now = append(c.now, int32(element))
	} else if c.Row()[element] != value {
		return fmt.Errorf("%v has two values in one step: write it once, when it has settled", c.Ref(r.settings, element))
	}
	c.step = step
	c.given[element] = step + 1
	r.First = min(r.First, step)
	c.Set(element, value)
	return nil
}

func (c *csvColumn) commit() {
	if len(c.now) > 0 {
		c.write()
		c.now, c.before = c.before[:0], c.now
	}
}

func (c *csvColumn) write() {
	if len(c.now) == 0 {
		return
	}
	for _, element := range c.before {
		if c.given[element] != c.step+1 {
			c.Set(int(element), Unseen)
		}
	}
	c.Commit(c.step, 0)
}
