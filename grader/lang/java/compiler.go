package java

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// compilers are the JVMs in which javac is kept warm, each in a cell.
type compilers struct {
	mutex sync.Mutex
	idle  []*sandbox.Cell
}

// compilerTurns bounds how many compile at once. Each costs seconds to warm up, and then keeps several runs busy.
var compilerTurns = make(chan struct{}, 1+runtime.NumCPU()/4)

// A compilation is what javac has made of a source.
type compilation struct {
	Classes [][]byte
	Faults  []lang.Fault
}

var compilationType = sync.OnceValue(func() *value.Type {
	signature, err := value.ParseSignature("f(compiled bool, errors []Error, classes []string) error", "type Error struct { File string; Line, Column int; Text string }")
	if err != nil {
		panic(err)
	}
	return signature.Input()
})

// otherModules matches the name of a package that java.base does not have.
var otherModules = text.Pattern(`\b(javax|org|com|jdk|sun)\s*\.|\bjava\s*\.\s*(awt|applet|beans|sql|rmi|net|lang\s*\.\s*(management|instrument)|util\s*\.\s*(logging|prefs))\b|\bimport\s+module\b`)

func compileRequest(files []lang.File) []byte {
	options := []any{"-g", "-proc:none", "-implicit:none", "-nowarn", "-Xlint:none", "-Xmaxerrs", "10", "-XDstringConcat=inline"}
	// Setting up the JDK's other modules is most of a small compilation.
	if !slices.ContainsFunc(files, func(f lang.File) bool { return otherModules().MatchString(f.Text) }) {
		options = append(options, "--limit-modules", "java.base")
	}
	var m lang.Request
	m.Add(len(options))
	m.Add(options...)
	m.Add(len(files))
	for _, file := range files {
		m.Add(file.Name, file.Text)
	}
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(m))), m...)
}

func (b *builder) takeCompiler(t *toolchain, harness string) (cell *sandbox.Cell, isNew bool, err error) {
	b.compilers.mutex.Lock()
	defer b.compilers.mutex.Unlock()
	if idle := b.compilers.idle; len(idle) > 0 {
		b.compilers.idle = idle[:len(idle)-1]
		return idle[len(idle)-1], false, nil
	}
	if cell, err = b.env.Sandbox.Cell(); err != nil {
		return nil, false, err
	}
	if err = cell.Start(t.command(harness, lang.BuildMemory*3/4, 16<<20, "compile")); err != nil {
		cell.Close()
	}
	return cell, true, err
}

// Close ends the compilers.
func (b *builder) Close() {
	for _, cell := range b.compilers.idle {
		cell.Close()
	}
}

func (b *builder) compile(ctx context.Context, t *toolchain, harness string, files []lang.File) (compilation, error) {
	select {
	case compilerTurns <- struct{}{}:
		defer func() { <-compilerTurns }()
	case <-ctx.Done():
		return compilation{}, ctx.Err()
	}
	for {
		cell, isNew, err := b.takeCompiler(t, harness)
		if err != nil {
			return compilation{}, err
		}
		// A save that is overtaken by the next is no reason to lose a warm compiler.
		reply, ran, err := exchange(context.WithoutCancel(ctx), cell, compileRequest(files))
		if err == nil && ran.Stop == sandbox.NotStopped && reply != nil {
			b.compilers.mutex.Lock()
			b.compilers.idle = append(b.compilers.idle, cell)
			b.compilers.mutex.Unlock()
			return readCompilation(reply)
		}
		printed := cell.Output(4 << 10)
		switch cell.Close(); {
		case !isNew && ctx.Err() == nil: // what it did before must not decide anything
		case err != nil || ctx.Err() != nil:
			return compilation{}, cmp.Or(err, ctx.Err())
		case ran.Shortage.Explains(printed):
			return compilation{}, ran.Shortage
		case ran.Stop != sandbox.NotStopped:
			return compilation{Faults: lang.TooBig()}, nil
		default:
			return compilation{}, fmt.Errorf("the compiler of %s has ended (%s): %s", t.Version, ran.Status, text.Excerpt(printed))
		}
	}
}

// exchange returns the payload of the reply to a request, or nil if there is none.
func exchange(ctx context.Context, cell *sandbox.Cell, request []byte) (payload []byte, _ sandbox.RunStats, _ error) {
	ran, err := cell.Supervise(ctx, lang.BuildLimits, func() bool {
		_, _ = cell.Requests.Write(request) // a process that is gone shows in the reply
		var size [4]byte
		if _, err := io.ReadFull(cell.Replies, size[:]); err != nil {
			return false
		}
		const head = 9 // the tag and the steps
		reply := make([]byte, binary.LittleEndian.Uint32(size[:]))
		if _, err := io.ReadFull(cell.Replies, reply); err != nil {
			return false
		}
		payload = reply[head:]
		return true
	})
	return payload, ran, err
}

func readCompilation(reply []byte) (c compilation, _ error) {
	decoded, err := value.Decode(reply, compilationType())
	if err != nil {
		return c, fmt.Errorf("reading the compiler's reply: %w", err)
	}
	parts := decoded.([]any)
	for _, e := range parts[1].([]any) {
		fields := e.([]any)
		at := lang.Place{File: fields[0].(string), Line: int(fields[1].(int64)), Column: int(fields[2].(int64))}
		if at.File == "" {
			return c, fmt.Errorf("javac: %s", fields[3])
		}
		c.Faults = append(c.Faults, lang.Refuse(at, "%s", oneLine(fields[3].(string)))...)
	}
	if c.Faults != nil {
		return c, nil
	} else if !parts[0].(bool) {
		return compilation{Faults: lang.TooBig()}, nil
	}
	for _, class := range parts[2].([]any) {
		c.Classes = append(c.Classes, []byte(class.(string)))
	}
	return c, nil
}

var packagePrefix = text.Pattern(`\bjava\.(lang|util|math|io)(\.[a-z]+)*\.([A-Z])`)

// oneLine shortens a message of javac's as its command line does, and keeps the first few lines.
func oneLine(message string) string {
	const mostLines = 4
	var lines []string
	for line := range strings.Lines(packagePrefix().ReplaceAllString(message, "$3")) {
		if line = strings.Join(strings.Fields(line), " "); len(lines) < mostLines && !strings.HasPrefix(line, "location:") {
			lines = append(lines, line)
		}
	}
	return strings.Replace(strings.Join(lines, "; "), "; symbol:", ":", 1)
}

// warm compiles a stub until javac's own code has been compiled.
func (b *builder) warm(ctx context.Context, t *toolchain, harness string) {
	b.warmed.Do(func() {
		const rounds = 4
		for range rounds {
			// What is wrong comes up again in the first build.
			_, _ = b.compile(ctx, t, harness, []lang.File{{Name: "Generate.java", Text: newGenerator(lang.RunMain, nil)}})
		}
	})
}
