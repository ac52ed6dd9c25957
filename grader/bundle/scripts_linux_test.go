package bundle

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"unsafe"

	"golang.org/x/sys/unix"

	"example.com/etude/grader/gradertest"
)

// A container stands in for Gradescope's: a scratch root with no network.
type container struct {
	*testing.T
	dir      string
	env      []string
	landlock bool
}

// newContainer makes a bundle with the real etude, and unpacks it as Gradescope does.
func newContainer(t *testing.T, files fs.FS, flags ...string) *container {
	gradertest.Need(t, "/usr/bin/python3")
	if err := exec.Command("unshare", "--mount", "--net", "true").Run(); err != nil && !gradertest.All() {
		t.Skip("a scratch root needs root and unshare: ", err)
	}
	c := &container{T: t, dir: t.TempDir()}
	out := filepath.Join(c.dir, "bundle.zip")
	command := exec.Command(linuxBinary(t), append([]string{"-C", gradertest.Dir(t, files), "bundle", out, "--gradescope"}, flags...)...)
	if runtime.GOARCH != "amd64" {
		command.Args = append(command.Args, "--etude", linuxBinary(t))
	}
	if printed, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	bundle := gradertest.Must(zip.OpenReader(out))(t)
	defer bundle.Close()
	c.check(os.CopyFS(c.path("source"), bundle)) // open to all, the worst case
	write(t, c.path("run_autograder"), gradertest.Must(fs.ReadFile(bundle, "run_autograder"))(t))

	goEnv := strings.Split(string(gradertest.Must(exec.Command("go", "env", "GOROOT", "GOCACHE").Output())(t)), "\n")
	c.check(os.Mkdir(c.path("source/cache"), 0o755))
	c.check(os.Symlink(goEnv[1], c.path("source/cache/go"))) // spares compiling the standard library
	c.env = []string{"SCRATCH=" + c.dir, "REAL_GOROOT=" + goEnv[0], "PATH=" + c.dir + "/bin:/usr/sbin:/usr/bin:/sbin:/bin"}
	write(t, c.dir+"/bin/apt-get", []byte("#!/bin/sh\necho \"$*\" >>\"$SCRATCH/fetched\"\n"+
		`[ "$1" = update ] || grep python "$SCRATCH/hidden" | xargs umount`))
	write(t, c.dir+"/bin/curl", []byte("#!/bin/bash\necho \"${*: -1}\" >>\"$SCRATCH/fetched\"\n"+
		`if [[ $* == *.sha256 ]]; then sha256sum <"$SCRATCH/go.tar.gz" | head -c 64; else cp "$SCRATCH/go.tar.gz" .; fi`))
	write(t, c.dir+"/go.tar.gz", tarGz(t, fstest.MapFS{"go/bin/go": {Data: []byte("/goroot/bin/go"), Mode: fs.ModeSymlink}}))
	return c
}

func (c *container) path(name string) string { return filepath.Join(c.dir, "autograder", name) }

func (c *container) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *container) run(env string, args ...string) (string, error) {
	command := exec.Command("unshare", append([]string{"--mount", "--net", "bash", "testdata/scratch-root.sh"}, args...)...)
	command.Env = append(strings.Fields(env), c.env...)
	var printed []byte
	done := make(chan error)
	go func() {
		runtime.LockOSThread() // never unlocked, so that the filter ends with the thread
		var err error
		if !c.landlock {
			err = loseLandlock()
		}
		if err == nil {
			printed, err = command.CombinedOutput()
		}
		done <- err
	}()
	err := <-done
	return string(printed), err
}

// loseLandlock makes the kernel seem to have none, to this thread's children.
func loseLandlock() error {
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS},
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_LANDLOCK_CREATE_RULESET, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	return nil
}

func (c *container) setUp(env string) (fetched string) {
	if printed, err := c.run(env, "bash", "source/setup.sh"); err != nil {
		c.Fatalf("setup.sh: %v\n%s", err, printed)
	}
	log, _ := os.ReadFile(c.dir + "/fetched")
	return string(log)
}

type results struct {
	Score              int
	Output, Visibility string
	Tests              []struct{ Name, Status, Output string }
}

func (c *container) handIn(archive string) (printed string, err error) {
	c.check(os.RemoveAll(c.path("submission")))
	c.check(os.CopyFS(c.path("submission"), gradertest.Files(archive)))
	write(c.T, c.path("submission_metadata.json"), []byte("{}"))
	return c.run("", "./run_autograder")
}

