// Package gallery writes a catalogue as one web page that needs no server and
// no network. The page runs each object itself, from its cells and its rule.
package gallery

import (
	"bufio"
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"

	"lifezoo/engine/object"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

// MaxObjects is the most that a gallery holds: browsers choke on far larger pages.
const MaxObjects = 250_000

// The page parses every card at once, but details only a chunk at a time, as they are seen.
const chunkSize = 200

//go:embed assets
var assets embed.FS

// Census is a kind of soup and how many of them were searched.
type Census struct {
	Name  string `json:"name"`
	Soups uint64 `json:"soups"`
}

// Count is how often one census found an object.
type Count struct {
	Census Census
	Count  uint64
}

// Fact is a line of an object's table of statistics.
type Fact [2]string

// Entry is an object as the gallery shows it. All its text is shown as text.
type Entry struct {
	object.Summary
	Code, Name    string
	Aliases, Tags []string
	Universe      rule.Universe
	FirstSeen     time.Time
	Counts        []Count

	Cells  pattern.Pattern // none if it has no picture; for growth, a pattern that starts it
	Stator pattern.Pattern
	Shift  pattern.Cell

	Details
}

// Details is what only the detail view shows.
type Details struct {
	Facts     []Fact `json:"facts,omitempty"`
	Note      string `json:"note,omitempty"`
	FirstSoup string `json:"firstSoup,omitempty"`
	Replay    string `json:"replay,omitempty"` // the command that rebuilds the first soup
	Address   string `json:"address,omitempty"`
	RLE       string `json:"rle,omitempty"`
}

// Writer streams a gallery, in memory that does not grow with the number of objects.
type Writer struct {
	out       *bufio.Writer // keeps the first error
	objects   int
	cards     [][]any
	details   []detail
	universes interned[rule.Universe]
	censuses  interned[Census]
}

type detail struct {
	Details
	Cells  []int  `json:"cells,omitempty"`
	Stator []int  `json:"stator,omitempty"`
	Shift  [2]int `json:"shift,omitzero"`
}

// NewWriter begins a gallery. Close ends it.
func NewWriter(w io.Writer) *Writer {
	g := &Writer{out: bufio.NewWriter(w)}
	head, tail, _ := strings.Cut(asset("page.html"), "/* page.css */")
	fmt.Fprint(g.out, head, asset("page.css"), tail)
	return g
}

// IsGallery reports whether a file begins as a gallery does.
func IsGallery(file io.Reader) bool {
	head, _ := io.ReadAll(io.LimitReader(file, 512))
	return bytes.Contains(head, []byte(`<meta name="generator" content="lifezoo">`))
}

// Add puts an object in the gallery.
func (g *Writer) Add(e Entry) error {
	if g.objects++; g.objects > MaxObjects {
		return fmt.Errorf("a gallery holds at most %d objects", MaxObjects)
	}
	counts := []uint64{}
	for _, c := range e.Counts {
		counts = append(counts, uint64(g.censuses.index(c.Census)), c.Count)
	}
	// The order is that of readCard in zoo.js.
	g.cards = append(g.cards, []any{
		e.Code, e.Name, e.Kind, e.Period, e.Population, g.universes.index(e.Universe),
		e.FirstSeen.Unix(), counts, e.Tags, e.Aliases,
	})
	d := detail{Details: e.Details, Cells: deltas(e.Cells), Shift: [2]int{e.Shift.X, e.Shift.Y}}
	if e.Kind == object.Oscillator {
		d.Stator = deltas(e.Stator)
	}
	if g.details = append(g.details, d); len(g.details) < chunkSize {
		return nil
	}
	return g.flush()
}

func (g *Writer) flush() error {
	if len(g.cards) == 0 {
		return nil
	}
	if err := g.data("cards", g.cards); err != nil {
		return err
	}
	err := g.data("details", g.details)
	g.cards, g.details = g.cards[:0], g.details[:0]
	return err
}

// data embeds a value. JSON's escape of "<" keeps any text from ending the element.
func (g *Writer) data(class string, value any) error {
	fmt.Fprintf(g.out, `<script type="application/json" class="%s">`, class)
	if err := json.NewEncoder(g.out).Encode(value); err != nil {
		return err
	}
	_, err := g.out.WriteString("</script>\n")
	return err
}

// Close writes the end of the page. searched lists the censuses to be counted
// in its totals besides those that found its objects.
func (g *Writer) Close(searched []Census) error {
	if err := g.flush(); err != nil {
		return err
	}
	for _, c := range searched {
		g.censuses.index(c)
	}
	universes := make([]map[string]any, len(g.universes.values))
	for i, u := range g.universes.values {
		universes[i] = map[string]any{
			"rule": u.Rule.String(), "table": table(u.Rule),
			"width": u.Grid.Width, "height": u.Grid.Height, "wrap": u.Grid.Wrap,
		}
	}
	index := map[string]any{"universes": universes, "censuses": append([]Census{}, g.censuses.values...)}
	if err := g.data("index", index); err != nil {
		return err
	}
	for _, name := range []string{"zoo.js", "specimen.js", "shelves.js", "detail.js", "page.js"} {
		fmt.Fprint(g.out, "<script>\n", asset(name), "</script>\n")
	}
	return g.out.Flush()
}

func asset(name string) string {
	text, err := fs.ReadFile(assets, "assets/"+name)
	if err != nil {
		panic(err) // embedded, so only a misspelt name gets here
	}
	return string(text)
}

// table writes the fate of each of the 512 neighbourhoods, which serves every isotropic rule.
func table(r rule.Rule) string {
	fates := bytes.Repeat([]byte("0"), int(rule.Neighbourhoods))
	for n := range rule.Neighbourhoods {
		if r.Next(n) {
			fates[n] = '1'
		}
	}
	return string(fates)
}

// deltas lists the step in x and y to each cell from the one before, starting at the origin.
func deltas(p pattern.Pattern) []int {
	steps := make([]int, 0, 2*len(p))
	var last pattern.Cell
	for _, c := range p {
		steps, last = append(steps, c.X-last.X, c.Y-last.Y), c
	}
	return steps
}

// interned numbers values in the order they are first seen.
type interned[T comparable] struct {
	values  []T
	indices map[T]int
}

func (in *interned[T]) index(value T) int {
	i, ok := in.indices[value]
	if !ok {
		if in.indices == nil {
			in.indices = map[T]int{}
		}
		i = len(in.values)
		in.values, in.indices[value] = append(in.values, value), i
	}
	return i
}
