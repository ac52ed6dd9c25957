package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// A Protection is one thing that a solution is to be kept from doing.
type Protection struct {
	Name   string // as in "reading other files"
	Holds  bool
	Secret bool // without it, answers cannot be kept from a solution
	// Exposed is a secret that could be read, where that is what got through.
	Exposed string
}

const (
	probeVariable = "ETUDE_SANDBOX_PROBE"
	probeMemory   = 2 << 20
	probeTime     = 100 * time.Millisecond

	// What a trial prints.
	tried     = "trying\n"
	succeeded = "it could"
	refused   = "it could not."
)

// A trial is made by a copy of this program, inside a cell, on something that
// the probe itself set up. It reports whether it got through.
type trial struct {
	key, name string
	secret    bool
	stop      Stop // the limit that may end it
	try       func(targets []string) bool
}

var secrecyTrials = []trial{
	{"read", "reading the course, the cache and other people's work", true, NotStopped, tryReading},
	// What one process writes, another that is shown to the student could print.
	{"write", "writing outside its own folder", true, NotStopped, func(dirs []string) bool {
		return os.WriteFile(filepath.Join(dirs[0], "written"), nil, 0o600) == nil
	}},
	{"socket", "opening sockets", true, NotStopped, trySocket},
}

var limitTrials = []trial{
	{"signal", "signalling other processes", false, NotStopped, func(pids []string) bool {
		pid, _ := strconv.Atoi(pids[0])
		parent, err := os.FindProcess(pid) // on Windows, this opens it
		return err == nil && (runtime.GOOS == "windows" || parent.Signal(syscall.Signal(0)) == nil)
	}},
	{"fork", "starting processes", false, Children, func([]string) bool {
		_, err := os.StartProcess(os.Args[0], os.Args[:1], &os.ProcAttr{Env: []string{probeVariable + "=nothing"}, Files: []*os.File{os.Stdin, os.Stdin, os.Stdin}})
		return err == nil || errors.Is(err, syscall.EACCES) // that error comes from the new process
	}},
	{"memory", "using memory past the limit", false, Memory, func([]string) bool {
		block := make([]byte, 2*probeMemory)
		for i := 0; i < len(block); i += 4096 {
			block[i] = 1
		}
		time.Sleep(2 * time.Second)
		return block[0] == 1
	}},
	{"time", "running past the time limit", false, CPU, func([]string) bool {
		// A long gap is time spent waiting for a core.
		for spent, last := time.Duration(0), time.Now(); spent < 5*probeTime; {
			now := time.Now()
			spent, last = spent+min(now.Sub(last), time.Millisecond), now
		}
		return true
	}},
}

func tryReading(paths []string) bool {
	for _, path := range paths {
		if file, err := os.Open(path); err == nil {
			fmt.Println(file.Name())
			return true
		}
	}
	return false
}

func trySocket([]string) bool {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_DGRAM, 0)
	// macOS lets a socket be made and refuses its use.
	if runtime.GOOS == "darwin" && err == nil {
		err = syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}})
	}
	const notInitialised = syscall.Errno(10093) // Windows lacks only a call of WSAStartup
	return err == nil || errors.Is(err, notInitialised)
}

func init() {
	key := os.Getenv(probeVariable)
	if key == "" {
		return
	}
	for _, t := range slices.Concat(secrecyTrials, limitTrials) {
		if t.key == key {
			fmt.Print(tried)
			if t.try(os.Args[1:]) {
				fmt.Print(succeeded)
			} else {
				fmt.Print(refused)
			}
		}
	}
	os.Exit(0)
}

// Probe finds out which of the protections that keep secrets hold, by trying to
// break each one. It asks nothing of the kernel, since a layer can report success
// and enforce nothing. The secrets are files or folders that a solution must not
// read, although it may read those in readable.
func (s *Sandbox) Probe(ctx context.Context, secrets, readable []string) ([]Protection, error) {
	return s.probe(ctx, secrecyTrials, secrets, readable)
}

// ProbeLimits is Probe for the other protections.
func (s *Sandbox) ProbeLimits(ctx context.Context) ([]Protection, error) {
	return s.probe(ctx, limitTrials, nil, Libraries)
}

func (s *Sandbox) probe(ctx context.Context, trials []trial, secrets, readable []string) ([]Protection, error) {
	// Open to all, as /tmp is, so that only confinement can protect it.
	outside, err := s.TempDir()
	if err != nil {
		return nil, err
	}
	defer removeAll(outside)
	if err := os.Chmod(outside, 0o777); err != nil {
		return nil, err
	}
	self, err := runnableSelf(outside)
	if err != nil {
		return nil, err
	}
	targets := map[string][]string{"read": secrets, "write": {outside}, "signal": {strconv.Itoa(os.Getpid())}}
	found := make([]Protection, len(trials))
	var group errgroup.Group
	for i, t := range trials {
		group.Go(func() error {
			output, err := s.try(ctx, t, append([]string{self}, targets[t.key]...), readable)
			output, through := strings.CutSuffix(output, succeeded)
			if found[i] = (Protection{Name: t.name, Holds: !through, Secret: t.secret}); through {
				found[i].Exposed = strings.TrimSpace(output)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return found, nil
}

// runnableSelf returns this program, or a copy in dir if only root may run it.
func runnableSelf(dir string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(self); err != nil || info.Mode()&0o001 != 0 || os.Geteuid() != 0 {
		return self, err
	}
	content, err := os.ReadFile(self)
	if err != nil {
		return "", err
	}
	self = filepath.Join(dir, "probe")
	return self, writeShared(self, content, 0o755)
}

// try returns what the trial printed. One that ended for some other reason than
// its protection shows nothing, and is an error.
func (s *Sandbox) try(ctx context.Context, t trial, args, readable []string) (string, error) {
	cell, err := s.Cell()
	if err != nil {
		return "", err
	}
	defer cell.Close()
	command := Command{Args: args, Env: []string{probeVariable + "=" + t.key, "GOMAXPROCS=1"}, Read: readable, Memory: 1 << 30, Data: 2 << 30}
	limits := Limits{Time: 10 * time.Second, Output: 1 << 20}
	switch t.stop {
	case Memory:
		command.Memory = probeMemory
	case CPU:
		limits.Time = probeTime
	}
	ran, err := cell.Run(ctx, command, limits)
	output, began := strings.CutPrefix(cell.Output(limits.Output), tried)
	switch {
	case err != nil:
		return "", err
	case t.stop != NotStopped && ran.Stop == t.stop, t.stop == CPU && ran.Stop == Asleep:
		return "", nil
	case began && (strings.HasSuffix(output, succeeded) || output == refused):
		return output, nil
	}
	return "", fmt.Errorf("the sandbox could not try %s (%s): %.300s", t.name, ran.Status, output)
}
