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
	"strconv"
	"strings"

	"github.com/mattn/go-shellwords"

	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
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
func (l *builder) Toolchain(context.Context) (lang.Toolchain, error) {
	first, err := l.command(cmp.Or(l.commands.Build, l.commands.Run), "")
	if err != nil {
		return lang.Toolchain{}, err
	}
	run, err := l.command(l.commands.Run, "")
	if err != nil {
		return lang.Toolchain{}, err
	}
	digest := disk.Stamp(first.Args[0])
	if filepath.IsAbs(run.Args[0]) { // and not what the build makes
		digest += disk.Stamp(run.Args[0])
	}
	return lang.Toolchain{Version: l.name, Path: first.Args[0], Digest: digest, Read: first.Read}, nil
}

// command splits a line into words as a shell would, but runs no shell.
func (l *builder) command(line, file string) (sandbox.Command, error) {
	parser := shellwords.NewParser()
	args, err := parser.Parse(line)
	if err != nil || len(args) == 0 || parser.Position >= 0 {
		return sandbox.Command{}, fmt.Errorf("exercises/course.toml: language.%s: %q must be one command with its arguments; for more, use sh -c '...'",
			l.name, line)
	}
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "{file}", file)
	}
	if !strings.HasPrefix(args[0], "./") {
		if args[0], err = exec.LookPath(args[0]); err != nil {
			return sandbox.Command{}, fmt.Errorf("the language %s needs a program that is not installed: %w", l.name, err)
		}
	}
	return sandbox.Command{
		// Node does not start if OpenSSL's settings are there and cannot be read.
		Args: args, Env: []string{"PATH=" + os.Getenv("PATH"), "OPENSSL_CONF=" + os.DevNull},
		Read: slices.Concat(Readable(), l.commands.Read),
	}, nil
}

// Build runs the build command, if any, on each source.
func (l *builder) Build(ctx context.Context, _ lang.Site, sources []lang.Source) ([]lang.Built, error) {
	built := make([]lang.Built, len(sources))
	for i, source := range sources {
		run, err := l.command(l.commands.Run, source.Entry().Name)
		if err != nil {
			return nil, err
		}
		// Runtimes reserve far more than they use, so what is used decides.
		run.Memory, run.Data, run.Children = source.Memory, 4*source.Memory+1<<30, l.commands.Processes
		built[i] = lang.Built{Command: run, Files: lang.Texts(slices.Concat(source.Files, source.Given)...)}
		if l.commands.Build != "" {
			if err := l.build(ctx, source, &built[i]); err != nil {
				return nil, err
			}
		}
	}
	return built, nil
}

// build adds what the build leaves in its folder to the files of each run.
func (l *builder) build(ctx context.Context, source lang.Source, built *lang.Built) error {
	command, err := l.command(l.commands.Build, source.Entry().Name)
	if err != nil {
		return err
	}
	command.Memory, command.Data, command.Children = lang.BuildMemory, 4*lang.BuildMemory, true
	cell, err := l.env.Sandbox.Cell()
	if err != nil {
		return err
	}
	defer cell.Close()
	for name, content := range built.Files {
		if err := cell.Write(name, []byte(content)); err != nil {
			return err
		}
	}
	switch ran, err := cell.Run(ctx, command, lang.BuildLimits); {
	case err != nil:
		return err
	case ran.Stop != sandbox.NotStopped:
		*built = lang.TooBig()
		return nil
	case ran.Failed:
		*built = refusal(cmp.Or(cell.Output(64<<10), ran.Status), source.Entry().Name)
		return nil
	}
	return fs.WalkDir(os.DirFS(cell.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(cell.Dir, name))
		built.Files[name] = string(content)
		return err
	})
}

// refusal reads messages of the form file:line:column: error: text, which most
// compilers print, or else passes the output on.
func refusal(output, file string) (built lang.Built) {
	pattern := regexp.MustCompile(`(?m)^(?:\./)?` + regexp.QuoteMeta(file) + `:(\d+):(?:(\d+):)? (?:fatal )?error: (.*)`)
	for _, message := range pattern.FindAllStringSubmatch(output, 10) {
		line, _ := strconv.Atoi(message[1])
		column, _ := strconv.Atoi(message[2])
		built.Faults = append(built.Faults, lang.Fault{Cause: lang.Unbuilt, Text: message[3], Places: []lang.Place{{File: file, Line: line, Column: column}}})
	}
	if len(built.Faults) == 0 {
		return lang.Built{Faults: []lang.Fault{{Cause: lang.Unbuilt, Text: text.Clip(strings.TrimSpace(output), 2000)}}}
	}
	return built
}

// Explain knows no runtime's reports.
func (l *builder) Explain(printed, _ string, _ lang.Source) (*lang.Fault, string) {
	return nil, printed
}
