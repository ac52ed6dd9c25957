package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/etude/grader/course"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
	"example.com/etude/grader/watch"
)

func init() {
	command := &cobra.Command{
		Use: "watch [ID]", Short: "Grade each save", GroupID: forStudents, Args: cobra.MaximumNArgs(1),
		Long: "Watch grades whichever exercise you save. It starts at ID, or where you left off.",
	}
	for _, command := range []*cobra.Command{root, command} {
		addWorkspaceFlags(command)
		command.Flags().String("format", "", "print lines in format `F`, text or json, in place of the screen")
		command.RunE = runWatch
	}
	root.ValidArgsFunction, root.Args, root.SuggestionsMinimumDistance = nil, noCommand, 2
	root.AddCommand(command)
}

// noCommand refuses a first word that is no command, and says what may have been meant.
func noCommand(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	meant := "--help"
	if ids, _ := completeIDs(command, nil, ""); slices.Contains(ids, course.IDOf(args[0])) {
		meant = "watch " + course.IDOf(args[0])
	} else if near := command.SuggestionsFor(args[0]); len(near) > 0 {
		meant = near[0]
	}
	return fmt.Errorf("unknown command %q; try `etude %s`", args[0], meant)
}

func runWatch(command *cobra.Command, args []string) error {
	format, _ := command.Flags().GetString("format")
	if format = strings.ToLower(format); format != "" && format != "text" && format != "json" {
		return fmt.Errorf("watch has no format %q; %s", format, text.Suggest(format, []string{"text", "json"}))
	}
	w, err := openOrStart(command, true)
	if err != nil {
		return err
	}
	id := ""
	if len(args) > 0 {
		e, err := w.Course.Exercise(args[0])
		if err != nil {
			return err
		}
		id = e.ID
	}
	switch {
	case format == "json":
		json, err := report.Lookup(format)
		if err != nil {
			return err
		}
		return watch.Lines(command.Context(), w, id, &json, os.Stdout, os.Stderr)
	case format == "text" || !hasScreen():
		return watch.Lines(command.Context(), w, id, nil, os.Stdout, os.Stderr)
	}
	return watch.Screen(command.Context(), w, id)
}
