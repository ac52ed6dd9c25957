package watch

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path"
	"syscall"

	"example.com/etude/grader"
	"example.com/etude/grader/pane"
	"example.com/etude/grader/report"
	"example.com/etude/grader/workspace"
)

// Lines watches until ctx ends or nobody reads out any more, and prints plain
// text. With no id it resumes. Given a format, it prints only reports: one at
// the start, one for each grading, and another if advice follows.
func Lines(ctx context.Context, w *workspace.Workspace, id string, format *report.Format, out, notices io.Writer) error {
	// Dying of SIGPIPE would leave temporary files behind.
	ignored := make(chan os.Signal, 1)
	signal.Notify(ignored, syscall.SIGPIPE)
	defer signal.Stop(ignored)
	ctx, end := context.WithCancel(ctx)
	defer end()
	p := &printer{format: format, out: out, notices: notices, end: end}
	err := newSession(ctx, w, p).watch(id)
	return cmp.Or(err, p.err)
}

// A printer is the view without a screen.
type printer struct {
	format       *report.Format
	out, notices io.Writer
	begun        bool
	err          error  // of a write to out
	end          func() // ends the session
}

// entered prints only the first statement. The student gets to any other
// exercise by saving its file, and so has read it.
func (p *printer) entered(s state) {
	if p.format == nil && !p.begun && s.exercise != nil {
		if p.begun = true; s.lessonFirst {
			p.print(Lesson(s.lesson, s.workspace.Language) + "\n" + pane.Rule(statementWidth) + "\n\n")
		}
		p.print(fmt.Sprintf("%s\nEdit %s and save it. Ctrl-C ends this.\n", report.Harmless(rulesNote(s.exercise, s.workspace.LanguageOf(&s.exercise.Spec))+s.exercise.Statement), s.shown(s.paths)))
	}
}

func (p *printer) graded(s state, r grader.Result) {
	whole := grader.NewReport(s.workspace.Course.Pack, r)
	if p.format != nil {
		p.err = cmp.Or(p.err, p.format.Write(p.out, whole))
		return
	}
	written := "\n" + report.Stdout().Report(whole)
	if next := s.next(); r.Verdict == grader.Pass && r.ID == s.id && next != "" {
		if lesson := s.lessonDue(next); lesson != nil {
			written += "A new chapter begins. For its lesson, run `etude lesson " + lesson.Name + "`\n"
		}
		written += fmt.Sprintf("Next: read %s and edit %s\n", s.workspace.Shown(path.Join("exercises", next, "README.md")), s.file(next))
	} else if r.Verdict == grader.Pass && r.ID == s.id {
		written += "Every exercise is done.\n"
	}
	p.print(written)
}

func (p *printer) advised(s state, r grader.Result) {
	if p.format != nil {
		p.graded(s, r)
	} else {
		p.print("\n" + report.Stdout().Body(grader.Result{File: r.File, Advice: r.Advice}))
	}
}

// advisedEarly writes among the notices, since the same advice will follow the verdict.
func (p *printer) advisedEarly(s state) {
	fmt.Fprint(p.notices, "\n"+report.Inert(s.earlyAdvice(report.Painter{})))
}

func (p *printer) tell(message string) { fmt.Fprintln(p.notices, report.Harmless(message)) }

func (p *printer) changed(state) {
	if p.err != nil {
		p.end()
	}
}

func (p *printer) print(text string) {
	_, err := io.WriteString(p.out, report.Inert(text))
	p.err = cmp.Or(p.err, err)
}
