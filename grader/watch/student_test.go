package watch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/workspace"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

// patience is generous: nothing waits this long unless a test is failing.
const patience = 2 * time.Minute

// A student has a small course and a practice workspace, and watches it.
type student struct {
	*testing.T
	course        string
	file, another string // the solutions to double and add-one
	w             *workspace.Workspace
	noPolling     bool

	*recorder
	session *session
	stop    func()
}

// A recorder is a view that keeps what it is told, and lets a test look at the
// session from inside its loop.
type recorder struct {
	verdicts chan grader.Result
	notices  chan string

	mutex sync.Mutex
	check func()
}

func (*recorder) entered(state)                          {}
func (*recorder) advisedEarly(state)                     {}
func (*recorder) advised(state, grader.Result)           {}
func (r *recorder) graded(_ state, result grader.Result) { r.verdicts <- result }
func (r *recorder) tell(message string)                  { r.notices <- message }

func (r *recorder) changed(state) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.check != nil {
		r.check()
	}
}

func newStudent(t *testing.T) *student {
	archive := gradertest.Must(os.ReadFile("../workspace/testdata/course.txtar"))(t)
	s := &student{T: t, course: gradertest.Dir(t, gradertest.Files(string(archive)))}
	s.w = gradertest.Must(workspace.Start(t.Context(), gradertest.Must(workspace.Find(s.course))(t), "go"))(t)
	s.file, s.another = filepath.Join(s.w.Dir, "exercises/double/double.go"), filepath.Join(s.w.Dir, "exercises/add-one/add_one.go")
	return s
}

// watch starts a session, and takes its first verdict.
func (s *student) watch(first grader.Verdict) *student {
	s.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	s.recorder = &recorder{verdicts: make(chan grader.Result, 1000), notices: make(chan string, 1000)}
	session, ended := newSession(ctx, gradertest.Must(s.w.Reload(ctx))(s), s.recorder), make(chan struct{})
	if s.noPolling {
		session.tickEvery = time.Hour
	}
	s.session, s.stop = session, func() { cancel(); <-ended }
	go func() {
		defer close(ended)
		if err := session.watch(""); err != nil {
			s.Error(err)
		}
	}()
	s.Cleanup(s.stop)
	s.expect(first)
	return s
}

// until waits for a condition to hold. It is tried inside the loop, which
// stands still meanwhile.
func (s *student) until(what string, condition func() bool) {
	s.Helper()
	held := make(chan struct{})
	s.mutex.Lock()
	s.check = func() {
		if condition() {
			s.check = nil
			close(held)
		}
	}
	s.mutex.Unlock()
	s.session.send(nil)
	receive(s, held, what)
}

// inTurn has the session check its files after each step, and before any
// grading can end.
func (s *student) inTurn(steps ...func()) {
	s.Helper()
	s.until("the steps to be taken", func() bool {
		for _, step := range steps {
			step()
			s.session.checkFiles(s.session.files.all...)
		}
		return true
	})
}

func receive[T any](s *student, from <-chan T, what string) (value T) {
	s.Helper()
	select {
	case value = <-from:
	case <-time.After(patience):
		s.Fatalf("waited in vain for %s", what)
	}
	return value
}

// idle waits until the session has seen every file, and has nothing left to do.
func (s *student) idle() state {
	s.Helper()
	var now state
	session := s.session
	s.until("the session to be idle", func() bool {
		if session.checkFiles(session.files.all...) || session.courseChanged() {
			go session.send(nil)
			return false
		}
		now = session.state
		unlisted := slices.ContainsFunc(now.entries, func(e workspace.Entry) bool { return e.Verdict == "" })
		return session.run == nil && !session.preparing && !unlisted && !slices.ContainsFunc(session.files.all, (*file).midSave)
	})
	return now
}

// press sends a key's event, and returns the state that it leads to.
func (s *student) press(key event) state {
	s.Helper()
	s.session.send(key)
	s.session.send(busy("pressed")) // events are handled in order
	for notice := ""; notice != "pressed"; {
		notice = receive(s, s.notices, "the key to be handled")
	}
	return s.idle()
}

func (s *student) expect(want grader.Verdict) grader.Result {
	s.Helper()
	result := receive(s, s.verdicts, "the verdict "+string(want))
	if result.Verdict != want {
		s.Fatalf("the next verdict is %q, want %q: %+v", result.Verdict, want, result)
	}
	return result
}

// await passes over verdicts until the one wanted.
func (s *student) await(want grader.Verdict) {
	s.Helper()
	for receive(s, s.verdicts, "the verdict "+string(want)).Verdict != want {
	}
}

func (s *student) expectNoVerdict() {
	s.Helper()
	if s.idle(); len(s.verdicts) > 0 {
		s.Fatalf("a verdict came of nothing: %+v", <-s.verdicts)
	}
}

func (s *student) expectNotice(want string) {
	s.Helper()
	for !strings.Contains(filepath.ToSlash(receive(s, s.notices, "the notice "+want)), want) {
	}
}

func (s *student) must(err error) {
	s.Helper()
	if err != nil {
		s.Error(err)
	}
}

func (s *student) write(path, content string) {
	s.Helper()
	s.must(os.WriteFile(path, []byte(content), 0o644))
}

// returning is a solution to the exercise double.
func returning(expression any) string {
	return fmt.Sprintf("package double\n\nfunc Double(n int) int { return %v }\n", expression)
}

const addOne = "package addone\n\nfunc AddOne(n int) int { return 1 + n }\n"
