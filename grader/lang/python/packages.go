package python

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// What packages may take beside a solution's limit. Their libraries reserve far more than they use.
const (
	packageMemory = 128 << 20
	packageData   = 512 << 20
)

// An installation is where some packages lie, with all that they need.
type installation struct {
	Modules  map[string][]string // by top-level name: its file or "", and then its folders
	Listed   []string            // the modules of the packages that were named
	Records  []string
	Read     []string
	Versions []string
	Sites    []string // the folders in which packages are looked for
	Stamp    string

	Missing string   // a package that was not found
	Owners  []string // the packages that have a module of that name
	Python  string   // as it is to be called to install one
}

func (i *installation) stamp() string {
	var stamps []any
	for _, path := range slices.Concat(i.Sites, i.Read) {
		stamps = append(stamps, disk.Stamp(path))
	}
	return cache.Key(stamps...)
}

// Packages finds installed packages, as the Python on PATH would import them.
func (b *builder) Packages(ctx context.Context, names []string) (lang.Installed, error) {
	p, err := b.interpreter(ctx)
	if err != nil {
		return lang.Installed{}, err
	}
	found, err := b.installation(ctx, p, names)
	if err != nil {
		return lang.Installed{}, err
	}
	return lang.Installed{Versions: found.Versions, Digest: cache.Key(found.Read, found.Stamp), Read: found.Read}, nil
}

// installation looks for the packages again only when something was installed or removed.
func (b *builder) installation(ctx context.Context, p *interpreter, names []string) (*installation, error) {
	parts := []any{"python packages", p.Digest, p.command, names, harnessFile("installed")}
	for _, name := range []string{"HOME", "PYTHONPATH", "PYTHONUSERBASE", "PYTHONNOUSERSITE"} {
		parts = append(parts, os.Getenv(name))
	}
	key := cache.Key(parts...)
	b.searching.Lock()
	defer b.searching.Unlock()
	found := b.installations[key]
	if found == nil {
		found = new(installation)
		b.env.Cache.Get(key, found)
	}
	if found.Stamp != found.stamp() {
		var err error
		if found, err = b.findPackages(ctx, p, names); err != nil {
			return nil, err
		}
		b.env.Cache.Put(key, found)
	}
	b.installations[key] = found
	return found, nil
}

func (b *builder) findPackages(ctx context.Context, p *interpreter, names []string) (*installation, error) {
	search := exec.CommandContext(ctx, p.command, append([]string{"-B", "-c", harnessFile("installed")}, names...)...)
	search.Dir = b.env.Cache.Dir // as in describe
	described, err := search.Output()
	found := new(installation)
	if err == nil {
		err = json.Unmarshal(described, found)
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, fmt.Errorf("%s cannot list its packages: %w", p.command, err)
	case len(found.Owners) > 0:
		return nil, fmt.Errorf("the course lists %q under packages, which is a module; it must list that module's package, %q", found.Missing, found.Owners[0])
	case found.Missing != "":
		return nil, fmt.Errorf("this needs the Python package %s, which is not installed; run `%s -m pip install %s`, or name a Python that has it in ETUDE_PYTHON",
			found.Missing, found.Python, strings.Join(names, " "))
	}
	found.Stamp = found.stamp()
	return found, b.tryPackages(ctx, p, found)
}

// tryPackages imports them as a solution would, so that a broken one is never blamed on a solution.
func (b *builder) tryPackages(ctx context.Context, p *interpreter, found *installation) error {
	command := p.run(harnessFile("packages"), lang.BuildMemory)
	found.addTo(&command, true)
	said, failed, err := b.probe(ctx, command, sandbox.Limits{Time: time.Minute, Output: 1 << 20})
	if !failed {
		return err
	}
	return fmt.Errorf("%s is installed for %s, but cannot be imported in the sandbox (%s); install it again, in a folder that every user can read",
		strings.Join(found.Listed, ", "), p.command, text.Clip(said, 500))
}

// addTo lets a command import the packages, and may have it do so when it starts.
func (i *installation) addTo(command *sandbox.Command, ahead bool) {
	var rows []string
	for _, name := range slices.Sorted(maps.Keys(i.Modules)) {
		rows = append(rows, name+"\t"+strings.Join(i.Modules[name], "\t"))
	}
	command.Env = append(command.Env, "ETUDE_MODULES="+strings.Join(rows, "\n"), "ETUDE_RECORDS="+strings.Join(i.Records, "\n"),
		// A thread for each core would make time, memory and rounding depend on the machine, and a fork loses them.
		"OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1", "VECLIB_MAXIMUM_THREADS=1", "MPLBACKEND=agg")
	command.Read = slices.Concat(command.Read, i.Read)
	if ahead {
		command.Env = append(command.Env, "ETUDE_AHEAD="+strings.Join(i.Listed, " "))
		command.Memory, command.Data = command.Memory+packageMemory, command.Data+packageData
	}
}

// supplyPackages gives a built source its packages. One that names none of them starts without.
func (b *builder) supplyPackages(ctx context.Context, p *interpreter, source lang.Source, built *lang.Built) error {
	if len(source.Packages) == 0 {
		return nil
	}
	found, err := b.installation(ctx, p, source.Packages)
	if err != nil {
		return err
	}
	boot := built.Boot
	boot.Slow = slices.ContainsFunc(source.Functions(), (*value.Signature).HasNumpy)
	for name, content := range built.Files {
		for module := range found.Modules {
			boot.Slow = boot.Slow || strings.HasSuffix(name, ".py") && strings.Contains(content, module)
		}
	}
	found.addTo(&built.Command, boot.Slow)
	boot.Key = cache.Key(boot.Key, built.Command.Env, found.Stamp)
	return nil
}

// packageSetup returns the part of a bundle's setup.sh that installs packages. Their names need no quotes.
func packageSetup(names []string) string {
	return "install_python_packages " + strings.Join(names, " ") + "\n"
}
