package haul

import (
	"cmp"
	"crypto/md5"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/rule"
)

// logHeaders says which of a log's headers it must have.
var logHeaders = map[string]bool{
	"@VERSION": false, "@MD5": false,
	"@ROOT": true, "@RULE": true, "@SYMMETRY": true, "@NUM_SOUPS": true, "@NUM_OBJECTS": true,
}

const (
	tableHeader   = "@CENSUS"
	samplesHeader = "@SAMPLE_SOUPIDS"
)

var apgcodeStart = regexp.MustCompile(`^x[spq][1-9]`)

// log reads an apgsearch log, whose first header is in.text.
func (in *lines) log() (*Haul, error) {
	headers := map[string]string{}
	entries := map[string]census.Find{}
	var section string
	for ; in.text != ""; in.next() {
		word, rest := cut(in.text)
		if word[0] == '@' {
			if _, again := headers[word]; again {
				return nil, in.errorf("a second %.40q: keep each log in a file of its own", word)
			}
			section, headers[word] = word, rest
		} else if err := addEntry(entries, section, word, rest); err != nil {
			if in.ragged {
				return nil, in.errorf("the log is cut off")
			}
			return nil, in.errorf("%w", err)
		}
	}
	h, objects, err := logHaul(headers)
	if err != nil {
		return nil, err
	}
	_, whole := headers[samplesHeader]
	for _, find := range entries {
		whole = whole && (find.Samples != nil || !in.ragged)
	}
	if err := h.take(entries, objects); err != nil {
		return nil, err
	} else if !whole {
		return nil, errors.New("the log is cut off: its sample soups are missing")
	}
	return h, nil
}

func addEntry(entries map[string]census.Find, section, name, figures string) error {
	if _, header := logHeaders[section]; header {
		return fmt.Errorf("%.40q is outside the census table", name)
	} else if section != tableHeader && section != samplesHeader {
		return nil // a section that another version of apgsearch writes
	}
	n, err := numbers(figures)
	find, listed := entries[name]
	switch {
	case err != nil:
		return err
	case section == samplesHeader && !listed:
		return fmt.Errorf("%.80q has samples but no count", name)
	case section == samplesHeader:
		n = append(n, find.Samples...)
		slices.Sort(n)
		n = slices.Compact(n)
		find.Samples = n[:min(len(n), census.MaxSamples)]
	case listed:
		return fmt.Errorf("%.80q is counted twice", name)
	case len(n) != 1:
		return errors.New("expected a code and its count")
	default:
		find.Count = n[0]
	}
	entries[strings.Clone(name)] = find
	return nil
}

// logHaul returns the empty haul that headers describe, and the number of objects that they promise.
func logHaul(headers map[string]string) (h *Haul, objects uint64, err error) {
	for _, name := range slices.Sorted(maps.Keys(logHeaders)) {
		if logHeaders[name] && headers[name] == "" {
			return nil, 0, fmt.Errorf("the log is cut off or edited: it has no %s", name)
		}
	}
	h = &Haul{Census: census.Default(), Seed: headers["@ROOT"], Imported: true}
	if sum := headers["@MD5"]; sum != "" && !strings.EqualFold(sum, fmt.Sprintf("%x", md5.Sum([]byte(h.Seed)))) {
		return nil, 0, errors.New("the log has been edited or damaged: @MD5 is not that of @ROOT")
	}
	if h.Census.Rule, err = rule.Parse(headers["@RULE"]); err != nil {
		return nil, 0, err
	}
	if h.Census.Symmetry, err = census.ParseSymmetry(headers["@SYMMETRY"]); err != nil {
		return nil, 0, fmt.Errorf("symmetry %.40q is not supported: only logs of Catagolue's twenty plain symmetries, "+
			"searched on a CPU, count every object of soups that lifezoo can replay", headers["@SYMMETRY"])
	}
	h.Census.Width, h.Census.Height = 0, 0
	if h.Census, err = h.Census.Normalise(); err != nil {
		return nil, 0, err
	}
	n, err := numbers(headers["@NUM_SOUPS"] + " " + headers["@NUM_OBJECTS"])
	if err != nil || len(n) != 2 {
		return nil, 0, errors.New("@NUM_SOUPS and @NUM_OBJECTS must each be a whole number below 2^63")
	}
	h.Tally = &census.Tally{Spans: census.Range(0, n[0])}
	return h, n[1], nil
}

// take sorts a log's entries into objects and others, and holds them against its total.
func (h *Haul) take(entries map[string]census.Find, total uint64) error {
	var objects, others uint64
	for name, find := range entries {
		_, isCode := object.KindOf(name)
		switch {
		case find.Count >= census.MaxIndex-objects-others:
			return errors.New("the log's counts add up to 2^63 or more")
		case find.Count == 0:
			delete(entries, name)
		case isCode || apgcodeStart.MatchString(name): // a broken code is an error, not a remark
			objects += find.Count
		default:
			h.Others = append(h.Others, Other{name, find.Count, find.Samples})
			others += find.Count
			delete(entries, name)
		}
	}
	h.Tally.Finds = entries
	slices.SortFunc(h.Others, func(a, b Other) int { return cmp.Compare(a.Name, b.Name) })
	// Some of the others are remarks on a soup, which a total may or may not include.
	if total < objects || total > objects+others {
		return fmt.Errorf("the log is cut off or edited: its table holds %d objects, and @NUM_OBJECTS says %d", objects+others, total)
	}
	return nil
}
