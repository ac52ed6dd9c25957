package watch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"example.com/etude/grader"
	"example.com/etude/grader/workspace"
)

// Screen watches on the terminal until the student quits or a signal comes.
// With no id it resumes.
func Screen(ctx context.Context, w *workspace.Workspace, id string) error {
	// The screen reads its own Ctrl-C as a key. An interrupt was meant for an editor, and may
	// arrive after that has ended, so it is dropped, and ctx is not heeded.
	dropped, signals := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(dropped, os.Interrupt)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGHUP)
	release := func() {
		signal.Stop(dropped)
		signal.Stop(signals)
	}
	if err := ctx.Err(); err != nil {
		release()
		return err
	}
	latest, ended := make(mailbox, 1), make(chan error, 1)
	s := newSession(context.WithoutCancel(ctx), w, latest)
	go func() {
		ended <- s.watch(id)
		close(latest)
	}()
	m := &model{latest: latest, send: s.send}
	// Colour is decided in one place, by color.NoColor.
	program := tea.NewProgram(m, tea.WithoutSignalHandler(), tea.WithColorProfile(colorprofile.ANSI), tea.WithFPS(120))
	go func() {
		for range signals {
			// This waits for an editor to end. program.Quit would be lost before Run begins.
			program.Send(tea.Quit())
		}
	}()
	_, err := program.Run()
	release() // so that another signal ends etude at once
	close(signals)
	s.end(nil)
	if err = errors.Join(<-ended, err); err == nil {
		fmt.Printf("%s. Start etude again to go on from here.\n", summary(s.entries))
	}
	return err
}

// A mailbox holds the newest state, so that the session goes on grading while
// an editor has the terminal.
type mailbox chan state

func (mailbox) entered(state)                {}
func (mailbox) graded(state, grader.Result)  {}
func (mailbox) advisedEarly(state)           {}
func (mailbox) advised(state, grader.Result) {}
func (mailbox) tell(string)                  {}

func (m mailbox) changed(now state) {
	select {
	case <-m:
	default:
	}
	m <- now
}

// receive waits for the next state, or for the session to end.
func (m mailbox) receive() tea.Msg {
	if now, open := <-m; open {
		return now
	}
	return tea.Quit()
}

// A model is the screen: the session's state, and how it is being looked at.
type model struct {
	state
	latest        mailbox
	send          func(event) // to the session
	width, height int

	scroll     int
	picker     *picker // nil unless the list is open
	reading    bool    // the lesson is open
	confirming bool    // whether to reset

	statement struct { // as last laid out
		source string
		width  int
		lines  []string
	}
}

func (m *model) Init() tea.Cmd { return m.latest.receive }

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = message.Width, message.Height
	case state:
		before := m.state
		m.state = message
		if m.id != before.id {
			m.scroll, m.confirming, m.reading = 0, false, m.lessonFirst
		} else if m.reading && m.lesson == nil {
			m.scroll, m.reading = 0, false
		} else if m.gradedAt != before.gradedAt && (!m.reading || m.saved) {
			m.scroll, m.reading = 0, false
		} else if m.hintAskedAt != before.hintAskedAt {
			m.scrollToHint()
		}
		return m, m.latest.receive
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
