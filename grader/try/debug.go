package try

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/lang"
)

// Debug opens an input in the language's debugger, which reads from the keyboard. It
// runs a copy of the code, with no sandbox and no limits.
func Debug(ctx context.Context, g *grader.Grader, s grader.Submission, c course.Case, keyboard io.Reader) error {
	e, language := s.Exercise, s.Lang()
	if language.Editing.Debug == nil {
		return fmt.Errorf("etude opens no debugger for %s; use your editor's", language.Title)
	}
	toolchain, err := g.Runner.Builder(language).Toolchain(ctx)
	if err != nil {
		return err
	}
	asked := lang.Debugging{Source: cases.Order(e, s.Language, lang.Source{Files: e.SourceFiles(s.Files)}).Sources[0], Toolchain: toolchain}
	for _, call := range c.Calls {
		asked.Calls = append(asked.Calls, lang.Call{Function: e.Of(call).Signature, Args: e.Args(call)})
	}
	debugger, err := language.Editing.Debug(asked)
	if err != nil {
		return err
	}
	dir, err := g.Runner.Sandbox.TempDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := disk.CreateAll(dir, debugger.Files); err != nil {
		return err
	}
	fmt.Println(debugger.Guide)
	// Ctrl-C is the debugger's key for stopping a loop, so it ends neither that nor etude.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	command := exec.Command(debugger.Command[0], debugger.Command[1:]...)
	command.Dir, command.Stdin, command.Stdout, command.Stderr = dir, keyboard, os.Stdout, os.Stdout
	err = command.Run()
	if _, told := errors.AsType[*exec.ExitError](err); told {
		return ErrFailed
	}
	return err
}
