package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"example.com/etude/grader/doctor"
	"example.com/etude/grader/report"
)

func init() {
	command := &cobra.Command{
		Use: "doctor", Short: "Try the toolchains and the sandbox", GroupID: forStudents, Args: cobra.NoArgs,
		Long: "Doctor tries the toolchains, the cache and each protection of the sandbox.\n\n" +
			"It exits with 1 if solutions cannot be graded here or, with --course, if other people's cannot.",
	}
	options := doctor.Options{Progress: progress}
	command.Flags().StringVar(&options.Course, "course", "", "ask whether other people's code can be graded against the course at `SRC`")
	command.RunE = func(command *cobra.Command, _ []string) error {
		diagnosis, err := doctor.Examine(command.Context(), options)
		if err != nil {
			return err
		}
		fmt.Printf("etude %s on %s/%s\n\n%s", version(), runtime.GOOS, runtime.GOARCH, diagnosis.Text(report.Stdout()))
		if !diagnosis.Passed() {
			return notPassed
		}
		return nil
	}
	root.AddCommand(command)
}
