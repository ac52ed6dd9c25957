//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"charm.land/cvt"
	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"

	"example.com/etude"
	"example.com/etude/grader/gradertest"
)

// A terminal runs etude on a pseudo-terminal, and knows what is on its screen.
type terminal struct {
	*testing.T
	command *exec.Cmd
	pty     *os.File
	modes   *term.State // before etude

	mutex  sync.Mutex
	screen *cvt.Emulator
	raw    strings.Builder
}

func studentCommand(t *testing.T, dir string, args ...string) *exec.Cmd {
	command := exec.Command(gradertest.Binary(t), args...)
	command.Dir = dir
	command.Env = append(os.Environ(), "TERM=xterm-256color", "NO_COLOR=", "VISUAL=")
	return command
}

func openTerminal(t *testing.T, dir string, width int, env ...string) *terminal {
	master, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	s := &terminal{T: t, command: studentCommand(t, dir), pty: master, screen: cvt.NewEmulator(width, 24)}
	s.resize(width)
	s.modes = gradertest.Must(term.GetState(tty.Fd()))(t)
	s.command.Env = append(s.command.Env, env...)
	s.command.Stdin, s.command.Stdout, s.command.Stderr = tty, tty, tty
	s.command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	s.must(s.command.Start())
	t.Cleanup(func() {
		_ = s.command.Process.Kill()
		_, _ = tty.Close(), master.Close()
	})
	go func() { _, _ = io.Copy(s, master) }()
	go func() { _, _ = io.Copy(master, s.screen) }() // the terminal's answers
	return s
}

func (s *terminal) Write(p []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.raw.Write(p)
	return s.screen.Write(p)
}

func (s *terminal) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *terminal) resize(width int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.screen.Resize(width, 24)
	s.must(pty.Setsize(s.pty, &pty.Winsize{Rows: 24, Cols: uint16(width)}))
}

// see waits until the screen matches a pattern, and returns it.
func (s *terminal) see(pattern string) (shown string) {
	s.Helper()
	wanted := regexp.MustCompile("(?s)" + pattern)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		s.mutex.Lock()
		shown = s.screen.String()
		s.mutex.Unlock()
		if wanted.MatchString(shown) {
			return shown
		}
	}
	s.Fatalf("the screen does not show %q:\n%s", pattern, shown)
	return ""
}

func (s *terminal) press(keys, then string) string {
	s.Helper()
	gradertest.Must(s.pty.WriteString(keys))(s)
	return s.see(then)
}

