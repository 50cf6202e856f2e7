package command

import (
	"math"
	"strings"

	"github.com/spf13/pflag"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

func load(c call) (string, error) {
	reply, err := c.enter(c.Load)
	if err != nil && c.namesLesson() {
		return openLesson(c)
	}
	return reply, err
}

func open(c call) (string, error) { return c.enter(c.Open) }

func (c call) enter(how func(sim.Request) error) (string, error) {
	flags := newFlags()
	options := AddOptions(flags)
	args, err := c.parse(flags, 1, 1)
	if err != nil {
		return "", err
	}
	request, err := options.Request(args[0])
	if err == nil {
		err = how(request)
	}
	if err != nil {
		return "", err
	}
	s := c.Session()
	return strings.Join(append([]string{s.Setup().Preset + ": " + s.Setup().Description}, s.Model().Describe().Notes...), "\n"), nil
}

func reload(c call) (string, error) { return c.Reload() }

func save(c call) (string, error) {
	path, replace, err := c.saveTarget()
	if err != nil {
		return "", err
	}
	return "saved " + path, c.Files.Create(path, replace, c.Session().Save)
}

func checkSave(c call) error {
	path, replace, err := c.saveTarget()
	if err != nil {
		return err
	}
	return c.Files.Check(path, replace)
}

func (c call) saveTarget() (path string, replace bool, err error) {
	flags := newFlags()
	flags.BoolVar(&replace, "force", false, "")
	args, err := c.parse(flags, 1, 1)
	if err != nil {
		return "", false, err
	}
	return args[0], replace, nil
}

func importFrom(c call) (string, error) {
	flags := newFlags()
	for _, name := range sim.ReadingNames {
		flags.String(name, "", "")
	}
	args, err := c.parse(flags, 2, 2)
	if err != nil {
		return "", err
	}
	var settings []sim.Setting
	flags.Visit(func(f *pflag.Flag) { settings = append(settings, sim.Setting{Name: f.Name, Value: f.Value.String()}) })
	_, reading := sim.CutReading(settings)
	files, err := c.Files.Read(args[1], c.Session().Setup().Family.LimitForImport(args[0], args[1]))
	if err != nil {
		return "", err
	}
	s := c.Session()
	known := len(s.Model().Describe().Notes)
	if err := s.Import(args[0], args[1], sim.WithReading(files, reading)); err != nil {
		return "", err
	}
	notes := s.Model().Describe().Notes
	return strings.Join(append([]string{"read " + args[0] + " from " + args[1]}, notes[min(known, len(notes)):]...), "\n"), nil
}

func exportTo(c call) (string, error) {
	request, err := c.exportRequest()
	if err != nil {
		return "", err
	}
	written, err := c.Exporter.Export(c.Workspace, request)
	return "wrote " + strings.Join(written, ", "), err
}

func checkExport(c call) error {
	request, err := c.exportRequest()
	if err != nil {
		return err
	}
	return c.Exporter.Check(c.Workspace, request)
}

func (c call) exportRequest() (request session.ExportRequest, err error) {
	if c.Exporter == nil {
		return request, sim.ErrNoFiles
	}
	flags := newFlags()
	flags.BoolVar(&request.Replace, "force", false, "")
	flags.Int64Var(&request.Ticks, "ticks", 0, "")
	args, err := c.parse(flags, 2, math.MaxInt)
	if err != nil {
		return request, err
	}
	request.Name = args[0]
	request.Path = args[1]
	request.Args = args[2:]
	return request, nil
}

func exportable(w *session.Workspace, before []string) []string {
	if len(before) > 0 || w.Exporter == nil {
		return nil
	}
	return w.Exporter.Names(w.Session())
}
