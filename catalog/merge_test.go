package catalog

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lifezoo/catalog/haul"
	"lifezoo/engine/census"
	"lifezoo/engine/rule"
)

// expected works out what a heap of hauls and logs should come to.
func expected(hauls []*haul.Haul) (counts map[string]uint64, soups uint64) {
	bySeed := map[string][]*haul.Haul{}
	for _, h := range hauls {
		bySeed[h.Census.String()+h.Seed] = append(bySeed[h.Census.String()+h.Seed], h)
	}
	counts = map[string]uint64{}
	for _, hauls := range bySeed {
		var exact census.Spans
		log := &census.Tally{}
		for _, h := range hauls {
			if !h.Imported {
				exact = exact.Union(h.Tally.Spans)
			} else if h.Tally.Spans.Count() > log.Spans.Count() {
				log = h.Tally
			}
		}
		if exact.Intersect(log.Spans) != nil {
			exact, log = exact.Union(log.Spans), &census.Tally{}
		}
		c := hauls[0].Census
		addCounts(addCounts(counts, c, log), c, tallyOf(c, hauls[0].Seed, exact))
		soups += exact.Count() + log.Spans.Count()
	}
	return counts, soups
}

func TestMergeInAnyOrderAndGrouping(t *testing.T) {
	for round := range rounds(40) {
		t.Run(fmt.Sprint(round), func(t *testing.T) {
			if round%3 == 0 {
				lower(t, &inPlace, 1) // always write afresh, and spill
			}
			random := rand.New(rand.NewPCG(uint64(round), 1))
			withLogs := round%2 == 0
			var hauls []*haul.Haul
			var paths []string
			for i := range 8 {
				c, seed := []census.Census{c1, c1, c1, d8, highLife}[random.IntN(5)], []string{"a", "a", "b"}[random.IntN(3)]
				from, soups := 20*random.Uint64N(8), 20+20*random.Uint64N(4)
				h := haulOf(c, seed, from, from+soups, random.IntN(5)*10+i)
				if withLogs && random.IntN(3) == 0 {
					h = logOf(c, seed, soups, i)
				}
				hauls, paths = append(hauls, h), append(paths, fileOf(t, h))
			}
			counts, soups := expected(hauls)
			direct := newZoo(t)
			direct.merge(paths...)
			same(t, "the counts", direct.counts(), counts)

			// Through two catalogues that share some of the files.
			random.Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
			left, right := newZoo(t), newZoo(t)
			left.merge(paths[:3+random.IntN(3)]...)
			right.merge(paths[2:]...)
			left.merge(right.Path)
			same(t, "the counts through catalogues", left.counts(), counts)
			if !withLogs { // whose mistakes show in samples and dates only if the log once stood
				same(t, "the catalogue", left.dump(), direct.dump())
			}
			right.searched.Store(0)
			right.merge(left.Path)
			same(t, "the other way round", right.dump(), left.dump())
			same(t, "soups searched to take in a superset", right.searched.Load(), 0)

			var inRuns uint64
			for _, r := range ok(left.Runs(t.Context()))(t) {
				inRuns += r.Soups
			}
			same(t, "the soups", []uint64{ok(left.Stats(t.Context()))(t).Soups, inRuns}, []uint64{soups, soups})

			file := left.bytes()
			left.searched.Store(0)
			for _, m := range left.merge(append(paths, right.Path, left.Path)...) {
				same(t, "the gain of merging again", m.Gain, Gain{Skipped: m.Skipped})
			}
			if left.bytes() != file || left.searched.Load() != 0 {
				t.Errorf("merging again changed the file, or searched %d soups", left.searched.Load())
			}
		})
	}
}

func TestMergeSearchesTheLeast(t *testing.T) {
	for name, c := range map[string]struct{ from, to, searched uint64 }{
		"new": {1000, 2000, 0}, "known": {200, 300, 0}, "a superset": {0, 3000, 0},
		"a small overlap": {990, 2000, 10}, "little new": {500, 1020, 20}, "little missing": {130, 3000, 30},
	} {
		z := newZoo(t, haulOf(c1, "s", 100, 1000, 0), haulOf(d8, "s", 0, 1000, 0))
		z.merge(fileOf(t, haulOf(c1, "s", c.from, c.to, 1)))
		same(t, name, z.searched.Load(), c.searched)
	}
}

func TestEarliestDiscoveryWins(t *testing.T) {
	z := newZoo(t, haulOf(c1, "late", 0, 100, 9))
	early := haulOf(c1, "early", 0, 100, 1)
	z.merge(fileOf(t, early))
	block := z.get("xs4_33")
	same(t, "the block", []any{block.FirstSeen, block.First.Soup.Seed, block.LastSeen.Minute()}, []any{early.Ended, "early", 9})
	same(t, "the early run's finds", ok(z.Runs(t.Context()))(t)[0].New, len(early.Tally.Finds))
}

