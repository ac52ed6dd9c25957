package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/report"
	"example.com/etude/grader/show"
	"example.com/etude/grader/try"
	"example.com/etude/grader/workspace"
)

func init() {
	command := &cobra.Command{
		Use: "show [ID]", Short: "Replay your solution step by step", GroupID: forStudents, Args: cobra.MaximumNArgs(1),
		Long: "Replay your own code: its lines, variables, tables and calls, the digits it writes\n" +
			"into a board, or its search of a maze.\n\n" +
			"It runs on an input that shows its fault or its waste, or else on an example.",
	}
	addWorkspaceFlags(command)
	var options show.Options
	flags := command.Flags()
	page := flags.String("html", "", "write the replay to `FILE` as one web page")
	flags.IntVar(&options.Example, "example", 0, "run on example `N`, counting from 1")
	flags.IntVar(&options.Size, "size", 0, "run on a generated input of about size `N`")
	flags.BoolVar(&options.Calls, "calls", false, "show only the call tree, which reaches further")
	flags.BoolVar(&options.Lines, "lines", false, "show lines and variables, not the board or the maze")
	call := flags.String("call", "", "run on `CALL`, an input of your own as for etude try")
	flags.StringVar(&options.Function, "function", "", "replay the function `NAME`, where the exercise has several")
	lesson := flags.Bool("lesson", false, "replay the worked example of the lesson; ID may then be a chapter")
	command.MarkFlagsMutuallyExclusive("example", "function", "call")
	command.MarkFlagsMutuallyExclusive("example", "size", "call")
	command.MarkFlagsMutuallyExclusive("calls", "lines")
	command.RunE = func(command *cobra.Command, args []string) error {
		if flags.Changed("example") && options.Example < 1 || flags.Changed("size") && options.Size < 1 {
			return errors.New("examples and sizes count from 1")
		}
		open := openSolution
		if *lesson {
			open = openWorkedExample
		}
		solution, err := open(command, args)
		if err != nil {
			return err
		}
		if flags.Changed("call") && solution.Exercise.Kind.HasInputs() {
			input, err := try.Parse(solution, *call)
			if err != nil {
				return fmt.Errorf("--call: %w", err)
			}
			options.Case = &input
		}
		g, err := grader.New(solution.Exercise.Course, grader.Options{Progress: progress})
		if err != nil {
			return err
		}
		replay, err := show.Record(command.Context(), g, solution, options)
		g.Close()
		switch {
		case err != nil:
			return err
		case *page != "":
			return writePage(*page, replay)
		case hasScreen():
			return replay.Play(command.Context())
		}
		_, err = fmt.Print(report.Inert(replay.Text()))
		return err
	}
	root.AddCommand(command)
}

func openSolution(command *cobra.Command, args []string) (grader.Submission, error) {
	w, e, err := openExercise(command, args)
	if err != nil {
		return grader.Submission{}, err
	}
	return readSolution(w, e), nil
}

// readSolution reads the student's solution, under its path from the current folder.
func readSolution(w *workspace.Workspace, e *course.Exercise) grader.Submission {
	solution := w.Read(e)
	return solution.WithEntry(w.Shown(solution.Entry().Path), solution.Entry().Text)
}

func openWorkedExample(command *cobra.Command, args []string) (grader.Submission, error) {
	w, lesson, err := openLesson(command, args)
	if err != nil {
		return grader.Submission{}, err
	}
	e, err := lesson.Example()
	if e == nil {
		return grader.Submission{}, cmp.Or(err, errors.New("this lesson has no example to replay"))
	}
	return grader.FromFile(e, e.References.Prefer(w.Language)), nil
}

func writePage(file string, replay *show.Replay) error {
	// A slip such as --html change.go or --html index.html must not cost somebody's file.
	if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		if old, _ := os.ReadFile(file); !show.IsPage(string(old)) {
			return fmt.Errorf("%s is already there, and is not a replay; give --html another name", file)
		}
	}
	page, err := replay.HTML()
	if err == nil {
		err = os.WriteFile(file, []byte(page), 0o644)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", file, err)
	}
	progress("Open " + file + " in a browser.")
	return nil
}
