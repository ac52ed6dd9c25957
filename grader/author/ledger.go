package author

import (
	"encoding/json"
	"os"
	"path/filepath"

	"example.com/etude/grader"
	"example.com/etude/grader/cache"
)

// A ledger keeps the last proof of each exercise of a course. It lies apart from
// the cache's entries, since the builds of a large course push those out before
// its last exercise is done.
type ledger struct{ dir string }

type ledgerEntry struct {
	Key   string // stands for all that the proof rests on
	Proof Proof
}

func openLedger(g *grader.Grader, options Options) (ledger, error) {
	dir, err := g.Runner.Cache.ToolchainDir(cache.Key("proofs", g.Course.Dir, options))
	return ledger{dir}, err
}

// recall fills in the proof, if the last one still holds.
func (l ledger) recall(key string, p *Proof) bool {
	var entry ledgerEntry
	stored, err := os.ReadFile(l.path(p))
	if err != nil || json.Unmarshal(stored, &entry) != nil || entry.Key != key {
		return false
	}
	*p = entry.Proof
	return true
}

// keep may fail, or leave a torn file: either costs only another run.
func (l ledger) keep(key string, p *Proof) {
	if stored, err := json.Marshal(ledgerEntry{key, *p}); err == nil {
		_ = os.WriteFile(l.path(p), stored, 0o600)
	}
}

func (l ledger) path(p *Proof) string { return filepath.Join(l.dir, "proof-"+p.ID) }
