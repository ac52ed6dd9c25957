package misbehaving

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/internal/disk"
)

// A host is the circumstances in which etude runs.
type host struct {
	course, cache string
	env           []string
	user          *syscall.Credential // nil for the test's own
	lacks         []uint32            // system calls that its kernel seems not to have
	forbids       bool                // they answer EPERM instead, as under a container's filter
}

var (
	landlock = []uint32{unix.SYS_LANDLOCK_CREATE_RULESET}
	seccomp  = []uint32{unix.SYS_SECCOMP}
)

func newHost(t *testing.T, lacks ...uint32) host {
	t.Helper()
	return host{cache: os.Getenv("ETUDE_CACHE"), lacks: lacks}.limited(t, courseTime)
}

// limited returns the host with a new copy of the course, which has that time limit.
func (h host) limited(t *testing.T, limit time.Duration) host {
	t.Helper()
	archive := string(gradertest.Must(os.ReadFile("testdata/course.txtar"))(t))
	h.course = openDir(t)
	must(t, os.CopyFS(h.course, gradertest.Files(strings.ReplaceAll(archive, `"2s"`, `"`+limit.String()+`"`))))
	h.own(t, h.course)
	return h
}

func needRoot(t *testing.T) {
	t.Helper()
	if os.Geteuid() != 0 {
		t.Skip("this needs root")
	}
}

// ordinary returns the host with a user other than root, who owns the course.
func (h host) ordinary(t *testing.T) host {
	t.Helper()
	if os.Geteuid() != 0 {
		return h
	}
	return h.as(t, 65534)
}

func (h host) as(t *testing.T, user uint32) host {
	t.Helper()
	h.user, h.cache = &syscall.Credential{Uid: user, Gid: user}, openDir(t)
	must(t, os.CopyFS(h.cache, os.DirFS(warmCache(t))))
	h.env = append(publicPath(), "HOME="+h.cache, "GOCACHE=")
	h.own(t, h.course)
	h.own(t, h.cache)
	return h
}

var warming sync.Mutex

// warmCache returns a cache with the standard packages that the solutions need. Another
// user cannot reach Go's own cache, and would compile the runtime for any that is lacking.
func warmCache(t *testing.T) string {
	warming.Lock()
	defer warming.Unlock()
	dir := gradertest.Scratch("warm")
	if !disk.Exists(dir) {
		s := newScene(t, host{course: newHost(t).course, cache: dir}, solution{exercise: "add", extension: ".go", time: courseTime, source: `package main
import (_ "bufio"; _ "flag"; _ "fmt"; _ "hash/maphash"; _ "math/big"; _ "os"; _ "testing"; _ "time")
func main() {}`})
		s.startCheck(t)
		s.wait(t)
	}
	return dir
}

// publicPath sets the toolchains to those that every user can run.
func publicPath() []string {
	var path string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		public := true
		for part := dir; part != filepath.Dir(part); part = filepath.Dir(part) {
			info, err := os.Stat(part)
			public = public && err == nil && info.Mode()&0o001 != 0
		}
		if public {
			path += ":" + dir
		}
	}
	return []string{"PATH=" + path[1:], "ETUDE_PYTHON="}
}

// own gives a folder to the host's user.
func (h host) own(t *testing.T, dir string) {
	t.Helper()
	if h.user != nil {
		must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			return os.Chown(path, int(h.user.Uid), int(h.user.Gid))
		}))
	}
}

// startWithout starts a command for which the system calls fail. The
// filter binds only the thread that starts it, and that thread is then dropped.
func startWithout(calls []uint32, forbidden bool, command *exec.Cmd) error {
	if len(calls) == 0 {
		return command.Start()
	}
	errno := unix.ENOSYS
	if forbidden {
		errno = unix.EPERM
	}
	const ret = unix.BPF_RET | unix.BPF_K
	filter := []unix.SockFilter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}}
	for _, call := range calls {
		filter = append(filter,
			unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: call, Jf: 1},
			unix.SockFilter{Code: ret, K: unix.SECCOMP_RET_ERRNO | uint32(errno)})
	}
	filter = append(filter, unix.SockFilter{Code: ret, K: unix.SECCOMP_RET_ALLOW})
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		_ = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) // without it the next call fails
		program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
		if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program))); errno != 0 {
			started <- errno
			return
		}
		started <- command.Start()
	}()
	return <-started
}
