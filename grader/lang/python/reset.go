package python

import (
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

// This file tells the programs that one process may run on one input after another. Each run gets
// a new module and new standard streams, so what remains is the state of the library. It goes by
// the text, comments included, and so errs only towards a fresh process.

var (
	statelessModules = append(strings.Fields("itertools sys"), common...)
	statelessInSys   = strings.Fields("argv exit maxsize setrecursionlimit stderr stdin stdout")

	wholeImport = text.Pattern(`(?m)^[ \t]*(?:import ([\w, ]+)|from (\w+) import ([\w, *]+))[ \t\r]*(?:#.*)?$`)
	sysMember   = text.Pattern(`\bsys\.(\w+)`)
	// These are sought in what remains without the two above.
	statefulWord = text.Pattern(`\b(import|sys|open|exec|eval|help|setattr|delattr|__import__|__builtins__|__del__)\b`)
)

func resetFor(source lang.Source) lang.Reset {
	if source.Mode == lang.RunMain && source.Trace == nil && len(source.Files) == 1 && len(source.Given) == 0 && isStateless(source.Entry().Text) {
		return lang.Rerun
	}
	return lang.Reload
}

func isStateless(code string) bool {
	areAmong := func(names string, allowed []string) bool {
		return !slices.ContainsFunc(strings.Split(names, ","), func(name string) bool { return !slices.Contains(allowed, strings.TrimSpace(name)) })
	}
	for _, found := range wholeImport().FindAllStringSubmatch(code, -1) {
		if !areAmong(found[1]+found[2], statelessModules) || found[2] == "sys" && !areAmong(found[3], statelessInSys) {
			return false
		}
	}
	for _, found := range sysMember().FindAllStringSubmatch(code, -1) {
		if !areAmong(found[1], statelessInSys) {
			return false
		}
	}
	return !statefulWord().MatchString(sysMember().ReplaceAllString(wholeImport().ReplaceAllString(code, ""), ""))
}
