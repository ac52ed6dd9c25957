package importer

import (
	"context"
	"fmt"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/importer/draft"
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
