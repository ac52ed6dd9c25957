package sandbox

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A Cell holds one process. Its standard streams are files, so that the process
// never waits for a reader and etude never holds more of them than it asks for.
type Cell struct {
	Dir      string   // the only folder that the process may write
	Requests *os.File // the private channel to the process
	Replies  *os.File // and back

	sandbox   *Sandbox
	launch    func(*Cell, Command) error
	streams   [3]*os.File // etude's own handles on standard input, output and error
	inherited []*os.File  // the process's handles on those and on the channel
	command   Command
	process   process
	exited    chan struct{} // closed when the process has ended and state is set
	state     *os.ProcessState
	spent     time.Duration // the most CPU time that has been seen
	charged   time.Duration // CPU time that has been reported already
	given     int           // files and folders that etude put there, at most

	started     time.Time
	supervised  bool  // Supervise was called before
	mostTasks   int   // that the process was seen to have
	mostRunning int64 // cells that were seen to run beside it, and itself
}

// newCell makes a cell whose command will be started by launch.
func (s *Sandbox) newCell(launch func(*Cell, Command) error) (*Cell, error) {
	dir, err := s.TempDir()
	if err != nil {
		return nil, err
	}
	c := &Cell{Dir: dir, sandbox: s, launch: launch}
	if err := c.open(); err != nil {
		c.Close()
		return nil, fmt.Errorf("making a sandbox: %w", s.Explain(err))
	}
	return c, nil
}

// standardFiles returns the command's input, output and error.
func (c *Cell) standardFiles() []*os.File {
	files := []*os.File{c.inherited[0], c.inherited[1], c.inherited[1]}
	if c.command.SplitOutput {
		files[2] = c.inherited[2]
	}
	return files
}

func (c *Cell) open() error {
	for i := range c.streams {
		ours, theirs, err := openStream(c.streamPath(i), i > 0)
		if c.streams[i], c.inherited = ours, append(c.inherited, theirs); err != nil {
			return err
		}
	}
	requests, ours, err := os.Pipe()
	if err != nil {
		return err
	}
	c.Requests, c.inherited = ours, append(c.inherited, requests)
	ours, replies, err := os.Pipe()
	c.Replies, c.inherited = ours, append(c.inherited, replies)
	return err
}

// Write puts a file into the cell's folder. The process may change it, whichever user it runs as.
func (c *Cell) Write(name string, content []byte) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%q is no name for a file in the sandbox", name)
	}
	c.given += 1 + strings.Count(name, "/")
	for dir := filepath.Dir(name); dir != "."; dir = filepath.Dir(dir) {
		if err := cmp.Or(os.MkdirAll(filepath.Join(c.Dir, dir), 0o777), os.Chmod(filepath.Join(c.Dir, dir), 0o777)); err != nil {
			return c.sandbox.Explain(err)
		}
	}
	return c.sandbox.Explain(writeShared(filepath.Join(c.Dir, name), content, 0o777))
}

// WriteAll is Write for texts by their names.
func (c *Cell) WriteAll(files map[string]string) error {
	for name, content := range files {
		if err := c.Write(name, []byte(content)); err != nil {
			return err
		}
	}
	return nil
}

// Start runs the command. A cell takes only one.
func (c *Cell) Start(command Command) error {
	c.command, c.started = command, time.Now()
	command.Env = append([]string{"HOME=" + c.Dir, "TMPDIR=" + c.Dir, "LANG=C.UTF-8", "TZ=UTC"}, command.Env...)
	if err := c.launch(c, command); err != nil {
		return fmt.Errorf("starting %s in the sandbox: %w", command.Args[0], c.sandbox.Explain(err))
	}
	return nil
}

// launched hands the inherited files over to the process and awaits its end.
func (c *Cell) launched(wait func() *os.ProcessState) {
	c.closeInherited()
	c.exited = make(chan struct{})
	go func() {
		c.state = wait()
		close(c.exited)
	}()
}

func (c *Cell) closeInherited() {
	for _, file := range c.inherited {
		file.Close()
	}
	c.inherited = nil
}

// Close ends the process and everything it started, and removes the folder.
// It does not wait for that; Sandbox.Wait does.
func (c *Cell) Close() {
	if c.exited != nil {
		c.kill()
	}
	c.sandbox.cleanups.RLock()
	go func() {
		defer c.sandbox.cleanups.RUnlock()
		if c.exited != nil {
			<-c.exited
		}
		c.release()
		c.closeInherited()
		for _, file := range append(c.streams[:], c.Requests, c.Replies) {
			file.Close()
		}
		for i := range c.streams {
			_ = os.Remove(c.streamPath(i)) // if it is a file
		}
		removeAll(c.Dir)
	}()
}