// ends waits for etude to end with a status and last words, and for the
// terminal to be as it was.
func (s *terminal) ends(status int, words string) {
	s.Helper()
	s.see(words)
	if _ = s.command.Wait(); s.command.ProcessState.ExitCode() != status {
		s.Errorf("etude ended with %v", s.command.ProcessState)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if now := gradertest.Must(term.GetState(s.pty.Fd()))(s); !reflect.DeepEqual(now, s.modes) || s.screen.IsAltScreen() || s.screen.CursorHidden() {
		s.Error("the terminal is not restored")
	}
}

func TestAStudentFailsTakesAHintPassesMovesOnQuitsAndResumes(t *testing.T) {
	t.Parallel()
	dir, attempts := t.TempDir(), filepath.Join(gradertest.Dir(t, etude.Course), "reference")
	const file = "practice/exercises/fibonacci/fibonacci.go"
	s := openTerminal(t, dir, 80, "EDITOR=cp "+filepath.Join(attempts, "fibonacci/top-down/fibonacci.go"))
	s.see(`The lesson.*Some problems have a smaller copy`)
	s.press("\r", ` 0/\d+\n.*Edit practice/exercises/recursion/recursion.go.*A recursive function.*h hint.*q quit`)
	s.press("\x1b[F", `Points.*more above`)
	s.press("lfib", `> todo +fibonacci`)
	s.press("\r", "Memoization.*The lesson") // a save closes it

	slow := gradertest.Must(os.ReadFile(filepath.Join(attempts, "fibonacci/plain-recursion/fibonacci.go")))(t)
	s.must(os.WriteFile(filepath.Join(dir, file), slow, 0o644))
	s.see(`slow +fibonacci +6/10.*was computed`)
	if shown := s.press("h", "Hint 1 of"); strings.Contains(shown, "Hint 2") {
		t.Errorf("two hints came at once:\n%s", shown)
	}
	s.press("x", "afresh")
	s.press("y", `kept as\s+practice/.etude/backups`)
	shown := s.press("e", ` 1/\d+\n.*pass +fibonacci +10/10.*Press n for \S+\.`)
	next := regexp.MustCompile(`Press n for (\S+)\.`).FindStringSubmatch(shown)[1]
	s.press("n", "Edit practice/exercises/"+next+"/")
	s.press("h", "Hint 1 of")
	s.resize(130)
	s.see("│ todo +" + next)
	s.press("q", "")
	s.ends(0, `1 of \d+ done`)

	s = openTerminal(t, filepath.Join(dir, "practice/exercises"), 40, "NO_COLOR=1")
	s.see(` 1/\d+\nEdit ` + next + `/.*Hint 1 of.*h hint.*q quit`)
	s.press("\x03", "")
	s.ends(0, `1 of \d+ done`)
	if colour := regexp.MustCompile(`\x1b\[[\d;]*[1-9][\d;]*m`).FindString(s.raw.String()); colour != "" {
		t.Errorf("under NO_COLOR it wrote %q", colour)
	}
}

func TestTheTerminalIsRestoredOnASignalAndOnAnError(t *testing.T) {
	t.Parallel()
	s := openTerminal(t, t.TempDir(), 80, "PATH=", "GOROOT=")
	s.see("The lesson")
	s.press("\r", `install\s+Go`)
	s.must(s.command.Process.Signal(syscall.SIGTERM))
	s.ends(0, `0 of \d+ done`)

	empty := gradertest.Files("-- exercises/course.toml --\nformat = 1\ntitle = \"None\"\nlanguages = [\"go\"]\n")
	openTerminal(t, gradertest.Dir(t, empty), 80).ends(2, "etude: the course has no exercises yet")
}

func TestCtrlCInAnEditorIsNotMeantForEtude(t *testing.T) {
	t.Parallel()
	s := openTerminal(t, t.TempDir(), 80, `EDITOR=sh -c 'trap "echo interrupted" INT; echo editing; until read line; do :; done'`)
	s.see("The lesson")
	s.press("\r", "Edit practice/")
	s.press("e", "editing")
	s.press("\x03", "interrupted")
	s.press("\r", "q quit")
	s.press("l", "Search:")
}

func TestWithoutATerminalItPrintsLines(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	dir := t.TempDir()
	command := studentCommand(t, dir) // its standard input is at its end
	lines := bufio.NewScanner(gradertest.Must(command.StdoutPipe())(t))
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	defer time.AfterFunc(time.Minute, func() { _ = command.Process.Kill() }).Stop()
	printed := ""
	for lines.Scan() {
		if printed += lines.Text() + "\n"; strings.HasPrefix(lines.Text(), "todo") {
			right := gradertest.Must(fs.ReadFile(etude.Course, "reference/fibonacci/fibonacci.go"))(t)
			_ = os.WriteFile(filepath.Join(dir, "practice/exercises/fibonacci/fibonacci.go"), right, 0o644)
		} else if strings.HasPrefix(lines.Text(), "Next") {
			_ = command.Process.Signal(os.Interrupt)
		}
	}
	want := regexp.MustCompile(`^Recursion\n[^\x1b]*\n# Four small recursions[^\x1b]*Edit practice/[^\x1b]*\npass +fibonacci +10/10[^\x1b]*Next: .*\.go\n$`)
	if err := command.Wait(); err != nil || !want.MatchString(printed) {
		t.Errorf("it ended with %v, after:\n%s", err, printed)
	}
}

func TestBeingKilledLosesNothing(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	dir := t.TempDir()
	gradertest.Must(studentCommand(t, dir, "init", ".", "--lang", "go").Output())(t)
	file := filepath.Join(dir, "exercises/change/change.go")
	for _, args := range [][]string{{"reset", "change", "--yes"}, {"update"}} {
		// The kills come ever later, until the command outruns one.
		for delay, killed := time.Duration(0), true; killed; delay += delay/8 + 250*time.Microsecond {
			work := fmt.Sprintln("// my work", args, delay, strings.Repeat("x", 200_000))
			command := studentCommand(t, dir, args...)
			if err := errors.Join(os.WriteFile(file, []byte(work), 0o644), command.Start()); err != nil {
				t.Fatal(err)
			}
			time.Sleep(delay)
			_ = command.Process.Kill()
			if killed = command.Wait() != nil; command.ProcessState.ExitCode() > 0 {
				t.Fatalf("%v failed after an earlier kill", args)
			}
			backups := gradertest.Must(filepath.Glob(filepath.Join(dir, ".etude/backups/*/change/change.go")))(t)
			if !slices.ContainsFunc(append(backups, file), func(path string) bool { return string(gradertest.Must(os.ReadFile(path))(t)) == work }) {
				t.Fatalf("%v, killed after %v, lost the work", args, delay)
			}
		}
	}
}
