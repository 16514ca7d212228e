package catalog

import (
	"encoding/json"
	"iter"
	"strings"

	"lifezoo/catalog/internal/store"
	"lifezoo/engine/census"
	"lifezoo/engine/rule"
)

// view decodes one commit. Like the file, it returns nothing once Err is set.
type view struct {
	*store.File
	changes  map[string]string // a writer's, which get sees; "" deletes
	seeds    map[string]seed   // by key; one can have many thousands of spans
	rules    map[string]rule.Rule
	censuses map[string]census.Census
}

func newView(f *store.File) *view {
	return &view{File: f, seeds: map[string]seed{}, rules: map[string]rule.Rule{}, censuses: map[string]census.Census{}}
}

func (v *view) get(key string) string {
	if value, changed := v.changes[key]; changed {
		return value
	}
	return v.Get(key)
}

func (v *view) unreadable(key string) {
	v.Fail(store.Damagedf("record %.60q cannot be decoded", key))
}

func (v *view) rule(name string) rule.Rule { return parsed(v, v.rules, name, rule.Parse) }

func (v *view) census(name string) census.Census { return parsed(v, v.censuses, name, census.Parse) }

func parsed[T any](v *view, cache map[string]T, name string, parse func(string) (T, error)) T {
	value, ok := cache[name]
	if !ok {
		var err error
		name = strings.Clone(name)
		if value, err = parse(name); err != nil {
			v.unreadable(name)
		}
		cache[name] = value
	}
	return value
}

func (v *view) seed(key string) seed {
	s, ok := v.seeds[key]
	if !ok {
		s = load[seed](v, key)
		v.seeds[key] = s
	}
	return s
}

// entry returns the object with this key, or nil.
func (v *view) entry(key string) *entry { return v.decode(store.Record{Key: key, Value: v.get(key)}) }

func (v *view) decode(r store.Record) *entry {
	if r.Value == "" {
		return nil
	}
	e, ok := decodeEntry(r.Key, r.Value)
	if !ok {
		v.unreadable(r.Key)
		return nil
	}
	return e
}

// indexed returns an object that an index names, or nil after a failure.
func (v *view) indexed(key string) *entry {
	e := v.entry(key)
	if e == nil {
		v.Fail(store.Damagedf("an index names %.60q, which is missing", key))
	}
	return e
}

// entries ranges over every stored object.
func (v *view) entries(yield func(*entry) bool) {
	for r := range v.Prefix(objectTable).All {
		if e := v.decode(r); e == nil || !yield(e) {
			return
		}
	}
}

// fromJSON decodes a record, and returns the zero T if there is none.
func fromJSON[T any](v *view, key, value string) (t T) {
	if value != "" && json.Unmarshal([]byte(value), &t) != nil {
		v.unreadable(key)
	}
	return t
}

func load[T any](v *view, key string) T { return fromJSON[T](v, key, v.get(key)) }

// table ranges over the committed JSON records under a prefix.
func table[T any](v *view, prefix string) iter.Seq[T] {
	return func(yield func(T) bool) {
		for r := range v.Prefix(prefix).All {
			if t := fromJSON[T](v, r.Key, r.Value); v.Err() != nil || !yield(t) {
				return
			}
		}
	}
}

func toJSON(value any) string {
	text, _ := json.Marshal(value) // records hold only integers and text
	return string(text)
}