func (c *container) grade(archive string) (r results) {
	c.Helper()
	if printed, err := c.handIn(archive); err != nil {
		c.Fatalf("run_autograder: %v\n%s", err, printed)
	}
	c.check(json.Unmarshal(gradertest.Must(os.ReadFile(c.path("results/results.json")))(c), &r))
	return r
}

const (
	rightDouble = "package main\n\nimport \"fmt\"\n\nfunc Double(n int) int { fmt.Print(); return n + n }\n"
	rightNegate = "def negate(n):\n    return 0 - n\n"
	// It wins no points, and tells on an example what it could open.
	curious = `def negate(n):
    for name in ["source/course/reference/negate/negate.py", "source/cache/etude/entries", "submission_metadata.json", "results/results.json"]:
        try:
            open("/autograder/" + name, "a" if "results" in name else "r")
        except PermissionError:
            print("denied")
    return 0
`
)

func TestGradescopeWithoutLandlockOrToolchains(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	c := newContainer(t, smallCourse(t), "--only", "double,negate")
	want := "https://dl.google.com/go/" + releaseOf(runtime.Version()) + ".linux-" + runtime.GOARCH + ".tar.gz"
	if fetched := c.setUp("BARE=1"); !strings.Contains(fetched, want+"\n") || !strings.HasSuffix(fetched, " python3\n") {
		t.Errorf("setup.sh fetched:\n%s", fetched)
	}
	for _, handIn := range []struct {
		files  string
		score  int
		output string
	}{
		{"-- double.go --\n" + rightDouble + "-- negate.py --\n" + rightNegate, 10, "Score: 10/10"},
		{"-- My work/exercises/negate/negate.py --\n" + rightNegate + "-- __MACOSX/._negate.py --\n", 4, "double was not run: expected double.go or double.py"},
		{"-- homework (1).py --\n" + rightNegate, 4, "graded homework (1).py in place of negate.py"},
		{"-- a/negate.py --\n" + rightNegate + "-- b/negate.py --\n" + curious, 0, "a/negate.py, b/negate.py"},
	} {
		if r := c.grade(handIn.files); r.Score != handIn.score || len(r.Tests) != 2 || !strings.Contains(r.Output, handIn.output) {
			t.Errorf("%s\ngot %+v", handIn.files, r)
		}
	}
	if r := c.grade("-- negate.py --\n" + curious); strings.Count(r.Tests[1].Output, "denied") != 4 {
		t.Errorf("a solution could open what is closed: %+v", r)
	}
	printed, err := c.handIn("-- negate.py --\ndef negate(n):\n    return 13\n")
	if _, absent := os.Stat(c.path("results/results.json")); err == nil || absent == nil || !strings.Contains(printed, "negate could not be graded") {
		t.Errorf("a checker's crash left a result, or no reason: %v\n%s", err, printed)
	}
}

func TestGradescopeUsesWhatTheImageHas(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	c := newContainer(t, smallCourse(t), "--only", "double", "--lang", "Python", "--seed", "-3", "--visibility", "after_published")
	c.landlock = true
	if fetched := c.setUp(""); fetched != "" {
		t.Errorf("setup.sh fetched:\n%s", fetched)
	}
	if r := c.grade("-- double.py --\ndef double(n):\n    return n + n\n"); r.Score != 6 || r.Visibility != "after_published" {
		t.Errorf("got %+v", r)
	}
	if r := c.grade("-- double.go --\n" + rightDouble); r.Score != 0 || !strings.Contains(r.Output, "expected double.py") {
		t.Errorf("another language got %+v", r)
	}
}

func TestSetupFailsOnABrokenCourse(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	files := smallCourse(t)
	files["reference/negate/negate.py"].Data = []byte("def negate(n):\n    return n // 0\n")
	printed, err := newContainer(t, files, "--only", "negate").run("", "bash", "source/setup.sh")
	if err == nil || !strings.Contains(printed, "negate cannot be graded in python") {
		t.Errorf("%v\n%s", err, printed)
	}
}

func TestScriptsPassShellCheck(t *testing.T) {
	gradertest.Need(t, "shellcheck")
	if printed, err := exec.Command("shellcheck", "gradescope/setup.sh", "gradescope/run_autograder").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, printed)
	}
}
