package golang

import (
	"fmt"
	"go/ast"
	"strings"
)

// A patch changes one function of the runtime or the standard library. A release
// of Go that lacks the function goes without.
type patch struct {
	first    string // a statement to put first, in which $1 is the first parameter
	old, new string // an identifier to replace
}

var (
	// The portable hash function is the same on every machine, and is written in Go.
	noAES    = patch{old: "HasAES", new: "HasAES && false"}
	hashCost = patch{first: "meter.Bytes($3)"}
)

// choosing asks a generator's random source for a number below a bound, if it replays choices.
const choosing = "if replay, ok := r.src.(interface{ Below(uint64) uint64 }); ok { return %s }"

// patches holds them by package and function. A method's name has a dot in front.
var patches = map[string]map[string]patch{
	"runtime": {
		// What append, +, conversions and long map keys cost. The runtime grows slices of its own on another stack.
		"growslice":         {first: "if getg() == getg().m.curg { meter.Items($3, $5.Size_) }"},
		"rawstring":         {first: "meter.Items($1, 1)"},
		"rawbyteslice":      {first: "meter.Items($1, 1)"},
		"slicebytetostring": {first: "meter.Items($3, 1)"},
		"rawruneslice":      {first: "meter.Items($1, 2*meter.Scan)"},
		"slicerunetostring": {first: "meter.Items(len($2), 2*meter.Scan)"},
		"countrunes":        {first: "meter.Items(len($1), meter.Scan)"},
		"memhashFallback":   hashCost,

		// Chance. Threads start when the clock has it, so they must not draw on the solution's numbers.
		"rand":          {first: "if true { return meter.Random() }"},
		"bootstrapRand": {first: "if true { return meter.Startup() }"},
		"mrandinit":     {old: "rand", new: "bootstrapRand"},
		"selectgo":      {old: "cheaprandn", new: "randn"},
		"alginit":       noAES,

		// The clock: a collection empties no sync.Pool, and one thread stays one and keeps its goroutine.
		"sync_runtime_registerPoolCleanup": {first: "if true { return }"},
		"GOMAXPROCS":                       {first: "if gomaxprocs == 1 { return 1 }"},
		"retake":                           {first: "if gomaxprocs == 1 && !meter.Stalled($1) { return 0 }"},

		"runExitHooks": {first: "if meter.AtExit != nil { meter.AtExit($1) }"},
	},
	"internal/runtime/maps": {"AlgInit": noAES, "memHashFallback": hashCost}, // since Go 1.27
	"testing":               {"tRunner": {first: "if AtStart != nil { AtStart($1) }"}},
	"maps":                  {"Clone": {first: "meter.Add(len($1) * meter.Turn)"}},
	"math/rand/v2": {
		".uint64n": {first: fmt.Sprintf(choosing, "replay.Below($1)")},
		".Float64": {first: fmt.Sprintf(choosing, "float64(replay.Below(1<<53)) / (1<<53)")},
	},
}

// addedFiles holds a further source for some packages.
var addedFiles = map[string]string{
	"testing":     "package testing\nvar AtStart func(TB)\n", // hears of each test and subtest
	"crypto/rand": fmt.Sprintf("package rand\nimport %q\nfunc init() { Reader = meter.Reader{} }\n", meterPath),
}

// needsPatch saves parsing most of the runtime.
func needsPatch(importPath, source string) bool {
	for function := range patches[importPath] {
		if strings.Contains(source, "\nfunc "+function+"(") {
			return true
		}
	}
	return false
}

func (r *rewriter) patch(importPath string) {
	for _, declaration := range r.file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Body == nil {
			continue
		}
		name := function.Name.Name
		if function.Recv != nil {
			name = "." + name
		}
		p, patched := patches[importPath][name]
		if !patched {
			continue
		}
		if p.first != "" {
			for i, param := range strings.Split(variables(function.Type.Params), ", ")[1:] {
				p.first = strings.ReplaceAll(p.first, fmt.Sprint("$", i+1), param)
			}
			r.insert(function.Body.Lbrace+1, r.code(p.first+";"))
		}
		for node := range ast.Preorder(function.Body) {
			if name, ok := node.(*ast.Ident); ok && name.Name == p.old {
				r.edits = append(r.edits, edit{name.Pos(), name.End(), p.new})
			}
		}
	}
}
