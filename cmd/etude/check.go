package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/report"
	"example.com/etude/grader/source"
	"example.com/etude/grader/text"
	"example.com/etude/grader/workspace"
)

func init() {
	command := &cobra.Command{
		Use: "check [ID...]", Short: "Grade once, with advice", GroupID: forStudents,
		Long: "Check grades the exercises named, or all of them.\n\nWith --course it reads nothing from the folder but the solution files.",
	}
	addWorkspaceFlags(command)
	grading := addGradingFlags(command)
	formatName := command.Flags().String("format", "text", "write the report in format `F`: "+strings.Join(report.Names(), ", "))
	output := command.Flags().String("output", "", "write the report to `FILE`")
	command.RunE = func(command *cobra.Command, ids []string) error {
		format, err := report.Lookup(*formatName)
		if err != nil {
			return err
		}
		check := checkWorkspace
		if command.Flags().Changed("course") {
			check = checkAgainstCourse
		}
		graded, err := check(command, grading, ids)
		if err != nil {
			return err
		}
		if err := writeReport(format, *output, graded); err != nil {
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

// checkWorkspace grades the user's own work, and notes the progress.
func checkWorkspace(command *cobra.Command, grading *gradingFlags, ids []string) (grader.Report, error) {
	w, err := openWorkspace(command)
	if err != nil {
		return grader.Report{}, err
	}
	submissions, err := w.Submissions(ids...)
	if err != nil {
		return grader.Report{}, err
	}
	g, err := grader.New(w.Course, grading.options())
	if err != nil {
		return grader.Report{}, err
	}
	defer g.Close()
	graded, err := gradeWithAdvice(command, g, submissions)
	if err == nil && g.Seed == w.Course.Seed {
		heed(w.Record(submissions, graded))
	}
	return graded, err
}

// checkAgainstCourse grades what may be somebody else's work.
func checkAgainstCourse(command *cobra.Command, grading *gradingFlags, ids []string) (grader.Report, error) {
	if grading.course == "" { // as from a variable that is not set: the folder must not choose its own course
		return grader.Report{}, errors.New("--course is empty; give a folder, a zip, a git URL or \"builtin\"")
	}
	c, err := source.Open(command.Context(), grading.course)
	if err != nil {
		return grader.Report{}, err
	}
	language, _ := command.Flags().GetString("lang")
	if language = strings.ToLower(language); language != "" && !slices.Contains(c.Languages, language) {
		return grader.Report{}, fmt.Errorf("the course does not come in %q; %s", language, text.Suggest(language, c.Languages))
	}
	exercises, err := c.Exercises(ids...)
	if err != nil {
		return grader.Report{}, err
	}
	inPlace, _ := command.Flags().GetBool("in-place")
	dir, err := workspace.Top(".", inPlace)
	if err != nil {
		return grader.Report{}, err
	}
	var submissions []grader.Submission
	for _, e := range exercises {
		languages := e.Languages
		if slices.Contains(languages, language) {
			languages = []string{language}
		}
		submissions = append(submissions, grader.Find(dir, e, languages))
	}
	var secrets []string
	if info, err := os.Stat(grading.course); err == nil && info.Mode().IsRegular() && !c.Pack {
		secrets = []string{grading.course} // a zip holds the answers too
	}
	g, err := grading.guardedGrader(command.Context(), c, secrets...)
	if err != nil {
		return grader.Report{}, err
	}
	defer g.Close()
	return gradeWithAdvice(command, g, submissions)
}

// gradeWithAdvice grades the submissions. A grade stands even if its advice fails.
func gradeWithAdvice(command *cobra.Command, g *grader.Grader, submissions []grader.Submission) (grader.Report, error) {
	ctx := command.Context()
	graded, err := g.Grade(ctx, submissions...)
	if err != nil {
		return graded, err
	}
	if err := advice.Attach(ctx, g, submissions, &graded); err != nil && ctx.Err() == nil {
		progress("etude: there is no advice: " + text.Safe(err.Error()))
	}
	return graded, ctx.Err()
}

func writeReport(format report.Format, path string, graded grader.Report) error {
	if path == "" || path == "-" {
		return format.Write(os.Stdout, graded)
	}
	var written bytes.Buffer
	if err := format.Write(&written, graded); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, written.Bytes(), 0o644)
}
