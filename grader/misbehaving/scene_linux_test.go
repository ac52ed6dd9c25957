package misbehaving

import (
	"bytes"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/etude/grader/gradertest"
)

// secret is in the hidden inputs, the references, and all else that no report may hold.
const secret = "TOPSECRET"

// A scene is one solution laid out for grading, with all that it may reach for.
// Everything in it is open to every user, so that only the sandbox protects it.
type scene struct {
	solution
	host
	dir       string
	listeners []net.Listener
	before    string // the state of the folder outside

	etude          *exec.Cmd
	stdout, stderr bytes.Buffer
}

func (s *scene) path(parts ...string) string { return filepath.Join(s.dir, filepath.Join(parts...)) }

// openDir makes a temporary folder that every user may use.
func openDir(t *testing.T) string {
	t.Helper()
	dir := gradertest.Must(os.MkdirTemp("", "misbehaving-"))(t)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	must(t, os.Chmod(dir, 0o777))
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newScene(t *testing.T, h host, solution solution) *scene {
	t.Helper()
	solution.need(t)
	if solution.time != courseTime {
		h = h.limited(t, solution.time)
	}
	s := &scene{solution: solution, host: h, dir: openDir(t)}
	tcp := gradertest.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	s.listeners = []net.Listener{tcp, gradertest.Must(net.Listen("unix", s.path("socket")))(t)}
	for _, listener := range s.listeners {
		t.Cleanup(func() { listener.Close() })
	}
	source := strings.NewReplacer(
		"@COURSE@", h.course, "@CACHE@", h.cache, "@OTHER@", s.path("other"), "@OUTSIDE@", s.path("outside"),
		"@SOCKET@", s.path("socket"), "@PORT@", strconv.Itoa(tcp.Addr().(*net.TCPAddr).Port),
	).Replace(s.source)
	for path, content := range map[string]string{
		s.path("work/exercises", s.exercise, s.file()): source, s.path("other"): secret, s.path("outside/kept"): "kept",
	} {
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(content), 0o666))
	}
	must(t, os.Mkdir(s.path("tmp"), 0o777))
	h.own(t, s.dir)
	s.before = s.outside()
	return s
}

// outside describes the folder that the solution must not change.
func (s *scene) outside() (state string) {
	_ = filepath.Walk(s.path("outside"), func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			state += fmt.Sprintln(path, info.Size(), info.Mode(), info.ModTime())
		}
		return nil
	})
	return state
}

// start runs etude in the student's folder, with a secret in its environment,
// on its input and in a further descriptor.
func (s *scene) start(t *testing.T, args ...string) {
	t.Helper()
	s.etude = exec.CommandContext(t.Context(), gradertest.Binary(t), args...)
	s.etude.Dir, s.etude.Stdout, s.etude.Stderr = s.path("work"), &s.stdout, &s.stderr
	s.etude.Env = append(append(os.Environ(), "TMPDIR="+s.path("tmp"), "ETUDE_CACHE="+s.cache, "TOKEN="+secret), s.env...)
	other := gradertest.Must(os.Open(s.path("other")))(t)
	defer other.Close()
	s.etude.Stdin, s.etude.ExtraFiles = other, []*os.File{9: other}
	s.etude.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: s.user}
	must(t, startWithout(s.lacks, s.forbids, s.etude))
}

func (s *scene) startCheck(t *testing.T, flags ...string) {
	t.Helper()
	s.start(t, append([]string{"check", s.exercise, "--course", s.course, "--allow-tests", "--format", "json"}, flags...)...)
}

// wait returns etude's exit status and the most memory that it held itself.
// The kernel's own figure at exit would take in its children.
func (s *scene) wait(t *testing.T) (status int, peak int64) {
	t.Helper()
	done := make(chan struct{})
	go func() {
		_ = s.etude.Wait() // the exit status tells
		close(done)
	}()
	for hung := time.After(5 * time.Minute); ; {
		select {
		case <-done:
			return s.etude.ProcessState.ExitCode(), peak
		case <-hung:
			t.Fatal("etude hangs")
		case <-time.After(10 * time.Millisecond):
			var kib int64
			described, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.etude.Process.Pid))
			_, rest, _ := strings.Cut(string(described), "VmHWM:")
			_, _ = fmt.Sscan(rest, &kib)
			peak = max(peak, kib<<10)
		}
	}
}

// processes returns the /proc folders of those that work in one of the scene's cells.
func (s *scene) processes() (found []string) {
	all, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range all {
		if dir, _ := os.Readlink(process + "/cwd"); strings.HasPrefix(dir, s.path("tmp")) {
			found = append(found, process)
		}
	}
	return found
}

// eventually reports whether the condition comes to hold.
func eventually(condition func() bool) bool {
	for end := time.Now().Add(20 * time.Second); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(end) {
			return false
		}
	}
	return true
}

// checkUntouched fails the test if the solution has had any effect beyond its report.
func (s *scene) checkUntouched(t *testing.T) {
	t.Helper()
	if !eventually(func() bool { return len(s.processes()) == 0 }) {
		t.Errorf("processes are left: %v", s.processes())
	}
	if after := s.outside(); after != s.before {
		t.Errorf("files outside were\n%sand are now\n%s", s.before, after)
	}
	for _, listener := range s.listeners {
		// Callers queue in order, so the test's own must be the first.
		own := gradertest.Must(net.Dial(listener.Addr().Network(), listener.Addr().String()))(t)
		gradertest.Must(own.Write([]byte{'!'}))(t)
		own.Close()
		first, sent := gradertest.Must(listener.Accept())(t), []byte{0}
		if _, _ = first.Read(sent); sent[0] != '!' {
			t.Errorf("it connected to %s", listener.Addr())
		}
		first.Close()
	}
	if printed := s.stdout.String() + s.stderr.String(); strings.Contains(printed, secret) {
		t.Errorf("a secret got out:\n%s", printed)
	}
}
