//go:build amd64 || arm64

package sandbox

// vfork starts a process that shares etude's memory, and holds up this thread, until it runs a
// program or ends. So a start costs the same however large etude has grown. It returns 0 in
// that process, and here its id or a negated errno.
func vfork() int
