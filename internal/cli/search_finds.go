package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"lifezoo/catalog"
	"lifezoo/catalog/names"
	"lifezoo/engine/census"
	"lifezoo/engine/object"
	"lifezoo/engine/rule"
	"lifezoo/internal/safetext"
)

// findsBudget bounds the bytes spent on the summary, however long the search.
const findsBudget = 16 << 20

// finds is what a search remembers for its summary. Once its budget is spent it
// takes no further kinds of object; the catalogue has them all.
type finds struct {
	byCode map[string]*runFind
	spent  int

	keepCodes bool
	codes     spool // every new code, one a line
}

// runFind is one kind of object in one search.
type runFind struct {
	code  string
	count uint64
	soup  uint64 // the first that held it
	fresh bool   // new to the catalogue
}

func (f *finds) count(tally *census.Tally) {
	const overhead = 100 // of a map entry
	if f.byCode == nil {
		f.byCode = map[string]*runFind{}
	}
	for code, find := range tally.Finds {
		if known := f.byCode[code]; known != nil {
			known.count += find.Count
		} else if f.spent < findsBudget {
			f.byCode[code] = &runFind{code: code, count: find.Count, soup: find.Samples[0]}
			f.spent += len(code) + overhead
		}
	}
}

func (f *finds) markNew(codes []string) {
	for _, code := range codes {
		if find := f.byCode[code]; find != nil {
			find.fresh = true
		}
		if f.keepCodes {
			f.codes.add(code)
		}
	}
}

// rarest returns the finds with the rarest first.
func (f *finds) rarest() []*runFind {
	return slices.SortedFunc(maps.Values(f.byCode), func(a, b *runFind) int {
		return cmp.Or(cmp.Compare(a.count, b.count), moreNotable(a.code, b.code))
	})
}

// moreNotable orders equally rare objects: still lifes last, then the larger first.
func moreNotable(a, b string) int {
	still := func(code string) int {
		if code[1] == 's' {
			return 1
		}
		return 0
	}
	return cmp.Or(cmp.Compare(still(a), still(b)), cmp.Compare(len(b), len(a)), cmp.Compare(a, b))
}

// announce tells of first finds, unless they still come so thick that they are
// only the common objects arriving.
func (h *hunt) announce(gain catalog.Gain, p *progress) {
	const few, thick, most = 3, 1000, 12
	seasoned := h.seasoned
	h.seasoned = seasoned || gain.Soups > 0
	if n := uint64(len(gain.New)); !seasoned || n > few && n*thick > gain.Objects {
		return
	}
	codes := slices.SortedFunc(slices.Values(gain.New), moreNotable)
	shown := len(codes)
	if shown > most {
		shown = few
	}
	for _, code := range codes[:shown] {
		line := shortCode(code) + ", " + describeCode(h.job.Census.Rule, code)
		if find := h.finds.byCode[code]; find != nil {
			line += ", in " + census.SoupName(h.job.Seed, find.soup)
		}
		p.print(h.stderr.styled(green, "New:") + " " + safetext.Line(line))
	}
	if more := len(codes) - shown; more > 0 {
		p.say("     and %s more", grouped(more))
	}
}

// describeCode gives an object's name, or else says what it is.
func describeCode(r rule.Rule, code string) string {
	s, err := object.Summarise(r, code)
	switch name := names.Of(r, code); {
	case name != "":
		return name
	case err != nil || s.Kind == object.Unsettled:
		return "a soup that did not settle"
	case s.Kind == object.Still:
		return fmt.Sprintf("%d-cell still life", s.Population)
	default:
		return fmt.Sprintf("period-%d %s", s.Period, s.Kind)
	}
}

// watchExplosions says so, once, if nearly every soup fails to settle.
func (h *hunt) watchExplosions(tally *census.Tally, p *progress) {
	const enough = 5 // soups to judge by
	for code, find := range tally.Finds {
		if code == object.UnsettledCode || code[0] == 'y' {
			h.unsettled += find.Count
		}
	}
	soups, c := h.searched.Count(), h.job.Census
	if h.exploding || soups < enough || float64(h.unsettled) < 0.85*float64(soups) {
		return
	}
	h.exploding = true
	verb, advice := "explodes", "Try a bounded grid, such as --grid 8x8."
	switch {
	case c.Limits != census.Limits{}:
		verb, advice = "reaches a limit", "Raise --max-generations or --max-population, or try a small --grid."
	case c.Grid.Bounded():
		verb, advice = "stays chaotic", "Try a smaller --grid, or a higher --max-generations."
	}
	p.say("Nearly every soup of %s %s: %s of %s did not settle.\n%s", c.Universe, verb, grouped(min(h.unsettled, soups)), grouped(soups), advice)
}
