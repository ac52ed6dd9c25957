package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"example.com/etude/grader"
	"example.com/etude/grader/report"
	"example.com/etude/grader/verify"
)

func init() {
	command := &cobra.Command{Use: "verify [ID...]", Short: "Prove a course's exercises sound", GroupID: forInstructors}
	v := verify.Command{Dir: ".", Grading: grader.Options{Progress: progress}, Out: os.Stdout, Terminal: isTerminal(os.Stdout)}
	flags := command.Flags()
	flags.StringVar(&v.Options.Language, "lang", "", "try only the files in language `L`")
	flags.IntVar(&v.Options.Seeds, "seeds", verify.DefaultSeeds, "try `N` seeds, from the course's up")
	flags.BoolVar(&v.Options.Mutate, "mutate", false, "also make small faults in the references, and list those that no test catches")
	flags.BoolVarP(&v.Quiet, "quiet", "q", false, "show only the exercises that are not sound")
	seed := flags.Int64("seed", 0, "start from seed `N`, not the course's")
	watch := flags.Bool("watch", false, "verify again at every save")
	command.RunE = func(command *cobra.Command, ids []string) error {
		if v.Options.Seeds < 1 || v.Options.Seeds > 1000 {
			return errors.New("--seeds must be from 1 to 1,000")
		}
		v.IDs, v.Painter = ids, report.Stdout()
		if flags.Changed("seed") {
			v.Grading.Seed = seed
		}
		if *watch {
			return v.Watch(command.Context())
		}
		switch tally, err := v.Run(command.Context()); {
		case err != nil:
			return err
		case len(tally.Broken) > 0:
			return fault
		case len(tally.Unsound)+len(tally.Lessons) > 0:
			return notPassed
		}
		return nil
	}
	root.AddCommand(command)
}
