// Package names knows what Life's common objects and famous patterns are
// called. The same shape in another rule is another thing, and has no name here.
package names

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"lifezoo/engine/rule"
)

var (
	rowOfCode = sync.OnceValue(func() map[string][]string {
		rows := make(map[string][]string, len(objects))
		for _, row := range objects {
			rows[row[0]] = row
		}
		return rows
	})
	codeOfKey = sync.OnceValue(func() map[string]string {
		codes := make(map[string]string, len(objects))
		for _, row := range objects {
			for _, name := range row[1:] {
				codes[Key(name)] = row[0]
			}
		}
		return codes
	})
)

// Of returns an object's common name, or "".
func Of(r rule.Rule, code string) string {
	if row := rowOfCode()[code]; row != nil && r == rule.Life {
		return row[1]
	}
	return ""
}

// Aliases returns the object's names other than the one Of gives, such as "LWSS".
func Aliases(r rule.Rule, code string) []string {
	if row := rowOfCode()[code]; row != nil && r == rule.Life {
		return slices.Clone(row[2:])
	}
	return nil
}

// Code returns the code of the object with this name or alias, compared by Key.
func Code(r rule.Rule, name string) (string, bool) {
	if r != rule.Life {
		return "", false
	}
	code, ok := codeOfKey()[Key(name)]
	return code, ok
}

// All lists every name and alias that Code knows in the rule.
func All(r rule.Rule) []string {
	if r != rule.Life {
		return nil
	}
	return namesIn(objects)
}

func namesIn(rows [][]string) (names []string) {
	for _, row := range rows {
		names = append(names, row[1:]...)
	}
	return names
}

// Key returns the form in which names are compared: in lower case, without
// spaces, hyphens, underscores or apostrophes. Only a blank name has an empty key.
func Key(name string) string {
	key := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) || strings.ContainsRune("_'’", r) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r)) // by way of the capital, σ and ς meet
	}, name)
	return cmp.Or(key, strings.TrimSpace(name))
}

const (
	maxSuggestions = 3
	maxSlips       = 3 // edits, however long the name
	minFragment    = 4 // letters that must be typed for part of a name to count
)

// Suggest returns up to three of the known names that a mistyped or unfinished
// one may have meant. Of equally good ones, it prefers the earlier in known.
func Suggest(typed string, known []string) []string {
	key := Key(typed)
	length := utf8.RuneCountInString(key)
	allowed := min((length+1)/3, maxSlips)
	var best []string
	least := allowed + 1
	for _, name := range known {
		other := Key(name)
		slips := allowed + 2
		if gap := utf8.RuneCountInString(other) - length; max(gap, -gap) <= allowed {
			slips = levenshtein.ComputeDistance(key, other)
		}
		if slips > allowed {
			if length < minFragment || !strings.Contains(other, key) {
				continue
			}
			slips = allowed + 1
		}
		if slips < least {
			best, least = nil, slips
		}
		if slips == least && len(best) < maxSuggestions && !slices.Contains(best, name) {
			best = append(best, name)
		}
	}
	return best
}
