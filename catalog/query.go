package catalog

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/rule"
)

// Range is the numbers from Min to Max, both included.
type Range struct{ Min, Max uint64 }

// Ranges is a union of ranges. An empty one holds every number.
type Ranges []Range

// Sort is an order of objects. Ties go to the shorter code, then the first in ASCII.
type Sort string

// The orders. The zero Sort is ByCount.
const (
	ByCount      Sort = "count"      // commonest first
	ByRarity     Sort = "rarity"     // ByCount reversed
	ByPeriod     Sort = "period"     // lowest first, then ByCount
	ByPopulation Sort = "population" // smallest first
	ByFirstSeen  Sort = "first-seen" // oldest first
)

// Sorts lists them all.
var Sorts = []Sort{ByCount, ByRarity, ByPeriod, ByPopulation, ByFirstSeen}

// Query selects and orders objects. The zero Query is all of them, commonest first.
type Query struct {
	Rule rule.Rule // if not zero, only this rule's objects, hand-added ones included
	// Census, if set, keeps the objects counted in a census that it accepts,
	// and sums their counts over those alone. It must be quick.
	Census                    func(census.Census) bool
	Period, Population, Count Ranges
	Kinds                     []object.Kind // any of these
	Name                      string        // part of the owner's or the built-in name, in any letter case
	Tags                      []string      // all of these, in any letter case
	New                       bool          // first found by the latest run
	Since                     time.Time     // first seen then or later

	Sort    Sort
	Reverse bool
	Limit   int // 0 is no limit
}

// List returns the objects that q selects, and how many it would with no limit.
func (c *Catalog) List(ctx context.Context, q Query) (objects []*Object, total int, err error) {
	total, err = c.query(ctx, q, func(o *Object) error {
		objects = append(objects, o)
		return nil
	})
	if err != nil {
		return nil, 0, err
	}
	return objects, total, nil
}

// Each streams the objects that q selects, all from one commit, in flat memory. visit may
// block for as long as it likes and keep the object. Its error ends the stream and is returned.
func (c *Catalog) Each(ctx context.Context, q Query, visit func(*Object) error) error {
	_, err := c.query(ctx, q, visit)
	return err
}

// underLock is the most objects that a query reads while it holds the file. Tests lower it.
var underLock = 5_000

func (c *Catalog) query(ctx context.Context, q Query, visit func(*Object) error) (total int, err error) {
	if q.Sort != "" && !slices.Contains(Sorts, q.Sort) {
		return 0, fmt.Errorf("there is no order %.40q", q.Sort)
	}
	if q.Limit <= 0 {
		q.Limit = math.MaxInt
	}
	var few []*Object
	err = c.read(ctx, func(v *view) error {
		s := v.selection(q)
		defer s.sorter.Close()
		total = s.total
		if min(total, q.Limit) <= underLock {
			return s.each(func(o *Object) error { few = append(few, o); return nil })
		}
		if err := v.Snapshot(); err != nil {
			return err
		}
		return s.each(visit)
	})
	for i := 0; i < len(few) && err == nil; i++ {
		err = visit(few[i])
	}
	return total, err
}

func (r Ranges) holds(n uint64) bool {
	return len(r) == 0 || slices.ContainsFunc(r, func(r Range) bool { return r.Min <= n && n <= r.Max })
}

// hull returns the one range that covers ranges that are not empty.
func (r Ranges) hull() Range {
	hull := r[0]
	for _, r := range r {
		hull = Range{min(hull.Min, r.Min), max(hull.Max, r.Max)}
	}
	return hull
}
