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
	v := &textView{lines: lines{out: out, notices: notices}}
	return v.watch(newSession(ctx, w, v), id)
}

// JSON watches until ctx ends and prints one report a line: one at the start,
// one for each grading, and another if advice follows.
func JSON(ctx context.Context, w *workspace.Workspace, id string, out, notices io.Writer) error {
	format, err := report.Lookup("json")
	if err != nil {
		return err
	}
	v := &jsonView{lines{out: out, notices: notices}, format}
	return v.watch(newSession(ctx, w, v), id)
}

// lines is what the views without a screen share.
type lines struct {
	out, notices io.Writer
	end          func(error) // ends the session
	err          error       // of a write to out
}

// watch also ends when nobody reads out any more. Dying of SIGPIPE instead
// would leave temporary files behind.
func (l *lines) watch(s *session, id string) error {
	ignored := make(chan os.Signal, 1)
	signal.Notify(ignored, syscall.SIGPIPE)
	defer signal.Stop(ignored)
	l.end = s.end
	if err := s.watch(id); err != nil {
		return err
	}
	return l.err
}

func (l *lines) endOn(err error) {
	if err != nil {
		l.err = err
		l.end(err)
	}
}

func (l *lines) print(text string) {
	_, err := io.WriteString(l.out, report.Inert(text))
	l.endOn(err)
}

func (l *lines) tell(message string) { fmt.Fprintln(l.notices, report.Harmless(message)) }
func (*lines) changed(state)         {}

type jsonView struct {
	lines
	format report.Format
}

func (*jsonView) entered(state)                      {}
func (v *jsonView) advised(s state, r grader.Result) { v.graded(s, r) }

func (v *jsonView) graded(s state, r grader.Result) {
	v.endOn(v.format.Write(v.out, grader.NewReport(s.workspace.Course.Pack, r)))
}

type textView struct {
	lines
	begun bool
}

// entered prints only the first statement. The student gets to any other
// exercise by saving its file, and so has read it.
func (v *textView) entered(s state) {
	if !v.begun && s.exercise != nil {
		v.begun = true
		v.print(fmt.Sprintf("%s\nEdit %s and save it. Ctrl-C ends this.\n", report.Harmless(s.exercise.Statement), s.path))
	}
}

func (v *textView) graded(s state, r grader.Result) {
	written := "\n" + report.Stdout().Report(grader.NewReport(s.workspace.Course.Pack, r))
	if next := s.next(); r.Verdict == grader.Pass && r.ID == s.id && next != "" {
		written += fmt.Sprintf("Next: read %s and edit %s\n", s.workspace.Shown(path.Join("exercises", next, "README.md")), s.file(next))
	} else if r.Verdict == grader.Pass && r.ID == s.id {
		written += "Every exercise is done.\n"
	}
	v.print(written)
}

func (v *textView) advised(_ state, r grader.Result) {
	v.print("\n" + report.Stdout().Body(grader.Result{File: r.File, Advice: r.Advice}))
}
