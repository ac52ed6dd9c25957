// Package python runs Python solutions. Its harness compiles the source itself,
// so faults of the build show when a process loads it.
package python

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/value"
)

// interpreterMemory is what Python takes before a solution is loaded.
const interpreterMemory = 16 << 20

// A builder uses the Python that is found when it is first needed.
type builder struct {
	env   lang.Env
	found lang.Once[interpreter]
}

func newBuilder(env lang.Env) lang.Builder { return &builder{env: env} }

// Toolchain finds Python.
func (l *builder) Toolchain(ctx context.Context) (lang.Toolchain, error) {
	p, err := l.found.Get(ctx, l.findInterpreter)
	if err != nil {
		return lang.Toolchain{}, err
	}
	return lang.Toolchain{Version: p.version(), Path: p.Executable, Digest: p.Digest, Read: p.readable()}, nil
}

// Build prepares what the harness is to be told.
func (l *builder) Build(ctx context.Context, _ lang.Site, sources []lang.Source) ([]lang.Built, error) {
	p, err := l.found.Get(ctx, l.findInterpreter)
	if err != nil {
		return nil, err
	}
	built := make([]lang.Built, len(sources))
	for i, source := range sources {
		built[i] = lang.Built{
			Command: sandbox.Command{
				// Not -I, which would ignore the hash seed. The environment is fresh anyway.
				Args:    []string{p.Executable, "-S", "-s", "-B", "-X", "utf8", "-W", "ignore", "-c", harnessFile("boot")},
				Env:     []string{"PYTHONHASHSEED=0", "PYTHONSAFEPATH=1", "PYTHONINTMAXSTRDIGITS=0"},
				Preload: preload(source),
				Read:    p.readable(), Memory: source.Memory + interpreterMemory + 64<<20, Data: source.Memory + interpreterMemory,
			},
			Files: source.Tests, Boot: p.Bundle, Load: load(source),
		}
	}
	return built, nil
}

// common are the modules that solutions often import, and that keep nothing
// which two processes should not share.
var common = strings.Fields("bisect collections copy dataclasses enum fractions functools heapq math operator re string typing")

// preload returns the common modules that a source is likely to import.
func preload(source lang.Source) (modules []string) {
	for _, name := range common {
		if strings.Contains(source.Entry().Text, "import "+name) || strings.Contains(source.Entry().Text, "from "+name) {
			modules = append(modules, name)
		}
	}
	if source.Mode == lang.RunTests {
		modules = append(modules, "unittest")
	}
	return modules
}

// Explain finds nothing: the harness reports exceptions over the channel.
func (l *builder) Explain(printed, _ string, _ lang.Source) (*lang.Fault, string) {
	return nil, printed
}

// load encodes the job, and the fields of each struct. An empty text is false.
func load(source lang.Source) []byte {
	when := func(set bool, text string) string {
		if !set {
			return ""
		}
		return text
	}
	tests := slices.DeleteFunc(slices.Sorted(maps.Keys(source.Tests)), func(name string) bool {
		return path.Ext(name) != ".py" || strings.Contains(name, "/")
	})
	job := map[string]string{
		"kind": string(source.Mode), "file": source.Entry().Name, "source": source.Entry().Text, "tests": strings.Join(tests, " "),
		"function": Name(source.Signature.Name), "arity": strconv.Itoa(len(source.Signature.Params)),
		"wanted": fmt.Sprintf("the exercise needs exactly: %s", definition(source.Signature)),
		"fails":  when(source.Signature.Fails, "yes"), "helper": when(source.Helper, "yes"),
		"trace": when(source.Trace, strconv.Itoa(source.Cells)), "maze": when(source.Maze, "yes"),
	}
	structs := map[string]string{}
	for _, t := range source.Signature.Structs {
		structs[t.Name] = ""
		for _, field := range t.Fields {
			structs[t.Name] += " " + Name(field.Name)
		}
	}
	return append(encodeTexts(job), encodeTexts(structs)...)
}

func encodeTexts(texts map[string]string) []byte {
	var entries []value.Entry
	for key, text := range texts {
		entries = append(entries, value.Entry{Key: key, Value: text})
	}
	return value.Encode(entries, &value.Type{Kind: value.Map, Key: value.Text, Elem: value.Text})
}
