package watch

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/mattn/go-shellwords"

	"example.com/etude/grader"
)

func (m *model) press(key tea.KeyPressMsg) tea.Cmd {
	name, s, id := strings.ToLower(key.String()), m.session, m.id
	switch {
	case name == "ctrl+c":
		return tea.Quit
	case name == "ctrl+z":
		return tea.Suspend
	case name == "ctrl+l":
		return tea.ClearScreen
	case m.picker != nil:
		chosen, closed := m.picker.press(key, m.entries, m.height/2)
		if closed {
			m.picker = nil
		}
		if chosen != "" {
			s.do(func() { s.enter(chosen) })
		}
		return nil
	case m.confirming:
		if m.confirming = false; name == "y" {
			s.do(func() { s.reset(id) })
		}
		return nil
	case name == "q" || name == "ctrl+d":
		return tea.Quit
	case m.workspace == nil: // nothing is in view yet
		return nil
	}
	switch name {
	case "h":
		s.do(s.takeHint)
	case "n":
		s.do(s.moveOn)
	case "enter":
		if m.result != nil && m.result.Verdict == grader.Pass {
			s.do(s.moveOn)
		}
	case "l", "/":
		m.picker = &picker{row: m.index()}
	case "r":
		s.do(s.runAgain)
	case "x":
		m.confirming = true
	case "s":
		return m.handOver(m.showCommand())
	case "e":
		return m.handOver(editCommand(filepath.Join(m.workspace.Dir, m.workspace.SolutionPath(id))))
	default:
		m.scrollBy(distance(name, m.height/2))
	}
	return nil
}

// distance returns how many lines down a key moves.
func distance(key string, page int) int {
	const far = math.MaxInt32 / 2
	return map[string]int{"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -page, "pgdown": page, "space": page, "home": -far, "end": far}[key]
}

// handOver gives the terminal to a program until that ends.
func (m *model) handOver(command *exec.Cmd, err error) tea.Cmd {
	s := m.session
	if err != nil {
		s.do(func() { s.notify(err.Error()) })
		return nil
	}
	m.away.Store(true)
	return tea.ExecProcess(command, func(err error) tea.Msg {
		m.away.Store(false)
		if err == nil {
			return nil
		}
		message := fmt.Sprintf("%s: %v", filepath.Base(command.Path), err)
		if complaint, ok := command.Stderr.(*bytes.Buffer); ok {
			message = strings.TrimSpace(complaint.String())
		}
		s.do(func() { s.notify(message) })
		return nil
	})
}

func (m *model) showCommand() (*exec.Cmd, error) {
	self, err := os.Executable()
	command := exec.Command(self, "show", m.id, "--lang="+m.workspace.Language, fmt.Sprint("--in-place=", m.workspace.InPlace))
	command.Dir = m.workspace.Dir
	command.Stderr = new(bytes.Buffer) // the screen would cover it at once
	return command, err
}

// editCommand opens a file in the user's editor, or else in one that a beginner
// can find the way out of.
func editCommand(path string) (*exec.Cmd, error) {
	editor := strings.TrimSpace(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	candidates := []string{editor} // whole, as a path with spaces or backslashes
	if editor == "" {
		candidates = []string{"nano", "notepad"}
	}
	for _, candidate := range candidates {
		if program, err := exec.LookPath(candidate); err == nil {
			return exec.Command(program, path), nil
		}
	}
	words, err := shellwords.Parse(editor)
	if err != nil || len(words) == 0 {
		return nil, errors.New("set EDITOR to the command of your editor, or open the file there yourself")
	}
	return exec.Command(words[0], append(words[1:], path)...), nil
}
