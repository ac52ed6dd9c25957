package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/author"
	"example.com/etude/grader/report"
)

func init() {
	command := &cobra.Command{Use: "verify [ID...]", Short: "Prove a course's exercises sound", GroupID: forInstructors}
	var options author.Options
	flags := command.Flags()
	flags.StringVar(&options.Language, "lang", "", "try only the files in language `L`")
	flags.IntVar(&options.Seeds, "seeds", author.DefaultSeeds, "try `N` seeds, from the course's up")
	flags.BoolVar(&options.Mutate, "mutate", false, "also make small faults in the references, and list those that no test catches")
	seed := flags.Int64("seed", 0, "start from seed `N`, not the course's")
	command.RunE = func(command *cobra.Command, ids []string) error {
		if options.Seeds < 1 || options.Seeds > 1000 {
			return errors.New("--seeds must be from 1 to 1,000")
		}
		options.Language = strings.ToLower(options.Language)
		grading := grader.Options{Progress: progress}
		if flags.Changed("seed") {
			grading.Seed = seed
		}
		return verifyOnce(command.Context(), ids, grading, options)
	}
	root.AddCommand(command)
}

func verifyOnce(ctx context.Context, ids []string, grading grader.Options, options author.Options) error {
	c, err := author.Open(".")
	if err != nil {
		return err
	}
	g, err := grader.New(c, grading)
	if err != nil {
		return err
	}
	defer g.Close()
	var tally author.Tally
	if err := author.Verify(ctx, g, ids, options, func(proof author.Proof) {
		tally.Add(proof)
		fmt.Println(proof.Text(report.Painter{Colour: !color.NoColor}))
	}); err != nil {
		return err
	}
	fmt.Println(tally)
	switch {
	case len(tally.Broken) > 0:
		return fault
	case len(tally.Unsound) > 0:
		return notPassed
	}
	return nil
}
