package cc

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

var (
	diagnostic = text.Pattern(`^(?:In file included from | +from |\S*ld: )?(.+?):(\d+)(?::(\d+))?[:,] *(.*)`)
	errorText  = text.Pattern(`^(?:fatal )?error: (.*)|((?:undefined reference to|multiple definition of) [^;]*)`)
)

// readErrors returns the compiler's and the linker's errors. One that lies in a header of
// the library is put at the source's line that led there, which gcc names before the error
// and clang after it.
func readErrors(output string, files []lang.File) (faults []lang.Fault) {
	var leading []lang.Place
	for line := range strings.Lines(output) {
		var places []lang.Place
		said := strings.TrimSpace(line)
		if parts := diagnostic().FindStringSubmatch(strings.TrimRight(line, "\n")); parts != nil {
			if said = parts[4]; nameOf(parts[1], files) != "" {
				places = []lang.Place{lang.ParsePlace(nameOf(parts[1], files), parts[2], parts[3])}
			}
		}
		switch found := errorText().FindStringSubmatch(said); {
		case found != nil && len(faults) == 10:
			return faults
		case found != nil:
			if places == nil {
				places = leading
			}
			faults = append(faults, lang.Fault{Cause: lang.Unbuilt, Text: text.Clip(cmp.Or(found[1], found[2]), 500), Places: places})
		case places == nil:
		case !strings.HasPrefix(said, "note:"):
			leading = places
		case len(faults) > 0 && (faults[len(faults)-1].Places == nil || strings.HasSuffix(said, "requested here") && slices.Equal(faults[len(faults)-1].Places, leading)):
			faults[len(faults)-1].Places = places
		}
	}
	return faults
}

// nameOf returns the name of the file that a tool means by a path, or "" if it is not one of these.
func nameOf(given string, files []lang.File) string {
	given = path.Clean(given)
	for _, file := range files {
		if given == file.Name || strings.HasSuffix(given, "/"+file.Name) && !strings.Contains(strings.TrimSuffix(given, file.Name), "/include/") {
			return file.Name
		}
	}
	return ""
}
