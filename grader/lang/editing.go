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
	// Debug sets up the language's debugger. The error says what to install.
	Debug func(Debugging) (Debugger, error)
}

// Installed reports whether one of the programs is on PATH. It runs none.
func (e Editing) Installed() bool {
	return slices.ContainsFunc(e.Programs, func(program string) bool {
		_, err := exec.LookPath(program)
		return err == nil
	})
}
