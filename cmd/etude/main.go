// Etude runs and grades programming exercises.
//
// Each command has a file of its own, which reads its flags and calls a package
// under grader.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/etude/grader/report"
)

// The groups of commands in the help.
const (
	forStudents    = "students"
	forInstructors = "instructors"
)

var root = newRoot()

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "etude",
		Short:         "Save a file, get a grade",
		Long:          "etude runs and grades programming exercises.\n\nWith no command it watches your workspace, and first makes ./practice if there is none.",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddGroup(&cobra.Group{ID: forStudents, Title: "For students:"}, &cobra.Group{ID: forInstructors, Title: "For instructors:"})
	dir := root.PersistentFlags().StringP("directory", "C", "", "work as if started in `DIR`")
	root.PersistentPreRunE = func(*cobra.Command, []string) error {
		if *dir == "" {
			return nil
		}
		return os.Chdir(*dir)
	}
	return root
}

// An exitStatus ends the program with nothing more to say.
type exitStatus int

// The statuses beside 0.
const (
	notPassed exitStatus = 1
	fault     exitStatus = 2 // wrong usage, a broken course or etude's own fault
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	for _, command := range root.Commands() {
		addUsageToArgs(command)
	}
	err := root.ExecuteContext(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok {
		os.Exit(int(status))
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "etude:", report.Harmless(err.Error()))
		os.Exit(int(fault))
	}
}

// addUsageToArgs has a complaint about a command's arguments say which ones it takes.
func addUsageToArgs(command *cobra.Command) {
	check := command.Args
	if check == nil {
		return
	}
	command.Args = func(command *cobra.Command, args []string) error {
		if err := check(command, args); err != nil {
			return fmt.Errorf("%w; usage: etude %s", err, command.Use)
		}
		return nil
	}
}

// progress tells of slow one-time work, away from any report.
func progress(message string) { fmt.Fprintln(os.Stderr, message) }
