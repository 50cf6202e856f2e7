package hw

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/synaptick/synaptick/internal/cli/hw/sigmap"
	"github.com/synaptick/synaptick/internal/format/vcd"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

// keptOfStream is how much of a pipe is kept for trying other maps on.
const keptOfStream = 16 << 20

// Dump is a VCD or a trace CSV, gzipped or not, in a file or a stream.
type Dump struct {
	Path  string // "-" for Stdin
	Stdin io.Reader
	// Progress, if set, is told now and then what share of a file has been read.
	Progress func(share float64)

	streamed  bool   // it has been read from a pipe, and cannot be read again
	abandoned bool   // the pipe was still open when a wrong value ended the reading
	head      []byte // how that began
}

// Name returns the dump's name in messages.
func (d *Dump) Name() string {
	if d.Path == "-" {
		return "stdin"
	}
	return d.Path
}

// progressReader is a file's bytes on their way in.
type progressReader struct {
	ctx        context.Context
	dump       *Dump
	in         io.Reader
	done, size int64
}

func (w *progressReader) Read(p []byte) (int, error) {
	if w.ctx.Err() != nil {
		return 0, sim.ErrInterrupted
	}
	n, err := w.in.Read(p)
	w.done += int64(n)
	if w.size > 0 && w.dump.Progress != nil {
		w.dump.Progress(float64(w.done) / float64(w.size))
	}
	return n, err
}

// cutOff ends the head of a stream that was longer.
type cutOff struct{}

func (cutOff) Read([]byte) (int, error) { return 0, io.ErrUnexpectedEOF }

// read hands the dump's text to a reader, and tells it whether that is a VCD.
// A pipe ends soon after isWrong, if there is one, says so of what has been read.
func (d *Dump) read(ctx context.Context, isWrong func() bool, use func(text io.Reader, isVCD bool) error) error {
	ctx, done := context.WithCancel(ctx)
	defer done()
	var in io.Reader = bytes.NewReader(d.head)
	switch {
	case d.streamed && (d.abandoned || len(d.head) >= keptOfStream):
		in = io.MultiReader(in, cutOff{})
	case d.streamed:
	case d.Path == "-":
		in = newStream(ctx, d, d.Stdin, isWrong)
		d.streamed = true
	default:
		file, err := os.Open(d.Path)
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			return fmt.Errorf("cannot read %s: %w; check the path", d.Path, pathError.Err)
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil || info.IsDir() {
			return errors.Join(err, fmt.Errorf("%s is a folder: name the dump in it", d.Path))
		}
		in = &progressReader{ctx: ctx, dump: d, in: file, size: info.Size()}
		if !info.Mode().IsRegular() {
			in = newStream(ctx, d, file, isWrong)
			d.streamed = true
		}
	}
	raw := bufio.NewReaderSize(in, 256<<10)
	start, _ := raw.Peek(9) // a read that fails here fails again below
	in = raw
	switch {
	case bytes.HasPrefix(start, []byte{0x1f, 0x8b}):
		unzipped, err := gzip.NewReader(raw)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", d.Name(), err)
		}
		in = unzipped
	case bytes.HasPrefix(start, []byte("\x00\x00\x00\x00\x00\x00\x00\x01I")), bytes.HasPrefix(start, []byte("\xfe\x00\x00")):
		return fmt.Errorf("%s is an FST file: convert it with GTKWave's fst2vcd, or pipe that in and name the dump -", d.Name())
	}
	text := bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	start = nil
	for n := 1; n <= 256 && len(bytes.TrimSpace(start)) == 0; n++ { // no further than it must, on a pipe
		start, _ = text.Peek(n)
	}
	return use(text, bytes.HasPrefix(bytes.TrimSpace(start), []byte("$")))
}

// Survey reads what a VCD declares, and what its signals do at its start.
func (d *Dump) Survey(ctx context.Context) (h *vcd.Header, groups []*sigmap.Group, err error) {
	err = d.read(ctx, nil, func(text io.Reader, isVCD bool) error {
		if !isVCD {
			return fmt.Errorf("%s does not start as a VCD does, with a keyword such as $date; a trace CSV needs no map", d.Name())
		}
		r, err := vcd.NewReader(d.Name(), text)
		if err == nil {
			h = &r.Header
			groups = sigmap.Survey(r)
		}
		return err
	})
	return h, groups, err
}

// capture spools the dump's values. A VCD is sampled by the map, and if steps is not 0, for only about so many.
func (d *Dump) capture(ctx context.Context, m *sigmap.Map, s *core.Settings, steps int64,
	isWrong func(*trace.Trace) bool) (*trace.Trace, error) {
	t, err := trace.New()
	if err != nil {
		return nil, err
	}
	sofar := func() bool { return t.Finish(s) == nil && t.End() > t.First && isWrong(t) }
	err = d.read(ctx, sofar, func(text io.Reader, isVCD bool) error {
		if !isVCD {
			return t.ReadCSV(d.Name(), text, s)
		}
		r, err := vcd.NewReader(d.Name(), text)
		if err != nil {
			return err
		}
		if m == nil {
			m = sigmap.Own(d.Name(), &r.Header, s)
		}
		if m == nil {
			return fmt.Errorf("%s needs --map to say where its registers are: synaptick hw signals %[1]s -o map.toml drafts one", d.Name())
		}
		return m.Capture(r, s, t, steps)
	})
	if err != nil {
		t.Close()
		return nil, err
	}
	if d.abandoned {
		t.Cut = fmt.Sprintf("%s was still open, and was read only a little beyond the wrong value", d.Name())
	}
	return t, nil
}
