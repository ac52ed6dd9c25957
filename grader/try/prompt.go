package try

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/fatih/color"
	"golang.org/x/term"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
)

// maxLine is the longest line that the terminal library lets one edit.
const maxLine = 4096

// A Prompt asks for one input after another on the terminal.
type Prompt struct {
	Grader *grader.Grader
	Read   func() grader.Submission // afresh, since the student may edit between two runs
	Replay func(context.Context, grader.Submission, course.Case) error
}

// Run goes on until the student leaves.
func (p Prompt) Run(ctx context.Context) error {
	s := p.Read()
	offers, fails, err := Offers(ctx, p.Grader, s)
	if err != nil {
		return err
	}
	editor := newEditor()
	var lines []string
	for _, offer := range offers {
		if line := Write(s, offer); len(line) < maxLine {
			lines = append(lines, line)
		} else if len(lines) == 0 {
			fails = false
		}
	}
	for _, line := range slices.Backward(lines) {
		editor.History.Add(line)
	}
	if fails {
		fmt.Println("Your code fails on this input. Change it if you like, and press Enter.")
	} else {
		fmt.Println("Type an input of your own, or change this one, and press Enter.")
	}
	editor.prefill(append(lines, "")[0])
	// From here on, Ctrl-C ends only the run at hand.
	ctx, stop := signal.NotifyContext(context.WithoutCancel(ctx), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	var last course.Case
	for ctx.Err() == nil {
		line, err := editor.ask(ctx)
		if errors.Is(err, io.EOF) || err == nil && slices.Contains([]string{"", "q", "quit", "exit"}, line) {
			return nil
		} else if err != nil {
			return err
		}
		if err := p.obey(ctx, line, &last, offers); err != nil && !errors.Is(err, ErrFailed) {
			fmt.Println(report.Harmless(err.Error()))
		}
		fmt.Println("\n" + report.Stdout().Paint("Type another input (↑ for earlier ones), `show` or `debug`. Enter alone leaves.", color.Faint))
	}
	return ctx.Err()
}

// obey acts on one line. The words are about the last input.
func (p Prompt) obey(ctx context.Context, line string, last *course.Case, known []course.Case) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	s := p.Read()
	switch err := Check(s); {
	case err != nil:
		return err
	case (line == "show" || line == "debug") && last.Calls == nil:
		return errors.New("run an input first")
	case line == "show":
		return p.Replay(ctx, s, *last)
	case line == "debug":
		return Debug(ctx, p.Grader, s, *last, os.Stdin)
	}
	input, err := Parse(s, line)
	if err != nil {
		return err
	}
	*last = Known(input, known)
	return Run(ctx, p.Grader, s, os.Stdout, *last)
}

// An editor reads lines from the terminal.
type editor struct {
	*term.Terminal
	typed *strings.Reader // is read before the keyboard
}

func newEditor() *editor {
	e := &editor{typed: new(strings.Reader)}
	e.Terminal = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{io.MultiReader(e.typed, os.Stdin), os.Stdout}, report.Stdout().Paint("try> ", color.FgCyan, color.Bold))
	return e
}

// prefill puts a text on the first line, as if it had been typed.
func (e *editor) prefill(line string) { e.typed.Reset(text.Line(line)) }

func (e *editor) ask(ctx context.Context) (string, error) {
	keyboard := int(os.Stdin.Fd())
	before, err := term.MakeRaw(keyboard)
	if err != nil {
		return "", err
	}
	if width, height, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		_ = e.SetSize(width, height) // a failed write shows in ReadLine
	}
	type reading struct {
		line string
		err  error
	}
	read, got := make(chan reading, 1), reading{err: context.Canceled}
	go func() {
		line, err := e.ReadLine()
		read <- reading{line, err}
	}()
	select {
	case got = <-read:
	case <-ctx.Done():
	}
	if err = cmp.Or(term.Restore(keyboard, before), got.err); errors.Is(err, io.EOF) {
		fmt.Println()
	}
	return strings.TrimSpace(got.line), err
}
