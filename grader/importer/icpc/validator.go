package icpc

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/etude/grader/course"
	"example.com/etude/grader/importer/draft"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// readValidator chooses how outputs are compared.
func (p *problem) readValidator() error {
	e, cases := p.exercise, p.secret.allCases()
	flags := cases[0].flags
	for _, c := range cases {
		if !slices.Equal(c.flags, flags) {
			return fmt.Errorf("%s and %s have different flags for the validator, and an exercise has one set", cases[0].stem, c.stem)
		}
	}
	program, err := p.findValidator()
	if err != nil {
		return err
	}
	table := ""
	if program != "" {
		if table, err = p.copyValidator(program); err != nil {
			return err
		}
	} else if rules, err := value.ParseOutputRules(flags); err != nil {
		return fmt.Errorf("%s: the flags for the validator: %w", p.path("problem.yaml"), err)
	} else if hasLetter := func(c testCase) bool { return strings.ContainsFunc(c.answer, unicode.IsLetter) }; !rules.Floats && !rules.SpaceSensitive &&
		(rules.CaseSensitive || !slices.ContainsFunc(append(cases, p.sample.allCases()...), hasLetter)) {
		return nil // etude's own default does the same
	}
	e.Keys += draft.Key("compare", string(course.ByValidator))
	if table += draft.ListKey("flags", flags); table != "" {
		e.Tables += "\n[validator]\n" + table
	}
	return nil
}

// findValidator returns the file or the folder of the package's own validator, or "".
func (p *problem) findValidator() (string, error) {
	if p.isLegacy() && !slices.Contains(p.Validation, "custom") {
		return "", nil
	}
	for _, dir := range []string{p.path("output_validator"), p.path("output_validators")} {
		switch paths, err := draft.List(p.files, dir); {
		case err != nil:
			return "", err
		case len(paths) == 1:
			return paths[0], nil
		case len(paths) > 1 && slices.ContainsFunc(paths, func(name string) bool { return draft.IsDir(p.files, name) }) && strings.HasSuffix(dir, "s"):
			return "", fmt.Errorf("%s holds several validators, and an exercise has one", dir)
		case len(paths) > 1:
			return dir, nil
		}
	}
	if p.isLegacy() {
		return "", fmt.Errorf("%s: validation is custom, but %s holds no validator", p.path("problem.yaml"), p.path("output_validators"))
	}
	return "", nil
}

// readProgram returns the files of a program, which is one file or a folder.
func (p *problem) readProgram(name string) (files map[string]string, err error) {
	if draft.IsDir(p.files, name) {
		files, err = draft.ReadTree(p.files, name)
	} else {
		files = map[string]string{}
		files[path.Base(name)], err = draft.ReadBytes(p.files, name)
	}
	for name, content := range files {
		files[name] = p.fillConstants(content)
	}
	return files, err
}

var plainName = text.Pattern(`^\w[\w./+-]*$`)

// copyValidator returns the keys that build and run it.
func (p *problem) copyValidator(program string) (string, error) {
	files, err := p.readProgram(program)
	if err != nil {
		return "", err
	}
	sources := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.ContainsRune(files[name], 0) { // something built, that was left there
			continue
		}
		p.exercise.Files[course.ValidatorDir(false)+"/"+name] = files[name]
		if l := languageOf(name, files[name]); l != nil && !plainName().MatchString(name) {
			return "", fmt.Errorf("%s: the format allows no file to be named %q", program, name)
		} else if l != nil {
			sources[l.name] = append(sources[l.name], name)
		}
	}
	compiled := strings.Join(slices.Concat(sources["cpp"], sources["c"]), " ")
	script, class := entryOf(sources["python"], "__main__.py", "main.py"), entryOf(sources["java"], "Main.java")
	// A higher level would take a validator that uses testlib.h past the limit on a build.
	switch run := draft.Key("run", "./validator"); {
	case files["build"] != "": // the format has it make the file run, or leave the one that is there
		return draft.Key("build", "sh -c ./build") + draft.Key("run", "./run"), nil
	case len(sources["cpp"]) > 0:
		return draft.Key("build", "c++ -O1 -std=gnu++20 -o validator "+compiled) + run, nil
	case len(sources["c"]) > 0:
		return draft.Key("build", "cc -O1 -o validator "+compiled+" -lm") + run, nil
	case script != "":
		return draft.Key("run", "{python} "+script), nil
	case class != "":
		return draft.Key("build", "javac -encoding UTF-8 "+strings.Join(sources["java"], " ")) +
			draft.Key("run", "{java} -XX:+UseSerialGC -Xmx1g -cp . "+strings.TrimSuffix(class, ".java")), nil
	}
	return "", fmt.Errorf("%s: etude runs a validator with a build script, in C or C++, or in Python 3 or Java with one file or a main one", program)
}

// entryOf returns the only source, or else the one with a main file's name, or "".
func entryOf(sources []string, names ...string) string {
	for _, source := range sources {
		if len(sources) == 1 || slices.Contains(names, source) {
			return source
		}
	}
	return ""
}
