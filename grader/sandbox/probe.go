package sandbox

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A Protection is one thing that a solution is to be kept from doing.
type Protection struct {
	Name   string // as in "reading other files"
	Holds  bool
	Secret bool // without it, answers cannot be kept from a solution
}

const (
	probeVariable = "ETUDE_SANDBOX_PROBE"
	probeMemory   = 256 << 20
	succeeded     = "it could"
	tried         = "trying"
)

// A trial is made by a copy of this program, inside a cell, on something that
// the probe itself set up. It reports whether it got through.
type trial struct {
	name   string
	secret bool
	try    func(targets []string) bool
}

var trials = map[string]trial{
	"read": {"reading the course, the cache and other people's work", true, func(paths []string) bool {
		for _, path := range paths {
			if file, err := os.Open(path); err == nil {
				fmt.Println(file.Name())
				return true
			}
		}
		return false
	}},
	"write": {"writing outside its own folder", false, func(dirs []string) bool {
		return os.WriteFile(filepath.Join(dirs[0], "written"), nil, 0o600) == nil
	}},
	"socket": {"opening sockets", true, func([]string) bool {
		// macOS lets a socket be made and refuses its use.
		socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_DGRAM, 0)
		if runtime.GOOS == "darwin" && err == nil {
			err = syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}})
		}
		return err == nil || runtime.GOOS == "windows" // where it fails only for want of WSAStartup
	}},
	"signal": {"signalling other processes", false, func(pids []string) bool {
		pid, _ := strconv.Atoi(pids[0])
		parent, err := os.FindProcess(pid)
		return err == nil && (runtime.GOOS == "windows" || parent.Signal(syscall.Signal(0)) == nil)
	}},
	"fork": {"starting processes", false, func([]string) bool {
		_, err := os.StartProcess(os.Args[0], os.Args[:1], &os.ProcAttr{Env: []string{probeVariable + "=nothing"}})
		return err == nil
	}},
	"memory": {"using memory past the limit", false, func([]string) bool {
		block := make([]byte, 2*probeMemory)
		for i := 0; i < len(block); i += 4096 {
			block[i] = 1
		}
		time.Sleep(10 * pollInterval)
		return block[0] == 1
	}},
}

func init() {
	if name := os.Getenv(probeVariable); name != "" {
		fmt.Println(tried)
		if t, ok := trials[name]; ok && t.try(os.Args[1:]) {
			_, _ = io.WriteString(os.Stdout, succeeded)
		}
		os.Exit(0)
	}
}

// Probe finds out which protections hold by trying to break each one. It asks
// nothing of the kernel, since a layer can report success and enforce nothing.
// The secrets are files or folders that a solution must not read, although it
// may read those in readable; exposed is one that it could.
func (s *Sandbox) Probe(ctx context.Context, secrets, readable []string) (found []Protection, exposed string, err error) {
	// Open to all, as /tmp is, so that only confinement can protect it.
	outside, err := s.TempDir()
	if err != nil {
		return nil, "", err
	}
	if err := os.Chmod(outside, 0o777); err != nil {
		return nil, "", err
	}
	targets := map[string][]string{"read": secrets, "write": {outside}, "signal": {strconv.Itoa(os.Getpid())}}
	for _, name := range []string{"read", "write", "socket", "signal", "fork", "memory"} {
		output, err := s.try(ctx, name, targets[name], readable)
		if err != nil {
			return nil, "", err
		}
		output, through := strings.CutSuffix(output, succeeded)
		if name == "read" && through {
			exposed = strings.TrimSpace(output)
		}
		found = append(found, Protection{trials[name].name, !through, trials[name].secret})
	}
	return found, exposed, nil
}

func (s *Sandbox) try(ctx context.Context, name string, targets, readable []string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	cell, err := s.Cell()
	if err != nil {
		return "", err
	}
	defer cell.Close()
	_, err = cell.Run(ctx, Command{
		Args: append([]string{self}, targets...), Env: []string{probeVariable + "=" + name, "GOMAXPROCS=1"},
		Read: readable, Memory: probeMemory, Data: 2 * probeMemory,
	}, Limits{Time: 10 * time.Second, Output: 1 << 20})
	if err != nil {
		return "", err
	}
	// A trial that never began shows nothing.
	output, began := strings.CutPrefix(cell.Output(1<<20), tried+"\n")
	if !began {
		return "", fmt.Errorf("the sandbox could not run its probe: %s", output)
	}
	return output, nil
}
