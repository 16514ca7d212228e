package catalog

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"lifezoo/catalog/haul"
	"lifezoo/engine/census"
	"lifezoo/engine/rule"
)

func TestCommitsMayBeCutAnywhere(t *testing.T) {
	whole, cut := newZoo(t, haulOf(c1, "s", 0, 600, 0)), newZoo(t)
	var fresh []string
	for from := uint64(0); from < 600; from += 40 {
		fresh = append(fresh, cut.record(haulOf(c1, "s", from, from+40, 0)).New...)
	}
	same(t, "the catalogue", cut.dump(), whole.dump())
	tally := tallyOf(c1, "s", census.Range(0, 600))
	same(t, "the counts", cut.counts(), addCounts(map[string]uint64{}, c1, tally))
	same(t, "new codes", len(fresh), len(tally.Finds))
	for code, find := range tally.Finds {
		o := cut.get(code)
		same(t, "the first soup", o.First.Soup, Soup{"s", find.Samples[0]})
		same(t, "the samples", o.Counts[0].Samples, countOf("", "s", find, 0, 0).samples)
	}
	runs := ok(cut.Runs(t.Context()))(t)
	same(t, "the run", []any{len(runs), runs[0].Soups, runs[0].New}, []any{1, 600, len(tally.Finds)})
	same(t, "the longest", ok(cut.Stats(t.Context()))(t).Censuses[0].Longest, longestOf("", "s", tally).Soups)
}

func TestRecordTellsWhatWasAdded(t *testing.T) {
	z := newZoo(t, haulOf(c1, "s", 0, 100, 0))
	known, added := tallyOf(c1, "s", census.Range(0, 100)), tallyOf(c1, "s", census.Range(100, 200))
	var fresh []string
	for code := range added.Finds {
		if known.Finds[code].Count == 0 {
			fresh = append(fresh, code)
		}
	}
	slices.SortFunc(fresh, compareCodes)
	same(t, "the gain", z.record(haulOf(c1, "s", 70, 300, 1)), Gain{200, 30, added.Objects(), len(fresh), fresh})
	same(t, "the gain again", z.record(haulOf(c1, "s", 70, 300, 1)), Gain{Skipped: 230})
	same(t, "the soups", ok(z.Searched(t.Context(), c1, "s"))(t), census.Range(0, 300))
}

func TestCurveAndGaps(t *testing.T) {
	z := newZoo(t, haulOf(c1, "s", 500, 650, 0), haulOf(c1, "a", 0, 100, 1), haulOf(c1, "s", 10, 20, 2))
	curve := ok(z.Curves(t.Context()))(t)[c1]
	same(t, "the points", len(curve), 100+16)
	for _, point := range curve {
		sofar, left := map[string]uint64{}, point.Soups
		for i, spans := range []census.Spans{census.Range(500, 150), census.Range(0, 100), census.Range(10, 10)} {
			addCounts(sofar, c1, tallyOf(c1, []string{"s", "a", "s"}[i], spans.First(left)))
			left -= spans.First(left).Count()
		}
		same(t, "the curve", point, Point{point.Soups, len(sofar)})
	}
	runs := ok(z.Runs(t.Context()))(t)
	same(t, "the gaps", []census.Spans{runs[0].Gaps, runs[1].Gaps, runs[2].Gaps}, []census.Spans{nil, nil, census.Range(20, 480)})
}

func TestSearchesAndReadersShareAFile(t *testing.T) {
	z := newZoo(t)
	var all sync.WaitGroup
	var gained [3]uint64
	for i := range gained {
		all.Go(func() {
			own, step := zooAt(t, z.Path), uint64(30+10*i)
			for from := uint64(0); from < 600; from += step {
				gain, err := own.Record(t.Context(), haulOf(c1, "s", from, from+step, i))
				if gained[i] += gain.Soups; err != nil {
					t.Error(err)
				}
			}
		})
		all.Go(func() {
			for range 20 {
				stats, err := zooAt(t, z.Path).Stats(t.Context())
				if want := tallyOf(c1, "s", census.Range(0, stats.Soups)).Objects(); err != nil || stats.Objects != want {
					t.Errorf("%d objects in %d soups, want %d (%v)", stats.Objects, stats.Soups, want, err)
				}
			}
		})
	}
	all.Wait()
	same(t, "the counts", z.counts(), addCounts(map[string]uint64{}, c1, tallyOf(c1, "s", census.Range(0, 600))))
	same(t, "the soups gained", gained[0]+gained[1]+gained[2], 600)
}

func TestABlockedReaderHoldsNothing(t *testing.T) {
	for _, limit := range []int{underLock, 3} {
		lower(t, &underLock, limit)
		z := newZoo(t, haulOf(c1, "s", 0, 300, 0))
		z.Timeout = time.Millisecond
		want := z.list(Query{})
		var got []*Object
		ok(0, z.Each(t.Context(), Query{}, func(o *Object) error {
			if got = append(got, o); len(got) < 5 {
				z.record(haulOf(c1, "s", 0, uint64(300+200*len(got)), 0)) // and searches again, without the file
			}
			return nil
		}))(t)
		same(t, "the rows", got, want)
	}
}

