package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(file.Fd()) }

// hasScreen reports whether etude may take over the terminal.
func hasScreen() bool {
	return isTerminal(os.Stdin) && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb"
}

// confirm asks a question on the terminal. Without one, --yes is the answer.
func confirm(command *cobra.Command, question string) error {
	if yes, _ := command.Flags().GetBool("yes"); yes {
		return nil
	}
	if !isTerminal(os.Stdin) {
		return fmt.Errorf("%s There is no terminal to answer on; to go ahead, run it again with --yes", question)
	}
	fmt.Fprint(os.Stderr, question, " [y/N] ")
	answers := make(chan string, 1)
	go func() {
		var answer string
		_, _ = fmt.Scanln(&answer) // no answer is a no
		answers <- strings.ToLower(answer)
	}()
	select {
	case answer := <-answers:
		if answer != "y" && answer != "yes" {
			return notPassed
		}
		return nil
	case <-command.Context().Done():
		return command.Context().Err()
	}
}
