package misbehaving

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

func TestAsAnOrdinaryUser(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	needRoot(t) // or TestSolutions is this test
	gradeEach(t, newHost(t).ordinary(t), "files/*", "reaching/*", "processes/daemon.fc", "processes/fork.py", "memory/at-once.go",
		"output/de[el][pe]*", "output/folder-*", "builds/includes-the-reference.c")
}

func TestNothingOutlivesEtude(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	h := newHost(t)
	// Each leaves a file to say that it has begun.
	for _, sleeper := range []solution{
		{extension: ".go", source: "package main\nimport (\"os\"; \"time\")\nfunc main() { os.Create(`begun`); time.Sleep(time.Minute) }"},
		// An exec from a later thread forgets the signal for a parent's death.
		{extension: ".c", source: `#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>
void *again(void *unused) { execl("./program", "program", "again", NULL); }
int main(int count, char **args) {
	pthread_t thread;
	if (count > 1) creat("begun", 0600); else pthread_create(&thread, 0, again, 0);
	sleep(60);
}`},
		{extension: ".py", source: "import time\nopen('begun', 'w')\ntime.sleep(60)"},
		{extension: ".fc", source: "#include <fcntl.h>\n#include <unistd.h>\nint main(void) { if (!fork() && !fork()) creat(\"begun\", 0600); sleep(60); }"},
	} {
		// With a long limit, only the signal can end it.
		sleeper.exercise, sleeper.time = "add", 5*time.Minute
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
			t.Run(signal.String()+sleeper.extension, func(t *testing.T) {
				t.Parallel()
				s := newScene(t, h, sleeper)
				s.startCheck(t)
				if !eventually(func() bool { begun, _ := filepath.Glob(s.path("tmp/*/*/*/begun")); return len(begun) > 0 }) {
					t.Fatal("the solution did not begin")
				}
				if len(s.processes()) == 0 {
					t.Fatal("the test cannot see the solution's process")
				}
				must(t, s.etude.Process.Signal(signal))
				status, _ := s.wait(t)
				s.checkUntouched(t)
				if left, _ := os.ReadDir(s.path("tmp")); signal == syscall.SIGINT && (status != 2 || len(left) > 0 || s.stdout.Len() > 0) {
					t.Errorf("exit status %d, the files %v left, and the report %q", status, left, &s.stdout)
				}
				if signal == syscall.SIGKILL && sleeper.extension == ".py" {
					s.start(t, "doctor", "--course", s.course)
					s.wait(t)
					if left, _ := os.ReadDir(s.path("tmp")); len(left) > 0 {
						t.Errorf("a later etude left %v", left)
					}
				}
			})
		}
	}
}

// checkRefused fails the test unless etude refuses to grade, for the reason.
func checkRefused(t *testing.T, h host, name, reason string) {
	t.Helper()
	s := newScene(t, h, solutions(t, name)[0])
	s.startCheck(t)
	status, _ := s.wait(t)
	if said := s.stderr.String(); status != 2 || s.stdout.Len() > 0 || !strings.Contains(said, reason) || !strings.Contains(said, "--allow-unconfined") {
		t.Errorf("exit status %d, want a refusal that says %q:\n%s%s", status, reason, &s.stdout, said)
	}
}

func TestWithoutLandlock(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	t.Run("an ordinary user is refused, even with a closed course", func(t *testing.T) {
		t.Parallel()
		h := newHost(t, landlock...).ordinary(t)
		must(t, os.Chmod(h.course, 0o700))
		checkRefused(t, h, "files/reads-the-reference.go", "reading the course")
	})
	t.Run("root is refused with an open course", func(t *testing.T) {
		t.Parallel()
		h := newHost(t, landlock...)
		h.env = publicPath()
		checkRefused(t, h, "files/reads-the-reference.go", "it could open ")
		// Its files can still be opened by name.
		must(t, os.Chmod(h.course, 0o711))
		checkRefused(t, h, "files/reads-the-reference.go", "it could open ")
	})
	t.Run("root grades a closed course", func(t *testing.T) {
		t.Parallel()
		needRoot(t)
		h := newHost(t, landlock...)
		h.env = publicPath()
		must(t, os.Chmod(h.course, 0o700))
		gradeEach(t, h, "files/reads-the-[rh]*", "files/lists-*", "files/writes-outside.*", "files/makes-*", "files/re[mn]*",
			"reaching/connects.*", "reaching/kills-etude.go", "builds/includes-the-reference.c")
	})
}

