package main

import (
	"context"
	"errors"
	"fmt"

	"example.com/etude/grader/class"
	"example.com/etude/grader/class/gradebook"
	"github.com/spf13/cobra"
)

const (
	gradebookUsage = "fill in a copy of `FILE`, a CSV from Canvas or Moodle"
	pointsUsage    = "where a column has another maximum, enter `raw|scaled` points"
)

// resultFlags are the flags of the commands that write a class's results.
type resultFlags struct{ out, gradebook, column, points string }

func addResultFlags(command *cobra.Command) *resultFlags {
	f, flags := &resultFlags{}, command.Flags()
	flags.StringVar(&f.out, "out", "", "write the results to `DIR`")
	flags.StringVar(&f.gradebook, "gradebook", "", gradebookUsage)
	flags.StringVar(&f.column, "column", "", "the gradebook's column `NAME` that gets the totals; by default, the assignment's title")
	flags.StringVar(&f.points, "points", "", pointsUsage)
	command.PreRunE = func(*cobra.Command, []string) error {
		return checkResultFlags(f.out, f.gradebook, f.column+f.points != "")
	}
	return f
}

func checkResultFlags(out, gradebook string, needsGradebook bool) error {
	if out == "" {
		return errors.New("--out DIR must say where the results go")
	} else if gradebook == "" && needsGradebook {
		return errors.New("--column and --points need --gradebook FILE")
	}
	return nil
}

// sheet opens the gradebook, if there is one, before any time is spent on grading.
func (f *resultFlags) sheet(terms class.Terms) (*gradebook.Sheet, error) {
	if f.gradebook == "" {
		return nil, nil
	}
	return class.OpenSheet(f.gradebook, f.column, f.points, terms, f.out)
}

func finish(outcome *class.Outcome) error {
	if fmt.Print(outcome.Summary()); outcome.Failed() {
		return fault
	}
	return nil
}

// merge writes the shards' results, and the gradebook if there is one.
func (f *resultFlags) merge(ctx context.Context, shards *class.Shards) (*class.Outcome, error) {
	sheet, err := f.sheet(shards.Terms)
	if err != nil {
		return nil, err
	}
	folder, err := class.OpenFolder(f.out, class.Whole)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	folder.Gradebook = sheet
	return shards.Merge(ctx, folder)
}
