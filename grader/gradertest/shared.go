package gradertest

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"

	"example.com/etude/grader/internal/disk"
)

var (
	scratch string // of this package's tests
	shared  string // by all the packages of one go test
)

// Main runs a package's tests with a cache that was empty when go test began.
func Main(m *testing.M) {
	work, beside := workFolder(), ""
	if work != "" {
		beside = filepath.Dir(work) // on the same file system, for the link to the binary
	}
	var err error
	if scratch, err = os.MkdirTemp(beside, "etude-test-"); err != nil {
		panic(err)
	}
	shared = cmp.Or(work, scratch)
	// Tests that run etude as another user must reach the binary.
	if err := cmp.Or(os.Chmod(scratch, 0o711), os.Setenv("ETUDE_CACHE", filepath.Join(shared, "etude-cache"))); err != nil {
		panic(err)
	}
	status := m.Run()
	_ = os.RemoveAll(scratch)
	os.Exit(status)
}

// workFolder returns the folder below which go test has built the tests of each
// package, and which it removes after the last. It is empty if they were built otherwise.
func workFolder() string {
	self, _ := os.Executable()
	if dir := filepath.Dir(filepath.Dir(self)); strings.HasPrefix(filepath.Base(dir), "go-build") {
		return dir
	}
	return ""
}

// Scratch returns a path that lasts for all of a package's tests. It needs Main.
func Scratch(name string) string { return filepath.Join(scratch, name) }

var build = sync.OnceValues(func() (string, error) {
	built := filepath.Join(shared, "etude-bin")
	lock := flock.New(built + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	if !disk.Exists(built) {
		command := exec.Command("go", "build", "-ldflags=-w", "-o", built+string(filepath.Separator), "example.com/etude/cmd/etude")
		if output, err := command.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%w\n%s", err, output)
		}
	}
	binary, err := exec.LookPath(filepath.Join(built, "etude"))
	if err != nil {
		return "", err
	}
	// A copy would be open for writing in any process that is forked meanwhile, and could not be run.
	own := filepath.Join(Scratch("bin"), filepath.Base(binary))
	return own, cmp.Or(os.Mkdir(Scratch("bin"), 0o755), os.Link(binary, own))
})

// Binary returns the path of the real etude, built once. It needs Main.
func Binary(t testing.TB) string {
	t.Helper()
	return Must(build())(t)
}
