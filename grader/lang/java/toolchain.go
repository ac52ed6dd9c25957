package java

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/command"
	"example.com/etude/grader/text"
)

//go:embed harness/*.java
var harnessFiles embed.FS

const (
	oldest      = 17
	installHint = "install a JDK of Java 17 or later, as with `apt install default-jdk-headless` or from https://adoptium.net"

	harnessJar = "harness.jar"
	// On the command line, these exports would keep the JVM from using its archive of modules.
	manifest = "Manifest-Version: 1.0\nMain-Class: etude.harness.Runner\nAdd-Exports: java.base/jdk.internal.access java.base/jdk.internal.misc\n"
)

// A toolchain is a JDK, and the harness as compiled with it.
type toolchain struct {
	lang.Toolchain
	home     string
	compiled *cache.Folder

	mutex  sync.Mutex
	shared string // a folder with what was compiled, which cells can reach as they may not the cache
}

var (
	homeSetting    = text.Pattern(`(?m)^\s*java\.home = (.*?)\r?$`)
	releaseVersion = text.Pattern(`(?m)^JAVA_VERSION="((\d+)[^"]*)"`)
)

// findHome returns the folder of the JDK whose javac is on PATH, or else JAVA_HOME.
func findHome(ctx context.Context) (string, error) {
	javac, err := exec.LookPath("javac")
	if home := os.Getenv("JAVA_HOME"); err != nil && home != "" {
		javac, err = exec.LookPath(filepath.Join(home, "bin", "javac"))
	}
	if err != nil {
		return "", errors.New("there is no javac on PATH; " + installHint)
	}
	if target, err := filepath.EvalSymlinks(javac); err == nil && disk.Exists(target, "..", "..", "lib", "modules") {
		return filepath.Abs(filepath.Join(target, "..", ".."))
	}
	// It is a stand-in, as macOS and version managers have.
	output, _ := exec.CommandContext(ctx, javac, "-J-XshowSettings:properties", "-version").CombinedOutput()
	if home := homeSetting().FindSubmatch(output); home != nil {
		return string(home[1]), nil
	}
	return "", cmp.Or(ctx.Err(), fmt.Errorf("%s does not start (%s); %s", javac, text.Brief(string(bytes.TrimSpace(output)), 200), installHint))
}

func (b *builder) findToolchain(ctx context.Context) (*toolchain, error) {
	home, err := findHome(ctx)
	if err != nil {
		return nil, err
	}
	release, _ := os.ReadFile(filepath.Join(home, "release")) // which Java 8 has elsewhere
	version := releaseVersion().FindStringSubmatch(string(release))
	if version == nil {
		version = []string{"", "unknown", "0"}
	}
	if major, _ := strconv.Atoi(version[2]); major < oldest {
		return nil, fmt.Errorf("the Java in %s is too old (version %s); %s", home, version[1], installHint)
	}
	t := &toolchain{home: home}
	t.Version, t.Path = "Java "+version[1], t.program("java")
	t.Read = append(slices.Clone(command.Readable()), home)
	if above := filepath.Dir(home); filepath.Base(above) == "lib" { // conda keeps the libraries that the JVM needs there
		t.Read = append(t.Read, above)
	}
	t.Digest = cache.Key(string(release), disk.Stamp(filepath.Join(home, "lib", "modules")), harnessSources(), manifest, costRules)
	t.compiled = b.env.Cache.Folder("java-" + t.Digest[:16])
	return t, nil
}

func (t *toolchain) program(name string) string {
	return filepath.Join(t.home, "bin", lang.Executable(name))
}

func harnessSources() map[string]string {
	sources := map[string]string{}
	entries, _ := harnessFiles.ReadDir("harness") // it is embedded
	for _, entry := range entries {
		content, _ := harnessFiles.ReadFile("harness/" + entry.Name())
		sources[entry.Name()] = string(content)
	}
	return sources
}

// prepare returns a folder with the harness and the archive.
func (b *builder) prepare(ctx context.Context, t *toolchain) (string, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.shared != "" && disk.Exists(t.shared, harnessJar) { // the system may clear its temporary files
		return t.shared, nil
	}
	dir, err := b.env.Sandbox.TempDir()
	if err != nil {
		return "", err
	}
	if !t.compiled.Has(harnessJar) || !t.compiled.Has(archiveFile) {
		b.env.Progress("Preparing " + t.Version + ", once.")
		if err := b.fillCache(ctx, t); err != nil {
			return "", err
		}
	}
	for _, name := range []string{harnessJar, archiveFile} {
		if err := share(filepath.Join(t.compiled.Dir, name), filepath.Join(dir, name)); err != nil {
			return "", err
		}
	}
	if err := os.Chmod(dir, 0o755); err != nil {
		return "", err
	}
	t.shared = dir
	return dir, nil
}

// share links to a file or, from another file system, copies it. Every user may read it.
func share(from, to string) error {
	if os.Link(from, to) != nil {
		content, err := os.ReadFile(from)
		if err = cmp.Or(err, os.WriteFile(to, content, 0o644)); err != nil {
			return err
		}
	}
	return os.Chmod(to, 0o644)
}

func (b *builder) fillCache(ctx context.Context, t *toolchain) error {
	dir, err := b.env.Sandbox.TempDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	jar, err := t.compileHarness(ctx, dir)
	if err = cmp.Or(err, os.WriteFile(filepath.Join(dir, harnessJar), jar, 0o644)); err != nil {
		return err
	}
	archive := t.dumpArchive(ctx, dir)
	if err := ctx.Err(); err != nil {
		return err
	}
	return cmp.Or(t.compiled.Put(harnessJar, jar), t.compiled.Put(archiveFile, archive))
}

// compileHarness returns it as a jar.
func (t *toolchain) compileHarness(ctx context.Context, dir string) ([]byte, error) {
	args := []string{
		"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-J-XX:DumpLoadedClassList=javac.list", "-g", "-XDstringConcat=inline", "-d", "classes",
		"--add-exports=java.base/jdk.internal.access=ALL-UNNAMED", "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
	}
	sources := harnessSources()
	for name := range sources {
		args = append(args, name)
	}
	sources["classes/META-INF/MANIFEST.MF"] = manifest
	if err := disk.CreateAll(dir, sources); err != nil {
		return nil, err
	}
	if output, err := t.run(ctx, dir, "javac", args...); err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s cannot compile etude's harness (%w): %s", t.program("javac"), err, text.Excerpt(string(output))))
	}
	var jar bytes.Buffer
	writer := zip.NewWriter(&jar)
	err := cmp.Or(writer.AddFS(os.DirFS(filepath.Join(dir, "classes"))), writer.Close())
	return jar.Bytes(), err
}
