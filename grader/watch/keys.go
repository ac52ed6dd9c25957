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
	name := strings.ToLower(key.String())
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
			m.send(openKey{chosen})
		}
		return nil
	case m.confirming:
		if m.confirming = false; name == "y" {
			m.send(resetKey{m.id})
		}
		return nil
	case name == "q" || name == "ctrl+d":
		return tea.Quit
	case m.workspace == nil: // nothing is in view yet
		return nil
	case m.reading && name == "s":
		return m.runInTerminal(m.ownCommand("show", "--lesson"))
	case m.reading && (name == "enter" || name == "esc" || name == "c"):
		m.scroll, m.reading = 0, false
		return nil
	case m.reading && distance(name, 1) == 0: // any other key is meant for the exercise
		m.scroll, m.reading = 0, false
	}
	switch name {
	case "c":
		if m.scroll, m.reading = 0, m.lesson != nil; !m.reading {
			m.send(notice("This chapter has no lesson."))
		}
	case "h":
		m.send(hintKey{})
	case "n":
		m.send(nextKey{})
	case "enter":
		if m.verdict() == grader.Pass {
			m.send(nextKey{})
		}
	case "l", "/":
		m.picker = &picker{row: m.index(m.id)}
	case "r":
		m.send(runKey{})
	case "x":
		m.confirming = true
	case "s":
		return m.runInTerminal(m.ownCommand("show"))
	case "t":
		return m.runInTerminal(m.ownCommand("try"))
	case "e":
		return m.runInTerminal(editCommand(filepath.Join(m.workspace.Dir, m.paths[0])))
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

// runInTerminal gives the terminal to a program until that ends.
func (m *model) runInTerminal(command *exec.Cmd, err error) tea.Cmd {
	if err != nil {
		m.send(notice(err.Error()))
		return nil
	}
	return tea.ExecProcess(command, func(err error) tea.Msg {
		if err == nil {
			return nil
		}
		message := fmt.Sprintf("%s: %v", filepath.Base(command.Path), err)
		if stderr, ok := command.Stderr.(*bytes.Buffer); ok {
			message = strings.TrimSpace(stderr.String())
		}
		m.send(notice(message))
		return nil
	})
}

// ownCommand returns one of etude's commands, for the exercise in view.
func (m *model) ownCommand(args ...string) (*exec.Cmd, error) {
	self, err := os.Executable()
	command := exec.Command(self, append(args, m.id, "--lang="+m.workspace.Language, fmt.Sprint("--in-place=", m.workspace.InPlace))...)
	command.Dir = m.workspace.Dir
	command.Stderr = new(bytes.Buffer) // shown as a notice, since the screen would cover it at once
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
