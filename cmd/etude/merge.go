package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/etude/grader/class"
)

func init() {
	command := &cobra.Command{
		Use: "merge DIR... --out DIR", Short: "Join the shards of a class", GroupID: forInstructors, Args: cobra.MinimumNArgs(1),
		Long:    "Join the output folders of \"etude grade --shard K/N\" into what one run would have written.",
		Example: "  etude merge shards/* --out results",
	}
	results := addResultFlags(command)
	command.RunE = func(command *cobra.Command, dirs []string) error {
		shards, err := class.OpenShards(dirs)
		if err != nil {
			return fmt.Errorf("cannot merge:\n%w", err)
		}
		outcome, err := results.merge(command.Context(), shards)
		if err != nil {
			return err
		}
		return finish(outcome)
	}
	root.AddCommand(command)
}

// merge writes the shards' results, and the gradebook if there is one.
func (f *resultFlags) merge(ctx context.Context, shards *class.Shards) (*class.Outcome, error) {
	sheet, err := f.sheet(shards.Terms)
	if err != nil {
		return nil, err
	}
	folder, err := class.OpenFolder(f.out, class.Whole)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	folder.Gradebook = sheet
	return shards.Merge(ctx, folder)
}
