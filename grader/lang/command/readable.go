package command

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"example.com/etude/grader/sandbox"
)

// system is where compilers keep their parts. It is not all of /usr, since
// containers often keep their work in /usr/src.
var system = []string{
	"/bin", "/usr/bin", "/usr/libexec", "/usr/include", "/usr/share", "/etc/alternatives",
	"/usr/local/bin", "/usr/local/libexec", "/usr/local/include", "/var/lib/ghc/package.conf.d",
}

// settings are the files below /etc without which a distribution's toolchains do
// not start. They are named closely, as passwords lie beside them.
var settings = []string{
	"/etc/java*/*.cfg", "/etc/java*/*.properties", "/etc/java*/security/java.security", "/etc/java*/security/*.policy", "/etc/java*/security/policy/*/*.policy",
	"/etc/R/Renviron", "/etc/R/ldpaths", "/etc/fpc*.cfg", "/etc/mono/config", "/etc/mono/*/machine.config",
}

// Readable returns what every command may read. Of the settings, that is only
// what every user of the machine may.
var Readable = sync.OnceValue(func() []string {
	paths := slices.Concat(system, sandbox.Libraries)
	for _, pattern := range settings {
		found, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, path := range found {
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Mode()&0o004 != 0 {
				paths = append(paths, path)
			}
		}
	}
	return paths
})
