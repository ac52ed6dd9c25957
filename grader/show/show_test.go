package show

import (
	"path"
	"regexp"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/run"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

func TestSolutions(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	g := gradertest.BuiltIn(t)
	for _, file := range gradertest.Sample(gradertest.Must(txtar.ParseFile("testdata/solutions.txtar"))(t).Files, 8) {
		t.Run(file.Name, func(t *testing.T) {
			language := map[string]string{".go": "go", ".py": "python"}[path.Ext(file.Name)]
			gradertest.NeedLanguage(t, language)
			s := gradertest.Submit(t, g, path.Dir(file.Name), language, string(file.Data))
			got := ansi.Strip(gradertest.Must(Record(t.Context(), g, s, Options{}))(t).Text())
			wants := regexp.MustCompile(`(?m)^(?:#|//) want: (.*)`).FindAllStringSubmatch(s.Entry().Text, -1)
			if len(wants) == 0 {
				t.Error("it says nothing of its replay")
			}
			for _, want := range wants {
				if !regexp.MustCompile(want[1]).MatchString(got) {
					t.Errorf("want a match for %s in:\n%.3000s", want[1], got)
				}
			}
		})
	}
}

// ofReference replays the reference solution to an exercise.
func ofReference(t *testing.T, g *grader.Grader, id string) *Replay {
	e := gradertest.Must(g.Course.Exercise(id))(t)
	return gradertest.Must(Record(t.Context(), g, grader.FromFile(e, e.References.Prefer("go")), Options{Example: 1}))(t)
}

// A solution can write any events to the channel.
func TestAnyTraceCanBePlayed(t *testing.T) {
	event := rapid.Custom(func(t *rapid.T) run.Event {
		small := rapid.Int64Range(-1, 2)
		written := rapid.OneOf(rapid.StringOfN(rapid.RuneFrom([]rune("[]{}(),:1 '\\…世\x1b")), 0, 8, -1), rapid.SampledFrom([]string{"1", "0, 1", "[[1, 2], [3]]", "{(0, 1): 2}"}))
		return run.Event{
			Kind: rapid.SampledFrom([]run.EventKind{run.Enter, run.Enter, run.Hit, run.Return, run.Store, run.Reach, run.Variable, run.Put, run.Get, run.Miss}).Draw(t, "kind"),
			Name: rapid.SampledFrom([]string{"", "f", "\x1b]0;"}).Draw(t, "name"), Text: written.Draw(t, "text"), Key: written.Draw(t, "key"),
			Cells: rapid.SliceOfN(small, 0, 2).Draw(t, "cells"),
			Steps: small.Draw(t, "steps"), Digest: small.Draw(t, "digest"), Line: rapid.IntRange(-1, 3).Draw(t, "line"),
		}
	})
	keys := []tea.Msg{tea.KeyPressMsg{Code: tea.KeyLeft}, tea.KeyPressMsg{Code: tea.KeyRight}, tea.KeyPressMsg{Code: tea.KeyEnd}, tea.KeyPressMsg{Code: tea.KeySpace}}
	rapid.Check(t, func(t *rapid.T) {
		r := &Replay{Source: []string{"one line"}, places: []grader.Place{{Line: 1}}, Frames: []Frame{{Focus: -1}}}
		last := r.step(rapid.SliceOfN(event, 0, 80).Draw(t, "trace"))
		r.Frames = append(r.Frames, last)
		if told := r.Text(); strings.Contains(told, "\x1b]") {
			t.Fatalf("not safe: %q", told)
		}
		width, height := rapid.IntRange(40, 90).Draw(t, "width"), rapid.IntRange(16, 30).Draw(t, "height")
		var model tea.Model = player{Replay: r, speed: 4, width: width, height: height}
		for _, key := range rapid.SliceOf(rapid.SampledFrom(keys)).Draw(t, "keys") {
			model, _ = model.Update(key)
			lines := strings.Split(model.View().Content, "\n")
			for _, line := range lines {
				if len(lines) > height || ansi.StringWidth(line) > width || strings.Contains(line, "\x1b]") {
					t.Fatalf("does not fit %d by %d, or is not safe:\n%q", width, height, lines)
				}
			}
		}
	})
}

func TestKeys(t *testing.T) {
	t.Parallel()
	p := player{Replay: ofReference(t, gradertest.BuiltIn(t), "sudoku4"), speed: 4, width: 80, height: 24}
	send := func(message tea.Msg, want string) tea.Cmd {
		t.Helper()
		model, command := p.Update(message)
		if p = model.(player); !regexp.MustCompile(want).MatchString(ansi.Strip(p.View().Content)) {
			t.Errorf("after %v, want a match for %s in:\n%s", message, want, p.View().Content)
		}
		return command
	}
	send(p.turn, `(?s)\[2\].*▶[^\n]*= digit.*writes 2 at \[0, 0\].*2 of \d+, playing at 4`)
	overtaken := p.turn
	if send(tea.KeyPressMsg{Code: tea.KeySpace}, `2 of \d+, paused`) != nil {
		t.Error("it ticks while paused")
	}
	send(overtaken, `\n2 of`)
	send(tea.KeyPressMsg{Code: tea.KeyRight}, `\n3 of`)
	send(tea.KeyPressMsg{Code: tea.KeyLeft}, `\n2 of`)
	send(tea.KeyPressMsg{Code: '+', Text: "+"}, `at 8/s`)
	send(tea.KeyPressMsg{Code: tea.KeyEnd}, `(?s)taken back.*Done, in.*the end`)
	send(tea.KeyPressMsg{Code: tea.KeySpace}, `\n1 of \d+, playing`)
	if _, quits := send(tea.KeyPressMsg{Code: 'q', Text: "q"}, "")().(tea.QuitMsg); !quits {
		t.Error("q does not quit")
	}
}