func TestALockThatDoesNotCome(t *testing.T) {
	z := newZoo(t, haulOf(c1, "s", 0, 10, 0))
	holder := ok(z.open(t.Context(), true))(t)
	defer holder.Close()
	impatient := &Catalog{Path: z.Path, Timeout: 20 * time.Millisecond}
	if _, err := impatient.Stats(t.Context()); !errors.Is(err, ErrLocked) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	patient := &Catalog{Path: z.Path, Waiting: cancel}
	if _, err := patient.Record(ctx, haulOf(c1, "s", 10, 20, 0)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	holder.Close()
	same(t, "an interrupted search's commit", ok(patient.Record(ctx, haulOf(c1, "s", 10, 20, 0)))(t).Soups, 10)
}

func TestMissingFile(t *testing.T) {
	z := zooAt(t, filepath.Join(t.TempDir(), "deep", "er", "zoo.db"))
	same(t, "the catalogue", z.dump(), newZoo(t).dump())
	if _, err := z.Check(t.Context()); !errors.Is(err, ErrMissing) {
		t.Errorf("check: %v", err)
	}
	if _, err := os.Stat(filepath.Dir(z.Path)); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading made a folder: %v", err)
	}
	z.record(&haul.Haul{})
	same(t, "the files", len(ok(os.ReadDir(filepath.Dir(z.Path)))(t)), 1)
	ok(0, os.Remove(z.Path))(t)
	if _, err := z.Record(t.Context(), haulOf(c1, "s", 0, 10, 0)); !errors.Is(err, ErrMissing) {
		t.Errorf("a commit after the file was removed: %v", err)
	}
}

func TestTheFileDoesNotGrowWithCommits(t *testing.T) {
	z := newZoo(t, haulOf(c1, "s", 0, 20_000, 0))
	var size int
	for i := range uint64(20 + rounds(300)) {
		if z.record(haulOf(c1, "s", 20_000+50*i, 20_050+50*i, 0)); i == 10 {
			size = len(z.bytes())
		}
	}
	if grown := len(z.bytes()); grown > size+size/2 {
		t.Errorf("it grew from %d to %d bytes", size, grown)
	}
}

func TestCountsHave64Bits(t *testing.T) {
	z := newZoo(t)
	for i, seed := range []string{"a", "b", "c"} {
		h := haulOf(c1, seed, 0, 1, 0)
		h.Tally.Finds = map[string]census.Find{"xs4_33": {Count: math.MaxInt64}}
		if _, err := z.Record(t.Context(), h); (err == nil) != (i < 2) {
			t.Errorf("haul %d: %v", i, err)
		}
	}
	same(t, "the count", z.get("xs4_33").Count, uint64(math.MaxUint64-1))
}

func TestHandAddedObjectsAndLabels(t *testing.T) {
	z, ctx := newZoo(t, haulOf(c1, "s", 0, 100, 0)), t.Context()
	before := z.counts()
	block, huge, pond := Key{rule.Life, "xs4_33"}, Key{rule.Life, blocks(9000)}, Key{rule.Life, phantom}
	same(t, "held", ok(z.Label(ctx, Edit{Key: block, Name: new("Beehive"), Tag: []string{"b", "A", "a"}}, Edit{Key: pond, Note: new("wanted")}))(t), []bool{true, false})
	same(t, "an object with only a label", z.get(phantom), (*Object)(nil))
	same(t, "new", ok(z.Add(ctx, block, huge, pond, pond))(t), []Key{huge, pond})
	same(t, "the counts", z.counts(), before)
	same(t, "the note", z.get(phantom).Note, "wanted")
	same(t, "a code longer than any key", z.get(huge.Code).Population, 36_000)

	z.record(haulOf(c1, "s", 100, 200, 1))
	same(t, "the label", z.get("xs4_33").Label, Label{Name: "Beehive", Tags: []string{"A", "b"}})
	for name, code := range map[string]string{"BEE hive": "xs4_33", "block": "xs4_33", "XP2_7": "xp2_7", "pond": phantom} {
		same(t, name, ok(z.Find(ctx, name))(t), []*Object{z.get(code)})
	}
	ok(z.Label(ctx, Edit{Key: block, Name: new(""), Untag: []string{"B", "a"}}))(t)
	same(t, "the label", z.get("xs4_33").Label, Label{})

	file := z.bytes()
	if _, err := z.Add(ctx, Key{rule.Life, "xs5_253y0253"}); err == nil || z.bytes() != file {
		t.Errorf("a false code went in: %v", err)
	}
}
