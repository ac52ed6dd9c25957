package java

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// archiveFile holds the JDK's classes as a JVM has them in memory. The JDK's own lacks javac,
// and much of what the harness and a usual solution load.
const archiveFile = "classes.jsa"

// run runs one of the JDK's programs on etude's own files.
func (t *toolchain) run(ctx context.Context, dir, program string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, t.program(program), args...)
	command.Dir, command.Env = dir, []string{"SystemRoot=" + os.Getenv("SystemRoot")}
	return command.CombinedOutput()
}

// dumpArchive returns an archive of the classes that compileHarness and Warmup.java have loaded.
// It is empty if the JVM makes none, and everything then only starts later.
func (t *toolchain) dumpArchive(ctx context.Context, dir string) []byte {
	_, _ = t.run(ctx, dir, "java", append(slices.Clip(jvmFlags), "-XX:DumpLoadedClassList=warmup.list", "-jar", harnessJar, "warmup")...)
	var list strings.Builder
	for _, name := range []string{filepath.Join(t.home, "lib", "classlist"), filepath.Join(dir, "warmup.list"), filepath.Join(dir, "javac.list")} {
		content, _ := os.ReadFile(name)
		for line := range strings.Lines(string(content)) {
			// With the harness in it, the archive would be tied to one path of the jar.
			if line, _, _ = strings.Cut(strings.TrimSpace(line), " id: "); !strings.Contains(line, harnessPackage) {
				list.WriteString(line + "\n")
			}
		}
	}
	err := os.WriteFile(filepath.Join(dir, "all.list"), []byte(list.String()), 0o644)
	// Only G1 puts objects into an archive. Later JDKs load them under any collector.
	if _, dumpErr := t.run(ctx, dir, "java", "-Xshare:dump", "-XX:+UseG1GC", "-Xmx256m", "-XX:-UsePerfData", "-XX:SharedClassListFile=all.list", "-XX:SharedArchiveFile=dumped.jsa"); cmp.Or(err, dumpErr) != nil {
		return nil
	}
	content, _ := os.ReadFile(filepath.Join(dir, "dumped.jsa"))
	return content
}