func TestLogsGiveWayToExactSoups(t *testing.T) {
	z := newZoo(t)
	z.merge(fileOf(t, logOf(c1, "s", 100, 0)))
	same(t, "imported", ok(z.Runs(t.Context()))(t)[0].Imported, true)
	same(t, "the log's pond", z.get(phantom).Count, 1)

	before := z.dump()
	z.merge(fileOf(t, logOf(c1, "s", 100, 30)))
	same(t, "after a later copy of the log", z.dump(), before)

	z.record(haulOf(c1, "s", 90, 150, 1))
	same(t, "the counts", z.counts(), addCounts(map[string]uint64{}, c1, tallyOf(c1, "s", census.Range(0, 150))))
	same(t, "the log's pond", z.get(phantom), (*Object)(nil))
}

func TestLabelsOfBothSidesSurvive(t *testing.T) {
	a, b, ctx := newZoo(t, haulOf(c1, "a", 0, 50, 0)), newZoo(t), t.Context()
	block := Key{rule.Life, "xs4_33"}
	ok(a.Label(ctx, Edit{Key: block, Name: new("old"), Note: new("first"), Tag: []string{"x", "both"}}))(t)
	ok(b.Add(ctx, Key{rule.Life, phantom}))(t)
	ok(b.Label(ctx, Edit{Key: block, Name: new("young"), Note: new("second"), Tag: []string{"y", "both"}}))(t)
	ab, ba := newZoo(t), newZoo(t)
	ab.merge(a.Path, b.Path, a.Path)
	ba.merge(b.Path, a.Path)
	same(t, "either order", ab.dump(), ba.dump())
	same(t, "the label", ab.get("xs4_33").Label, Label{"young", []string{"old"}, "second\nfirst", []string{"both", "x", "y"}})
	same(t, "the hand-added object", ab.get(phantom), b.get(phantom))
	same(t, "the older name", ok(ab.Find(ctx, "old"))(t), []*Object{ab.get("xs4_33")})

	ok(ab.Label(ctx, Edit{Key: block, Name: new("old"), Note: new(""), Untag: []string{"x"}}))(t)
	ab.merge(a.Path, b.Path)
	ba.merge(ab.Path)
	for _, z := range []*zoo{ab, ba} {
		same(t, "an edit after merging again", z.get("xs4_33").Label, Label{Name: "old", Tags: []string{"both", "y"}})
	}
}

func TestABadFileGoesInNotAtAll(t *testing.T) {
	for _, limit := range []int{inPlace, 1} {
		lower(t, &inPlace, limit)
		good := []*haul.Haul{haulOf(c1, "a", 0, 200, 0), haulOf(c1, "b", 0, 200, 1)}
		untrue := haulOf(c1, "c", 0, 200, 2)
		untrue.Tally.Finds["xs9"+strings.TrimPrefix(blocks(70), "xs280")] = census.Find{Count: 1} // met last
		damaged := []byte(newZoo(t, haulOf(c1, "d", 0, 900, 3)).bytes())
		damaged[strings.LastIndex(string(damaged), "O"+rule.Life.String())+3] ^= 1

		z := newZoo(t)
		var refused []bool
		for _, m := range z.tryMerge(fileOf(t, good[0]), fileOf(t, untrue), writeFile(t, "prose"), writeFile(t, string(damaged)),
			filepath.Join(t.TempDir(), "absent"), fileOf(t, good[1])) {
			refused = append(refused, m.Err != nil && strings.Contains(m.Err.Error(), m.Path))
		}
		same(t, "refused", refused, []bool{false, true, true, true, true, false})
		same(t, "the catalogue", z.dump(), newZoo(t, good...).dump())
	}
}

func TestWritingAfreshKeepsLinksAndModes(t *testing.T) {
	lower(t, &inPlace, 1)
	z := newZoo(t, haulOf(c1, "a", 0, 50, 0))
	link := filepath.Join(t.TempDir(), "link.db")
	if err := os.Symlink(z.Path, link); err != nil {
		t.Skip(err)
	}
	ok(0, os.Chmod(z.Path, 0o600))(t)
	mode := ok(os.Stat(z.Path))(t).Mode()
	zooAt(t, link).merge(fileOf(t, haulOf(c1, "b", 0, 50, 1)))
	same(t, "the soups", ok(z.Stats(t.Context()))(t).Soups, 100)
	same(t, "the mode", ok(os.Stat(z.Path))(t).Mode(), mode)
}

func TestWritingAfreshLosesNoCommit(t *testing.T) {
	lower(t, &inPlace, 1)
	z := newZoo(t, haulOf(c1, "search", 0, 10, 0))
	done := make(chan error)
	go func() {
		var err error
		for from := uint64(10); from < 400 && err == nil; from += 10 {
			_, err = z.Record(t.Context(), haulOf(c1, "search", from, from+10, 0))
		}
		done <- err
	}()
	all := []*haul.Haul{haulOf(c1, "search", 0, 400, 0)}
	for from := uint64(0); from < 400; from += 50 {
		all = append(all, haulOf(c1, "merged", from, from+50, 1))
		zooAt(t, z.Path).merge(fileOf(t, all[len(all)-1]))
	}
	ok(0, <-done)(t)
	counts, _ := expected(all)
	same(t, "the counts", z.counts(), counts)
}
