package dynsynbench

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"io"
	"os/exec"
	"slices"

	"github.com/synaptick/synaptick/bench/measure"
)

//go:embed fit.py
var script string

// againstSciPy keeps one Python process, which times a trial whenever it is sent a line.
func (j *job) againstSciPy(out io.Writer, name string, aim float64) (measure.Result, error) {
	fail := func(err error) (measure.Result, error) {
		return measure.Result{}, fmt.Errorf("SciPy, from Debian's python3-scipy, did not run: %w", err)
	}
	python := exec.Command("/usr/bin/python3", "-u", "-c", script, fmt.Sprint(len(j.x)), fmt.Sprint(j.repeats), name)
	python.Stderr = out
	// Without these, glibc hands every large array back to the kernel, and page faults take a share of SciPy's time.
	python.Env = append(python.Environ(), "MALLOC_MMAP_MAX_=0", "MALLOC_TRIM_THRESHOLD_=1073741824")
	requests, err := python.StdinPipe()
	if err != nil {
		return fail(err)
	}
	replies, err := python.StdoutPipe()
	if err != nil {
		return fail(err)
	}
	if err := python.Start(); err != nil {
		return fail(err)
	}
	defer python.Wait()
	defer requests.Close()

	var method string
	if err := binary.Write(requests, binary.LittleEndian, slices.Concat([]float64{dt, j.goal}, j.start, j.x, j.d)); err != nil {
		return fail(err)
	}
	if _, err := fmt.Fscanln(replies, &method); err != nil {
		return fail(err)
	}
	return j.compare(name, "SciPy least_squares, "+method, aim, func() (seconds float64, err error) {
		if _, err = fmt.Fprintln(requests); err == nil {
			_, err = fmt.Fscanln(replies, &seconds)
		}
		return seconds, err
	})
}
