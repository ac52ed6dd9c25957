package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync/atomic"

	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/internal/parallel"
	"example.com/etude/grader/text"
)

// Shards are the finished output folders of every shard of one class.
type Shards struct {
	Terms
	parts []shardFolder
}

// A shardFolder is an output folder, and the run that it holds.
type shardFolder struct {
	*Folder
	run *Run
}

// OpenShards names every shard that is missing, unfinished, there twice, or
// graded on other terms than the first.
func OpenShards(dirs []string) (*Shards, error) {
	var parts []shardFolder
	var faults []error
	for _, dir := range dirs {
		f := &Folder{Dir: dir}
		var owner claim
		_, unclaimed := f.read(claimFile, &owner)
		run, err := f.readRun()
		switch {
		case errors.Is(unclaimed, fs.ErrNotExist):
			faults = append(faults, notOutputError(dir))
		case f.has(unfinishedFile) || errors.Is(err, fs.ErrNotExist):
			faults = append(faults, fmt.Errorf("shard %s in %s is unfinished; run it again, and it goes on from where it stopped", owner.Shard, dir))
			parts = append(parts, shardFolder{f, &Run{Shard: owner.Shard}})
		case err != nil:
			faults = append(faults, err)
		default:
			parts = append(parts, shardFolder{f, run})
		}
	}
	first := slices.IndexFunc(parts, func(p shardFolder) bool { return p.run.Format != 0 })
	if first < 0 {
		return nil, errors.Join(faults...)
	}
	model, holders := parts[first], map[int]string{}
	for _, p := range parts {
		if difference := p.run.differenceFrom(model.run); difference != "" {
			faults = append(faults, fmt.Errorf("shard %s in %s does not match shard %s in %s: %s", p.run.Shard, p.Dir, model.run.Shard, model.Dir, difference))
		} else if other, ok := holders[p.run.Shard.K]; ok {
			faults = append(faults, fmt.Errorf("shard %s is there twice: in %s and in %s", p.run.Shard, other, p.Dir))
		}
		if p.run.Shard.N == model.run.Shard.N {
			holders[p.run.Shard.K] = p.Dir
		}
	}
	var missing []string
	for k := range min(model.run.Shard.N, MaxShards) {
		if holders[k+1] == "" {
			missing = append(missing, Shard{k + 1, model.run.Shard.N}.String())
		}
	}
	if len(missing) > 0 {
		faults = append(faults, fmt.Errorf("missing: shard %s", text.Clip(strings.Join(missing, ", "), 2000)))
	}
	return &Shards{model.run.Terms, parts}, errors.Join(faults...)
}

func (run *Run) differenceFrom(model *Run) string {
	switch {
	case run.Shard.N != model.Shard.N:
		return "the class was split into another number of shards"
	case run.Format == 0: // unfinished, so its terms are unknown
		return ""
	case run.Seed != model.Seed:
		return fmt.Sprintf("its seed is %d, not %d", run.Seed, model.Seed)
	case run.Language != model.Language:
		return fmt.Sprintf("its --lang is %q, not %q", run.Language, model.Language)
	case !slices.Equal(run.ids(), model.ids()):
		return fmt.Sprintf("its exercises are %s, not %s", strings.Join(run.ids(), ", "), strings.Join(model.ids(), ", "))
	case run.Assignment != model.Assignment:
		return fmt.Sprintf("its --assignment is %q, not %q", run.Assignment, model.Assignment)
	case run.Roster != model.Roster:
		return "its submissions have other students"
	}
	for i, e := range run.Exercises {
		if e.Digest != model.Exercises[i].Digest {
			return "it has another version of " + e.ID
		}
	}
	if run.Submissions != model.Submissions {
		return "its submissions have other solutions; run every shard on the newest"
	}
	return ""
}

// Merge writes the results of the whole class, as one run would have.
func (s *Shards) Merge(ctx context.Context, folder *Folder) (*Outcome, error) {
	run := &Run{Format: Format, Terms: s.Terms, Shard: Whole}
	var origins []shardFolder
	for _, p := range s.parts {
		run.Rows, origins = append(run.Rows, p.run.Rows...), append(origins, slices.Repeat([]shardFolder{p}, len(p.run.Rows))...)
	}
	edits, err := folder.admit(run.Terms, run.students())
	if err != nil {
		return nil, err
	}
	for _, p := range s.parts {
		if p.has(AdjustmentsFile) && !disk.Same(p.Dir, folder.Dir) && !folder.has(AdjustmentsFile) {
			return nil, fmt.Errorf("%s would not be applied; move it to %s", p.path(AdjustmentsFile), folder.Dir)
		}
	}
	if err := folder.begin(len(s.parts) == 1 && disk.Same(s.parts[0].Dir, folder.Dir)); err != nil {
		return nil, err
	}
	var anyChanged atomic.Bool
	if err := parallel.Each(ctx, len(run.Rows), func(ctx context.Context, i int) error {
		row := &run.Rows[i]
		r, err := origins[i].record(run, *row)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		old, stored := folder.load(r.ID)
		r.inherit(old)
		r.adjust(edits.of(r), old)
		*row = r.row(row.Feedback)
		changed, err := folder.save(r, stored, row.Feedback, run)
		anyChanged.CompareAndSwap(false, changed)
		return err
	}); err != nil {
		return nil, err
	}
	folder.stale = folder.stale || anyChanged.Load()
	slices.SortFunc(run.Rows, func(a, b Row) int { return strings.Compare(a.ID, b.ID) })
	outcome, err := folder.publish(run)
	outcome.Merged, outcome.emptyGroups = len(s.parts), edits.emptyGroups(run.Rows)
	return outcome, err
}

// OpenResults returns a whole class's results as the one shard of itself. Merged
// into their own folder, they get its adjustments with no grading.
func OpenResults(dir string) (*Shards, error) {
	f, run, err := openFinished(dir)
	if err != nil {
		return nil, err
	} else if run.Shard != Whole {
		return nil, fmt.Errorf("%s holds %s; give the --out of `etude merge`", dir, run.Shard.describe())
	}
	return &Shards{run.Terms, []shardFolder{{f, run}}}, nil
}
