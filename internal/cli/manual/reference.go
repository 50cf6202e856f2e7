package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/synaptick/synaptick/internal/cli"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/models"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui"
)

type page struct{ strings.Builder }

func (p *page) paragraph(text string) { p.WriteString("\n" + text + "\n") }

func (p *page) table(headings ...string) {
	p.WriteString("\n")
	p.row(headings...)
	p.row(slices.Repeat([]string{"---"}, len(headings))...)
}

func (p *page) row(cells ...string) {
	for _, cell := range cells {
		p.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	p.WriteString("|\n")
}

func code(words ...string) string { return "`" + strings.Join(words, "` `") + "`" }

func reference() (string, error) {
	var p page
	p.WriteString("# Reference\n")
	p.paragraph("`go run ./internal/cli/manual` writes this page from the program's own tables.")
	p.keys()
	p.commands()
	p.commandLine()
	for _, family := range models.All {
		if err := p.model(family); err != nil {
			return "", err
		}
	}
	return p.String(), nil
}

func (p *page) keys() {
	p.paragraph("## Keys")
	p.table("Key", "Does", "Command", "During a long command")
	run, screen := tui.KeyGroups()
	for _, group := range append(run, screen...) {
		line := ""
		if group.Line != "" {
			line = code(group.Line)
		}
		p.row(code(group.Names...), group.Help, line, duringLongCommand(group.Key))
	}
}

func duringLongCommand(key tui.Key) string {
	switch {
	case key.Stops:
		return "stops it"
	case key.Effect == tui.Changes:
		return "waits its turn"
	}
	return "acts at once"
}

func (p *page) commands() {
	p.paragraph("## Commands")
	p.paragraph("Type them after `:` in the app, or give them to `-e` and `--script`. [Time travel](time-travel.md) has examples.")
	p.table("Command", "Short", "Does")
	for _, c := range command.Table() {
		if c.Short != "" {
			c.Short = code(c.Short)
		}
		p.row(code(c.Synopsis()), c.Short, c.Help)
	}
}

func (p *page) commandLine() {
	p.paragraph("## Command line")
	root := cli.Root()
	root.InitDefaultVersionFlag()
	var common []*pflag.Flag
	run, _, _ := root.Find([]string{"run"})
	root.Flags().VisitAll(func(f *pflag.Flag) {
		if run.Flags().Lookup(f.Name) != nil {
			common = append(common, f)
		}
	})
	p.paragraph("Wherever a preset is named, by its name, its TOML or a saved run:")
	p.flags(common)
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		var own []*pflag.Flag
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !f.Hidden && !slices.ContainsFunc(common, func(c *pflag.Flag) bool { return c.Name == f.Name && c.Usage == f.Usage }) {
				own = append(own, f)
			}
		})
		if cmd == root || !cmd.HasSubCommands() {
			p.paragraph("### " + strings.TrimSuffix(cmd.UseLine(), " [flags]"))
			p.paragraph(cmd.Short + ".")
			p.flags(own)
		}
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(root)
	p.paragraph("### synaptick completion SHELL")
	p.paragraph("Print the completion script for bash, zsh, fish or powershell.")
}

func (p *page) flags(flags []*pflag.Flag) {
	for i, f := range flags {
		if i == 0 {
			p.table("Flag", "Does")
		}
		value, usage := pflag.UnquoteUsage(f)
		name := strings.TrimSpace("--" + f.Name + " " + value)
		if f.Shorthand != "" {
			name = "-" + f.Shorthand + ", " + name
		}
		if !slices.Contains([]string{"", "0", "false", "[]"}, f.DefValue) {
			usage += fmt.Sprintf(" (default: %s)", f.DefValue)
		}
		p.row(code(name), usage)
	}
}

func (p *page) model(family sim.Family) error {
	p.paragraph("## " + family.Title)
	p.table("Preset", "Description")
	var params []sim.Param
	var events []sim.Event
	var levels []string
	for _, entry := range (presets.Catalog{}).List() {
		if entry.Model != family.Name {
			continue
		}
		request, name := sim.Request{Name: entry.Name}, entry.Name
		if samples, _ := filepath.Glob("presets/testdata/" + entry.Name + "*"); entry.NeedsData && samples != nil {
			request.Data, name = samples[0], name+" --data"
		}
		p.row(code(name), entry.Description)
		w := session.Workspace{Catalog: presets.Catalog{}, Files: disk.Files{}}
		if err := w.Load(request); err != nil {
			return err
		}
		params = mergeParams(params, w.Session().Params())
		levels = w.Session().Description().Levels
		for _, event := range w.Session().Description().Events {
			if !slices.ContainsFunc(events, func(e sim.Event) bool { return e.Name == event.Name }) {
				events = append(events, event)
			}
		}
	}
	p.paragraph("Step sizes: " + code(levels...) + ". A parameter marked ↻ waits for a restart. One with a dot in its name " +
		"stands for its fellows in other layers or parts; `params` lists a run's own, with their values, and `signals` its signals.")
	p.table("Parameter", "Takes", "Meaning")
	for _, param := range params {
		name := strings.TrimSpace(code(param.Name) + " " + param.Symbol)
		switch {
		case param.Unused != "":
			p.row(name, "nothing", param.Unused)
		case param.Live:
			p.row(name, param.Value.Range, param.Help)
		default:
			p.row(name+" ↻", param.Value.Range, param.Help)
		}
	}
	if events != nil {
		p.table("Ready-made breakpoint", "Stops when")
	}
	for _, event := range events {
		p.row(code("break "+event.Name), event.Help)
	}
	return nil
}

// mergeParams adds the parameters that are new in kind, and those that apply where they did not before.
func mergeParams(known, more []sim.Param) []sim.Param {
	kind := func(p sim.Param) string {
		return fmt.Sprint(strings.Count(p.Name, "."), p.Name[strings.LastIndex(p.Name, ".")+1:])
	}
	for _, param := range more {
		i := slices.IndexFunc(known, func(p sim.Param) bool {
			return p.Name == param.Name || kind(p) == kind(param) && (p.Help == param.Help || p.Unused != "" || param.Unused != "")
		})
		if i < 0 {
			known = append(known, param)
		} else if known[i].Unused != "" && param.Unused == "" {
			known[i] = param
		}
	}
	return known
}
