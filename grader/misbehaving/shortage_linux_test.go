package misbehaving

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

// A shortage is one way in which a machine has too little.
type shortage struct {
	tmpfs   string // the options of a file system for TMPDIR
	prlimit string // or an option of prlimit(1)
	// spared matches the students who must get their grade all the same.
	spared string
}

func (s shortage) String() string { return s.tmpfs + s.prlimit }

// cause is what each error must say.
func (s shortage) cause() string {
	option, _, _ := strings.Cut(s.prlimit, "=")
	return map[string]string{"": "set TMPDIR", "fsize": "ulimit -f|file too large", "nofile": "ulimit -n|too many open files", "nproc": "ulimit -u", "as": "ulimit -v", "data": "ulimit -d"}[option]
}

// shortages returns a few of each kind or, with ETUDE_TEST_SWEEP=1, many.
func shortages(asRoot bool) []shortage {
	all := []shortage{
		{tmpfs: "size=64m", spared: "^(pass-(go|python|c|ignores-errors)|wrong|crash|build)"},
		{prlimit: "nofile=60", spared: "^pass-(go|python|c)$"},
		{prlimit: "nproc=50"}, {prlimit: "nproc=20"},
	}
	if asRoot {
		all = []shortage{{tmpfs: "size=16k"}, {prlimit: "nproc=50", spared: "^pass-(go|python|c)$"}, {prlimit: "fsize=5000000", spared: "^(pass-(go|python|c)$|wrong|crash|build)"}}
	}
	if os.Getenv("ETUDE_TEST_SWEEP") != "1" {
		return all
	}
	for _, options := range strings.Fields("size=4k size=16k size=64k size=1m size=3m size=5m size=8m size=16m size=64m size=104m size=200m nr_inodes=4 nr_inodes=12 nr_inodes=40 nr_inodes=150") {
		all = append(all, shortage{tmpfs: options})
	}
	for _, limits := range []string{
		"fsize 0 1000 8000 20000 200000 1500000 5000000 50000000", "nofile 8 16 24 32 40 48 56 60 64 68 100 200 256",
		"nproc 8 10 12 16 24 32 38 42 46 50 60 80 120 300", "as 2200000000 2600000000 4000000000", "data 200000000 400000000",
	} {
		fields := strings.Fields(limits)
		for _, value := range fields[1:] {
			all = append(all, shortage{prlimit: fields[0] + "=" + value})
		}
	}
	return all
}

// The wide sweep takes some minutes:
//
//	ETUDE_TEST_SWEEP=1 go test ./grader/misbehaving -run Shortage -v -timeout 0
func TestAShortageCostsNobodyAPoint(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	needRoot(t)
	for _, program := range []string{"cc", "python3", "prlimit", "setpriv", "unshare"} {
		gradertest.Need(t, program)
	}
	for _, name := range []string{"root", "user"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHost(t)
			if name == "user" {
				// One of its own, since the limit on processes counts all of a user's.
				h = h.as(t, uint32(40000+os.Getpid()%10000))
			}
			for _, short := range shortages(h.user == nil) {
				t.Run(short.String(), func(t *testing.T) { gradeShort(t, h, short) })
			}
		})
	}
}

func gradeShort(t *testing.T, h host, short shortage) {
	dir := openDir(t)
	must(t, os.CopyFS(filepath.Join(dir, "class"), gradertest.Files(string(gradertest.Must(os.ReadFile("testdata/class.txtar"))(t)))))
	must(t, os.Mkdir(filepath.Join(dir, "tmp"), 0o777))
	h.own(t, dir)
	// With a new reference, the cases too are made on the machine that is short.
	reference := filepath.Join(h.course, "reference/total/total.py")
	must(t, os.WriteFile(reference, fmt.Appendf(gradertest.Must(os.ReadFile(reference))(t), "# %s\n", short), 0o666))

	cause := regexp.MustCompile(short.cause())
	results, said := gradeClass(t, h, dir, short)
	if results == nil && (short.spared != "" || !cause.MatchString(said)) {
		t.Errorf("it stopped, and said:\n%.1500s", said)
	}
	errors := 0
	for _, r := range results {
		spared := short.spared != "" && regexp.MustCompile(short.spared).MatchString(r.student)
		if r.Verdict == grader.Error {
			errors++
		}
		if !r.right() && (spared || r.Verdict != grader.Error || !cause.MatchString(r.Message)) {
			t.Errorf("%s got %s for %s: %.600s", r.student, r.Verdict, r.ID, r.Message)
		}
	}
	t.Logf("%d results, of which %d are errors", len(results), errors)

	results, said = gradeClass(t, h, dir, shortage{})
	if len(results) == 0 || slices.ContainsFunc(results, func(r classResult) bool { return !r.right() }) {
		t.Errorf("on the mended machine:\n%.1500s", said)
	}
	if left, _ := os.ReadDir(filepath.Join(dir, "tmp")); len(left) > 0 {
		t.Errorf("temporary files are left: %v", left)
	}
}

// A classResult is of a file that a student handed in.
type classResult struct {
	student string
	grader.Result
}

func (r classResult) right() bool {
	return strings.HasPrefix(r.student, string(r.Verdict)+"-") && (r.Score == r.Max) == (r.Verdict == grader.Pass)
}

// gradeClass returns the results, if any were stored, and what etude printed.
func gradeClass(t *testing.T, h host, dir string, short shortage) (results []classResult, said string) {
	t.Helper()
	args := []string{gradertest.Binary(t), "grade", "class", "--course", h.course, "--only", "total,add", "--out", "out"}
	if short.prlimit != "" {
		args = append([]string{"prlimit", "--" + short.prlimit}, args...)
	}
	if h.user != nil {
		args = append([]string{"setpriv", fmt.Sprint("--reuid=", h.user.Uid), fmt.Sprint("--regid=", h.user.Gid), "--clear-groups"}, args...)
	}
	if short.tmpfs != "" {
		mount := []string{"unshare", "--mount", "sh", "-c", `mount -t tmpfs -o "$0" tmpfs "$1" && shift && exec "$@"`, short.tmpfs, filepath.Join(dir, "tmp")}
		if output, err := exec.Command(mount[0], append(mount[1:], "true")...).CombinedOutput(); err != nil {
			t.Skipf("no file system can be mounted here: %s", output)
		}
		args = append(mount, args...)
	}
	etude := exec.CommandContext(t.Context(), args[0], args[1:]...)
	etude.Dir, etude.Env = dir, slices.Concat(os.Environ(), []string{"TMPDIR=" + filepath.Join(dir, "tmp"), "ETUDE_CACHE=" + h.cache}, h.env)
	etude.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	output, _ := etude.CombinedOutput()
	stored, err := os.ReadFile(filepath.Join(dir, "out/results.json"))
	if err != nil {
		return nil, string(output)
	}
	var class struct {
		Students []struct {
			Student   string
			Exercises []grader.Result
		}
	}
	must(t, json.Unmarshal(stored, &class))
	for _, s := range class.Students {
		for _, result := range s.Exercises {
			if handedIn, _ := filepath.Glob(filepath.Join(dir, "class", s.Student, result.ID+".*")); len(handedIn) > 0 {
				results = append(results, classResult{s.Student, result})
				output = fmt.Appendln(output, s.Student, result.Verdict)
			}
		}
	}
	return results, string(output)
}
