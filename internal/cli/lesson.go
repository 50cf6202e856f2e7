package cli

import (
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/internal/cli/class"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui"
)

type lessonOptions struct {
	check, source, ascii bool
	export, reset        bool
	folder, name         string
}

func lessonCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lesson [NAME|FILE]",
		Short: "List the guided lessons, open one, or check one",
		Example: `  synaptick lesson tour
  synaptick lesson hebb --source > mine.md
  synaptick lesson --check mine.md`,
		Args: arguments(0, 1),
		ValidArgsFunction: func(*cobra.Command, []string, string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
			for _, l := range presets.Lessons() {
				names = append(names, cobra.CompletionWithDesc(path.Base(l.Name), l.Description))
			}
			return names, cobra.ShellCompDirectiveDefault
		},
	}
	var o lessonOptions
	cmd.Flags().BoolVar(&o.check, "check", false, "go through the lesson, or all of them, and test each claim, solution and answer")
	cmd.Flags().BoolVar(&o.source, "source", false, "print a built-in lesson's Markdown, to copy and edit")
	cmd.Flags().BoolVar(&o.export, "export", false, "print your answers and marks as CSV, to hand in")
	cmd.Flags().StringVar(&o.name, "name", "", "put `NAME` on the export, in place of your account's")
	cmd.Flags().BoolVar(&o.reset, "reset", false, "forget your progress in the lesson, and open it at its start")
	cmd.MarkFlagsMutuallyExclusive("export", "reset", "check")
	cmd.Flags().StringVar(&o.folder, "class", "", "add the lessons, presets and data in `DIR`")
	cmd.Flags().BoolVar(&o.ascii, "ascii", false, "draw with ASCII characters only")
	cmd.RunE = o.run
	return cmd
}

func (o *lessonOptions) run(cmd *cobra.Command, args []string) error {
	if o.source {
		return printLessonSource(cmd.OutOrStdout(), args)
	}
	w := newWorkspace(session.AppHistory)
	lessons := presets.Lessons()
	chosen := lessons
	if o.folder != "" {
		c, err := class.Read(o.folder, sim.Limits{})
		if err != nil {
			return err
		}
		w.Catalog, lessons = c, slices.Concat(c.Lessons, lessons)
		if len(c.Lessons) > 0 {
			chosen = c.Lessons
		}
	}
	var marks ownMarks
	var unread error
	if !o.check {
		marks, unread = readOwnMarks()
	}
	if o.export {
		lessons = slices.Concat(lessons, marks.lessonsBesides(lessons))
	}
	if len(args) > 0 {
		l, err := findLesson(lessons, args[0])
		if err != nil {
			return err
		}
		chosen = []*lesson.Lesson{l}
		if isFile := !slices.Contains(lessons, l); isFile && o.folder == "" {
			w.Catalog = class.Beside(args[0])
		}
	}
	if o.check {
		return checkLessons(cmd.OutOrStdout(), w, chosen)
	}
	switch {
	case unread != nil && (o.export || o.reset):
		return unread
	case o.export && len(args) == 0:
		return marks.export(cmd.OutOrStdout(), o.name, nil)
	case o.export:
		return marks.export(cmd.OutOrStdout(), o.name, chosen[0])
	case o.reset && len(args) == 0:
		return errors.New("name the lesson to start afresh, as in synaptick lesson tour --reset")
	case len(args) == 0:
		return listLessons(cmd.OutOrStdout(), lessons, marks)
	}
	return o.open(cmd, w, lessons, chosen[0], marks)
}

func (o *lessonOptions) open(cmd *cobra.Command, w *session.Workspace, lessons []*lesson.Lesson, l *lesson.Lesson, marks ownMarks) error {
	if checkTerminal(cmd, "") != nil {
		return errors.New("a lesson needs a terminal (over SSH, use ssh -t); without one, --check goes through it")
	}
	options := tui.Options{ASCII: o.ascii, Lessons: lessons}
	options.Start.Lesson = l
	if !slices.Contains(lessons, l) { // a file, which takes the place of any lesson of its name
		others := slices.DeleteFunc(slices.Clone(lessons), func(other *lesson.Lesson) bool { return other.Name == l.Name })
		options.Lessons = append(others, l)
	}
	if o.reset {
		if err := marks.forget(l); err != nil {
			return err
		}
	}
	return showApp(cmd, w, options)
}

// findLesson takes a name, or the path of a Markdown file.
func findLesson(lessons []*lesson.Lesson, name string) (*lesson.Lesson, error) {
	l, unknown := lesson.Find(lessons, name)
	if unknown == nil {
		return l, nil
	}
	files, err := disk.Files{}.Read(name, lesson.SizeLimit)
	switch {
	case err != nil && filepath.Ext(name) == "":
		return nil, unknown
	case err != nil:
		return nil, err
	case files[0].Name != name:
		return nil, fmt.Errorf("%s is a folder: name a lesson in it, or give it as --class", name)
	}
	return lesson.Parse(files[0])
}

func listLessons(w io.Writer, lessons []*lesson.Lesson, marks ownMarks) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, l := range lessons {
		size := fmt.Sprint(len(l.Steps), " steps")
		if sheet, begun := marks.sheet(l); begun {
			size += fmt.Sprintf(", %d/%d passed", sheet.Passed(), len(sheet.Marks))
		}
		fmt.Fprintf(out, "%s\t%s\t%s\n", l.ShortName(), size, l.Description)
	}
	fmt.Fprintln(out, "\nOpen one with: synaptick lesson NAME")
	return out.Flush()
}

func printLessonSource(out io.Writer, args []string) error {
	if len(args) == 0 {
		return errors.New("name the lesson to print, as in synaptick lesson tour --source")
	}
	l, err := lesson.Find(presets.Lessons(), args[0])
	if err != nil {
		return err
	}
	source, err := presets.LessonSource(path.Base(l.Name))
	if err == nil {
		_, err = out.Write(source)
	}
	return err
}

func checkLessons(out io.Writer, w *session.Workspace, lessons []*lesson.Lesson) (failures error) {
	for _, l := range lessons {
		fmt.Fprintln(out, l.Title)
		failures = errors.Join(failures, l.Check(w, func(report lesson.Report) { printReport(out, report) }))
	}
	return failures
}

func printReport(out io.Writer, report lesson.Report) {
	step := fmt.Sprintf("%d. %s", report.N+1, report.Step.Title)
	switch {
	case errors.Is(report.Fault, lesson.ErrUnchecked):
		fmt.Fprintf(out, "  --  %s: not checked, since %v\n", step, report.Fault)
	case report.Fault != nil:
		fmt.Fprintf(out, "FAIL  %s\n", step)
	default:
		fmt.Fprintf(out, "  ok  %s\n", step)
	}
	for _, trial := range report.Trials {
		fmt.Fprintf(out, "         takes %q, and not %q\n", trial.Right, trial.Wrong)
	}
}
