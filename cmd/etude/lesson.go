package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
	"example.com/etude/grader/watch"
	"example.com/etude/grader/workspace"
)

func init() {
	command := &cobra.Command{
		Use: "lesson [ID|CHAPTER]", Short: "Read the lesson of a chapter", GroupID: forStudents, Args: cobra.MaximumNArgs(1),
		Long: "Lesson prints the page of a chapter, or of the chapter that an exercise is in.\nWith no ID it is for the exercise last watched.",
	}
	addWorkspaceFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		w, lesson, err := openLesson(command, args)
		if err == nil {
			_, err = fmt.Print(watch.Lesson(lesson, w.Language))
		}
		return err
	}
	root.AddCommand(command)
}

// openLesson is openExercise for a lesson, which is named by its chapter or by an exercise in that.
func openLesson(command *cobra.Command, args []string) (*workspace.Workspace, *course.Lesson, error) {
	w, err := openWorkspace(command)
	if err != nil {
		return nil, nil, err
	} else if len(w.Course.LessonPaths) == 0 {
		return nil, nil, fmt.Errorf("the course %q has no lessons", w.Course.Title)
	}
	if len(args) > 0 {
		if lesson, err := w.Course.Lesson(args[0]); lesson != nil || err != nil {
			return w, lesson, err
		} else if !w.Course.Has(course.IDOf(args[0])) {
			return nil, nil, fmt.Errorf("there is no lesson %q; %s", args[0], text.Suggest(args[0], slices.Sorted(maps.Keys(w.Course.LessonPaths))))
		}
	}
	_, e, err := openExercise(command, args)
	if err != nil {
		return nil, nil, err
	}
	lesson, err := w.Course.Lesson(e.Chapter)
	if lesson == nil && err == nil {
		err = fmt.Errorf("the chapter of %s has no lesson", e.ID)
	}
	return w, lesson, err
}
