package watch

import (
	"context"
	"io"
	"slices"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/workspace"
)

func TestTheScreenQuitsIfItsSessionHasEndedAlready(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	ended := make(mailbox)
	close(ended)
	if _, err := tea.NewProgram(&model{latest: ended}, tea.WithContext(ctx), tea.WithInput(nil), tea.WithOutput(io.Discard)).Run(); err != nil {
		t.Error(err)
	}
}

func TestKeysSendEventsOnlyWhenMeant(t *testing.T) {
	t.Parallel()
	w := newStudent(t).w
	showing := func(id string, verdict grader.Verdict) state {
		return state{workspace: w, entries: []workspace.Entry{{ID: "double"}, {ID: "add-one"}}, id: id, result: &grader.Result{Verdict: verdict}}
	}
	key := func(r rune) tea.KeyPressMsg { return tea.KeyPressMsg{Code: r, Text: string(r)} }
	enter := tea.KeyPressMsg{Code: tea.KeyEnter}
	for name, test := range map[string]struct {
		messages []tea.Msg
		want     []event
	}{
		"enter after a failure":      {[]tea.Msg{enter}, nil},
		"enter after a pass":         {[]tea.Msg{showing("double", grader.Pass), enter}, []event{nextKey{}}},
		"a reset":                    {[]tea.Msg{key('x'), key('y')}, []event{resetKey{"double"}}},
		"a reset that is refused":    {[]tea.Msg{key('x'), key('n'), key('y')}, nil},
		"a reset as the view moves":  {[]tea.Msg{key('x'), showing("add-one", grader.Wrong), key('y')}, nil},
		"a search with keys in it":   {[]tea.Msg{key('l'), key('n'), key('e'), enter}, []event{openKey{"add-one"}}},
		"a search that has no match": {[]tea.Msg{key('l'), key('q'), enter}, nil},
	} {
		var sent []event
		m := &model{state: showing("double", grader.Wrong), send: func(e event) { sent = append(sent, e) }}
		for _, message := range test.messages {
			m.Update(message)
		}
		if !slices.Equal(sent, test.want) {
			t.Errorf("%s sent %#v", name, sent)
		}
	}
}

// On a busy machine a save can come before the first verdict.
func TestOnlyTheVerdictOfASaveClosesTheLesson(t *testing.T) {
	t.Parallel()
	for _, saved := range []bool{false, true} {
		m, now := &model{}, state{id: "double", lesson: &course.Lesson{}, lessonFirst: true}
		m.Update(now)
		now.saved, now.result, now.gradedAt = saved, &grader.Result{}, time.Now()
		if m.Update(now); m.reading == saved {
			t.Errorf("saved: %t, and the lesson is open: %t", saved, m.reading)
		}
	}
}
