package lang

import (
	"os/exec"
	"slices"
)

// Editing is what a student's workspace needs for the language. Any of it may be left out.
type Editing struct {
	// Programs are commands, any one of which shows that the language is installed.
	Programs []string
	// Ignored are patterns for .gitignore.
	Ignored []string
	// Files returns what an editor needs, by paths from the top of the workspace.
	Files func() map[string]string
}

// Installed reports whether one of the programs is on PATH. It runs none.
func (e Editing) Installed() bool {
	return slices.ContainsFunc(e.Programs, func(program string) bool {
		_, err := exec.LookPath(program)
		return err == nil
	})
}
