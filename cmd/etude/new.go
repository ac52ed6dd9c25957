package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/etude/grader/kind"
	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/scaffold"
)

func init() {
	command := &cobra.Command{
		Use: "new ID", Short: "Start an exercise, and a course if there is none", GroupID: forInstructors, Args: cobra.ExactArgs(1),
		Example: `  etude new change --signature "Change(coins []int, total int) ([]int, error)" --compare checker --speed
  etude new height --signature "Height(tree *Node) int" --types "type Node struct { Key int; Left, Right *Node }"
  etude new initials --signature "def initials(names: set[str]) -> dict[str, int]"
  etude new week-3 --from solutions/week3.py
  etude new word-count --kind program --lang python,c
  etude new stack --kind tests`,
	}
	var draft scaffold.Draft
	flags := command.Flags()
	flags.StringVar(&draft.Signature, "signature", "", "ask for the functions or the class `S`, written as in Go or Python")
	flags.StringVar(&draft.From, "from", "", "take `FILE`, in Go or Python, as the reference, and read the signature from it")
	flags.StringVar(&draft.Types, "types", "", "the `TYPES` that the signature uses, declared in its language")
	flags.StringVar(&draft.Kind, "kind", kind.All[0].Name, "the `KIND` of exercise: function, program or tests")
	flags.StringVar(&draft.Compare, "compare", "", "`HOW` answers are judged: exact, unordered or checker; for a program tokens, lines, floats or checker")
	flags.StringSliceVar(&draft.Observe, "observe", nil, "compare `WHAT` a call leaves beside its result: arguments, printed or both")
	flags.StringSliceVar(&draft.Raises, "raises", nil, "take the exceptions `CLASS,...` as answers")
	flags.StringSliceVar(&draft.Languages, "lang", nil, "offer only the languages `L,...`; a new course gets these")
	flags.StringSliceVar(&draft.Files, "files", nil, "the student's files are `NAME,...`, the entry first; one may be a notebook")
	flags.StringSliceVar(&draft.Given, "given", nil, "copy in `FILE,...` for solutions to import or read")
	flags.StringSliceVar(&draft.Packages, "packages", nil, "let solutions import the Python packages `P,...`")
	flags.StringVar(&draft.Helpers, "helpers", "", "write the generator and the checker in `L`: "+strings.Join(languages.Full.Names(), ", ")+" (default: the first language, and a checker in each)")
	flags.StringVar(&draft.Title, "title", "", "the `TITLE` (default: made from the id)")
	flags.StringVar(&draft.Chapter, "chapter", "", "list it under `CHAPTER`")
	flags.BoolVar(&draft.Speed, "speed", false, "add a group of cases with a step limit")
	command.RunE = func(_ *cobra.Command, args []string) error {
		draft.ID = args[0]
		next, err := scaffold.New(".", draft)
		fmt.Print(next)
		return err
	}
	root.AddCommand(command)
}
