package watch

import (
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

func TestWrapKeepsEveryCharacterWithinTheWidth(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.StringOf(rapid.RuneFrom([]rune("ab-1é世  \t\n"))).Draw(t, "text")
		width := rapid.IntRange(2, 30).Draw(t, "width")
		lines := wrap(s, width)
		for _, line := range lines {
			if ansi.StringWidth(line) > width {
				t.Fatalf("%q is too wide", line)
			}
		}
		if got, want := strings.Fields(strings.Join(lines, "")), strings.Fields(s); strings.Join(got, "") != strings.Join(want, "") {
			t.Fatalf("got %q", lines)
		}
	})
}

func TestMarkdown(t *testing.T) {
	t.Parallel()
	source := "## Rules\n\nReturn *the* value\nor else -1, as [Knuth](k.html) does &#27;[2J.\n\n<!-- a note -->\n\n" +
		"3. one two three four five six\n   - in\n4. List<int>\n\n> said\n\n```go\n\tx := 1\n```\n\n" +
		"| a | b |\n|---|---|\n| one |\n| 2 | 3 | 4 |\n\n| call | does |\n|-|-|\n| get | returns the value of a key |\n"
	want := `Rules

Return the value or else
-1, as Knuth (k.html) does
\x1b[2J.

3. one two three four five
   six
   • in
4. List<int>

│ said

      x := 1

a    b
──────
one
2    3

call: get
does: returns the value of
a key`
	if got := ansi.Strip(strings.Join(markdown(source).lines(26), "\n")); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestTheScreenFitsAnySizeAndKeepsItsKeys(t *testing.T) {
	t.Parallel()
	w := newStudent(t).w
	e := *gradertest.Must(w.Course.Exercise("double"))(t)
	e.Title, e.Statement = "Doubling \x1b[2J 世界", strings.Repeat("A line of the statement, \a and more.\n\n", 40)
	result := w.Read(&e).EmptyResult(grader.Build, strings.Repeat("it does not compile\n", 30))
	now := state{workspace: w, entries: w.Entries(t.Context(), gradertest.Must(w.Progress())(t)), id: e.ID, exercise: &e, hints: e.Hints, result: &result, notice: "Take \x1b note."}
	keys := []tea.KeyPressMsg{{Code: tea.KeyDown}, {Code: tea.KeyEnd}, {Code: tea.KeyPgUp}, {Code: tea.KeyEscape}, {Code: tea.KeyBackspace}, {Code: 'l', Text: "l"}, {Code: 'x', Text: "x"}}
	rapid.Check(t, func(t *rapid.T) {
		m := &model{state: now}
		for _, key := range rapid.SliceOfN(rapid.SampledFrom(keys), 1, 6).Draw(t, "keys") {
			width, height := rapid.IntRange(1, 160).Draw(t, "width"), rapid.IntRange(1, 50).Draw(t, "height")
			m.Update(tea.WindowSizeMsg{Width: width, Height: height})
			m.Update(key)
			frame := m.frame()
			lines := strings.Split(frame, "\n")
			if len(lines) != height {
				t.Fatalf("%d lines:\n%s", len(lines), frame)
			}
			for _, line := range lines {
				if ansi.StringWidth(line) > width || strings.ContainsFunc(ansi.Strip(line), unicode.IsControl) || strings.Contains(line, "\x1b[2J") {
					t.Fatalf("the line %q", line)
				}
			}
			if all := m.keys(); width >= 20 && !strings.Contains(lines[height-1], all[len(all)-1]) {
				t.Fatalf("no keys:\n%s", frame)
			}
		}
	})
}

func TestASlowGradingTakesTheOldVerdictAway(t *testing.T) {
	t.Parallel()
	w := newStudent(t).w
	e := gradertest.Must(w.Course.Exercise("double"))(t)
	result := w.Read(e).EmptyResult(grader.Build, "the old fault")
	for _, slow := range []bool{false, true} {
		m := &model{state: state{workspace: w, exercise: e, result: &result, slow: slow}}
		if shown := strings.Join(m.feedback(80), "\n"); strings.Contains(shown, "the old fault") == slow {
			t.Errorf("slow is %v, and it shows:\n%s", slow, shown)
		}
	}
}

func TestResettingADeletedFilePromisesNoBackup(t *testing.T) {
	t.Parallel()
	m := &model{state: state{result: &grader.Result{Verdict: grader.Missing}}}
	m.width, m.confirming = 80, true
	if got := ansi.Strip(strings.Join(m.status(), "")); got != "Restore the stub?" {
		t.Error(got)
	}
}

func TestTheScreenSaysThatAdviceIsComing(t *testing.T) {
	t.Parallel()
	for _, advising := range []bool{true, false} {
		m := &model{state: state{result: &grader.Result{Verdict: grader.Wrong}, advising: advising}, width: 80}
		if status := strings.Join(m.status(), "\n"); strings.Contains(status, "Looking for the cause") != advising {
			t.Errorf("advising is %t, and the status %q", advising, status)
		}
	}
}
