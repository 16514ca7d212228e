package catalog

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
	"time"

	"lifezoo/catalog/names"
	"lifezoo/engine/rule"
)

// Edit is a change to one object's label.
type Edit struct {
	Key
	Name, Note *string // nil keeps the text, and "" removes it
	Tag, Untag []string
}

// Label makes all the edits or none, and reports for each whether the catalogue
// holds the object. A label for one that it lacks waits until that is found or added.
func (c *Catalog) Label(ctx context.Context, edits ...Edit) (held []bool, err error) {
	now := instantOf(time.Now())
	held = make([]bool, len(edits))
	return held, c.update(ctx, ctx, func(w *writer) (err error) {
		for i, edit := range edits {
			if _, held[i], err = w.editKey(edit.Key, func(e *entry) { edit.apply(e, now) }); err != nil {
				return err
			}
		}
		return nil
	})
}

func (edit Edit) apply(e *entry, now instant) {
	if edit.Name != nil {
		e.names = e.names.replace(*edit.Name, now)
	}
	if edit.Note != nil {
		e.notes = e.notes.replace(*edit.Note, now)
	}
	for _, tag := range edit.Tag {
		if tag != "" && !hasTag(e.tags.texts(), tag) {
			e.tags = e.tags.set(tag, false, now)
		}
	}
	for _, tag := range e.tags.texts() {
		if hasTag(edit.Untag, tag) {
			e.tags = e.tags.set(tag, true, now)
		}
	}
}

func hasTag(tags []string, tag string) bool {
	return slices.ContainsFunc(tags, func(t string) bool { return strings.EqualFold(t, tag) })
}

// Add records objects as added by hand, which changes no count, and returns those that are new.
// Their codes must be canonical.
func (c *Catalog) Add(ctx context.Context, keys ...Key) (fresh []Key, err error) {
	now := instantOf(time.Now())
	err = c.update(ctx, ctx, func(w *writer) error {
		for _, key := range keys {
			was, _, err := w.editKey(key, func(e *entry) { e.added = earliest(e.added, now) })
			if err != nil {
				return err
			} else if !was {
				fresh = append(fresh, key)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return fresh, nil
}

func (w *writer) editKey(key Key, change func(*entry)) (was, is bool, err error) {
	if key.Rule == (rule.Rule{}) {
		return false, false, errors.New("an object needs a rule")
	}
	return w.edit(key.Rule.String(), key.Code, func(e *entry) error { change(e); return nil })
}

// searchable returns the value of e's record in the index of labels: its names and its tags.
func (e *entry) searchable() string {
	var out encoder
	for _, texts := range [][]string{e.names.texts(), e.tags.texts()} {
		out.number(uint64(len(texts)))
		for _, text := range texts {
			out.text(text)
		}
	}
	return string(out)
}

// labelled ranges over the objects, held or not, that have a label whose names and tags are wanted.
func (v *view) labelled(wanted func(names, tags []string) bool) iter.Seq[*entry] {
	return func(yield func(*entry) bool) {
		for r := range v.Prefix(labelTable).All {
			in, texts := decoder{rest: r.Value}, [2][]string{}
			for i := range texts {
				for range in.length() {
					texts[i] = append(texts[i], in.text())
				}
			}
			if !wanted(texts[0], texts[1]) {
				continue
			}
			if e := v.indexed(objectTable + r.Key[len(labelTable):]); e == nil || !yield(e) {
				return
			}
		}
	}
}

// Named is a name that the owner gave.
type Named struct {
	Key
	Name string
}

// Names returns all the owner's names and aliases, including those for objects not found yet.
func (c *Catalog) Names(ctx context.Context) (all []Named, err error) {
	err = c.read(ctx, func(v *view) error {
		for e := range v.labelled(func(names, _ []string) bool { return names != nil }) {
			for _, name := range e.names.texts() {
				all = append(all, Named{Key{v.rule(e.rule), strings.Clone(e.code)}, name})
			}
		}
		return nil
	})
	return all, err
}

// Lookup returns those of a rule's objects that the catalogue holds, by code.
func (c *Catalog) Lookup(ctx context.Context, r rule.Rule, codes ...string) (map[string]*Object, error) {
	found := map[string]*Object{}
	return found, c.read(ctx, func(v *view) error {
		for _, code := range codes {
			if e := v.entry(objectKey(r.String(), shortCode(code))); e.held() {
				found[code] = v.object(e.within(nil))
			}
		}
		return nil
	})
}

// Find returns the objects, in every rule, that a code, an owner's name or else
// a built-in name stands for, commonest first. Names are compared by names.Key.
func (c *Catalog) Find(ctx context.Context, text string) (found []*Object, err error) {
	err = c.read(ctx, func(v *view) error {
		take := func(e *entry) {
			if e.held() {
				found = append(found, v.object(e.within(nil)))
			}
		}
		var rules []string
		for _, s := range v.shelves() {
			if r := ruleOf(s.scope); !slices.Contains(rules, r) {
				rules = append(rules, r)
				take(v.entry(objectKey(r, shortCode(strings.ToLower(strings.TrimSpace(text))))))
			}
		}
		if found != nil {
			return nil
		}
		key := names.Key(text)
		for e := range v.labelled(func(owned, _ []string) bool {
			return slices.ContainsFunc(owned, func(name string) bool { return names.Key(name) == key })
		}) {
			take(e)
		}
		if found != nil {
			return nil
		}
		for _, r := range rules {
			if code, ok := names.Code(v.rule(r), text); ok {
				take(v.entry(objectKey(r, shortCode(code))))
			}
		}
		return nil
	})
	slices.SortStableFunc(found, func(a, b *Object) int { return cmp.Compare(b.Count, a.Count) })
	return found, err
}
