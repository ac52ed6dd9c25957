package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Libraries is empty: Windows cells may read all that the user may.
var Libraries []string

type process struct {
	first    windows.Handle
	job      windows.Handle // 0 where none could be had
	lastCPU  time.Duration
	lastBusy time.Time
}

var (
	resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
	memoryInfo    = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")
)

// joinJob puts the first process into a new job with the cell's limits.
func (c *Cell) joinJob() error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{JobMemoryLimit: uintptr(c.command.Data)}
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_JOB_MEMORY |
		windows.JOB_OBJECT_LIMIT_ACTIVE_PROCESS | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	limits.BasicLimitInformation.ActiveProcessLimit = 1
	if c.command.Children {
		limits.BasicLimitInformation.ActiveProcessLimit = MaxTasks
	}
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = windows.AssignProcessToJobObject(job, c.process.first)
	}
	if err != nil {
		_ = windows.CloseHandle(job)
		return err
	}
	c.process.job = job
	return nil
}

func (c *Cell) start(command Command) error {
	var channel []syscall.Handle
	for _, file := range c.inherited[3:] {
		if err := windows.SetHandleInformation(windows.Handle(file.Fd()), windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
		channel = append(channel, syscall.Handle(file.Fd()))
	}
	program := command.Args[0]
	if filepath.Ext(program) == "" { // as in a course's "./program"
		program += ".exe"
	}
	// Each child of a process that has no console would open a window. A hidden
	// console is a process itself, so only a cell that may have several gets one.
	var console uint32 = windows.DETACHED_PROCESS
	if command.Children {
		console = windows.CREATE_NO_WINDOW
	}
	// Suspended, so that it does nothing before it is in the job.
	started, err := os.StartProcess(program, command.Args, &os.ProcAttr{
		Dir: c.Dir, Files: c.standardFiles(),
		Env: append(command.Env, fmt.Sprintf("%s=%d,%d", ChannelVariable, channel[0], channel[1]),
			"SYSTEMROOT="+os.Getenv("SYSTEMROOT"), "TEMP="+c.Dir, "TMP="+c.Dir),
		Sys: &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | console, AdditionalInheritedHandles: channel},
	})
	if err != nil {
		return explainStart(err)
	}
	if err := c.admit(started.Pid); err != nil {
		_ = started.Kill()
		_, _ = started.Wait()
		return err
	}
	c.launched(func() *os.ProcessState {
		state, _ := started.Wait()
		c.kill()
		return state
	})
	return nil
}

func (c *Cell) admit(pid int) error {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME | windows.PROCESS_QUERY_INFORMATION | windows.PROCESS_VM_READ
	handle, err := windows.OpenProcess(access, false, uint32(pid))
	if err != nil {
		return err
	}
	c.process.first = handle
	if err := c.joinJob(); err != nil && c.sandbox.strict {
		return fmt.Errorf("job object: %w", err)
	}
	if status, _, _ := resumeProcess.Call(uintptr(handle)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

func (c *Cell) kill() {
	if windows.TerminateJobObject(c.process.job, 1) != nil {
		_ = windows.TerminateProcess(c.process.first, 1) // it may have ended just now
	}
}

func (c *Cell) release() {
	for _, handle := range []windows.Handle{c.process.job, c.process.first} {
		if handle != 0 {
			_ = windows.CloseHandle(handle)
		}
	}
}

// usage leaves all but the first process to the job. Windows does not say cheaply
// whether a process is ready to run, so one that has just run counts as such.
func (c *Cell) usage() (usage, error) {
	if cpu := c.cpu(); cpu != c.process.lastCPU {
		c.process.lastCPU, c.process.lastBusy = cpu, time.Now()
	}
	var counters struct { // PROCESS_MEMORY_COUNTERS
		_, _          uint32
		_, workingSet uintptr
		_             [6]uintptr
	}
	_, _, _ = memoryInfo.Call(uintptr(c.process.first), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters))
	return usage{memory: int64(counters.workingSet), runnable: time.Since(c.process.lastBusy) < 250*time.Millisecond}, nil
}

func (c *Cell) cpu() time.Duration {
	if c.process.job == 0 {
		var created, exited, kernel, user windows.Filetime
		_ = windows.GetProcessTimes(c.process.first, &created, &exited, &kernel, &user)
		return 100 * (time.Duration(kernel.HighDateTime+user.HighDateTime)<<32 + time.Duration(kernel.LowDateTime) + time.Duration(user.LowDateTime))
	}
	var accounts struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel, _, _ int64 // in units of 100 ns
		_                  [4]uint32
	}
	_ = windows.QueryInformationJobObject(c.process.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&accounts)), uint32(unsafe.Sizeof(accounts)), nil)
	return time.Duration(accounts.user+accounts.kernel) * 100
}
