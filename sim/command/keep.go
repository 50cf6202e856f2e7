package command

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/export"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// ResultFiles are what "export results" writes into its folder, besides a copy of the data.
var ResultFiles = []string{"run" + sim.SaveExtension, "preset.toml", "metrics.json", "loss.svg", "predictions.csv"}

func load(c call) (string, error) { return c.enter(c.Load) }

func open(c call) (string, error) { return c.enter(c.Open) }

func (c call) enter(how func(sim.Request) error) (string, error) {
	flags := newFlags()
	options := AddOptions(flags)
	args, err := c.parse(flags, 1)
	if err != nil {
		return "", err
	}
	if len(args) > 1 {
		return "", errUsage
	}
	request, err := options.Request(args[0])
	if err == nil {
		err = how(request)
	}
	if err != nil {
		return "", err
	}
	s := c.Session()
	return strings.Join(append([]string{s.Setup().Preset + ": " + s.Setup().Description}, s.Description().Notes...), "\n"), nil
}

func reload(c call) (string, error) {
	if len(c.args) > 0 {
		return "", errUsage
	}
	return c.Reload()
}

func save(c call) (string, error) {
	flags := newFlags()
	force := flags.Bool("force", false, "")
	args, err := c.parse(flags, 1)
	if err != nil {
		return "", err
	}
	if len(args) > 1 {
		return "", errUsage
	}
	return "saved " + args[0], c.Files.Create(args[0], *force, c.Session().Save)
}

func importFrom(c call) (string, error) {
	if len(c.args) != 2 {
		return "", errUsage
	}
	files, err := c.Files.Read(c.args[1])
	if err != nil {
		return "", err
	}
	return "read " + c.args[0] + " from " + c.args[1], c.Session().Import(c.args[0], c.args[1], files)
}

// exporter is one use of export.
type exporter struct {
	call
	path    string
	args    []string // after the path
	force   bool
	ticks   int64
	written []string
}

// wholeRun holds the exports that every model has.
var wholeRun = map[string]func(*exporter) error{
	"results": (*exporter).results,
	"script":  func(e *exporter) error { return e.create(e.path, e.script) },
	"metrics": func(e *exporter) error { return e.create(e.path, export.ResultOf(e.Session()).Write) },
}

func exportTo(c call) (string, error) {
	e := exporter{call: c}
	flags := newFlags()
	flags.BoolVar(&e.force, "force", false, "")
	flags.Int64Var(&e.ticks, "ticks", 0, "")
	args, err := c.parse(flags, 2)
	if err != nil {
		return "", err
	}
	e.path, e.args = args[1], args[2:]
	err = e.dispatch(args[0])
	return "wrote " + strings.Join(e.written, ", "), err
}

func (e *exporter) create(path string, write func(io.Writer) error) error {
	e.written = append(e.written, path)
	return e.Files.Create(path, e.force, write)
}

func (e *exporter) dispatch(name string) error {
	s := e.Session()
	for _, format := range sim.Formats(s.Model()) {
		if format.Name == name && format.Export != nil {
			return e.ownFormat(format)
		}
	}
	if len(e.args) > 0 {
		return errUsage
	}
	if write := wholeRun[name]; write != nil {
		return write(e)
	}
	ref, err := sim.ParseRef(name)
	if err != nil {
		return err
	}
	if known := exportable(e.Workspace, nil); !slices.Contains(known, ref.Name) {
		return text.Unknown("name to export", ref.Name, known)
	}
	return e.signal(ref, e.path)
}

func (e *exporter) signal(ref sim.Ref, path string) error {
	write, err := export.Signal(e.Session(), ref, path, e.ticks)
	if err != nil {
		return err
	}
	return e.create(path, write)
}

func (e *exporter) ownFormat(format sim.Format) error {
	hasExtension := func(extension string) bool { return strings.HasSuffix(strings.ToLower(e.path), extension) }
	if len(format.Extensions) > 0 && !slices.ContainsFunc(format.Extensions, hasExtension) {
		return fmt.Errorf("cannot write %s as %s: end the name in %s", format.Name, e.path, strings.Join(format.Extensions, " or "))
	}
	s, from := e.Session(), int64(0)
	if e.ticks > 0 {
		from = s.Now().At.Tick - e.ticks
	}
	return format.Export(sim.Export{Path: e.path, Args: e.args, Create: e.create, Replay: func(visit func(sim.Model) error) error {
		return s.Replay(from, func(m sim.Model, _ []sim.Signal) error { return visit(m) })
	}})
}

// results writes the saved run first, since everything else can be made from it.
func (e *exporter) results() error {
	s := e.Session()
	in := func(name string) string { return filepath.Join(e.path, name) }
	if err := e.create(in(ResultFiles[0]), s.Save); err != nil {
		return err
	}
	var err error
	for _, file := range e.Catalog.Preset(s.Setup(), s.Edits()) {
		err = errors.Join(err, e.create(in(file.Name), func(w io.Writer) error {
			_, err := w.Write(file.Bytes)
			return err
		}))
	}
	err = errors.Join(err, e.create(in("metrics.json"), export.ResultOf(s).Write))
	for _, name := range ResultFiles {
		ref := sim.Ref{Name: strings.TrimSuffix(name, filepath.Ext(name))}
		if _, lacks := s.Signal(ref); lacks == nil {
			err = errors.Join(err, e.signal(ref, in(name)))
		}
	}
	return err
}

// script writes the commands that make the run again, up to the present.
func (e *exporter) script(w io.Writer) error {
	s := e.Session()
	setup, now := s.Setup(), s.Now()
	line := []string{"load", Quote(setup.Request.Name), "--seed", fmt.Sprint(setup.Seed)}
	for _, flag := range [][2]string{{"--data", setup.Request.Data}, {"--test", setup.Request.Test}} {
		if flag[1] != "" {
			line = append(line, flag[0], Quote(flag[1]))
		}
	}
	for _, setting := range setup.Settings {
		line = append(line, "--set", Quote(setting.Name+"="+setting.Value))
	}
	lines := []string{"# synaptick run --script " + filepath.Base(e.path), strings.Join(line, " ")}
	if strings.HasSuffix(setup.Request.Name, ".toml") {
		lines = append(lines, "restore # drops any edits that the file brings")
	}
	at := sim.Position{}
	for _, edit := range s.Edits()[:now.Edits] {
		if edit.At != at {
			at = edit.At
			lines = append(lines, fmt.Sprint("goto ", edit.At))
		}
		edit.Value = Quote(edit.Value)
		lines = append(lines, edit.String())
	}
	lines = append(lines, fmt.Sprint("goto ", now.At), "checksum # was "+sim.Checksum(s.Model()))
	for _, l := range lines {
		if _, err := fmt.Fprintln(w, text.Plain(l)); err != nil {
			return err
		}
	}
	return nil
}

func exportable(w *sim.Workspace, before []string) []string {
	if len(before) > 0 {
		return nil
	}
	names := slices.Sorted(maps.Keys(wholeRun))
	for _, format := range sim.Formats(w.Session().Model()) {
		if format.Export != nil {
			names = append(names, format.Name)
		}
	}
	return append(names, signalNames(w, nil)...)
}
