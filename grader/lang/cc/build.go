package cc

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/command"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
)

type builder struct {
	dialect
	env   lang.Env
	found lang.Once[toolchain]
}

// Toolchain finds the compiler.
func (b *builder) Toolchain(ctx context.Context) (lang.Toolchain, error) {
	t, err := b.found.Get(ctx, b.findToolchain)
	if err != nil {
		return lang.Toolchain{}, err
	}
	return t.Toolchain, nil
}

// Build makes a program of each source.
func (b *builder) Build(ctx context.Context, site lang.Site, sources []lang.Source) ([]lang.Built, error) {
	t, err := b.found.Get(ctx, b.findToolchain)
	if err != nil {
		return nil, err
	}
	return lang.BuildEach(sources, func(i int, source lang.Source) (lang.Built, error) {
		return b.build(ctx, t, source, filepath.Join(site.Dir, "program"+strconv.Itoa(i)))
	})
}

func (b *builder) build(ctx context.Context, t *toolchain, source lang.Source, program string) (lang.Built, error) {
	if faults := refuseUncounted(source.Files); faults != nil {
		return lang.Built{Faults: faults}, nil
	}
	files := slices.Concat(source.Files, source.Given)
	key := cache.Key("cc", t.Digest, files)
	if !source.Keep || !b.env.Cache.GetFile(key, program) {
		var header []string
		if !outrunsChecks(files) { // the header is compiled with the checks
			header = b.headerFlags(ctx, t, files)
		}
		faults, err := b.compile(ctx, t, files, header, program)
		// The sandbox may be unable to reach the cache, and clang refuses a header that is out of date.
		if header != nil && (err != nil || len(faults) > 0 && faults[0].Places == nil) {
			faults, err = b.compile(ctx, t, files, nil, program)
		}
		if err != nil || len(faults) > 0 {
			return lang.Built{Faults: faults}, err
		}
		if source.Keep {
			b.env.Cache.PutFile(key, program)
		}
	}
	return lang.Built{
		Command: sandbox.Command{Args: []string{program}, Read: slices.Concat(sandbox.Libraries, t.Read), Memory: source.Memory, Data: command.Reserve(source.Memory)},
		Files:   lang.Texts(source.Given...),
		Load:    load,
		Review: func(_ context.Context, fault *lang.Fault) error {
			fault.Places = locate(program, source.Files, fault.Places)
			return nil
		},
	}, nil
}

var voidMain = text.Pattern(`(?m)^\s*void\s+main\s*\(`)

// load gives the harness its seed, the size of main's stack, the pace of its clocks, and
// whether main is void.
func load(source lang.Source) []byte {
	isVoid := 0
	if slices.ContainsFunc(source.Files, func(f lang.File) bool { return voidMain().MatchString(f.Text) }) {
		isVoid = 1
	}
	var request lang.Request
	request.Add(source.Seed, min(source.Memory/2, 512<<20)&^0xffff, stepsPerSecond, isVoid)
	return request
}

var wrapped = text.Pattern(`(?m)(?:^CHARGED\([^,]+, |^ENDS\(|^\w.* __wrap_)(\w+)`)

// wrapFlag has the linker send calls to each wrapper that the harness defines.
var wrapFlag = sync.OnceValue(func() string {
	flag := "-Wl"
	for _, match := range wrapped().FindAllStringSubmatch(harnessSource(), -1) {
		flag += ",--wrap=" + match[1]
	}
	return flag
})

// compile links the files with the harness into a program.
func (b *builder) compile(ctx context.Context, t *toolchain, files []lang.File, header []string, program string) ([]lang.Fault, error) {
	const object, output = ".etude-harness.o", ".etude-program"
	harness, err := b.harness(ctx, t)
	if err != nil {
		return nil, err
	}
	args := slices.Concat([]string{t.Path}, t.flags, []string{"-pipe", "-no-pie", "-ftabstop=1", wrapFlag(), "-o", output})
	if t.clang {
		args = append(args, "-fno-sanitize-link-runtime", "-fno-caret-diagnostics")
	} else {
		args = append(args, "-fmax-errors=10", "-fno-diagnostics-show-caret")
	}
	if outrunsChecks(files) {
		args = append(args, "-U_GLIBCXX_ASSERTIONS")
	}
	for _, folder := range t.Read { // its C++ library may be newer than the system's
		if name := filepath.Base(folder); name == "lib" || name == "lib64" {
			args = append(args, "-Xlinker", "-rpath="+folder)
		}
	}
	readable := slices.Concat(command.Readable(), t.Read)
	if header != nil {
		args, readable = append(args, header...), slices.Concat(readable, []string{t.compiled.Dir})
	}
	args = append(args, "-x", b.source)
	for i, file := range files {
		if i == 0 || slices.Contains(b.extensions, path.Ext(file.Name)) {
			args = append(args, "./"+file.Name)
		}
	}
	return command.Compilation{
		Command:    sandbox.Command{Args: append(args, "-x", "none", object, "-lm"), Env: []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=C"}, Read: readable},
		Files:      lang.Texts(slices.Concat([]lang.File{{Name: object, Text: string(harness)}}, files)...),
		ReadErrors: func(output string) []lang.Fault { return readErrors(output, files) },
		Collect: func(dir string) error {
			made := filepath.Join(dir, output)
			return cmp.Or(os.Chmod(made, 0o755), os.Rename(made, program))
		},
	}.Run(ctx, b.env.Sandbox)
}

// Explain knows only a stub's last words, as the harness reports crashes itself.
func (b *builder) Explain(printed, _ string, _ lang.Source) (*lang.Fault, string) {
	if before, found := strings.CutSuffix(printed, unwritten+"\n"); found {
		return &lang.Fault{Cause: lang.Unwritten, Text: unwritten, Certain: true}, before
	}
	return nil, printed
}
