package run

import (
	"cmp"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
)

// This file starts the process of a session: a spare one, a forked one or a new one.

func (p *Program) startCell(input string, files map[string]string) (*sandbox.Cell, error) {
	command := p.Command
	command.SplitOutput = p.Source.Mode == lang.RunMain || p.Source.Observed.Printed
	if p.StartsIdle {
		if cell := p.runner.spare.swap(p.runner.Sandbox, command); cell != nil {
			if err := WriteInputs(cell, input, files); err != nil {
				cell.Close()
				return nil, err
			}
			return cell, nil
		}
	}
	cell, booted, err := p.newCell()
	if err != nil {
		return nil, err
	}
	if err = WriteInputs(cell, input, files); err == nil {
		err = cell.Start(command)
	}
	if err == nil && p.Boot != nil && !booted {
		_, err = cell.Requests.Write(frame(p.Boot.Code))
	}
	if err != nil {
		cell.Close()
		return nil, err
	}
	return cell, nil
}

// WriteInputs gives a cell its standard input and its files.
func WriteInputs(cell *sandbox.Cell, input string, files map[string]string) error {
	return cmp.Or(cell.SetInput(input), cell.WriteAll(files))
}

// newCell returns a cell for the program, and whether its process will have
// booted already.
func (p *Program) newCell() (cell *sandbox.Cell, booted bool, err error) {
	f := &p.runner.forkers
	if p.Boot != nil && (f.starts.Add(1) > plainStarts || p.Boot.Slow) && f.start(p) != nil {
		cell, err = f.start(p).Cell()
		return cell, true, err
	}
	cell, err = p.runner.Sandbox.Cell()
	return cell, false, err
}
