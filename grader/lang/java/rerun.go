package java

import (
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/java/classfile"
	"example.com/etude/grader/text"
)

// This file tells the programs that one JVM may run on one input after another. Each run gets new
// classes and new standard streams from Program.java, so what remains is the state of the library.

var (
	// These keep nothing outside the objects that a run makes, and start no thread.
	statelessMembers = text.Pattern(`^(\[.*|java/(` +
		`lang/(String(Builder|Buffer)?|CharSequence|(Strict)?Math|Number|Integer|Long|Short|Byte|Double|Float|Character|Boolean|` +
		`Enum|Record|Comparable|Iterable|Runnable|AutoCloseable|Throwable)|` +
		`util/(Scanner|StringTokenizer|StringJoiner|Arrays|Collections?|Objects|Optional\w*|(Splittable)?Random|BitSet|Comparator|(List)?Iterator|` +
		`(Array|Linked)?List|Vector|Stack|(Priority)?Queue|(Array)?Deque|(Hash|LinkedHash|Tree|Sorted|Navigable)?(Set|Map)|\w*Map\$\w*Entry|` +
		`\w+SummaryStatistics|(function|regex)/\w+|stream/((Int|Long|Double)?Stream|Collectors))|` +
		`io/((Buffered|InputStream|String)?Reader|(Buffered|OutputStream|String|Print)?Writer|(Buffered|Data)?(In|Out)putStream|PrintStream|StreamTokenizer)|` +
		`math/\w+|text/(Decimal|Number)Format|nio/charset/StandardCharsets|(lang|util|io)/\w*(Exception|Error)))\.|` +
		`^java/lang/(Object\.(<init>|equals|hashCode|toString|clone|getClass)|Class\.desiredAssertionStatus|IO\.print(ln)?)\(|` +
		`^java/lang/System\.(in|out|err|exit|arraycopy|lineSeparator|nanoTime|currentTimeMillis)[(L]|^java/util/Locale\.[A-Z]`)
	// But for these. A text is the name of a file.
	statefulMembers = text.Pattern(`\.(intern\(|toIdentityString|parallel)|/Print(Writer|Stream)\.<init>\(Ljava/lang/String;`)
	// These draw identity hashes, and Hashes.java has a method of the same name and descriptor for each.
	linkers = text.Pattern(`^java/lang/(invoke/LambdaMetafactory\.metafactory|runtime/ObjectMethods\.bootstrap)\(`)
)

// mayRerun reports whether the solution, as javac has compiled it, is such a program.
func (s *solution) mayRerun() bool {
	if s.Mode != lang.RunMain || s.Trace != nil {
		return false
	}
	for m := range s.methods() {
		if m.Name == "finalize" { // it may run during a later case
			return false
		}
		for n, i := range m.Code.Instructions {
			if m.takesClass(n) || !s.isStateless(m.class, i) {
				return false
			}
		}
	}
	return true
}

// isStateless reports whether the method or static field that an instruction names, if any, is the solution's or stateless.
func (s *solution) isStateless(class *classfile.Class, i *classfile.Instruction) bool {
	member, check := calledBy(class, i)
	if i.Op() == classfile.GetStatic {
		member = class.MemberAt(i.Constant())
		check = s.byName[member.Owner] == nil
	}
	if !check {
		return true
	}
	owner, member := s.resolve(member)
	return owner != nil || statelessMembers().MatchString(spell(member)) && !statefulMembers().MatchString(spell(member))
}

// takesClass reports whether the n-th instruction gets hold of a Class, whose hash Hashes.java cannot
// see being used. Harmless are the usual equals, and what javac writes for an enum and for assert.
func (m method) takesClass(n int) bool {
	code := m.Code.Instructions
	if called, _ := calledBy(m.class, code[n]); !m.class.LoadsClass(code[n]) && called.Name != "getClass" && called.Name != "getDeclaringClass" {
		return false
	}
	next, _ := calledBy(m.class, code[n+1]) // a return is still to come
	return m.Name != "equals" && (m.Name != "valueOf" || m.class.Super != "java/lang/Enum") && next.Name != "desiredAssertionStatus"
}

// linkThroughHarness has Hashes.java stand in for the linkers.
func (s *solution) linkThroughHarness() {
	for _, class := range s.classes {
		class.ReplaceBootstraps(func(m classfile.Member) classfile.Member {
			if linkers().MatchString(spell(m)) {
				m.Owner = harnessPackage + "Hashes"
			}
			return m
		})
	}
}
