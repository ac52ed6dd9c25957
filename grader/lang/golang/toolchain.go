package golang

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/lang"
)

const (
	oldest  = "go1.22"
	install = "install Go 1.22 or later from https://go.dev/dl and put it on PATH"
)

// A toolchain is the user's Go, with the packages that were compiled for it.
type toolchain struct {
	GOROOT, GOVERSION, GOTOOLDIR string
	Command                      string
	Stamp                        string // of the compiler, when the rest was asked for

	digest   string
	packages *cache.Folder       // with PATH.a for each compiled package
	mutex    sync.Mutex          // held while packages are checked or added
	imports  map[string][]string // of those packages
}

func (t *toolchain) tool(name string) string {
	return filepath.Join(t.GOTOOLDIR, lang.Executable(name))
}

// findToolchain asks the go command only when it has changed, as that takes as
// long as a compile.
func (b *builder) findToolchain(ctx context.Context) (*toolchain, error) {
	command, err := exec.LookPath("go")
	if err != nil {
		return nil, errors.New("this needs Go, which was not found; " + install)
	}
	t := &toolchain{}
	key := cache.Key("go toolchain", disk.Stamp(command))
	if !b.env.Cache.Get(key, t) || t.Stamp != disk.Stamp(t.tool("compile")) {
		t.Command = command
		described, err := b.goCommand(ctx, t, "env", "-json", "GOROOT", "GOVERSION", "GOTOOLDIR")
		if err == nil {
			err = json.Unmarshal(described, t)
		}
		if err != nil {
			return nil, fmt.Errorf("%w; %s", err, install)
		}
		if t.GOVERSION == "" || t.olderThan(oldest) {
			return nil, fmt.Errorf("%s is %s, which is too old; %s", command, cmp.Or(t.GOVERSION, "older than go1.16"), install)
		}
		t.Stamp = disk.Stamp(t.tool("compile"))
		b.env.Cache.Put(key, t)
	}
	t.digest = cache.Key(t.Stamp, t.GOVERSION, ownDigest())
	t.packages, t.imports = b.env.Cache.Folder("go-"+t.digest), map[string][]string{}
	return t, nil
}

// olderThan compares the toolchain with a release such as "go1.23". One that is
// built from Go's development branch is older than none.
func (t *toolchain) olderThan(release string) bool {
	own, _, _ := strings.Cut(t.GOVERSION, " ")
	return version.IsValid(own) && version.Compare(own, release) < 0
}

// isNewerThanEtude reports whether Go may have syntax that etude's parser lacks.
func (t *toolchain) isNewerThanEtude() bool {
	own := version.Lang(runtime.Version())
	return !t.olderThan(own) && !strings.HasPrefix(t.GOVERSION, own+".")
}

// goCommand runs go with none of the user's settings but its build cache.
func (b *builder) goCommand(ctx context.Context, t *toolchain, args ...string) ([]byte, error) {
	scratch, err := b.env.Sandbox.TempDir() // go leaves its files behind when it is cancelled
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	command := exec.CommandContext(ctx, t.Command, args...)
	command.Dir = filepath.Dir(t.Command) // any folder will do, but it must exist
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); !strings.HasPrefix(name, "GO") {
			command.Env = append(command.Env, setting)
		}
	}
	command.Env = append(command.Env, "GOCACHE="+b.buildCache(), "GOTMPDIR="+scratch,
		"GOENV=off", "GOTOOLCHAIN=local", "GOWORK=off", "GO111MODULE=off", "CGO_ENABLED=0", "GOGC=400",
		// Go takes no overlay for files in its module cache, which is where it downloads toolchains to.
		"GOMODCACHE="+filepath.Join(b.env.Cache.Dir, "no-modules"))
	output, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("go %s: %w: %s", args[0], err, strings.TrimSpace(string(failed.Stderr)))
	}
	return output, cmp.Or(ctx.Err(), err)
}

// buildCache returns Go's own cache, which is likely to be warm, if it can be written.
func (b *builder) buildCache() string {
	dir := os.Getenv("GOCACHE")
	if base, err := os.UserCacheDir(); dir == "" && err == nil {
		dir = filepath.Join(base, "go-build")
	}
	if !filepath.IsAbs(dir) || os.MkdirAll(dir, 0o777) != nil {
		return filepath.Join(b.env.Cache.Dir, "toolchains", "go-build")
	}
	return dir
}
