package catalog

import (
	"cmp"
	"context"
	"strings"

	"lifezoo/catalog/internal/store"
)

// Salvaged is what Salvage could and could not save.
type Salvaged struct {
	Contents       // of the new catalogue
	Damage   error // the first fault in the old one's pages, or nil
	// Unsure says that the damage hid which pages were in use, so a record may be from an earlier commit.
	Unsure bool

	// The losses, as far as the old indexes and totals tell them.
	LostObjects int
	LostCodes   []string // "rule code" of up to a thousand of them; a very long code is cut short
	LostRuns    int      // their objects are still counted
}

// Salvage copies every sound record into a new catalogue at path, and rebuilds
// the indexes and totals. It changes nothing in the old one.
func (c *Catalog) Salvage(ctx context.Context, path string) (s Salvaged, err error) {
	f, err := c.snapshot(ctx)
	if err != nil {
		return s, blame(c.Path, err)
	}
	defer f.Close()
	r := rescue{view: newView(store.Empty()), seeds: map[string]seed{}, runs: map[string]bool{}}
	defer r.keys.Close()
	var unreadable error
	err = createCopy(path, r.rebuild(ctx, func(put func(store.Record) error) error {
		var g store.Gleaning
		var unwritable error
		g, unreadable = f.Glean(ctx, func(record store.Record) error {
			if r.note(record) {
				unwritable = put(record)
			}
			return unwritable
		})
		if s.Damage, s.Unsure = g.Damage, g.Unsure; unwritable != nil {
			unreadable = nil
		}
		// Seeds are the last primary table, so the order of keys is kept.
		var seeds []store.Record
		for key, seed := range r.seeds {
			seeds = append(seeds, store.Record{Key: key, Value: toJSON(seed)})
		}
		return cmp.Or(unwritable, unreadable, copying(store.Sorted(seeds))(put))
	}))
	if err := cmp.Or(blame(c.Path, unreadable), err); err != nil {
		return s, err
	}
	if s.Contents, err = contentsOf(ctx, path); err != nil {
		return s, err
	}
	r.losses(&s)
	return s, r.keys.Close()
}

// rescue takes note of the records that survive, which come in order.
type rescue struct {
	*view
	seeds    map[string]seed
	runs     map[string]bool
	lostRuns int
	distinct int          // by the old totals
	keys     store.Sorter // of objects, with a value if the object itself was found and not just its index
}

// note reports whether to copy a record as it is.
func (r *rescue) note(record store.Record) bool {
	key := record.Key
	switch {
	case strings.HasPrefix(key, objectTable):
		r.keys.Add(store.Record{Key: key, Value: "found"})
	case strings.HasPrefix(key, runTable):
		// Runs stand in for a lost seed, so that its soups are not counted again.
		r.runs[key[len(runTable):]] = true
		r.joinSeed(fromJSON[run](r.view, key, record.Value).seed())
	case strings.HasPrefix(key, seedTable):
		r.joinSeed(fromJSON[seed](r.view, key, record.Value))
		return false
	case strings.HasPrefix(key, labelTable):
		r.keys.Add(store.Record{Key: objectTable + key[len(labelTable):]})
	case strings.HasPrefix(key, indexTable):
		scope, rest, _ := strings.Cut(key[len(indexTable)+1:], "\x00")
		_, rest = splitRank(rest[2:])
		r.keys.Add(store.Record{Key: objectKey(ruleOf(scope), decodeRow(key[len(indexTable)], rest, record.Value).short)})
	case strings.HasPrefix(key, runTotals):
		if id := key[len(runTotals):]; !r.runs[id] && id != RunID(0).key("") {
			r.lostRuns++
		}
	case strings.HasPrefix(key, shelfTotal):
		if _, rest, _ := strings.Cut(key, "\x00"); role(rest[0]) != shared {
			r.distinct += int(decodeTotal(record.Value).n)
		}
	}
	return key < firstDerived
}

func (r *rescue) joinSeed(s seed) { r.seeds[s.key()], _ = s.join(r.seeds[s.key()]) }

func (r *rescue) losses(s *Salvaged) {
	const listed = 1000
	keys := r.keys.Sorted()
	for next, more := keys(); more; {
		key, found := next.Key, false
		for ; more && next.Key == key; next, more = keys() {
			found = found || next.Value != ""
		}
		if found {
			continue
		}
		if s.LostObjects++; len(s.LostCodes) < listed {
			rule, short, _ := strings.Cut(key[len(objectTable):], "\x00")
			length, code := splitRank(short)
			if length > maxKeyCode {
				code = code[:32] + "..."
			}
			s.LostCodes = append(s.LostCodes, rule+" "+code)
		}
	}
	s.LostObjects, s.LostRuns = max(s.LostObjects, r.distinct-s.Distinct), r.lostRuns
}
