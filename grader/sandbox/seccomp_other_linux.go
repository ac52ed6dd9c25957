//go:build !amd64 && !arm64

package sandbox

// There is no filter for this architecture, as Probe reports.
func filterSystemCalls(bool) error { return nil }
