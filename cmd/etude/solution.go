package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/text"
	"example.com/etude/grader/watch"
)

func init() {
	command := &cobra.Command{
		Use: "solution [ID]", Short: "Compare your solution with the reference", GroupID: forStudents, Args: cobra.MaximumNArgs(1),
		Long: "Solution prints the reference, and your steps beside its steps.\nIt asks first if your own solution does not pass yet.",
	}
	addWorkspaceFlags(command)
	command.Flags().BoolP("yes", "y", false, "do not ask")
	command.RunE = func(command *cobra.Command, args []string) error {
		w, e, err := openExercise(command, args)
		if err != nil {
			return err
		}
		if len(e.References) == 0 {
			return fmt.Errorf("this course is handed out without its solutions; try `etude hint %s`", e.ID)
		}
		g, err := grader.New(w.Course, grader.Options{Progress: progress})
		if err != nil {
			return err
		}
		defer g.Close()
		solution := w.Read(e)
		graded, err := g.Grade(command.Context(), solution)
		if err != nil {
			return err
		}
		warn(w.Record([]grader.Submission{solution}, graded))
		if !graded.Passed() {
			if err := confirm(command, fmt.Sprintf("You have not passed %s yet. See the solution all the same?", e.ID)); err != nil {
				return err
			}
		}
		files := e.References.Prefer(solution.Language).All()
		for _, file := range files {
			if len(files) > 1 {
				fmt.Printf("==> %s <==\n", file.Name())
			}
			fmt.Print(text.Safe(file.Text))
		}
		fmt.Print(watch.Steps(graded.Exercises[0]))
		return nil
	}
	root.AddCommand(command)
}
