package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, path string, write bool) (*File, error) {
	f, err := Open(t.Context(), path, Lock{Write: write})
	must(t, err)
	return f, f.Load(t.Context())
}

func commit(t *testing.T, path string, changes map[string]string) {
	f, err := load(t, path, true)
	must(t, err)
	defer f.Close()
	must(t, errors.Join(f.Audit(false), f.Audit(true), f.Commit(changes)))
}

func create(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "file")
	must(t, Create(path, false, func(func(Record) error) error { return nil }))
	return path
}

func sorted(records map[string]string) (all []Record) {
	for _, key := range slices.Sorted(maps.Keys(records)) {
		all = append(all, Record{key, records[key]})
	}
	return all
}

// The checks on pages must pass whatever bbolt writes, as trees grow, split, join and shrink.
func TestReadsWhatBoltWrites(t *testing.T) {
	path, model, random := create(t), map[string]string{}, rand.New(rand.NewPCG(1, 1))
	key := func(n int) string { return fmt.Sprintf("k%05d%s", n, strings.Repeat(".", n%300)) }
	var deepest int
	for round := range 60 {
		changes := map[string]string{}
		for n, end := random.IntN(3000), random.IntN(800); end > 0; n, end = n+1+random.IntN(2), end-1 {
			if changes[key(n)] = ""; random.IntN(40) > round {
				changes[key(n)] = strings.Repeat("v", 1+random.IntN(20)+random.IntN(100)/99*random.IntN(10_000))
			}
		}
		commit(t, path, changes)
		maps.Copy(model, changes)
		maps.DeleteFunc(model, func(_, value string) bool { return value == "" })

		f, err := load(t, path, false)
		must(t, err)
		from, to := key(random.IntN(2000)), key(random.IntN(5000))
		want := slices.DeleteFunc(sorted(model), func(r Record) bool { return r.Key < from || r.Key >= to })
		backwards := slices.Collect(f.Range(from, to, true).All)
		slices.Reverse(backwards)
		if !slices.Equal(slices.Collect(f.Range(from, to, false).All), want) || !slices.Equal(backwards, want) || f.Get(from) != model[from] {
			t.Fatalf("round %d: wrong records (%v)", round, f.Err())
		}
		deepest = max(deepest, f.depth)
		f.Close()
	}
	if deepest < 2 {
		t.Errorf("the tree was only %d deep", deepest)
	}
	db, err := bolt.Open(path, 0, nil)
	must(t, err)
	defer db.Close()
	must(t, db.View(func(tx *bolt.Tx) error { return <-tx.Check() }))
}

// Every bit that gives the file its shape is flipped in turn.
func TestEveryFlipOfTheStructure(t *testing.T) {
	path, model := create(t), map[string]string{}
	for round := range 3 { // leaves older copies in free pages
		for n := range 60 {
			model[fmt.Sprintf("k%03d%s", n, strings.Repeat(".", 500))] = fmt.Sprint(round)
		}
		commit(t, path, model)
	}
	sound, err := os.ReadFile(path)
	must(t, err)
	f, err := load(t, path, false)
	must(t, err)
	f.Close()
	want, step := sorted(model), 1
	if testing.Short() {
		step = 11
	}
	for id := range int(f.meta.pages) {
		if slices.Contains(f.free, uint64(id)) {
			continue
		}
		for bit := 0; bit < 8*80; bit += step {
			sound[id*pageSize+bit/8] ^= 1 << (bit % 8)
			g := &File{data: bytes.NewReader(sound), size: int64(len(sound))}
			if g.Load(t.Context()) == nil {
				probe := want[bit%len(want)]
				if got := g.Get(probe.Key); g.Err() == nil && got != probe.Value {
					t.Fatalf("bit %d of page %d: got %q", bit, id, got)
				}
				if got := slices.Collect(g.Prefix("k").All); g.Err() == nil && !slices.Equal(got, want) {
					t.Fatalf("bit %d of page %d: wrong records", bit, id)
				}
				if g.Audit(false) == nil && !slices.Equal(g.free, f.free) {
					t.Fatalf("bit %d of page %d: a write would trust a wrong free list", bit, id)
				}
			}
			sound[id*pageSize+bit/8] ^= 1 << (bit % 8)
		}
	}
}

func TestSorter(t *testing.T) {
	defer func(old int) { sortMemory = old }(sortMemory)
	sortMemory = 20_000
	var want []Record
	for n := range 5000 {
		want = append(want, Record{fmt.Sprintf("%04d", n), strings.Repeat("v", n%7)})
	}
	for _, keep := range []int{0, 1, 50, 2000} {
		s := Sorter{Keep: keep}
		for _, n := range rand.New(rand.NewPCG(2, 2)).Perm(len(want)) {
			s.Add(want[n])
		}
		n := cmp.Or(keep, len(want))
		if got := slices.Collect(s.Sorted().All); !slices.Equal(got[:n], want[:n]) || (len(s.spilled) > 0) != (n > 1000) {
			t.Errorf("keeping %d: wrong records, from %d files", keep, len(s.spilled))
		}
		must(t, s.Close())
	}
}
