package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/handin"
	"example.com/etude/grader/report"
	"example.com/etude/grader/workspace"
)

func init() {
	command := &cobra.Command{
		Use: "check [ID...]", Short: "Grade once, with advice", GroupID: forStudents,
		Long: "Check grades the exercises named, or all of them.\n\nWith --course it reads nothing from the folder but the solution files.",
	}
	addWorkspaceFlags(command)
	addAssignmentFlag(command, "grade")
	grading := addGradingFlags(command)
	formatName := command.Flags().String("format", "text", "write the report in format `F`: "+strings.Join(report.Names(), ", "))
	output := command.Flags().String("output", "", "write the report to `FILE`")
	search := command.Flags().Bool("search", false, "with --course, look for the solutions anywhere in the folder, also under other names")
	command.Flags().Bool("again", false, "when checking a whole workspace, also run the solutions that passed and have not changed")
	command.RunE = func(command *cobra.Command, ids []string) error {
		format, err := report.Lookup(*formatName)
		if err == nil {
			err = report.Retract(*output)
		}
		if err != nil {
			return err
		}
		check := checkWorkspace
		if command.Flags().Changed("course") {
			check = checkAgainstCourse
		} else if *search {
			return errors.New("--search needs --course; in a workspace each solution has its place")
		}
		graded, dir, err := check(command, grading, ids)
		if err != nil {
			return err
		}
		if err := format.Publish(graded, dir, *output); err != nil {
			return err
		}
		switch {
		case graded.Incomplete:
			return fault
		case !graded.Passed() && !format.AlwaysSucceeds:
			return notPassed
		}
		return nil
	}
	root.AddCommand(command)
}

// checkWorkspace grades the user's own work, and notes the progress. The
// report's paths start from dir.
func checkWorkspace(command *cobra.Command, grading *gradingFlags, ids []string) (graded grader.Report, dir string, err error) {
	w, err := openWorkspace(command)
	if errors.Is(err, workspace.ErrNone) {
		err = fmt.Errorf("%w; to grade this folder's files, add --course SRC", err)
	}
	if err != nil {
		return graded, "", err
	}
	chosen, err := grading.choose(w.Course, ids)
	if err != nil {
		return graded, "", err
	}
	submissions, err := w.Submissions(chosen.Exercises...)
	if err != nil {
		return graded, "", err
	}
	options := grading.options()
	options.CacheResults = len(ids) == 0
	options.Again, _ = command.Flags().GetBool("again")
	g, err := grader.New(w.Course, options)
	if err != nil {
		return graded, "", err
	}
	defer g.Close()
	if graded, err = g.Grade(command.Context(), submissions...); err == nil {
		err = addAdvice(command.Context(), g, submissions, &graded)
	}
	if err == nil && g.Seed == w.Course.Seed {
		warn(w.Record(submissions, graded))
	}
	return graded, w.Dir, err
}

// checkAgainstCourse grades what may be somebody else's work.
func checkAgainstCourse(command *cobra.Command, grading *gradingFlags, ids []string) (graded grader.Report, dir string, err error) {
	if grading.course == "" { // as from a variable that is not set: the folder must not choose its own course
		return graded, "", errors.New("--course is empty; give a folder, a zip, a git URL or \"builtin\"")
	}
	c, err := fetch.Open(command.Context(), grading.course)
	if err != nil {
		return graded, "", err
	}
	language, _ := command.Flags().GetString("lang")
	if language, err = c.Language(language); err != nil {
		return graded, "", err
	}
	chosen, err := grading.choose(c, ids)
	if err != nil {
		return graded, "", err
	}
	exercises, leftOut, err := grading.options().Select(c, chosen.Exercises)
	if err != nil {
		return graded, "", err
	}
	g, err := grader.NewGuarded(command.Context(), c, grading.options())
	if err != nil {
		return graded, "", err
	}
	defer g.Close()
	find, dir := handin.FindAnywhere, "."
	if search, _ := command.Flags().GetBool("search"); !search {
		inPlace, _ := command.Flags().GetBool("in-place")
		if dir, err = workspace.Top(".", inPlace); err != nil {
			return graded, "", err
		}
		find = handin.FindInPlace
	}
	submissions := find(dir, c, exercises, language)
	graded, err = g.Grade(command.Context(), submissions...)
	if graded.LeftOut = leftOut; err == nil {
		err = addAdvice(command.Context(), g, submissions, &graded)
	}
	return graded.Redacted(), dir, err
}

// addAdvice fails only when it is interrupted: a grade stands without its advice.
func addAdvice(ctx context.Context, g *grader.Grader, submissions []grader.Submission, graded *grader.Report) error {
	if err := advice.Attach(ctx, g, submissions, graded); err != nil && ctx.Err() == nil {
		progress("etude: there is no advice: " + report.Harmless(err.Error()))
	}
	return ctx.Err()
}
