package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"lifezoo/catalog"
	"lifezoo/catalog/names"
	"lifezoo/engine/census"
	"lifezoo/internal/safetext"
)

const (
	newShown, rarestShown = 10, 5
	// candidates is how many of a search's rarest are looked up in the catalogue.
	candidates = 200
)

func (h *hunt) report() error {
	if toStdout(h.options.haul) {
		h.stdout = h.stderr
	}
	if h.options.format == formatJSON {
		return buffered(h.stdout, h.writeJSON)
	}
	h.printTotals()
	return h.printFinds()
}

func (h *hunt) soups() uint64 { return h.searched.Count() - h.repeated }

// unfinished reports whether soups that were asked for remain.
func (h *hunt) unfinished() bool {
	return !h.options.endless() && h.searched.Count() < h.job.Spans.Count()
}

// skipped counts the recorded soups that the search passed over.
func (h *hunt) skipped() uint64 {
	passed := h.wanted.Without(h.job.Spans)
	if rest := h.job.Spans.Without(h.searched); len(rest) > 0 {
		passed = passed.Intersect(census.Range(0, rest[0].From))
	}
	return passed.Count() + h.repeated
}

func (h *hunt) writeJSON(w io.Writer) error {
	head, err := marshal(struct {
		censusName
		Seed        string  `json:"seed"`
		From        uint64  `json:"from"`
		Soups       uint64  `json:"soups"`
		Skipped     uint64  `json:"skipped"`
		Objects     uint64  `json:"objects"`
		Seconds     float64 `json:"seconds"`
		Interrupted bool    `json:"interrupted"`
	}{
		newCensusName(h.job.Census), h.job.Seed, h.wanted[0].From, h.soups(), h.skipped(), h.objects,
		jsonSeconds(h.took), h.ctx.Err() != nil && len(h.job.Spans.Without(h.searched)) > 0,
	}, "  ")
	if err != nil {
		return err
	}
	// The new codes are streamed, since there may be millions. They need no escaping.
	fmt.Fprintf(w, "%s,\n  \"new\": [", bytes.TrimSuffix(head, []byte("\n}\n")))
	lines := bufio.NewScanner(h.finds.codes.reader())
	lines.Buffer(nil, many)
	comma, end := "", "]\n}\n"
	for lines.Scan() {
		fmt.Fprintf(w, "%s\n    \"%s\"", comma, lines.Bytes())
		comma, end = ",", "\n  ]\n}\n"
	}
	fmt.Fprint(w, end)
	return lines.Err()
}

func (h *hunt) printTotals() {
	say := func(format string, args ...any) {
		h.printf("%s\n", wrap(safetext.Line(fmt.Sprintf(format, args...)), h.stdout.width()))
	}
	if len(h.job.Spans) == 0 {
		say("Skipped %s of seed %s: all are recorded already.", counted(h.skipped(), "soup"), h.job.Seed)
		return
	}
	searched := h.searched.Count()
	say("Searched %s in %s (%s soups/s), seed %s.", counted(searched, "soup"), durationText(h.took), speedText(searched, h.took), h.job.Seed)
	if skipped := h.skipped() - h.repeated; skipped > 0 {
		say("Skipped %s recorded already.", counted(skipped, "soup"))
	}
	if h.repeated > 0 {
		say("Another search recorded %s of them first; they count once.", grouped(h.repeated))
	}
	kinds := counted(len(h.finds.byCode), "kind")
	if h.finds.spent >= findsBudget {
		kinds = "over " + kinds
	}
	switch fresh := h.fresh.Load(); {
	case h.soups() == 0:
	case toStdout(h.options.haul):
		say("Found %s of %s.", counted(h.objects, "object"), kinds)
	case h.options.haul != "":
		say("Found %s of %s; the haul is %s.", counted(h.objects, "object"), kinds, h.options.haul)
	case fresh == 0:
		say("Found %s of %s, none new to the catalogue.", counted(h.objects, "object"), kinds)
	default:
		say("Found %s of %s, %s new to the catalogue.", counted(h.objects, "object"), kinds, grouped(fresh))
	}
	if h.unfinished() && h.options.haul == "" {
		rest := h.job.Spans.Without(h.searched)
		h.printf("To finish: %s\n", searchAgainCommand(h.job.Census, h.job.Seed, census.Span{From: rest[0].From, To: h.wanted[0].To}))
	}
}

func (h *hunt) printFinds() error {
	var fresh, known []*runFind
	for _, find := range h.finds.rarest() {
		if find.fresh && len(fresh) < newShown {
			fresh = append(fresh, find)
		} else if !find.fresh && len(known) < candidates {
			known = append(known, find)
		}
	}
	shown := slices.Concat(fresh, known)
	if len(shown) == 0 {
		return nil
	}
	r := h.rarities(shown)
	slices.SortStableFunc(known, func(a, b *runFind) int { return cmp.Compare(r.count(a), r.count(b)) })
	known = known[:min(len(known), rarestShown)]

	heading := "New"
	if total := h.fresh.Load(); total > int64(len(fresh)) {
		heading = fmt.Sprintf("New: the %d rarest of %s ('lifezoo list --new' has them all)", len(fresh), grouped(total))
	}
	if err := h.printSection(heading, h.findsTable(fresh, r)); err != nil {
		return err
	}
	heading = "Rarest"
	if len(fresh) > 0 {
		heading = "Rarest of those seen before"
	}
	if err := h.printSection(heading, h.findsTable(known, r)); err != nil {
		return err
	}
	h.printf("\nReplay: %s\n", replayCommand(h.job.Census, census.SoupName(h.job.Seed, slices.Concat(fresh, known)[0].soup)))
	return nil
}

// rarities judges finds by all that the catalogue holds of their census. If
// entries is nil, it judges by this search alone.
type rarities struct {
	entries map[string]*catalog.Object
	soups   uint64
}

func (r rarities) count(find *runFind) uint64 {
	if entry := r.entries[find.code]; entry != nil {
		return entry.Count
	}
	return find.count
}

func (h *hunt) rarities(of []*runFind) rarities {
	alone := rarities{soups: h.searched.Count()}
	if h.options.haul != "" {
		return alone
	}
	// The soups are safe by now, so a busy catalogue is not worth a wait or a failure.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(h.ctx), grace/2)
	defer cancel()
	c := h.job.Census
	entries, err := h.catalogue().Lookup(ctx, c.Rule, mapped(of, func(f *runFind) string { return f.code })...)
	if err != nil {
		return alone
	}
	stats, err := h.catalogue().Stats(ctx)
	i := slices.IndexFunc(stats.Censuses, func(s catalog.CensusStats) bool { return s.Census == c })
	if err != nil || i < 0 {
		return alone
	}
	for _, entry := range entries {
		if j := slices.IndexFunc(entry.Counts, func(count catalog.Count) bool { return count.Census == c }); j >= 0 {
			entry.Count = entry.Counts[j].Count
		}
	}
	return rarities{entries, stats.Censuses[i].Soups}
}

func (h *hunt) findsTable(of []*runFind, r rarities) *table {
	t := newTable(codeColumn("Code"), textColumn("Name"), numberColumn("Found").ifRoom(), numberColumn("Rarity"), codeColumn("Soup"))
	for _, find := range of {
		name := names.Of(h.job.Census.Rule, find.code)
		if entry := r.entries[find.code]; entry != nil {
			name = entry.CommonName()
		}
		t.add(find.code, name, find.count, strings.TrimSuffix(rarityText(r.count(find), r.soups), " soups"), census.SoupName(h.job.Seed, find.soup))
	}
	return t
}
