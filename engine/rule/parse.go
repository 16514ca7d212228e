package rule

import (
	"fmt"
	"regexp"
	"strings"
)

// named holds the rules known by a name, keyed without spaces or punctuation.
var named = map[string]string{
	"life": "b3/s23", "conway": "b3/s23", "conwayslife": "b3/s23", "gameoflife": "b3/s23",
	"highlife": "b36/s23", "daynight": "b3678/s34678", "dayandnight": "b3678/s34678",
	"seeds": "b2/s", "34life": "b34/s34", "2x2": "b36/s125", "morley": "b368/s245",
	"drylife": "b37/s23", "pedestrianlife": "b38/s23", "eightlife": "b3/s238", "honeylife": "b38/s238",
	"maze": "b3/s12345", "replicator": "b1357/s1357", "diamoeba": "b35678/s5678",
	"lifewithoutdeath": "b3/s012345678", "tlife": "b3/s2-i34q", "justfriends": "b2-a/s12",
}

const conditions = `(?:[0-8](?:-?[` + allLetters + `]+)?)*`

var (
	punctuation = strings.NewReplacer(" ", "", "&", "", "'", "", "-", "", "_", "")
	condition   = regexp.MustCompile(`([0-8])(-?)([a-z]*)`)
	spellings   = []*regexp.Regexp{
		regexp.MustCompile(`^b(?P<b>` + conditions + `)[/_]?s(?P<s>` + conditions + `)$`),
		regexp.MustCompile(`^s(?P<s>` + conditions + `)[/_]?b(?P<b>` + conditions + `)$`),
		regexp.MustCompile(`^(?P<s>` + conditions + `)/(?P<b>` + conditions + `)$`),
	}
)

// Parse reads a Life-like or isotropic rule in any spelling in use:
// "B36/S23", "b36s23", "23/36", "S23/B36", "B2-a/S12" or a name such as "HighLife".
func Parse(text string) (Rule, error) {
	plain := strings.ToLower(strings.Join(strings.Fields(text), ""))
	if known, ok := named[punctuation.Replace(plain)]; ok {
		plain = known
	}
	for _, spelling := range spellings {
		m := spelling.FindStringSubmatch(plain)
		if m == nil {
			continue
		}
		var r Rule
		for i, half := range []string{"b", "s"} {
			if err := r.allow(Neighbourhood(i)*Centre, m[spelling.SubexpIndex(half)]); err != nil {
				return Rule{}, fmt.Errorf("rule %.60q: %w", text, err)
			}
		}
		if r.Next(0) {
			return Rule{}, fmt.Errorf("rule %.60q is not supported: with B0, empty space comes alive", text)
		}
		r.name = "B" + r.spell(0) + "/S" + r.spell(Centre)
		return r, nil
	}
	return Rule{}, fmt.Errorf("rule %.60q is not supported: use a two-state rule such as B36/S23 or B2-a/S12", text)
}

// MustParse is Parse for rules written in a program; it panics on a bad one.
func MustParse(text string) Rule {
	r, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return r
}

// allow adds conditions such as "2-i34q" for a dead (0) or live (Centre) cell.
func (r *Rule) allow(centre Neighbourhood, conditions string) error {
	for _, m := range condition.FindAllStringSubmatch(conditions, -1) {
		count, except, letters := int(m[1][0]-'0'), m[2] == "-", m[3]
		if stray := strings.Trim(letters, lettersFor(count)); stray != "" {
			return fmt.Errorf("there is no neighbourhood %d%c", count, stray[0])
		}
		for n := range Neighbourhoods {
			listed := letters == "" || strings.IndexByte(letters, letterOf[n]) >= 0
			if n&Centre == centre && n.Neighbours() == count && listed != except {
				r.table[n>>6] |= 1 << (n & 63)
			}
		}
	}
	return nil
}
