package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/importer/draft"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang/languages"
)

// offers reports whether the course has the language already. A new one is open to any.
func (im *importer) offers(language draft.Language) bool {
	return im.course.IsNew || slices.Contains(im.course.Languages, language.Name)
}

// canRun reports whether this machine has the toolchain of a language that etude knows by itself.
func (im *importer) canRun(ctx context.Context, language draft.Language) bool {
	_, err := im.grader.Runner.Builder(im.course.Lang(language.Name)).Toolchain(ctx)
	return err == nil
}

// checkAddable makes sure that the course's own exercises would not be offered in a
// language that is added, since they have no stubs in it.
func (im *importer) checkAddable(language draft.Language) error {
	for _, id := range im.course.IDs {
		var written map[string]any
		spec, err := im.course.Spec(id)
		if err != nil || course.ReadTOML(im.course.FS, "exercises/"+id+"/exercise.toml", &written) != nil {
			continue // it is broken either way
		}
		if written["languages"] == nil && spec.Kind.Serves(im.course.Lang(language.Name)) {
			return fmt.Errorf("it needs %s, which the course does not come in; add that to languages in %s, once each exercise.toml names its own languages",
				language.Name, course.ManifestPath)
		}
	}
	return nil
}

// chooseReferences keeps the languages in which a right solution passes, and returns the
// seconds that those need. If the machine lacks what it takes to tell, untried says so.
func (im *importer) chooseReferences(ctx context.Context, e *exercise) (needed float64, untried, err error) {
	// A language that the course lacks is the last resort.
	candidates := lists.Filter(e.Languages, func(l draft.Language) bool { // a course that replaces one may name its files otherwise
		return im.course.FileName(e.id, l.Name) == languages.Named(l.Name).FileName(e.id)
	})
	candidates = slices.Concat(lists.Filter(candidates, im.offers), lists.Filter(candidates, func(l draft.Language) bool { return !im.offers(l) }))
	var chosen []draft.Language
	var firstFault error
	for _, language := range candidates {
		if !im.offers(language) && len(chosen) > 0 {
			break
		} else if len(chosen) > 0 && !languages.Standard.Has(language.Name) && !im.canRun(ctx, language) {
			continue
		}
		for _, s := range e.Solutions {
			if s.Language != language.Name || !s.IsRight() {
				continue
			} else if !im.offers(language) {
				if err := im.checkAddable(language); err != nil {
					firstFault = cmp.Or(firstFault, err)
					break
				}
			}
			alone := exercise{Exercise: new(*e.Exercise), id: e.id, references: []draft.Solution{s}}
			alone.Languages = []draft.Language{language}
			loaded, err := im.load(&alone)
			if err != nil {
				return 0, nil, err
			}
			solved, err := im.grader.Cases(ctx, loaded, language.Name)
			if course.IsFault(err) {
				firstFault = cmp.Or(firstFault, fmt.Errorf("with %s as the reference, %s", s.Origin, course.Explain(err)))
				continue
			}
			e.solved[language.Name] = solved
			for _, c := range solved {
				needed = max(needed, secondsOf(loaded.Course.Lang(language.Name), c.Steps, c.CPU))
				for _, test := range c.Skipped {
					e.Omit(test, "its own test runner does not run it either")
				}
			}
			chosen, e.references, untried = append(chosen, language), append(e.references, s), cmp.Or(untried, err)
			break
		}
	}
	if len(chosen) == 0 {
		return 0, nil, cmp.Or(firstFault, errors.New("it has no right solution in a language that etude can run, and a reference is needed"))
	}
	// Any reference serves a language that is not standard, and one in such a language serves all.
	servesAll := !languages.Standard.Has(chosen[0].Name)
	e.Languages = slices.DeleteFunc(candidates, func(l draft.Language) bool {
		if slices.ContainsFunc(chosen, func(c draft.Language) bool { return c.Name == l.Name }) {
			return false
		}
		wanted := servesAll
		if !languages.Standard.Has(l.Name) {
			wanted = slices.ContainsFunc(e.Solutions, func(s draft.Solution) bool { return s.Language == l.Name })
		}
		return !wanted || !im.offers(l) || !im.canRun(ctx, l)
	})
	return needed, untried, ctx.Err()
}
