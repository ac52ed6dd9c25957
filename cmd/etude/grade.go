package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/class"
	"example.com/etude/grader/class/mistake"
	"example.com/etude/grader/handin"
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
