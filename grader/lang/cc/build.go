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
	"example.com/etude/grader/value"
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
	built := make([]lang.Built, len(sources))
	for i, source := range sources {
		if built[i], err = b.build(ctx, t, source, filepath.Join(site.Dir, "program"+strconv.Itoa(i))); err != nil {
			return nil, err
		}
	}
	return built, nil
}

func (b *builder) build(ctx context.Context, t *toolchain, source lang.Source, program string) (lang.Built, error) {
	if refused := refuseUncounted(source.Files); len(refused.Faults) > 0 {
		return refused, nil
	}
	files := slices.Concat(source.Files, source.Given)
	key := cache.Key("cc", t.Digest, files)
	if !source.Keep || !b.env.Cache.GetFile(key, program) {
		var header []string
		if !outrunsChecks(files) { // the header is compiled with the checks
			header = b.headerFlags(ctx, t, files)
		}
		failed, err := b.compile(ctx, t, files, header, program)
		// The sandbox may be unable to reach the cache, and clang refuses a header that is out of date.
		if header != nil && (err != nil || len(failed.Faults) > 0 && failed.Faults[0].Places == nil) {
			failed, err = b.compile(ctx, t, files, nil, program)
		}
		if err != nil || len(failed.Faults) > 0 {
			return failed, err
		}
		if source.Keep {
			b.env.Cache.PutFile(key, program)
		}
	}
	return lang.Built{
		// Programs declare and reserve far more than they use, so what is used decides.
		Command: sandbox.Command{Args: []string{program}, Read: slices.Concat(sandbox.Libraries, t.Read), Memory: source.Memory, Data: 4*source.Memory + 1<<30},
		Files:   lang.Texts(source.Given...),
		Load:    load,
		Locate:  func(addresses []lang.Place) []lang.Place { return locate(program, source.Files, addresses) },
	}, nil
}

var voidMain = text.Pattern(`(?m)^\s*void\s+main\s*\(`)

// load gives the harness its seed, the size of main's stack, the pace of its clocks, and
// whether main is void.
func load(source lang.Source) (request []byte) {
	var isVoid int64
	if slices.ContainsFunc(source.Files, func(f lang.File) bool { return voidMain().MatchString(f.Text) }) {
		isVoid = 1
	}
	for _, number := range []int64{source.Seed, min(source.Memory/2, 512<<20) &^ 0xffff, stepsPerSecond, isVoid} {
		request = append(request, value.Encode(number, value.Number)...)
	}
	return request
}

var wrapped = text.Pattern(`(?m)(?:^CHARGED\([^,]+, |^ENDS\(|^\w.* __wrap_)(\w+)`)

// wrapFlag has the linker send calls to each wrapper that the harness defines.
var wrapFlag = sync.OnceValue(func() string {
	flag := "-Wl"
	for _, match := range wrapped().FindAllStringSubmatch(harnessSource, -1) {
		flag += ",--wrap=" + match[1]
	}
	return flag
})

// compile runs the compiler in the sandbox, since a source can name any file to be read.
func (b *builder) compile(ctx context.Context, t *toolchain, files []lang.File, header []string, program string) (lang.Built, error) {
	const object, output = ".etude-harness.o", ".etude-program"
	harness, err := b.harness(ctx, t)
	if err != nil {
		return lang.Built{}, err
	}
	cell, err := b.env.Sandbox.Cell()
	if err != nil {
		return lang.Built{}, err
	}
	defer cell.Close()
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
	err = cell.Write(object, harness)
	for i, file := range files {
		err = cmp.Or(err, cell.Write(file.Name, []byte(file.Text)))
		if i == 0 || slices.Contains(b.extensions, path.Ext(file.Name)) {
			args = append(args, "./"+file.Name)
		}
	}
	if err != nil {
		return lang.Built{}, err
	}
	ran, err := cell.Run(ctx, sandbox.Command{
		Args: append(args, "-x", "none", object, "-lm"), Env: []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=C"},
		Read:   readable,
		Memory: lang.BuildMemory, Data: 4 * lang.BuildMemory, Children: true,
	}, lang.BuildLimits)
	switch {
	case err != nil:
		return lang.Built{}, err
	case ran.Stop != sandbox.NotStopped:
		return lang.TooBig(), nil
	case ran.Failed:
		return lang.Built{Faults: readErrors(cmp.Or(cell.Output(1<<20), ran.Status), files)}, nil
	}
	made := filepath.Join(cell.Dir, output)
	return lang.Built{}, cmp.Or(os.Chmod(made, 0o755), os.Rename(made, program))
}

var (
	scanfCall        = text.Pattern(`scanf\s*\([^;]*;`)
	addressOrReserve = text.Pattern(`([^\w\s)\]&]|return)\s*&[\s(*]*\w[\w.>)-]*\s*\[|[.>]\s*reserve\s*\(`)
)

// outrunsChecks reports whether a source may index past a container's size in a way that
// works everywhere else: as in &v[n], or within what it has reserved.
func outrunsChecks(files []lang.File) bool {
	return slices.ContainsFunc(files, func(f lang.File) bool {
		return addressOrReserve().MatchString(scanfCall().ReplaceAllString(code(f.Text), ""))
	})
}

var uncounted = text.Pattern(`\w*(no_sanitize|disable_sanitizer|__sanitizer_cov|__real_[a-z]|__wrap_)\w*`)

// refuseUncounted refuses a source that names a way to turn the count off.
func refuseUncounted(files []lang.File) lang.Built {
	for _, file := range files {
		if at := uncounted().FindStringIndex(file.Text); at != nil {
			place := lang.Place{File: file.Name, Line: 1 + strings.Count(file.Text[:at[0]], "\n")}
			return lang.Refuse(place, "%s is not allowed, since steps must be counted", file.Text[at[0]:at[1]])
		}
	}
	return lang.Built{}
}

// Explain knows only a stub's last words, as the harness reports crashes itself.
func (b *builder) Explain(printed, _ string, _ lang.Source) (*lang.Fault, string) {
	if before, found := strings.CutSuffix(printed, unwritten+"\n"); found {
		return &lang.Fault{Cause: lang.Unwritten, Text: unwritten, Certain: true}, before
	}
	return nil, printed
}
