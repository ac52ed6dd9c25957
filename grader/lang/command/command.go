// Package command builds and runs programs by the commands that a course gives
// for a further language. Their steps are not counted.
package command

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"

	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/value"
)

// Config is one table under [language] in course.toml.
type Config struct {
	Extension string   `toml:"extension"`
	Build     string   `toml:"build,omitempty"`
	Run       string   `toml:"run"`
	Read      []string `toml:"read,omitempty"`      // folders beyond the system's that the commands need
	Processes bool     `toml:"processes,omitempty"` // the run command starts further processes
}

type builder struct {
	env      lang.Env
	name     string
	commands Config
}

// New returns the language with the given name and commands.
func New(name string, commands Config) *lang.Language {
	return &lang.Language{
		Name: name, Title: name, Extension: "." + strings.TrimPrefix(commands.Extension, "."), Style: value.Plain,
		NewBuilder: func(env lang.Env) lang.Builder { return &builder{env, name, commands} },
	}
}

// Toolchain finds the programs of both commands.
func (b *builder) Toolchain(context.Context) (lang.Toolchain, error) {
	first, err := b.command(cmp.Or(b.commands.Build, b.commands.Run), "")
	if err != nil {
		return lang.Toolchain{}, err
	}
	run, err := b.command(b.commands.Run, "")
	if err != nil {
		return lang.Toolchain{}, err
	}
	digest := disk.Stamp(first.Args[0])
	if filepath.IsAbs(run.Args[0]) { // and not what the build makes
		digest += disk.Stamp(run.Args[0])
	}
	return lang.Toolchain{Version: b.name, Path: first.Args[0], Digest: digest, Read: first.Read}, nil
}

// command splits a line into words as a shell would, but runs no shell.
func (b *builder) command(line, file string) (sandbox.Command, error) {
	parser := shellwords.NewParser()
	args, err := parser.Parse(line)
	if err != nil || len(args) == 0 || parser.Position >= 0 {
		return sandbox.Command{}, fmt.Errorf("exercises/course.toml: language.%s: %q must be one command with its arguments; for more, use sh -c '...'",
			b.name, line)
	}
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "{file}", file)
	}
	if !strings.HasPrefix(args[0], "./") {
		if args[0], err = exec.LookPath(args[0]); err != nil {
			return sandbox.Command{}, fmt.Errorf("the language %s needs a program that is not installed: %w", b.name, err)
		}
	}
	return sandbox.Command{
		// Node does not start if OpenSSL's settings are there and cannot be read.
		Args: args, Env: []string{"PATH=" + os.Getenv("PATH"), "OPENSSL_CONF=" + os.DevNull},
		Read: slices.Concat(Readable(), b.commands.Read),
	}, nil
}

// Build runs the build command, if any, on each source.
func (b *builder) Build(ctx context.Context, _ lang.Site, sources []lang.Source) ([]lang.Built, error) {
	return lang.BuildEach(sources, func(_ int, source lang.Source) (lang.Built, error) {
		run, err := b.command(b.commands.Run, source.Entry().Name)
		if err != nil {
			return lang.Built{}, err
		}
		run.Memory, run.Data, run.Children = source.Memory, Reserve(source.Memory), b.commands.Processes
		files := lang.Texts(slices.Concat(source.Files, source.Given)...)
		if faults, err := b.build(ctx, source.Entry().Name, files); faults != nil || err != nil {
			return lang.Built{Faults: faults}, err
		}
		return lang.Built{Command: run, Files: files}, nil
	})
}

// Reserve returns what a program that may use so much memory may ask for. Runtimes and
// large arrays reserve far more than they use, so what is used decides.
func Reserve(memory int64) int64 { return 4*memory + 1<<30 }

// build adds to the files what the build command leaves in its folder.
func (b *builder) build(ctx context.Context, entry string, files map[string]string) ([]lang.Fault, error) {
	if b.commands.Build == "" {
		return nil, nil
	}
	compiler, err := b.command(b.commands.Build, entry)
	if err != nil {
		return nil, err
	}
	return Compilation{
		Command: compiler, Files: files,
		ReadErrors: func(output string) []lang.Fault { return readErrors(output, entry) },
		Collect:    func(dir string) error { return readAll(os.DirFS(dir), files) },
	}.Run(ctx, b.env.Sandbox)
}

func readAll(dir fs.FS, files map[string]string) error {
	return fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := fs.ReadFile(dir, name)
		files[name] = string(content)
		return err
	})
}

// readErrors reads messages of the form file:line:column: error: text, which most compilers print.
func readErrors(output, file string) (faults []lang.Fault) {
	pattern := regexp.MustCompile(`(?m)^(?:\./)?` + regexp.QuoteMeta(file) + `:(\d+):(?:(\d+):)? (?:fatal )?error: (.*)`)
	for _, message := range pattern.FindAllStringSubmatch(output, 10) {
		faults = append(faults, lang.Fault{Cause: lang.Unbuilt, Text: message[3], Places: []lang.Place{lang.ParsePlace(file, message[1], message[2])}})
	}
	return faults
}