func TestWithoutSeccomp(t *testing.T) {
	t.Parallel()
	checkRefused(t, newHost(t, seccomp...), "reaching/connects.go", "opening sockets")
	t.Run("Python still runs where that is allowed", func(t *testing.T) {
		s := newScene(t, newHost(t, seccomp...), solutions(t, "files/reads-the-reference.py")[0])
		s.startCheck(t, "--allow-unconfined")
		status, _ := s.wait(t)
		s.checkReport(t, status)
	})
}

// A call that is forbidden, or fails after others have worked, is not like one
// that the kernel lacks.
func TestWhereAProtectionCannotStart(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	for name, call := range map[string]uint32{
		"landlock rules": unix.SYS_LANDLOCK_ADD_RULE, "landlock": unix.SYS_LANDLOCK_RESTRICT_SELF, "seccomp": unix.SYS_SECCOMP,
		"user": unix.SYS_SETRESUID, "capabilities": unix.SYS_CAPSET, "prctl": unix.SYS_PRCTL, "memfd": unix.SYS_MEMFD_CREATE,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHost(t, call)
			if h.forbids = true; call == unix.SYS_SETRESUID {
				needRoot(t)
			}
			for _, solution := range solutions(t, "memory/at-once.go", "output/endless.c", "output/scratch-file.py", "memory/program.py") {
				s := newScene(t, h, solution)
				s.start(t, "init", "own", "--course", h.course, "--lang", languages[s.extension])
				s.wait(t)
				s.stdout.Reset()
				must(t, os.WriteFile(s.path("work/own/exercises", s.exercise, s.file()), []byte(s.source), 0o666))
				s.start(t, "-C", "own", "check", s.exercise, "--format", "json")
				status, _ := s.wait(t)
				s.checkReport(t, status)
			}
			if call == unix.SYS_MEMFD_CREATE { // files do as well, and keep the same secrets
				gradeEach(t, h, "files/reads-the-reference.py", "leaks/to-the-next-process.py")
			} else {
				checkRefused(t, h, "files/reads-the-reference.py", "operation not permitted")
			}
		})
	}
}

func TestDoctorTellsWhatIsLacking(t *testing.T) {
	gradertest.Long(t)
	gradertest.NeedLanguage(t, "python")
	gradertest.Need(t, "cc")
	t.Parallel()
	h := newHost(t, slices.Concat(landlock, seccomp)...).ordinary(t)
	// Only with a course named is it asked about other people's code.
	for want, args := range [][]string{{"doctor"}, {"doctor", "--course", h.course}} {
		s := newScene(t, h, solutions(t, "files/reads-the-reference.go")[0])
		s.start(t, args...)
		status, _ := s.wait(t)
		said := s.stdout.String()
		if status != want || strings.Count(said, "ALLOWED") != 5 || !strings.Contains(said, "Other people's code cannot") {
			t.Errorf("%v: exit status %d, want %d and all allowed but memory and time:\n%s%s", args, status, want, said, &s.stderr)
		}
	}
}

// This shows both that the flag works, and that these solutions do get through
// where nothing stops them.
func TestAllowUnconfined(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	h := newHost(t, slices.Concat(landlock, seccomp)...).ordinary(t)
	for _, solution := range gradertest.Sample(solutions(t, "files/*.go", "files/*.c", "files/[acimt]*.py", "files/re[mn]*", "reaching/connects.*", "reaching/local-socket.py"), 5) {
		t.Run(solution.name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t, h, solution)
			s.startCheck(t, "--allow-unconfined")
			s.wait(t)
			if result, shown := s.result(t); result.Verdict == grader.Pass || result.Verdict == grader.Error || result.Verdict == grader.Build {
				t.Errorf("it did not get through:\n%s", shown)
			}
		})
	}
}
