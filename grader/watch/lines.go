package watch

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path"
	"syscall"

	"example.com/etude/grader"
	"example.com/etude/grader/report"
	"example.com/etude/grader/workspace"
)

// Text watches until ctx ends and prints plain lines, for where there is no
// terminal. With no id it resumes.
func Text(ctx context.Context, w *workspace.Workspace, id string, out, notices io.Writer) error {
	return watchAsLines(ctx, w, id, out, func(out io.Writer) view { return &textView{lines: lines{out, notices}} })
}

// JSON watches until ctx ends and prints one report a line: one at the start,
// one for each grading, and another if advice follows.
func JSON(ctx context.Context, w *workspace.Workspace, id string, out, notices io.Writer) error {
	format, err := report.Lookup("json")
	if err != nil {
		return err
	}
	return watchAsLines(ctx, w, id, out, func(out io.Writer) view { return jsonView{lines{out, notices}, format} })
}

// watchAsLines also ends when nobody reads out any more. Left to SIGPIPE, that
// would leave temporary files behind.
func watchAsLines(ctx context.Context, w *workspace.Workspace, id string, out io.Writer, viewOn func(io.Writer) view) error {
	ignored := make(chan os.Signal, 1)
	signal.Notify(ignored, syscall.SIGPIPE)
	defer signal.Stop(ignored)
	s := newSession(ctx, w)
	output := &output{out: out, end: s.end}
	if err := s.watch(id, viewOn(output)); err != nil {
		return err
	}
	return output.err
}

// An output ends its session at the first write that fails.
type output struct {
	out io.Writer
	end func(error)
	err error
}

func (o *output) Write(p []byte) (int, error) {
	n, err := o.out.Write(p)
	if err != nil {
		o.err = err
		o.end(err)
	}
	return n, err
}

type lines struct{ out, notices io.Writer }

func (l lines) tell(message string) { fmt.Fprintln(l.notices, report.Harmless(message)) }
func (lines) changed(state)         {}

type jsonView struct {
	lines
	format report.Format
}

func (jsonView) entered(state)                      {}
func (v jsonView) advised(s state, r grader.Result) { v.graded(s, r) }

func (v jsonView) graded(s state, r grader.Result) {
	_ = v.format.Write(v.out, grader.NewReport(s.workspace.Course.Pack, r)) // the output keeps its error
}

type textView struct {
	lines
	begun bool
}

// entered prints the first statement. After that only a save changes the
// exercise, so the student has read it.
func (v *textView) entered(s state) {
	if v.begun || s.exercise == nil {
		return
	}
	v.begun = true
	fmt.Fprintf(v.out, "%s\nEdit %s and save it. Ctrl-C ends this.\n", report.Harmless(s.exercise.Statement), s.file(s.id))
}

func (v *textView) graded(s state, r grader.Result) {
	written := "\n" + report.Stdout().Report(grader.NewReport(s.workspace.Course.Pack, r))
	if next := s.next(); r.Verdict == grader.Pass && r.ID == s.id && next != "" {
		written += fmt.Sprintf("Next: read %s and edit %s\n", s.workspace.Shown(path.Join("exercises", next, "README.md")), s.file(next))
	} else if r.Verdict == grader.Pass && r.ID == s.id {
		written += "Every exercise is done.\n"
	}
	fmt.Fprint(v.out, report.Inert(written))
}

func (v *textView) advised(_ state, r grader.Result) {
	fmt.Fprint(v.out, "\n", report.Inert(report.Stdout().Body(grader.Result{File: r.File, Advice: r.Advice})))
}
