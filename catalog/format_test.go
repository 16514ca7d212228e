package catalog

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"lifezoo/catalog/internal/store"
)

var keepFormat = flag.Bool("keep-format", false, "write testdata for the current format, which must not have been released")

// inventory writes out all that a catalogue holds, in a form that does not depend on this package's types.
func inventory(z *zoo) string {
	var out strings.Builder
	when := func(t time.Time) string { return t.Format(time.RFC3339Nano) }
	for _, o := range z.list(Query{}) {
		fmt.Fprintf(&out, "%s %.80s (%d) %s p%d %d cells; added %s, last seen %s; %q %q %q %q\n",
			o.Rule, o.Code, len(o.Code), o.Kind, o.Period, o.Population, when(o.Added), when(o.LastSeen), o.Name, o.Aliases, o.Note, o.Tags)
		for _, c := range o.Counts {
			fmt.Fprintf(&out, "\t%s: %d, first in %s at %s; %s\n", c.Census, c.Count, c.First.Soup, when(c.First.Time), c.Samples)
		}
	}
	for _, r := range ok(z.Runs(z.t.Context()))(z.t) {
		fmt.Fprintf(&out, "run %x %s %s %d, %s to %s, %d new, imported %t\n", r.ID, r.Census, r.Seed, r.Spans, when(r.Started), when(r.Ended), r.New, r.Imported)
	}
	for _, c := range ok(z.Stats(z.t.Context()))(z.t).Censuses {
		fmt.Fprintf(&out, "census %s: %d objects in %d soups; longest %v\n", c.Census, c.Objects, c.Soups, c.Longest)
	}
	return out.String()
}

// A catalogue of a released format must open in every later release. Keep a
// new format's with: go test ./catalog -run KeptCatalogue -keep-format
func TestKeptCatalogue(t *testing.T) {
	if name := "testdata/format-" + store.Format; *keepFormat {
		z := varied(t)
		ok(0, os.WriteFile(name+".db", []byte(z.bytes()), 0o666))(t)
		ok(0, os.WriteFile(name+".txt", []byte(inventory(z)), 0o666))(t)
	}
	z := zooAt(t, writeFile(t, string(ok(os.ReadFile("testdata/format-1.db"))(t))))
	ok(z.Check(t.Context()))(t)
	same(t, "its contents", inventory(z), strings.ReplaceAll(string(ok(os.ReadFile("testdata/format-1.txt"))(t)), "\r", ""))

	// It can still be written to: these soups are known, and displace the log.
	want := z.counts()
	same(t, "the gain", z.record(haulOf(c1, "a", 0, 150, 0)), Gain{Skipped: 150})
	z.record(haulOf(d8, "log", 0, 30, 9))
	delete(want, d8.String()+" "+phantom)
	want[d8.String()+" xs4_33"]++
	same(t, "the counts", z.counts(), want)
	ok(z.Check(t.Context()))(t)
}
