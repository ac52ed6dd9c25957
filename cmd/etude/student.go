package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/etude/grader/course"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/kind"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
	"example.com/etude/grader/workspace"
)

// addWorkspaceFlags gives a student's command the flags that openWorkspace
// reads, and has the shell complete its exercise ids.
func addWorkspaceFlags(command *cobra.Command) {
	command.Flags().String("lang", "", "use the files in language `L`")
	command.Flags().Bool("in-place", false, "in a course folder, use the course's own files, not ./practice")
	command.ValidArgsFunction = completeIDs
}

// openWorkspace opens the workspace that serves the current folder. In a course
// folder it first makes ./practice. A solution is then w.Read(exercise).
func openWorkspace(command *cobra.Command) (*workspace.Workspace, error) {
	return openOrStart(command, false)
}

// openOrStart is openWorkspace that can also make ./practice outside a course.
func openOrStart(command *cobra.Command, anywhere bool) (w *workspace.Workspace, err error) {
	// A command without the flags gets their zero values.
	language, _ := command.Flags().GetString("lang")
	inPlace, _ := command.Flags().GetBool("in-place")
	location, err := workspace.Find(".")
	switch {
	case err != nil:
	case inPlace && location.Course == "":
		err = errors.New("--in-place needs a course folder, one with " + course.ManifestPath + "; in a workspace, leave it out")
	case inPlace:
		w, err = workspace.OpenInPlace(location.Course)
	case location.Exists:
		w, err = workspace.Open(command.Context(), location.Dir)
	case location.Course == "" && !anywhere:
		err = workspace.ErrNone
	default:
		if w, err = workspace.Start(command.Context(), location, language); err == nil {
			progress(fmt.Sprintf("Your %s files are in %s.", w.Language, workspace.Shown(w.Dir)))
		}
	}
	if err != nil {
		return nil, err
	}
	return w.In(language)
}

// openExercise is openWorkspace for a command about one exercise. With no
// argument that is the one last watched.
func openExercise(command *cobra.Command, args []string) (*workspace.Workspace, *course.Exercise, error) {
	w, err := openWorkspace(command)
	if err != nil {
		return nil, nil, err
	}
	if len(args) == 0 {
		saved, err := w.Progress()
		warn(err)
		if args = []string{saved.Current}; saved.Current == "" {
			return nil, nil, errors.New("name an exercise; `etude list` shows them")
		}
		progress(fmt.Sprintf("This is for %s, which you last watched.", text.Line(args[0])))
	}
	e, err := w.Course.Exercise(args[0])
	return w, e, err
}

// warn tells of an error that stops no command, if there is one.
func warn(err error) {
	if err != nil {
		progress("etude: " + report.Harmless(err.Error()))
	}
}

// completeIDs offers the course's exercises, and makes no workspace to do so.
func completeIDs(command *cobra.Command, _ []string, typed string) (ids []string, _ cobra.ShellCompDirective) {
	dir, _ := command.Flags().GetString("directory") // completion runs no hook, so -C is not yet followed
	location, err := workspace.Find(dir)
	var c *course.Course
	switch {
	case err != nil:
	case location.Course != "":
		c, _ = course.Open(location.Course, kind.All)
	case !location.Exists:
		c, _ = fetch.Open(command.Context(), fetch.BuiltIn)
	default:
		if w, err := workspace.Open(command.Context(), location.Dir); err == nil {
			c = w.Course
		}
	}
	if c != nil {
		for _, id := range c.IDs {
			if strings.HasPrefix(id, typed) {
				ids = append(ids, id)
			}
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// oneExercise checks the arguments of a command that must be told its exercise.
func oneExercise(command *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("name one exercise, as in `etude %s ID`; `etude list` shows them", command.Name())
	}
	return nil
}
