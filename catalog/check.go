package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"

	"lifezoo/catalog/internal/store"
)

// Contents is how much a catalogue holds.
type Contents struct {
	Distinct, Runs, Censuses int
	Soups, Objects           uint64
	Bytes                    int64
}

func (v *view) contents() Contents {
	stats := v.stats()
	c := Contents{Distinct: stats.Distinct, Censuses: len(stats.Censuses), Soups: stats.Soups, Objects: stats.Objects, Bytes: v.Size()}
	for range v.Prefix(runTable).All {
		c.Runs++
	}
	return c
}

func contentsOf(ctx context.Context, path string) (c Contents, err error) {
	err = (&Catalog{Path: path}).read(ctx, func(v *view) error {
		c = v.contents()
		return nil
	})
	return c, err
}

// Check verifies every page and checksum, and works out every index and total afresh. It changes nothing.
func (c *Catalog) Check(ctx context.Context) (Contents, error) {
	f, err := c.snapshot(ctx)
	if err != nil {
		return Contents{}, blame(c.Path, err)
	}
	defer f.Close()
	if f.Load(ctx) != nil || f.Audit(true) != nil {
		return Contents{}, blame(c.Path, f.Err())
	}
	v := newView(f)
	v.checkDerived()
	for r := range table[run](v, runTable) {
		v.census(r.Census)
		if r.Spans.Without(v.seed(r.seed().key()).spans()) != nil {
			v.Fail(store.Damagedf("a run of seed %q has soups that are not recorded as searched", r.Seed))
		}
	}
	contents := v.contents()
	return contents, blame(c.Path, f.Err())
}

// checkDerived compares the indexes with what they should be by a sum of hashes, which needs no sorting.
func (v *view) checkDerived() {
	var balance uint64
	salt, sums := maphash.MakeSeed(), totals{}
	for r := range v.primaries().All {
		v.derive(r, func(d store.Record) { balance += maphash.Comparable(salt, d) }, sums)
	}
	for _, r := range sums.records() {
		if v.Get(r.Key) != r.Value {
			v.Fail(store.Damagedf("total %.60q is not the sum of its parts", r.Key))
		}
		balance += maphash.Comparable(salt, r)
	}
	for r := range v.Range(firstDerived, pastDerived, false).All {
		balance -= maphash.Comparable(salt, r)
	}
	if balance != 0 {
		v.Fail(store.Damagedf("the indexes do not match the objects"))
	}
}

// Backup writes a compact copy of the last commit to a file that must not exist, or be empty.
// A search may go on meanwhile.
func (c *Catalog) Backup(ctx context.Context, path string) (Contents, error) {
	f, err := c.snapshot(ctx)
	if err != nil {
		return Contents{}, blame(c.Path, err)
	}
	defer f.Close()
	if f.Load(ctx) == nil {
		v := newView(f)
		err = createCopy(path, v.rebuild(ctx, copying(v.primaries())))
	}
	if err := cmp.Or(blame(c.Path, f.Err()), err); err != nil {
		return Contents{}, err
	}
	return contentsOf(ctx, path)
}

func createCopy(path string, fill store.Fill) error {
	err := store.Create(path, true, fill)
	if errors.Is(err, fs.ErrExist) {
		err = fmt.Errorf("%w: choose a new name", fs.ErrExist)
	}
	return blame(path, err)
}
