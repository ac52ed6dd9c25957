package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/class"
	"example.com/etude/grader/class/gradebook"
	"example.com/etude/grader/class/mistake"
	"example.com/etude/grader/course"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/kind"
)

func init() {
	command := &cobra.Command{
		Use: "grade SUBMISSIONS --out DIR", Short: "Grade a whole class", GroupID: forInstructors, Args: cobra.ExactArgs(1),
		Long: "Grade a whole class.\n\nSUBMISSIONS is a folder with a folder or a zip for each student, or a download from Canvas,\n" +
			"Moodle or Gradescope. A second run into the same DIR grades only what has changed.",
		Example: "  etude grade submissions.zip --out results/week1 --assignment week1\n" +
			"  etude grade submissions.zip --out results --gradebook export.csv --column \"Homework 3\"",
	}
	grading, results, flags := addGradingFlags(command), addResultFlags(command), command.Flags()
	var options class.Options
	shard := class.Whole
	only := flags.StringSlice("only", nil, "grade only the exercises `ID,...`")
	addAssignmentFlag(command, "grade")
	language := flags.String("lang", "", "accept only solutions in language `L`")
	flags.Var(&shard, "shard", "grade part K of N, from 1; \"etude merge\" joins the parts")
	flags.BoolVar(&options.Advice, "advice", false, "explain each failure in the feedback, which takes longer")
	sources := flags.String("sources", "", "also write the graded files to `DIR`, for JPlag, Dolos or MOSS")
	again := flags.Bool("again", false, "grade also what has not changed")
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		if shard != class.Whole && results.gradebook != "" {
			return errors.New("a shard is only part of the class; give --gradebook to `etude merge`")
		}
		if err := class.CheckSources(*sources); err != nil {
			return err
		}
		c, err := grading.classCourse()
		if err != nil {
			return err
		}
		if options.Assignment, err = grading.choose(c, *only); err != nil {
			return err
		}
		if options.Exercises, options.LeftOut, err = grading.options().Select(c, options.Assignment.Exercises); err != nil {
			return err
		}
		handins, err := handin.Open(args[0], c, results.out, c.Dir)
		if err != nil {
			return err
		}
		defer handins.Close()
		if handins.Language, err = c.Language(*language); err != nil {
			return err
		}
		folder, err := class.OpenFolder(results.out, shard)
		if err != nil {
			return err
		}
		defer folder.Close()
		settings := grading.options()
		settings.CacheResults, settings.Again = true, *again // so that identical files are graded once
		settings.FindMistakes = mistake.Find
		settings.Scope, _ = filepath.Abs(results.out)
		g, err := grader.NewGuarded(ctx, c, settings, args[0], folder.Secret())
		if err != nil {
			return err
		}
		defer g.Close()
		if folder.Gradebook, err = results.sheet(class.NewTerms(g, handins, options)); err != nil {
			return err
		}
		meter := class.Meter{Out: os.Stderr, Terminal: isTerminal(os.Stderr)}
		options.Progress = meter.Step
		outcome, err := class.Grade(ctx, g, handins, folder, options)
		if meter.Clear(); ctx.Err() != nil && err != nil {
			return errors.New("interrupted; the same command goes on from here")
		} else if err != nil {
			return err
		}
		if *sources != "" {
			if err := class.WriteSources(ctx, *sources, handins, options.Exercises); err != nil {
				return fmt.Errorf("the results are written, but not --sources: %w", err)
			}
		}
		return finish(outcome)
	}
	root.AddCommand(command)
}

// classCourse opens the course that was named, or else the one around.
func (f *gradingFlags) classCourse() (*course.Course, error) {
	if f.course != "" {
		return fetch.Open(f.command.Context(), f.course)
	}
	dir, err := fetch.RootAbove(".")
	if err != nil {
		return nil, errors.New("there is no course here; run this in the course's folder, or add --course SRC, such as --course builtin")
	}
	return course.Open(dir, kind.All)
}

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
