package java

import (
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/java/classfile"
	"example.com/etude/grader/text"
)

// harnessPackage starts the names of the harness's classes.
const harnessPackage = "etude/harness/"

// Through these a solution could reach the count, or run code that is not counted. Outside
// the packages that are allowed lie many more ways to call a method by its name.
var (
	allowedPackages = text.Pattern(`^(\[|java/(lang/(annotation/|ref/|reflect/(Array|Modifier)$|reflect/\w+Exception$|[^/]+$)|(util|io|nio|math|text|time|net|security|awt|sql)/))`)
	refusedMembers  = text.Pattern(`(ClassLoader|ServiceLoader|ModuleLayer|ToolProvider|ResourceBundle|/security/Provider)(\$\w+)?\.|` +
		`^java/lang/(System|Runtime)\.load|^java/lang/Class\.(forName|newInstance)$|^java/util/concurrent/atomic/\w+Updater\.`)
	// These tell a name, and lead nowhere.
	harmlessMembers = text.Pattern(`^java/lang/reflect/(Field|Method|Constructor|RecordComponent)\.get(Name|Type|ReturnType|Modifiers)$|^java/lang/ClassLoader\.get\w*Resource`)
)

func isRefused(m classfile.Member) bool {
	name := m.Owner + "." + m.Name
	return (!allowedPackages().MatchString(m.Owner) || refusedMembers().MatchString(name)) && !harmlessMembers().MatchString(name)
}

// firstViolation refuses a solution that cannot be run.
func (s *solution) firstViolation() []lang.Fault {
	for _, class := range s.classes {
		if strings.HasPrefix(class.Name, harnessPackage) || strings.HasPrefix(class.Name, "java/") {
			return lang.Refuse(lang.Place{File: class.File, Line: 1}, "the name of this package is reserved; choose another")
		}
	}
	if _, ok := s.main(); s.Mode == lang.RunMain && !ok {
		return lang.Refuse(lang.Place{}, "there is no method main; the exercise needs: public static void main(String[] args)")
	}
	return nil
}
