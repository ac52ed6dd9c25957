package sandbox

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A Forker is an interpreter that starts cells by forking itself, which takes a
// tenth of the time of starting another. It runs only etude's own code, and
// never sees a solution or an input: each copy gets those once it is confined.
//
// What a copy is confined by is decided here, as for any cell. The interpreter
// finds its socket in ForkerVariable, and for each message on it:
//
//   - reads four lines: the modules to preload; the numbers of the calls clone, prctl, seccomp and
//     landlock_restrict_self; the resource limits, as triples of resource, soft and hard; and the
//     seccomp filter in hexadecimal, with anyProcess for the copy's own id;
//   - takes the descriptors: the three streams, the two of the channel, one on
//     which to tell of a failure, the cell's folder and the Landlock rules;
//   - forks a copy that is etude's child and not its own, and answers with that
//     copy's id in four bytes.
type Forker struct {
	sandbox *Sandbox
	command Command
	boot    []byte

	mutex  sync.Mutex
	cell   *Cell // nil while no interpreter runs
	socket *os.File
}

// anyProcess is no process's id.
const anyProcess = 0x7e7d_7c7b

// NewForker starts the command, sends it boot, and waits until it can fork. It
// needs Landlock and seccomp, since all the copies run as one user.
func (s *Sandbox) NewForker(command Command, boot []byte) (*Forker, error) {
	if !canFilter() {
		return nil, errors.ErrUnsupported
	}
	f := &Forker{sandbox: s, command: command, boot: boot}
	// Only a copy can show that a copy can be confined.
	trial, err := f.Cell()
	if err != nil {
		return nil, err
	}
	defer trial.Close()
	if err := trial.Start(command); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (f *Forker) startInterpreter() error {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	ours, theirs := os.NewFile(uintptr(pair[0]), "forker"), os.NewFile(uintptr(pair[1]), "forker")
	defer theirs.Close()
	cell, err := f.sandbox.newCell(func(c *Cell, command Command) error {
		return c.startAs(asForker, command)
	})
	if err != nil {
		ours.Close()
		return err
	}
	f.cell, f.socket = cell, ours
	// The socket takes the place of standard input.
	cell.inherited[0].Close()
	cell.inherited[0] = theirs
	command := f.command
	command.Env = append([]string{ForkerVariable + "=0"}, command.Env...)
	if err := cell.Start(command); err != nil {
		return err
	}
	if _, err := cell.Requests.Write(f.boot); err != nil {
		return err
	}
	_, err = f.answer()
	return err
}

// Close ends the interpreter. Its cells must have been closed.
func (f *Forker) Close() {
	if f.cell != nil {
		f.socket.Close()
		f.cell.Close()
		f.cell = nil
	}
}

// Cell returns a cell whose command, but for its limits, must be the forker's.
func (f *Forker) Cell() (*Cell, error) { return f.sandbox.newCell(f.start) }

func (f *Forker) start(c *Cell, command Command) error {
	rules, err := landlockRules(c.Dir, command)
	if err != nil {
		return err
	}
	defer rules.close()
	if !rules.active() {
		return errors.ErrUnsupported
	}
	dir, err := os.Open(c.Dir)
	if err != nil {
		return err
	}
	defer dir.Close()
	// The folder is open to the copy's user, but Landlock keeps other cells out of it.
	if err := dir.Chmod(0o777); err != nil {
		return err
	}
	failures, theirs, err := os.Pipe()
	if err != nil {
		return err
	}
	defer failures.Close()
	c.inherited = append(c.inherited, theirs)
	var descriptors []int
	for _, file := range append(append(c.standardFiles(), c.inherited[3:]...), dir) {
		descriptors = append(descriptors, int(file.Fd()))
	}
	pid, err := f.fork(command, append(descriptors, int(rules)))
	if err != nil {
		return c.explainDeath(err)
	}
	process, err := os.FindProcess(pid)
	if err != nil {
		return err
	}
	for _, end := range c.openDeathPipe() {
		_, _ = unix.FcntlInt(uintptr(end), unix.F_SETOWN, -pid)
	}
	c.adopt(process)
	// The copy closes its end, unwritten, once it is confined.
	reason, err := io.ReadAll(failures)
	if len(reason) > 0 {
		return errors.New(string(reason))
	}
	c.charged = c.cpu()
	return err
}

func (f *Forker) fork(command Command, descriptors []int) (pid int, err error) {
	program, err := filterProgram(command.Children, false)
	if err != nil {
		return 0, err
	}
	var limits []string
	for resource, limit := range resourceLimits(command) {
		limits = append(limits, fmt.Sprint(resource, limit.Cur, limit.Max))
	}
	message := fmt.Appendf(nil, "%s\n%d %d %d %d\n%s\n%x", strings.Join(command.Preload, " "),
		unix.SYS_CLONE, unix.SYS_PRCTL, unix.SYS_SECCOMP, unix.SYS_LANDLOCK_RESTRICT_SELF, strings.Join(limits, " "),
		unsafe.Slice((*byte)(unsafe.Pointer(&program[0])), len(program)*int(unsafe.Sizeof(program[0]))))
	f.mutex.Lock()
	defer f.mutex.Unlock()
	// An interpreter that has died, as for want of memory, is started again.
	for range 2 {
		if pid, err = f.send(message, descriptors); err == nil {
			break
		}
		f.Close()
	}
	return pid, err
}

func (f *Forker) send(message []byte, descriptors []int) (pid int, err error) {
	if f.cell == nil {
		if err := f.startInterpreter(); err != nil {
			return 0, err
		}
	}
	if err := unix.Sendmsg(int(f.socket.Fd()), message, unix.UnixRights(descriptors...), nil, unix.MSG_NOSIGNAL); err != nil {
		return 0, err
	}
	return f.answer()
}

func (f *Forker) answer() (int, error) {
	var answer [4]byte
	if _, err := io.ReadFull(f.socket, answer[:]); err != nil {
		return 0, fmt.Errorf("the interpreter does not fork: %w: %s", err, f.cell.Output(1000))
	}
	return int(binary.LittleEndian.Uint32(answer[:])), nil
}
