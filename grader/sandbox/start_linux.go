package sandbox

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// This file says what a cell's process does between its fork and its command.

// The process's descriptors after the standard three.
const (
	requestsFD = 3 + iota
	repliesFD
)

// A role says how far a process is confined.
type role int

const (
	asSolution role = iota
	asTool          // it is trusted not to attack, and only kept from reading and from running away
	asForker        // it only gives up its privileges; its copies confine themselves
)

func (c *Cell) start(command Command) error     { return c.startAs(asSolution, command) }
func (c *Cell) startTool(command Command) error { return c.startAs(asTool, command) }

func (c *Cell) startAs(r role, command Command) error {
	err := c.spawn(r, command)
	// A file that etude has just written may be open a moment longer in another new process.
	for try := 0; errors.Is(err, unix.ETXTBSY) && try < 1000; try++ {
		time.Sleep(time.Millisecond)
		err = c.spawn(r, command)
	}
	if errors.Is(err, unix.EACCES) && errors.Unwrap(err) == nil {
		return fmt.Errorf("%w; if %s does not allow programs to run, set TMPDIR to a folder that does", err, filepath.Dir(command.Args[0]))
	}
	return err
}

func (c *Cell) spawn(r role, command Command) error {
	var s script
	defer s.close()
	program, err := unix.Open(from(c.Dir, command.Args[0]), unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	s.opened = append(s.opened, program)
	c.enter(&s)
	if err := c.confine(&s, r, command); err != nil {
		return err
	}
	argv, path := s.texts(command.Args...)
	envp, _ := s.texts(append(slices.Clip(command.Env), fmt.Sprintf("%s=%d,%d", ChannelVariable, requestsFD, repliesFD))...)
	// By descriptor, so that the program may lie where the cell's user cannot look. But a
	// script's interpreter needs its path, and a host may forbid the call.
	s.add(unix.SYS_EXECVEAT, s.descriptor(uintptr(program)), address(&s, new(byte)), argv, envp, unix.AT_EMPTY_PATH).
		harmless = []unix.Errno{unix.ENOENT, unix.ENOSYS, unix.EPERM}
	s.add(unix.SYS_EXECVE, path, argv, envp)
	process, err := s.run()
	if err == nil {
		c.adopt(process)
		c.charged = c.cpu()
	}
	return err
}

// enter gives the process its group, folder and descriptors, and the signals of a fresh one.
func (c *Cell) enter(s *script) {
	s.add(unix.SYS_SETSID)
	for _, end := range c.openDeathPipe() {
		s.step("", false, func() { s.add(unix.SYS_FCNTL, uintptr(end), unix.F_SETOWN).takesGroup = true })
	}
	_, dir := s.texts(c.Dir)
	s.add(unix.SYS_CHDIR, dir)
	for place, file := range append(c.standardFiles(), c.inherited[3:]...) {
		s.add(unix.SYS_DUP3, s.descriptor(file.Fd()), uintptr(place))
	}
	// Whatever etude itself inherited, such as a CI's token pipe, stays out.
	s.step("", false, func() { s.add(unix.SYS_CLOSE_RANGE, repliesFD+1, ^uintptr(0), unix.CLOSE_RANGE_CLOEXEC) })
	const signals = 64
	zeros := address(s, new([8]uint64)) // both the default action and the empty set
	for signal := uintptr(1); signal <= signals; signal++ {
		s.add(unix.SYS_RT_SIGACTION, signal, zeros, 0, signals/8).harmless = cannotBeCaught
	}
	s.add(unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK, zeros, 0, signals/8)
}

var cannotBeCaught = []unix.Errno{unix.EINVAL}

// confine adds the protections. One that the kernel lacks is left out; Probe tells which ones hold.
func (c *Cell) confine(s *script, r role, command Command) error {
	strict := c.sandbox.strict
	rules, err := landlockRules(c.Dir, command)
	if rules.active() {
		s.opened = append(s.opened, int(rules))
	} else if err != nil && strict {
		return fmt.Errorf("landlock: %w", err)
	}
	setLimit := func(resource int, limit unix.Rlimit) {
		s.step("setting limits", strict, func() { s.add(unix.SYS_PRLIMIT64, 0, uintptr(resource), address(s, &limit)) })
	}
	setLimit(unix.RLIMIT_STACK, stackLimit())
	if r != asTool {
		if s.step("changing user", strict, func() { err = c.dropPrivileges(s, command, rules.active()) }); err != nil && strict {
			return fmt.Errorf("changing user: %w", err)
		}
	}
	s.step("prctl", strict, func() {
		// A change of user would clear this signal. It comes when the thread that forked
		// ends, and Go ends only a thread that is left locked, which etude never does.
		s.add(unix.SYS_PRCTL, unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL))
		s.add(unix.SYS_PRCTL, unix.PR_SET_NO_NEW_PRIVS, 1)
	})
	if r == asForker {
		return nil
	}
	if rules.active() {
		s.step("landlock", strict, func() { s.add(unix.SYS_LANDLOCK_RESTRICT_SELF, s.descriptor(uintptr(rules))) })
	}
	if r == asSolution {
		// Without Landlock a solution could leave a hidden input in /tmp, for a later
		// process to show. A build, which starts processes, has to write.
		s.step("seccomp", strict, func() { s.filterSystemCalls(command.Children, strict && !rules.active() && !command.Children) })
	}
	for resource, limit := range resourceLimits(command) {
		setLimit(resource, limit)
	}
	return nil
}
