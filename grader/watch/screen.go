package watch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"example.com/etude/grader"
	"example.com/etude/grader/workspace"
)

// Screen watches on the terminal until the student quits or a signal comes.
// With no id it resumes.
func Screen(ctx context.Context, w *workspace.Workspace, id string) error {
	// The screen hears signals itself: a Ctrl-C in an editor is not meant for it.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(signals)
	if err := ctx.Err(); err != nil {
		return err
	}
	s := newSession(context.WithoutCancel(ctx), w)
	m := &model{session: s}
	// Colour is decided in one place, by color.NoColor.
	program := tea.NewProgram(m, tea.WithoutSignalHandler(), tea.WithColorProfile(colorprofile.ANSI), tea.WithFPS(120))
	latest, ended := make(mailbox, 1), make(chan error, 1)
	go func() {
		ended <- s.watch(id, latest)
		program.Send(tea.Quit()) // unlike program.Quit, this waits for the program to start
	}()
	go relay(s.ctx, program, latest, signals, &m.away)
	_, err := program.Run()
	signal.Stop(signals)
	s.end(nil)
	if err = errors.Join(<-ended, err); err == nil {
		fmt.Printf("%s. Start etude again to go on from here.\n", summary(s.entries))
	}
	return err
}

// relay passes states and signals on to the screen.
func relay(ctx context.Context, program *tea.Program, latest mailbox, signals chan os.Signal, away *atomic.Bool) {
	go func() {
		for ctx.Err() == nil {
			select {
			case heard := <-signals:
				if heard != os.Interrupt || !away.Load() {
					program.Send(tea.Quit()) // which waits for an editor, so that nothing in it is lost
				}
			case <-ctx.Done():
			}
		}
	}()
	for ctx.Err() == nil {
		select {
		case now := <-latest:
			program.Send(now)
		case <-ctx.Done():
		}
	}
}

// A mailbox holds the newest state, so that the session goes on grading while
// an editor has the terminal.
type mailbox chan state

func (mailbox) entered(state)                {}
func (mailbox) graded(state, grader.Result)  {}
func (mailbox) advised(state, grader.Result) {}
func (mailbox) tell(string)                  {}

func (m mailbox) changed(now state) {
	select {
	case <-m:
	default:
	}
	m <- now
}

// A model is the screen: the session's state, and how it is being looked at.
type model struct {
	state
	session       *session
	width, height int

	scroll     int
	picker     *picker // nil unless the list is open
	confirming bool    // whether to reset
	away       atomic.Bool

	statement struct { // as last laid out
		source string
		width  int
		lines  []string
	}
}

func (m *model) Init() tea.Cmd { return nil }

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = message.Width, message.Height
	case state:
		before := m.state
		m.state = message
		if m.id != before.id {
			m.scroll, m.confirming = 0, false
		} else if m.gradedAt != before.gradedAt {
			m.scroll = 0
		} else if m.hintAskedAt != before.hintAskedAt {
			m.scrollToHint()
		}
	case tea.KeyPressMsg:
		return m, m.press(message)
	}
	return m, nil
}

func (m *model) View() tea.View {
	view := tea.NewView(m.frame())
	view.AltScreen = true
	return view
}
