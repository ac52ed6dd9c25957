package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/show"
	"example.com/etude/grader/text"
	"example.com/etude/grader/try"
)

func init() {
	command := &cobra.Command{
		Use: "try [ID [CALL...]]", Short: "Run your code on an input of your own", GroupID: forStudents,
		Long: "Try runs your code on each CALL, and prints the result, the printed text and the steps.\n" +
			"The calls of a class go to one object. A program gets standard input.\n\n" +
			"With no input it offers one on which your code fails, or else an example.",
		Example: "  etude try fibonacci 'fibonacci(10)'\n  etude try lru-cache 'Cache(2)' 'put(1, 10)' 'get(1)'\n  etude try fibonacci --debug",
	}
	addWorkspaceFlags(command)
	debug := command.Flags().Bool("debug", false, "open the last call in the language's debugger")
	command.RunE = func(command *cobra.Command, args []string) error {
		err := runTry(command, args, *debug)
		if errors.Is(err, try.ErrFailed) {
			return notPassed
		}
		return err
	}
	root.AddCommand(command)
}

func runTry(command *cobra.Command, args []string, debug bool) error {
	ctx := command.Context()
	if len(args) > 0 && strings.Contains(args[0], "(") {
		return errors.New("name the exercise before the call, as in `etude try ID CALL`")
	}
	w, e, err := openExercise(command, args)
	if err != nil {
		return err
	}
	solution := readSolution(w, e)
	if err := try.Check(solution); err != nil {
		return err
	}
	g, err := grader.New(w.Course, grader.Options{Progress: progress})
	if err != nil {
		return err
	}
	defer g.Close()
	inputs, err := typedInputs(solution, args[min(1, len(args)):])
	var keyboard io.Reader = os.Stdin
	switch {
	case err != nil:
	case len(inputs) > 0:
	case e.Kind.IsProgram() && !isTerminal(os.Stdin):
		inputs, err = pipedInput(e)
		if debug && err == nil {
			keyboard, _, err = tea.OpenTTY()
		}
	case hasScreen() && !debug:
		replay := func(ctx context.Context, s grader.Submission, c course.Case) error {
			replay, err := show.Record(ctx, g, s, show.Options{Case: &c})
			if err != nil {
				return err
			}
			return replay.Play(ctx)
		}
		return try.Prompt{Grader: g, Read: func() grader.Submission { return readSolution(w, e) }, Replay: replay}.Run(ctx)
	default:
		if inputs, _, err = try.Offers(ctx, g, solution); err == nil && len(inputs) == 0 {
			err = fmt.Errorf("%s has no example to start from; give an input", e.ID)
		}
		inputs = inputs[:min(1, len(inputs))]
	}
	if err != nil {
		return err
	} else if debug {
		last := inputs[len(inputs)-1]
		fmt.Println(solution.ShowCall(last))
		return try.Debug(ctx, g, solution, last, keyboard)
	}
	return try.Run(ctx, g, solution, os.Stdout, inputs...)
}

// typedInputs reads the calls of a command line. Those of a class are one input.
func typedInputs(s grader.Submission, calls []string) (inputs []course.Case, _ error) {
	if s.Exercise.IsObject() && len(calls) > 0 {
		calls = []string{strings.Join(calls, "; ")}
	}
	for _, call := range calls {
		input, err := try.Parse(s, call)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", text.Clip(call, 60), err)
		}
		inputs = append(inputs, input)
	}
	return inputs, nil
}

func pipedInput(e *course.Exercise) ([]course.Case, error) {
	piped, err := text.ReadAtMost(os.Stdin, course.MaxData)
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	}
	input, err := e.ReadCase(course.WrittenCase{Input: new(text.Decode(piped))})
	return []course.Case{input}, err
}
