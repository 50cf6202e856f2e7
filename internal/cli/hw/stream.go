package hw

import (
	"bytes"
	"context"
	"io"
	"time"

	"github.com/synaptick/synaptick/sim"
)

const (
	// lookEvery is the least time between two looks at what a pipe has brought so far.
	lookEvery = 100 * time.Millisecond
	// grace is how long a pipe is still read after a wrong value. More steps make a surer cause, and a file that is
	// only being unpacked or converted mostly ends within it.
	grace = time.Second
)

// stream reads a pipe that may stay open. Now and then, also while it waits, it asks whether a value has been wrong.
type stream struct {
	ctx     context.Context
	dump    *Dump
	pieces  chan piece
	rest    piece
	isWrong func() bool // or nil

	timer  *time.Timer // for the next look, or after a wrong value for the end
	unseen bool        // bytes have been handed on since the last look
	ending bool
}

type piece struct {
	bytes []byte
	err   error
}

// newStream reads until the context ends. A read that is under way then is left to itself, since nothing can end it.
func newStream(ctx context.Context, d *Dump, in io.Reader, isWrong func() bool) *stream {
	s := &stream{ctx: ctx, dump: d, pieces: make(chan piece, 4), isWrong: isWrong, timer: time.NewTimer(lookEvery)}
	go func() {
		buffer := make([]byte, 256<<10)
		for err := error(nil); err == nil; {
			var n int
			n, err = in.Read(buffer)
			select {
			case s.pieces <- piece{bytes.Clone(buffer[:n]), err}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return s
}

func (s *stream) Read(p []byte) (int, error) {
	for len(s.rest.bytes) == 0 && s.rest.err == nil {
		select {
		case <-s.ctx.Done():
			return 0, sim.ErrInterrupted
		case <-s.timer.C:
			s.look()
		case s.rest = <-s.pieces:
		}
	}
	n := copy(p, s.rest.bytes)
	s.rest.bytes = s.rest.bytes[n:]
	s.unseen = true
	if len(s.dump.head) < keptOfStream {
		s.dump.head = append(s.dump.head, p[:n]...)
	}
	if n > 0 {
		return n, nil
	}
	return 0, s.rest.err
}

// look replays all that has come, so it waits for several times as long as that took before it does so again.
func (s *stream) look() {
	if s.ending {
		s.dump.abandoned = true
		s.rest.err = io.ErrUnexpectedEOF
		return
	}
	began := time.Now()
	s.ending = s.unseen && s.isWrong != nil && s.isWrong()
	s.unseen = false
	if s.ending {
		s.timer.Reset(grace)
	} else {
		s.timer.Reset(max(lookEvery, 4*time.Since(began)))
	}
}
