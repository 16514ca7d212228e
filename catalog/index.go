package catalog

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"lifezoo/catalog/internal/store"
	"lifezoo/engine/object"
)

// shelf is a group of objects that a query takes or leaves whole. Each shelf
// has its totals, and an index in each order.
type shelf struct {
	scope  string // a census, or for byHand and summed a rule
	role   role
	kind   object.Kind
	period int
}

// role keeps an object that only one census has found, as most are, to one shelf.
type role byte

const (
	byHand role = iota // objects in no census
	alone              // objects in this census and no other
	shared             // objects in this census and others, with this census's figures
	summed             // objects in several censuses, with the figures of all
)

// The orders of the indexes.
const (
	countOrder      = 'c' // commonest first
	populationOrder = 'p'
	seenOrder       = 's'
)

func (s shelf) key() string {
	return s.scope + string(appendRank([]byte{0, byte(s.role), byte(slices.Index(object.Kinds, s.kind))}, uint64(s.period)))
}

// row is what an index knows of an object.
type row struct {
	count, population uint64
	seen              instant
	short             string
}

func (e *entry) row() row {
	return row{e.total(), uint64(e.Population), e.firstSeen(), shortCode(e.code)}
}

// appendRank appends r's place in an order, without the code that settles ties.
func (r row) appendRank(buf []byte, order byte) []byte {
	switch order {
	case populationOrder:
		return appendRank(buf, r.population)
	case seenOrder:
		return appendRank(buf, uint64(r.seen))
	}
	start := len(buf)
	buf = appendRank(buf, r.count)
	invert(buf[start:])
	return buf
}

func indexPrefix(order byte, shelfKey string) string { return indexTable + string(order) + shelfKey }

// decodeRow reads an index record whose key has had its prefix cut.
func decodeRow(order byte, key, value string) row {
	in := decoder{rest: value}
	r := row{count: in.number(), population: in.number(), seen: instant(in.number())}
	var rank [9]byte
	r.short = key[min(len(key), len(r.appendRank(rank[:0], order))):]
	return r
}

// total is a record that sums others: a shelf's distinct objects and their
// counts, a run's new objects, or a census's soups.
type total struct{ n, sum uint64 }

func decodeTotal(value string) total {
	in := decoder{rest: value}
	return total{in.number(), in.number()}
}

func (t total) encode() string {
	if t == (total{}) {
		return ""
	}
	return encodeNumbers(t.n, t.sum)
}

// totals is sums by key. They wrap, so a subtraction may come first.
type totals map[string]total

func (t totals) add(key string, n, sum uint64) { t[key] = total{t[key].n + n, t[key].sum + sum} }

func (t totals) records() (records []store.Record) {
	for key, sum := range t {
		if value := sum.encode(); value != "" {
			records = append(records, store.Record{Key: key, Value: value})
		}
	}
	return records
}

// derive gives index the records that follow from r, and adds its share to sums.
// Commits, rebuilds and Check all use it.
func (v *view) derive(r store.Record, index func(store.Record), sums totals) {
	if strings.HasPrefix(r.Key, seedTable) {
		s := fromJSON[seed](v, r.Key, r.Value)
		sums.add(soupTotals+s.Census, s.spans().Count(), 0)
	}
	if !strings.HasPrefix(r.Key, objectTable) {
		return
	}
	e := v.decode(r)
	if e != nil && e.labelled() {
		index(store.Record{Key: labelTable + r.Key[len(objectTable):], Value: e.searchable()})
	}
	if !e.held() {
		return
	}
	e = e.within(nil)
	if run, ok := e.finder(); ok {
		sums.add(run.key(runTotals), 1, 0)
	}
	shelve := func(scope string, role role, row row) {
		shelf := shelf{scope, role, e.Kind, e.Period}.key()
		sums.add(shelfTotal+shelf, 1, row.count)
		value := encodeNumbers(row.count, row.population, uint64(row.seen))
		for _, order := range []byte{countOrder, populationOrder, seenOrder} {
			var rank [9]byte
			index(store.Record{Key: indexPrefix(order, shelf) + string(row.appendRank(rank[:0], order)) + row.short, Value: value})
		}
	}
	switch all := e.row(); len(e.counts) {
	case 0:
		shelve(e.rule, byHand, all)
	case 1:
		shelve(e.counts[0].census, alone, all)
	default:
		shelve(e.rule, summed, all)
		for _, c := range e.counts {
			shelve(c.census, shared, row{c.n, all.population, earliest(e.added, c.first.time), all.short})
		}
	}
}

// stocked is a shelf and its totals.
type stocked struct {
	shelf
	total
}

func (v *view) shelves() (all []stocked) {
	for r := range v.Prefix(shelfTotal).All {
		scope, rest, _ := strings.Cut(r.Key[len(shelfTotal):], "\x00")
		if len(rest) < 3 || int(rest[1]) >= len(object.Kinds) {
			v.unreadable(r.Key)
			break
		}
		period, _ := splitRank(rest[2:])
		all = append(all, stocked{shelf{scope, role(rest[0]), object.Kinds[rest[1]], int(period)}, decodeTotal(r.Value)})
	}
	return all
}

// primaries streams the records that are not derived.
func (v *view) primaries() store.Stream { return v.Range(firstPrimary, firstDerived, false) }

// rebuild fills a new file with primary records and all that follows from them.
func (v *view) rebuild(ctx context.Context, primaries store.Fill) store.Fill {
	return func(put func(store.Record) error) error {
		var index store.Sorter
		defer index.Close()
		sums := totals{}
		err := primaries(func(r store.Record) error {
			v.derive(r, index.Add, sums)
			return cmp.Or(ctx.Err(), put(r))
		})
		if err != nil || v.Err() != nil {
			return cmp.Or(v.Err(), err)
		}
		for r := range store.Merge(index.Sorted(), store.Sorted(sums.records())).All {
			if err := cmp.Or(ctx.Err(), put(r)); err != nil {
				return err
			}
		}
		return index.Close()
	}
}

// copying fills a file from a stream, in which the first of equal keys wins and an empty value deletes.
func copying(records store.Stream) store.Fill {
	return func(put func(store.Record) error) error {
		var last string
		for r := range records.All {
			if r.Key != last && r.Value != "" {
				if err := put(r); err != nil {
					return err
				}
			}
			last = r.Key
		}
		return nil
	}
}
