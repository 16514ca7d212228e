package catalog

import (
	"cmp"
	"context"

	"lifezoo/catalog/internal/store"
	"lifezoo/engine/object"
)

// inPlace is the most records, and half the most pages, that one transaction
// changes. bbolt holds every changed page in memory and then lists the old ones
// as free, so past this the file is written afresh. Tests lower it.
var inPlace = 8_000

// writer gathers the changes of one commit.
type writer struct {
	*view
	changedSeeds map[string]bool // their values are in view.seeds
	live         bool            // a search is committing, so the file is never written afresh

	// A merge visits each of a source's objects once, so those past what memory
	// should hold can wait in spill, where get does not see them.
	maySpill, spilled bool
	spill             store.Sorter
}

func newWriter(f *store.File) *writer {
	w := &writer{view: newView(f), changedSeeds: map[string]bool{}}
	w.changes = map[string]string{}
	return w
}

func (w *writer) put(key, value string) {
	if w.get(key) != value {
		w.changes[key] = value
	}
}

// edit changes an object, or makes it, and reports whether callers saw it before and do now.
func (w *writer) edit(rule, code string, change func(*entry) error) (was, is bool, err error) {
	key := objectKey(rule, shortCode(code))
	old := w.get(key)
	e := w.decode(store.Record{Key: key, Value: old})
	if was = e.held(); e == nil {
		e = &entry{rule: rule, code: code}
	}
	if err := cmp.Or(w.Err(), change(e)); err != nil {
		return was, was, err
	}
	if e.Kind == "" {
		if e.Summary, err = object.Summarise(w.rule(rule), code); err != nil {
			return was, was, err
		}
	}
	value := e.encode()
	if _, changed := w.changes[key]; changed || value != old && (!w.maySpill || len(w.changes) < 12*inPlace) {
		w.changes[key] = value
	} else if value != old {
		w.spill.Add(store.Record{Key: key, Value: value})
		w.spilled = true
	}
	return was, e.held(), nil
}

func (w *writer) commit(ctx context.Context) error {
	for key := range w.changedSeeds {
		w.put(key, toJSON(w.seeds[key]))
	}
	changed := make([]store.Record, 0, len(w.changes))
	for key, value := range w.changes {
		changed = append(changed, store.Record{Key: key, Value: value})
	}
	if w.live || len(changed) <= inPlace {
		w.reindex(changed)
		if w.live || !w.Touches(w.changes, 2*inPlace) {
			return w.Commit(w.changes)
		}
	}
	all := copying(store.Merge(store.Sorted(changed), w.spill.Sorted(), w.primaries()))
	return w.Replace(w.rebuild(ctx, func(put func(store.Record) error) error {
		return cmp.Or(all(put), w.spill.Close())
	}))
}

// reindex adds the changes that follow from some changed records.
func (w *writer) reindex(changed []store.Record) {
	before, after := totals{}, totals{}
	for r := range store.Sorted(changed).All {
		stale := map[string]string{}
		w.derive(store.Record{Key: r.Key, Value: w.Get(r.Key)}, func(d store.Record) { stale[d.Key] = d.Value }, before)
		w.derive(r, func(d store.Record) {
			if stale[d.Key] != d.Value {
				w.changes[d.Key] = d.Value
			}
			delete(stale, d.Key)
		}, after)
		for key := range stale {
			w.changes[key] = ""
		}
	}
	for key, t := range before {
		after.add(key, -t.n, -t.sum)
	}
	for key, by := range after {
		t := decodeTotal(w.Get(key))
		w.put(key, total{t.n + by.n, t.sum + by.sum}.encode())
	}
}
