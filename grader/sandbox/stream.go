package sandbox

import (
	"cmp"
	"io"
	"os"
)

// streamPath is where a stream is kept if it is a file: beside the cell's
// folder, in which the process could replace it.
func (c *Cell) streamPath(i int) string { return c.Dir + [...]string{".in", ".out", ".err"}[i] }

func openFileStream(path string, forWriting bool) (ours, theirs *os.File, err error) {
	if ours, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
		return nil, nil, err
	}
	flag := os.O_RDONLY
	if forWriting {
		flag = os.O_WRONLY | os.O_APPEND
	}
	theirs, err = os.OpenFile(path, flag, 0)
	return ours, theirs, err
}

// SetInput gives the process its standard input, in place of any that it had.
func (c *Cell) SetInput(input string) error {
	_, err := c.streams[0].WriteAt([]byte(input), 0)
	return c.sandbox.Explain(cmp.Or(err, c.streams[0].Truncate(int64(len(input)))))
}

// Output takes what the process has printed since the last call.
func (c *Cell) Output(limit int64) string { return take(c.streams[1], limit) }

// Errors is Output for standard error, where the command keeps that apart.
func (c *Cell) Errors(limit int64) string { return take(c.streams[2], limit) }

func take(stream *os.File, limit int64) string {
	content := peek(stream, limit)
	if sizeOf(stream) > 0 {
		_ = stream.Truncate(0) // at worst the text is shown again
	}
	return content
}

func peek(stream *os.File, limit int64) string {
	content := make([]byte, min(sizeOf(stream), limit))
	n, _ := io.ReadFull(io.NewSectionReader(stream, 0, limit), content)
	return string(content[:n])
}

func sizeOf(stream *os.File) int64 {
	info, err := stream.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

func (c *Cell) printedOver(limit int64) bool {
	return sizeOf(c.streams[1]) > limit || c.command.SplitOutput && sizeOf(c.streams[2]) > limit
}
