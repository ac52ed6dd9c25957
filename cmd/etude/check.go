package main

import (
	"os"

	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/report"
)

func init() {
	command := &cobra.Command{Use: "check [ID...]", Short: "Grade once, with advice", GroupID: forStudents}
	grading := addGradingFlags(command)
	formatName := command.Flags().String("format", "text", "write the report in format `F`")
	language := command.Flags().String("lang", "", "grade the files in language `L`")
	command.Flags().Bool("in-place", false, "grade the course's own files")
	command.RunE = func(command *cobra.Command, ids []string) error {
		format, err := report.Lookup(*formatName)
		if err != nil {
			return err
		}
		c, err := course.Open(grading.course)
		if err != nil {
			return err
		}
		exercises, err := c.Exercises(ids...)
		if err != nil {
			return err
		}
		var g *grader.Grader
		if grading.course == "" {
			g, err = grader.New(c, grading.options())
		} else {
			g, err = grading.guardedGrader(command.Context(), c)
		}
		if err != nil {
			return err
		}
		defer g.Close()
		var submissions []grader.Submission
		for _, e := range exercises {
			languages := e.Languages
			if *language != "" {
				languages = []string{*language}
			}
			submissions = append(submissions, grader.Find(".", e, languages))
		}
		graded, err := g.Grade(command.Context(), submissions...)
		if err != nil {
			return err
		}
		if err := format.Write(os.Stdout, graded); err != nil {
			return err
		}
		switch {
		case graded.Has(grader.Error):
			return fault
		case !graded.Passed() && !format.AlwaysSucceeds:
			return notPassed
		}
		return nil
	}
	root.AddCommand(command)
}
