package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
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
		return nil, fmt.Errorf("making a sandbox: %w", err)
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
		ours, theirs, err := openStream(fmt.Sprint(c.Dir, ".", i), i > 0)
		if err != nil {
			return err
		}
		c.streams[i], c.inherited = ours, append(c.inherited, theirs)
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

// Write puts a file into the cell's folder.
func (c *Cell) Write(name string, content []byte) error {
	path := filepath.Join(c.Dir, name)
	c.given += 1 + strings.Count(name, "/")
	if dir := filepath.Dir(path); dir != c.Dir {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
	}
	return writeShared(path, content)
}

// SetInput gives the process its standard input, which is otherwise empty.
func (c *Cell) SetInput(input string) error {
	_, err := c.streams[0].WriteAt([]byte(input), 0)
	return err
}

// Start runs the command. A cell takes only one.
func (c *Cell) Start(command Command) error {
	c.command = command
	command.Env = append([]string{"HOME=" + c.Dir, "TMPDIR=" + c.Dir, "LANG=C.UTF-8", "TZ=UTC"}, command.Env...)
	if err := c.launch(c, command); err != nil {
		return fmt.Errorf("starting %s in the sandbox: %w", command.Args[0], err)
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

// Output takes what the process has printed since the last call.
func (c *Cell) Output(limit int64) string { return take(c.streams[1], limit) }

// Errors is Output for standard error, where the command keeps that apart.
func (c *Cell) Errors(limit int64) string { return take(c.streams[2], limit) }

func take(stream *os.File, limit int64) string {
	size := sizeOf(stream)
	if size == 0 {
		return ""
	}
	content := make([]byte, min(size, limit))
	n, _ := io.ReadFull(io.NewSectionReader(stream, 0, size), content)
	_ = stream.Truncate(0) // at worst the text is shown again
	return string(content[:n])
}

func sizeOf(stream *os.File) int64 {
	info, err := stream.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

// Close ends the process and everything it started, and removes the folder.
// It does not wait for that; closing the sandbox does.
func (c *Cell) Close() {
	if c.exited != nil {
		c.kill()
	}
	c.sandbox.cleanups.Go(func() {
		if c.exited != nil {
			<-c.exited
		}
		c.release()
		c.closeInherited()
		for _, file := range append(c.streams[:], c.Requests, c.Replies) {
			file.Close()
		}
		removeAll(c.Dir)
	})
}

// removeAll also removes folders that were made unreadable.
func removeAll(dir string) {
	if os.RemoveAll(dir) == nil {
		return
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(dir) // what is left goes with the system's temporary files
}

// overfull reports whether the folder holds too much, or hides what it holds.
func (c *Cell) overfull(unnamed int64) bool {
	size, count := unnamed, -1-c.given
	err := filepath.WalkDir(c.Dir, func(_ string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return err
		}
		if !entry.IsDir() {
			size += info.Size()
		}
		if count++; size > MaxDisk || count > MaxFiles {
			return errors.New("overfull")
		}
		return nil
	})
	return err != nil
}

// writeShared writes a file that the cell's user can read and run, whatever
// the umask.
func writeShared(path string, content []byte) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return cmp.Or(err, file.Chmod(0o755), file.Close())
}
