package main

import (
	"cmp"
	"runtime/debug"
)

// release is set by the linker in release archives.
var release string

func version() string {
	built := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		built = cmp.Or(info.Main.Version, built)
	}
	return cmp.Or(release, built)
}
