package command

import (
	"cmp"
	"context"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
)

// A Compilation is one run of a compiler. It takes place in the sandbox, since a source can name any file to be read.
type Compilation struct {
	Command    sandbox.Command
	Files      map[string]string
	ReadErrors func(output string) []lang.Fault // where it finds none, the output is the fault
	Collect    func(dir string) error           // takes what was made
}

// Run returns what is wrong with the files, if anything.
func (c Compilation) Run(ctx context.Context, box *sandbox.Sandbox) ([]lang.Fault, error) {
	cell, err := box.Cell()
	if err != nil {
		return nil, err
	}
	defer cell.Close()
	if err := cell.WriteAll(c.Files); err != nil {
		return nil, err
	}
	c.Command.Memory, c.Command.Data, c.Command.Children = lang.BuildMemory, 4*lang.BuildMemory, true
	ran, err := cell.Run(ctx, c.Command, lang.BuildLimits)
	switch {
	case err != nil:
		return nil, err
	case ran.Stop != sandbox.NotStopped:
		return lang.TooBig(), nil
	case !ran.Failed:
		return nil, c.Collect(cell.Dir)
	}
	output := cmp.Or(cell.Output(lang.BuildLimits.Output), ran.Status)
	if faults := c.ReadErrors(output); faults != nil {
		return faults, nil
	}
	return []lang.Fault{{Cause: lang.Unbuilt, Text: text.Clip(strings.TrimSpace(output), 2000)}}, nil
}
