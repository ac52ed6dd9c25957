package handin

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
)

// This file finds the solutions of exercises that name their files.

// index notes the files that the course's specs name. The same name may serve several exercises.
func (c *Class) index() specNames {
	names := specNames{own: map[string][]string{}, given: map[string][]string{}}
	for _, id := range c.ids {
		spec, err := c.course.Spec(id)
		if err != nil { // grading that exercise tells of it
			continue
		}
		for _, name := range spec.Files {
			names.own[c.nameKey(name)] = append(names.own[c.nameKey(name)], id)
		}
		for _, name := range spec.Given {
			key := c.nameKey(path.Base(name))
			names.given[key] = append(names.given[key], id)
		}
	}
	return names
}

// specNames are by nameKey.
type specNames struct {
	own, given map[string][]string // the exercises that have a file of the name
}

// nameKey is the same for a file, its notebook, and what platforms make of their names.
func (c *Class) nameKey(name string) string {
	stem, extension := split(name)
	return Plain(stem) + " " + cmp.Or(c.language(name), extension)
}

// nameKeys returns the file's key, and the key of what it may be a second upload of.
func (c *Class) nameKeys(name string) []string {
	stem, extension := split(name)
	return []string{c.nameKey(name), c.nameKey(copyMark().ReplaceAllString(stem, "") + extension)}
}

// isGiven reports whether a file is a copy of one that the course gives, and so is no solution.
func (c *Class) isGiven(name string) bool {
	return slices.ContainsFunc(c.nameKeys(name), func(key string) bool { return c.names().given[key] != nil })
}

// claimants returns the exercises that list a file's name, and the key under which they do.
func (c *Class) claimants(name string) (ids []string, key string) {
	for _, key := range c.nameKeys(name) {
		if ids := c.names().own[key]; ids != nil {
			return ids, key
		}
	}
	return nil, ""
}

// folderOwner returns the exercise after which the nearest such folder around a file is named.
func (c *Class) folderOwner(f file) string {
	for _, folder := range slices.Backward(strings.Split(path.Dir(f.path), "/")) {
		if id := c.owners[Plain(strings.TrimSuffix(folder, ".zip"))]; id != "" {
			return id
		}
	}
	return ""
}

// gives reports whether an exercise has a given file of the name.
func (c *Class) gives(id, name string) bool {
	return slices.Contains(c.names().given[c.nameKey(name)], id)
}

// isPartOf reports whether a file has one of the names that the exercise lists.
func (s *search) isPartOf(f file, e *course.Exercise) bool {
	return slices.ContainsFunc(s.listed[e.ID], func(part file) bool { return part.path == f.path })
}

// parts returns the files in a language that have the names which an exercise lists.
func (s *search) parts(e *course.Exercise, language string) []file {
	return slices.DeleteFunc(s.firstAccepted(s.listed[e.ID], e), func(f file) bool { return s.language(f.name) != language })
}

// assembled returns a candidate for each folder that has one of the exercise's files.
func (s *search) assembled(e *course.Exercise, language string) (found []candidate) {
	seen := map[string]bool{}
	for _, f := range s.parts(e, language) {
		if folder := path.Dir(f.path); !seen[folder] {
			seen[folder], found = true, append(found, s.assemble(e, language, folder, nil))
		}
	}
	return found
}

// assemble makes a solution of the files in a folder, and of the entry if that is known. A file that
// is not there comes from another folder if only one has it, and otherwise is the stub.
func (s *search) assemble(e *course.Exercise, language, folder string, entry *content) candidate {
	c := candidate{Exercise: e, Language: language, Own: s.inCourse, rank: byName}
	if strings.HasSuffix("/"+folder, "/"+e.Dir()) {
		c.rank = inPlace
	}
	if entry != nil {
		c.Files, c.Err = []course.File{entry.File}, entry.err
	}
	for _, stub := range e.StubFiles(language)[len(c.Files):] {
		named := slices.DeleteFunc(s.parts(e, language), func(f file) bool {
			_, key := s.claimants(f.name)
			return key != s.nameKey(stub.Name())
		})
		if beside := lists.Filter(named, func(f file) bool { return path.Dir(f.path) == folder }); len(beside) > 0 {
			named = beside
		} else if len(named) > 1 {
			named = nil
		} else {
			c.demerits++
		}
		if len(named) == 0 {
			c.notes = append(c.notes, fmt.Sprintf("found no %s, and used its stub", stub.Name()))
			stub.Path = path.Join(folder, stub.Name())
			c.Files, c.demerits, c.lacksEntry = append(c.Files, stub), c.demerits+2, c.lacksEntry || c.Files == nil
			continue
		}
		chosen := s.chooseVersion(&c, stub, named)
		c.Files, c.Err = append(c.Files, chosen.File), cmp.Or(c.Err, chosen.err)
	}
	return c
}

// chooseVersion prefers a file that was worked on, and then the one of the stub's very name.
// Where that leaves a tie, the candidate cannot be graded.
func (s *search) chooseVersion(c *candidate, stub course.File, versions []file) content {
	var worked []content
	for _, f := range versions {
		s.used[f.path] = true
		read := s.read(f)
		isCopy := func(other content) bool { return other.Text == read.Text && other.err == nil && read.err == nil }
		if (read.err != nil || c.HasWork(read.File, stub)) && !slices.ContainsFunc(worked, isCopy) {
			worked = append(worked, read)
		}
	}
	if len(worked) == 0 {
		return s.read(versions[0])
	}
	var paths []string
	for _, version := range worked {
		paths = append(paths, version.Path)
	}
	best := slices.IndexFunc(worked, func(version content) bool { return version.Name() == stub.Name() })
	if len(worked) > 1 && best < 0 {
		c.Err = grader.Ungradable{Verdict: grader.Missing, Reason: "not graded, as " + stub.Name() + " could be any of " + listPaths(paths)}
	} else if len(worked) > 1 {
		c.notes = append(c.notes, fmt.Sprintf("graded %s, and not %s", worked[best].Path, listPaths(slices.Delete(paths, best, best+1))))
	}
	return worked[max(best, 0)]
}
