package golang

import (
	"debug/macho"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/value"
)

// macOS refuses to start a program that has no UUID.
func TestAProgramForMacOSHasItsUUID(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the runtime for another system")
	}
	t.Parallel()
	dir, key := t.TempDir(), cache.Key("any")
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte("package main\nfunc main() {}"), 0o644); err != nil {
		t.Fatal(err)
	}
	flags := (&toolchain{GOVERSION: runtime.Version()}).linkFlags(key)
	command := exec.Command("go", "build", "-ldflags="+strings.Join(flags, " "), "-o", "out", "main.go")
	command.Dir, command.Env = dir, append(os.Environ(), "GOOS=darwin", "GOARCH=arm64", "CGO_ENABLED=0")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	program, err := macho.Open(filepath.Join(dir, "out"))
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	const lcUUID = 0x1b
	if !slices.ContainsFunc(program.Loads, func(load macho.Load) bool { return program.ByteOrder.Uint32(load.Raw()) == lcUUID }) {
		t.Error("it has no LC_UUID")
	}
}

func TestOnlyWhatAToolSaysOfItsInputIsTheSolutionsFault(t *testing.T) {
	for output, ofSolution := range map[string]bool{
		`./a.go:2:9: cannot use "no space left on device" as int value`:                    true,
		"main.table: symbol too large (8000000000 bytes > 2000000000 bytes)":               true,
		"fatal error: runtime: out of memory":                                              true,
		"./a.go:2:8: could not import fmt (open fmt.a: too many open files)":               false,
		"./a.go:2:8: internal compiler error: panic: EOF":                                  false,
		"link: mapping output file failed: no space left on device":                        false,
		"link: runtime.a: malformed archive":                                               false,
		"runtime: failed to create new OS thread (have 2 already)\nfatal error: newosproc": false,
	} {
		err := classifyFailure(sandbox.RunStats{Failed: true}, output, filepath.Join(t.TempDir(), "out"))
		if first, _, _ := strings.Cut(output, "\n"); isFault(err) != ofSolution || !ofSolution && !strings.Contains(err.Error(), first) {
			t.Errorf("%q gives %v", output, err)
		}
	}
}

func newTestBuilder(t *testing.T) (*builder, *toolchain) {
	store, err := cache.Open()
	if err != nil {
		t.Fatal(err)
	}
	box, err := sandbox.New(false)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(box.Close)
	l := newBuilder(lang.Env{Cache: store, Sandbox: box, Progress: func(string) {}}).(*builder)
	found, err := l.found.Get(t.Context(), l.findToolchain)
	if err != nil {
		t.Fatal(err)
	}
	return l, found
}

func program(files ...lang.File) lang.Source {
	return lang.Source{Files: files, Mode: lang.RunMain, Signature: &value.Signature{}, Memory: 64 << 20}
}

func TestSyntaxThatOnlyEtudeCannotReadIsAnError(t *testing.T) {
	t.Parallel()
	l, found := newTestBuilder(t)
	for text, valid := range map[string]bool{"package p\nfunc main() {}": true, "package p\nfunc main() { ( }": false} {
		s, _ := read(program(lang.File{Name: "a.go", Text: text}))
		faults, err := l.askCompiler(t.Context(), found, s, lang.Fault{})
		if valid && (err == nil || faults != nil) || !valid && (err != nil || !faults[0].Certain) {
			t.Errorf("%q gives %v and %v", text, faults, err)
		}
	}
}

func TestFaultsNameTheirFile(t *testing.T) {
	t.Parallel()
	l, _ := newTestBuilder(t)
	entry := lang.File{Name: "main.go", Text: "package main\nfunc main() { half(0) }"}
	helper := func(body string) lang.Source {
		return program(entry, lang.File{Name: "my helper.go", Text: "package main\n\n" + body})
	}
	sources := []lang.Source{helper("func half(n int) { ( }"), helper("func half(n int) { m++ }"), helper("import \"unsafe\""), helper("func half(n int) { println(1 / n) }"), helper("func half(n int) { println(2 / n) }")}
	built, err := l.Build(t.Context(), lang.Site{Dir: t.TempDir()}, sources)
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range built[:3] {
		if len(b.Faults) == 0 || !b.Faults[0].Certain || b.Faults[0].Places[0].File != "my helper.go" || b.Faults[0].Places[0].Line != 3 {
			t.Errorf("got %+v", b)
		}
	}
	if built[3].Command.Args[0] != built[4].Command.Args[0] {
		t.Error("two plain solutions do not share a program")
	}
	const report = "panic: runtime error: integer divide by zero\n\ngoroutine 1 [running]:\nmain.half_etude0(...)\n\t./0-my helper.go:3\nmain.main_etude0()\n\t./0-main.go:2 +0x1d\n"
	fault, _ := l.Explain(report, "exit status 2", sources[3])
	if fault.Cause != lang.DivisionByZero || !slices.Equal(fault.Places, []lang.Place{{File: "my helper.go", Line: 3}, {File: "main.go", Line: 2}}) {
		t.Errorf("got %+v", fault)
	}
}

func TestOnlySmallGlobalsAreMerged(t *testing.T) {
	const types = "type cell struct{ r, c int }; type t1 struct{ a, b, c, d, e, f, g, h cell }; type t2 [9]t1; type t3 struct{ a, b, c, d, e, f, g, h t2 }\n"
	for globals, want := range map[string]bool{
		"var n, m int":                          true,
		"var moves = []cell{{1, 0}, {0, -1}}":   true,
		"var pairs = [2][2]int{{1, 0}, {0, 1}}": true,
		"var a, b, c t3":                        false,
		"var a = 1; var b = []int{a}":           false,
		"var sparse = []int{1000000000: 1}":     false,
		"var memo = map[int]int{0: 1}":          true,
		"var memo = make(map[cell]int)":         true,
		"var memo = make(map[int]int, 1e9)":     false,
		"var memo = map[any]int{[]int{}: 1}":    false,
		"var table = make([]int, 9)":            false,
		"type loop []loop; var l loop":          false,
	} {
		s, faults := read(program(lang.File{Name: "a.go", Text: "package p\n" + types + globals}))
		s.Mode, s.scopes = lang.CallFunctions, findScopes(s.trees()...)
		if faults != nil || s.canMerge() != want {
			t.Errorf("%s: want %t; %v", globals, want, faults)
		}
	}
}

func TestTheDigestHoldsTheRewriterAndTheHarness(t *testing.T) {
	for _, name := range []string{"instrument.go", "glue.go", "harness/harness.go"} {
		if _, err := ownFiles.ReadFile(name); err != nil {
			t.Error(err)
		}
	}
}
