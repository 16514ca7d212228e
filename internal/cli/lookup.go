package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"lifezoo/catalog"
	"lifezoo/catalog/names"
	"lifezoo/engine/object"
	"lifezoo/engine/rule"
)

// unknownObjectError says that a word is neither a code nor a name.
type unknownObjectError struct {
	text  string
	known []string // the names that there are
}

func (u unknownObjectError) Error() string {
	return fmt.Sprintf("no object has the code or name %.60q; %s", u.text,
		suggest(u.text, u.known, "'lifezoo list' shows those in the catalogue"))
}

// findObject returns the object that an OBJECT stands for: a code, the owner's
// name or a built-in name, in any letter case. Of the flags, only --rule counts.
// Without it, an object held in several rules is Life's, or else an error.
//
// If the catalogue lacks the object, held is false and only o's Rule, Code and
// Summary are set. A word that means nothing gives an unknownObjectError.
func (e *env) findObject(text string, flags *censusFlags) (o *catalog.Object, held bool, err error) {
	text = strings.TrimSpace(text)
	r, ruleGiven := rule.Life, flags.rule != nil
	if ruleGiven {
		r = flags.rule.Rule
	}
	found, err := e.entriesFor(text)
	if err != nil {
		return nil, false, err
	}
	if ruleGiven {
		found = slices.DeleteFunc(found, func(o *catalog.Object) bool { return o.Rule != r })
	}
	if len(found) > 0 {
		o, err = e.chooseEntry(text, found)
		return o, err == nil, err
	}

	key, err := e.keyFor(text, r, ruleGiven)
	if err != nil {
		return nil, false, err
	}
	entries, err := e.catalogue().Lookup(e.ctx, key.Rule, key.Code)
	if o = entries[key.Code]; o != nil || err != nil {
		return o, err == nil, err
	}
	summary, err := object.Summarise(key.Rule, key.Code)
	return &catalog.Object{Rule: key.Rule, Code: key.Code, Summary: summary}, false, err
}

// entriesFor returns the catalogue's objects that text stands for, which may be
// a code as shortCode prints it.
func (e *env) entriesFor(text string) (found []*catalog.Object, err error) {
	start, shortened := strings.CutSuffix(strings.ToLower(text), "…")
	if found, err = e.catalogue().Find(e.ctx, text); len(found) > 0 || err != nil || !shortened {
		return found, err
	}
	err = e.catalogue().Each(e.ctx, catalog.Query{}, func(o *catalog.Object) error {
		if len(o.Code) > longestCode && strings.HasPrefix(o.Code, start) {
			found = append(found, o)
		}
		return nil
	})
	return found, err
}

func (e *env) chooseEntry(text string, found []*catalog.Object) (*catalog.Object, error) {
	const most = 5
	var rules, codes []string
	for _, o := range found {
		rules, codes = append(rules, o.Rule.String()), append(codes, shortCode(o.Code))
	}
	chosen := found[max(0, slices.Index(rules, rule.Life.String()))]
	switch {
	case slices.ContainsFunc(found, func(o *catalog.Object) bool { return o.Code != chosen.Code }):
		return nil, fmt.Errorf("%.60q stands for %d objects; give a code, such as %s", text, len(found), oneOf(codes[:min(most, len(codes))]))
	case len(found) == 1:
	case chosen.Rule != rule.Life:
		return nil, usagef("%d rules hold %.60q; add --rule %s", len(found), text, oneOf(rules[:min(most, len(rules))]))
	default:
		others := slices.DeleteFunc(rules, func(name string) bool { return name == rule.Life.String() })
		e.notice("This is the object in %s. For another rule's, add --rule %s.", rule.Life, oneOf(others[:min(most, len(others))]))
	}
	return chosen, nil
}

// keyFor resolves an OBJECT that the catalogue does not hold as it was typed.
func (e *env) keyFor(text string, r rule.Rule, ruleGiven bool) (catalog.Key, error) {
	code := strings.ToLower(text)
	if _, ok := object.KindOf(code); ok {
		o, err := object.Decode(r, code)
		if errors.Is(err, object.ErrNoCells) {
			return catalog.Key{Rule: r, Code: code}, nil
		} else if err != nil {
			return catalog.Key{}, err
		}
		return catalog.Key{Rule: r, Code: o.Code}, nil
	}
	owned, err := e.catalogue().Names(e.ctx)
	if err != nil {
		return catalog.Key{}, err
	}
	var known []string
	for _, named := range owned {
		if ruleGiven && named.Rule != r {
			continue
		}
		if names.Key(named.Name) == names.Key(text) {
			return named.Key, nil
		}
		known = append(known, named.Name)
	}
	if code, ok := names.Code(r, text); ok {
		return catalog.Key{Rule: r, Code: code}, nil
	}
	if code, ok := names.Code(rule.Life, text); ok {
		return catalog.Key{}, fmt.Errorf("%q is a name in %s only; in %s, give a code such as %s", text, rule.Life, r, code)
	}
	return catalog.Key{}, unknownObjectError{text, append(known, names.All(r)...)}
}
