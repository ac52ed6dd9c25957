package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/bundle"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/text"
)

func init() { root.AddCommand(bundleCommand(), prepareCommand()) }

func bundleCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "bundle OUT --gradescope", Short: "Make an autograder for staff to upload", GroupID: forInstructors,
		Long:    "Write a Gradescope autograder to the zip file OUT.\n\nIt holds the references and the hidden tests, so it is for staff only.",
		Example: "  etude bundle week1.zip --gradescope --only fibonacci,change",
		Args:    cobra.ExactArgs(1),
	}
	var options bundle.Options
	flags := command.Flags()
	gradescope := flags.Bool("gradescope", false, "make it for Gradescope")
	flags.StringSliceVar(&options.Only, "only", nil, "grade only the exercises `ID,...`")
	addAssignmentFlag(command, "grade")
	flags.StringVar(&options.Language, "lang", "", "accept only solutions in language `L`")
	seed := flags.Int64("seed", 0, seedUsage)
	flags.BoolVar(&options.AllowTests, "allow-tests", false, allowTestsUsage)
	flags.StringVar(&options.Visibility, "visibility", "visible", "show students their results `WHEN`: visible, after_due_date, after_published or hidden")
	flags.StringSliceVar(&options.Packages, "apt", nil, "also install Ubuntu's packages `NAME,...`, such as a further language's compiler")
	flags.StringVar(&options.Etude, "etude", "", "bundle the Linux etude or release archive at `FILE`, not this one")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if !*gradescope {
			return errors.New("name the platform: etude bundle OUT --gradescope")
		}
		if flags.Changed("seed") {
			options.Seed = seed
		}
		c, err := fetch.OpenAbove(".")
		if err != nil {
			return err
		}
		chosen, err := chooseExercises(command, c, options.Only)
		if err != nil {
			return err
		}
		options.Only, options.AllowTests = chosen.Exercises, options.AllowTests || chosen.AllowTests
		contents, err := bundle.Gradescope(args[0], c, options)
		if err != nil {
			return err
		}
		fmt.Printf("Wrote %s: %s, %s.\n", text.Line(args[0]), text.Count(len(contents.Graded), "exercise"), contents.Points.Count())
		if len(contents.LeftOut) > 0 {
			fmt.Printf("Left out: %s. A solution can forge the results of their tests; --allow-tests grades them too.\n", strings.Join(contents.LeftOut, ", "))
		}
		fmt.Printf("It holds the answers, so keep it from students. Upload it to a programming assignment with %s autograder points.\n", contents.Points)
		return nil
	}
	return command
}

// prepareCommand is the last step of a bundle's setup.sh.
func prepareCommand() *cobra.Command {
	command := &cobra.Command{Use: "prepare --course SRC", Short: "Prove that this machine can grade a course, and fill the cache", Args: cobra.NoArgs, Hidden: true}
	grading := addGradingFlags(command)
	language := command.Flags().String("lang", "", "prepare only language `L`")
	command.RunE = func(command *cobra.Command, _ []string) error {
		c, err := fetch.Open(command.Context(), grading.course)
		if err != nil {
			return err
		}
		g, err := grader.NewGuarded(command.Context(), c, grading.options())
		if err != nil {
			return err
		}
		defer g.Close()
		return bundle.Prepare(command.Context(), g, *language, os.Stdout)
	}
	return command
}
