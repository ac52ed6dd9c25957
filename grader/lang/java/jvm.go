package java

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/etude/grader/sandbox"
)

// jvmFlags make a JVM start quickly, and alike on every machine.
var jvmFlags = []string{
	"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-Xrs", "-XX:-UsePerfData", "-XX:+DisableAttachMechanism",
	"-XX:-UseContainerSupport", "-XX:ActiveProcessorCount=1", "-XX:CompressedClassSpaceSize=64m", "-XX:-CreateCoredumpOnCrash",
	// The second compiler costs a short run more than it saves, and drops the traces of exceptions.
	"-XX:TieredStopAtLevel=1", "-XX:-DontCompileHugeMethods",
	"-XX:+UseSerialGC", // G1 starts sooner in Java 17, but code that fills maps then takes twice as long
	// Code that is compiled while the JVM starts would keep the order of Set.of that Chance.java replaces.
	"-XX:CompileCommand=quiet", "-XX:CompileCommand=exclude,java.util.ImmutableCollections$Set12*::*",
	"-XX:CompileCommand=exclude,java.util.ImmutableCollections$SetN$*::*", "-XX:CompileCommand=exclude,java.util.ImmutableCollections$MapN$*::*",
	"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US",
	"-Djava.io.tmpdir=.", "-Djava.awt.headless=true", "-Djdk.reflect.useNativeAccessorOnly=true",
	"-Djava.lang.invoke.MethodHandle.DONT_INLINE_THRESHOLD=-1", // or a record's equals is linked anew when hot, which Hashes.java would notice
	"-Djava.util.concurrent.ForkJoinPool.common.parallelism=0", // so a parallel stream runs in its caller's thread
}

// jvmMemory is what a JVM needs beside its heap and its stack.
const jvmMemory = 128 << 20

// command returns a JVM that runs the harness in a folder.
func (t *toolchain) command(harness string, heap, stack int64, args ...string) sandbox.Command {
	young := min(heap/8, 64<<20) // comes on top, so that one array can fill the heap
	own := []string{
		fmt.Sprintf("-Xmx%dk", (heap+young)>>10), fmt.Sprintf("-Xmn%dk", young>>10), fmt.Sprintf("-Xss%dk", stack>>10),
		"-jar", filepath.Join(harness, harnessJar),
	}
	archive := filepath.Join(harness, archiveFile)
	if info, err := os.Stat(archive); err == nil && info.Size() > 0 {
		own = append([]string{"-XX:SharedArchiveFile=" + archive}, own...)
	}
	return sandbox.Command{
		Args:    slices.Concat([]string{t.Path}, jvmFlags, own, args),
		Env:     []string{"MALLOC_ARENA_MAX=2"},
		Read:    append(slices.Clip(t.Read), harness),
		Startup: time.Second,
		Memory:  heap + young + heap/64 + stack + jvmMemory,
		Data:    2*heap + 1<<30 + sandbox.MaxTasks*stack, // each thread reserves a stack
	}
}
