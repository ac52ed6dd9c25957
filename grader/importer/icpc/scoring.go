package icpc

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/importer/draft"
	"example.com/etude/grader/internal/lists"
)

const (
	passFailPoints = 10  // as for any exercise without groups of its own
	secretScore    = 100 // from 2023-07 on, where data/secret names none
)

// chooseGroups flattens the tree of secret data into groups that give the same score.
func (p *problem) chooseGroups() (groups []draft.Group, err error) {
	// Packages that were written to early drafts of 2023-07 score as legacy ones do.
	isLegacy := p.isLegacy() || slices.ContainsFunc(p.secret.all(), func(g *group) bool { return g.AcceptScore != "" || len(g.GraderFlags) > 0 })
	switch {
	case !slices.Contains(p.Type, "scoring"):
		groups = []draft.Group{whole(p.secret, passFailPoints)}
	case slices.ContainsFunc(p.secret.all(), func(g *group) bool { return g.Grading == "custom" }):
		p.exercise.Omit("graders", "etude runs no grader, so the points need every case; hidden/tests.toml can share them out")
		groups = []draft.Group{whole(p.secret, passFailPoints)}
	case isLegacy:
		groups, err = p.legacyGroups(p.secret)
	default:
		groups, err = p.scoredGroups(p.secret, secretScore, "sum")
	}
	for i := range groups {
		groups[i].Points = math.Round(groups[i].Points*100) / 100
	}
	return groups, err
}

// whole returns a group whose points need every case below it.
func whole(g *group, points float64) draft.Group {
	return draft.Group{Name: strings.TrimPrefix(g.name, "secret/"), Points: points, Files: g.patterns()}
}

// byCase returns a group in which each of the folder's own cases has a share of the points.
func byCase(g *group, points float64) draft.Group {
	return draft.Group{Name: whole(g, 0).Name, Points: points, Partial: len(g.cases) > 1, Files: []string{g.folder() + "*.in"}}
}

func total(groups []draft.Group) (points float64) {
	for _, g := range groups {
		points += g.Points
	}
	return points
}

func (p *problem) score(g *group, key, written string) (float64, error) {
	score, err := strconv.ParseFloat(written, 64)
	if err != nil || !(score >= 0 && score <= 1e6) {
		return 0, fmt.Errorf("%s: %s is %q; points must be a number from 0 to 1,000,000", p.path("data/"+g.name), key, written)
	}
	return score, nil
}

// legacyGroups follows the default grader.
func (p *problem) legacyGroups(g *group) (groups []draft.Group, err error) {
	each, err := p.score(g, "accept_score", cmp.Or(g.AcceptScore, "1"))
	if err != nil {
		return nil, err
	}
	scores := slices.Repeat([]float64{each}, len(g.cases)) // the most that each case and subgroup gives
	if len(g.cases) > 0 {
		groups = append(groups, byCase(g, each*float64(len(g.cases))))
	}
	for _, below := range g.groups {
		more, err := p.legacyGroups(below)
		if err != nil {
			return nil, err
		}
		groups, scores = append(groups, more...), append(scores, total(more))
	}
	mode, goesOn := "sum", g.OnReject == "continue"
	for _, flag := range g.GraderFlags {
		if slices.Contains([]string{"sum", "avg", "min", "max"}, flag) {
			mode = flag
		}
		goesOn = goesOn || flag == "always_accept" || flag == "accept_if_any_accepted"
	}
	switch {
	case len(scores) == 1:
		return groups, nil
	case mode == "min":
		return []draft.Group{whole(g, slices.Min(scores))}, nil
	case mode == "max":
		return nil, fmt.Errorf("%s scores the best of its parts, and etude adds points up", p.path("data/"+g.name))
	case mode == "avg":
		for i := range groups {
			groups[i].Points /= float64(len(scores))
		}
	}
	if !goesOn { // one failure rejects the group, whose score is then ignored
		groups = []draft.Group{whole(g, total(groups))}
	}
	return groups, nil
}

// scoredGroups follows the versions from 2023-07 on. It is given the group's defaults.
func (p *problem) scoredGroups(g *group, points float64, aggregation string) (groups []draft.Group, err error) {
	if written := g.writtenScore(); written != "" {
		if points, err = p.score(g, "max_score", written); err != nil {
			return nil, err
		}
	}
	required, err := p.requiredPatterns(g)
	if err != nil {
		return nil, err
	}
	switch aggregation = cmp.Or(g.Aggregation, g.Scoring.Aggregation, aggregation); {
	case aggregation == "pass-fail" || aggregation == "min":
		groups = []draft.Group{whole(g, points)}
	case aggregation != "sum":
		return nil, fmt.Errorf("%s: score_aggregation is %q, not pass-fail, sum or min", p.path("data/"+g.name), aggregation)
	case g != p.secret && !slices.ContainsFunc(g.groups, func(below *group) bool { return below.writtenScore() != "" }):
		groups = []draft.Group{whole(g, points)} // its folders only sort its cases
		groups[0].Partial = len(g.allCases()) > 1
	default:
		groups, err = p.shareOut(g, points)
	}
	for i := range groups {
		if groups[i].Partial && len(required) > 0 {
			p.exercise.Omit("require_pass of "+g.name, "a group that gives points for each case cannot depend on another")
		} else {
			groups[i].Files = lists.SortedSet(required, groups[i].Files)
		}
	}
	return groups, err
}

func (g *group) writtenScore() string { return cmp.Or(g.MaxScore, g.Scoring.Score) }

// shareOut gives what the scored subgroups leave of the points to the cases and the other subgroups, evenly.
func (p *problem) shareOut(g *group, points float64) (groups []draft.Group, err error) {
	shares := float64(len(g.cases))
	for _, below := range g.groups {
		if written := below.writtenScore(); written == "" {
			shares++
		} else if score, err := p.score(below, "max_score", written); err != nil {
			return nil, err
		} else {
			points -= score
		}
	}
	share := max(points, 0) / max(shares, 1)
	if len(g.cases) > 0 {
		groups = append(groups, byCase(g, share*float64(len(g.cases))))
	}
	for _, below := range g.groups {
		more, err := p.scoredGroups(below, share, "pass-fail")
		if err != nil {
			return nil, err
		}
		groups = append(groups, more...)
	}
	return groups, nil
}

// requiredPatterns match the cases that must pass for a group to score, but for the samples.
func (p *problem) requiredPatterns(g *group) (patterns []string, err error) {
	all := p.secret.all()
	for _, name := range slices.Concat(g.RequirePass, g.Scoring.RequirePass) {
		if name == "sample" {
			continue
		}
		i := slices.IndexFunc(all, func(other *group) bool { return other.name == name })
		if i < 0 || i >= slices.Index(all, g) {
			return nil, fmt.Errorf("%s: require_pass: %q is no earlier group", p.path("data/"+g.name), name)
		}
		further, err := p.requiredPatterns(all[i])
		if err != nil {
			return nil, err
		}
		patterns = lists.SortedSet(patterns, further, all[i].patterns())
	}
	return patterns, nil
}
