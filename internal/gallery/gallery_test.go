package gallery

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"lifezoo/engine/object"
	"lifezoo/engine/patfile"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

var (
	page  = flag.String("page", "", "a gallery for TestScreenshots to photograph")
	shots = flag.String("shots", ".", "the folder for its screenshots")
)

const (
	markup = `</script><img src=x onerror="document.title='run'"><!--`
	codes  = `[...document.querySelectorAll(".card .code")].map((code) => code.textContent)`
)

var lifeC1, highLifeC1 = Census{"B3/S23 C1", 1_000_000}, Census{"B36/S23 C1", 1000}

func entry(t testing.TB, r rule.Rule, code, name string, day int, counts ...Count) Entry {
	o, err := object.Decode(r, code)
	if err != nil {
		t.Fatal(err)
	}
	summary, _ := object.Summarise(r, code)
	return Entry{
		Summary: summary, Code: code, Name: name, Universe: o.Universe, Counts: counts, FirstSeen: time.Date(2027, 1, day, 12, 0, 0, 0, time.UTC),
		Cells: o.Cells, Stator: o.Stator(), Shift: o.Shift,
		Details: Details{RLE: patfile.File{Universe: o.Universe, Cells: o.Cells}.RLE(), FirstSoup: "demo" + code},
	}
}

func smallZoo(t testing.TB) []Entry {
	toad := entry(t, rule.Life, "xp2_7e", markup, 5, Count{lifeC1, 40})
	toad.Note, toad.Tags = markup, []string{markup}
	return []Entry{
		entry(t, rule.Life, "xs4_33", "block", 1, Count{lifeC1, 6_000_000}),
		entry(t, rule.Life, "xp2_7", "blinker", 2, Count{lifeC1, 5_000_000}),
		entry(t, rule.Life, "xq4_153", "glider", 3, Count{lifeC1, 2_000_000}),
		entry(t, rule.Life, "xp15_4r4z4r4", "pentadecathlon", 4, Count{lifeC1, 50}),
		toad,
		entry(t, rule.MustParse("B36/S23"), "xs6_696", "", 6, Count{highLifeC1, 10}),
		{Summary: object.Summary{Kind: object.Unsettled}, Code: "unsettled", Universe: rule.Universe{Rule: rule.Life}, Counts: []Count{{lifeC1, 1}}},
	}
}

func write(t testing.TB, w io.Writer, entries []Entry) {
	g := NewWriter(w)
	for _, e := range entries {
		if err := g.Add(e); err != nil {
			t.Fatal(err)
		}
	}
	if err := g.Close(nil); err != nil {
		t.Fatal(err)
	}
}

func (b tab) visit(entries []Entry) {
	file, err := os.Create(filepath.Join(b.TempDir(), "index.html"))
	b.must(err)
	write(b, file, entries)
	b.must(file.Close())
	b.open(file.Name())
}

func TestIsGallery(t *testing.T) {
	var text strings.Builder
	write(t, &text, nil)
	if !IsGallery(strings.NewReader(text.String())) || IsGallery(strings.NewReader("<!doctype html><title>lifezoo</title>")) {
		t.Error("a gallery is not told from another page")
	}
}

func TestInBrowser(t *testing.T) {
	b := newTab(t)
	b.run("filters and orders", testFilters)
	b.run("keyboard and detail", testKeyboard)
	b.run("text stays text", testText)
	b.run("animation", testAnimation)
	b.run("rules and grids", testRules)
	b.run("many objects", testMany)
	b.run("dark phone", testPhone)
}

func testFilters(b tab) {
	b.visit(smallZoo(b))
	b.want(codes, "xq4_153,xp15_4r4z4r4,xp2_7,xp2_7e,xs4_33,unsettled,xs6_696")
	b.want(`document.querySelector("#shelves h2").innerText`, "Period 4\n1 spaceship · B3/S23")
	for _, c := range [][3]string{
		{"text", "PENTA-dec", "xp15_4r4z4r4"}, {"text", "xs4", "xs4_33"}, {"text", "nothing", ""},
		{"period", "2", "xp2_7,xp2_7e"}, {"period", "3..", "xq4_153,xp15_4r4z4r4"}, {"period", "4,15", "xq4_153,xp15_4r4z4r4"}, {"period", "x", ""},
		{"population", "3..4", "xp2_7,xs4_33"}, {"kind", "still", "xs4_33,xs6_696"},
		{"scope", "rule B36/S23", "xs6_696"}, {"scope", "census 1", "xs6_696"},
	} {
		b.fill(c[0], c[1])
		b.want(codes, c[2])
		b.want(`$("nothing").hidden`, fmt.Sprint(c[2] != ""))
		b.eval("form.reset()")
	}
	b.click(".tick")
	b.fill("order", "rarest")
	b.want(codes, "unsettled,xp2_7e,xp15_4r4z4r4,xs6_696,xq4_153,xp2_7,xs4_33")
	b.want(`document.querySelectorAll(".rarity")[2].textContent`, "1 in 20,000 soups")
	b.fill("order", "newest")
	b.want(codes, "xs6_696,xp2_7e,xp15_4r4z4r4,xq4_153,xp2_7,xs4_33,unsettled")
}

func testKeyboard(b tab) {
	_, err := chromedp.CallBrowser(b.ctx, browser.SetPermission,
		browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: browser.PermissionSettingGranted})
	b.must(err)
	zoo := smallZoo(b)
	b.visit(zoo)
	b.press("/" + kb.Backspace + "xp") // unlike a keyboard, chromedp types a key whose default was prevented
	b.want(codes, "xp15_4r4z4r4,xp2_7,xp2_7e")
	b.press(strings.Repeat(kb.Tab, 7) + kb.ArrowRight + kb.Enter)
	b.want(`$("detail").open && $("detail-name").textContent + " " + $("first-soup").textContent`, "blinker demoxp2_7")
	b.click("#copy")
	b.want(`$("copied").textContent`, "Copied. Paste it into Golly.")
	b.want("await navigator.clipboard.readText()", zoo[1].RLE)
	b.press(kb.ArrowLeft + kb.Escape)
	b.want(`!$("detail").open && document.activeElement.querySelector("strong")?.textContent`, "pentadecathlon")
}

func testText(b tab) {
	b.visit(smallZoo(b))
	b.fill("text", "xp2_7e")
	b.click(".card")
	b.want(`["detail-name", "detail-note", "detail-tags"].map((id) => $(id).textContent).join("")`, strings.Repeat(markup, 3))
	b.want("document.images.length + document.title", "0A Life zoo")
}

func testAnimation(b tab) {
	const pixels = `document.querySelector(".card canvas").toDataURL()`
	b.visit(smallZoo(b))
	b.eval("window.before = " + pixels)
	b.want("before !== "+pixels, "true")

	b.prefer("prefers-reduced-motion", "reduce")
	b.visit(smallZoo(b))
	b.want("ticks > 6", "true")
	b.want("shelves.specimens().some((specimen) => specimen.generation > 0)", "false")
	b.prefer("prefers-reduced-motion", "")
}

// The page's own engine must agree with ours.
func testRules(b tab) {
	const generations = 12
	random := rand.New(rand.NewPCG(1, 2))
	var entries []Entry
	var ends []pattern.Pattern
	for _, name := range []string{
		"B3/S23", "B2-a/S12", "B3/S2-i34q", "B2ce3-ak/S1e23", "B3678/S34678:P9,7", "B2-a/S12:T8,11", "B13/S024:T1,2", "B1e2i/S1c:T2,5",
	} {
		u, err := rule.ParseUniverse(name)
		b.must(err)
		p := pattern.Pattern{{}}
		for range 60 {
			p = p.Union(pattern.Pattern{{X: random.IntN(cmp.Or(u.Grid.Width, 12)), Y: random.IntN(cmp.Or(u.Grid.Height, 12))}})
		}
		entries = append(entries, Entry{Summary: object.Summary{Kind: object.Growth}, Code: name, Universe: u, Cells: p})
		for range generations {
			p = object.Step(u, p)
		}
		ends = append(ends, p)
	}
	b.visit(entries)
	for i, end := range ends {
		b.want(fmt.Sprintf(`(() => {
			const specimen = new Specimen(zoo.objects[%d]);
			for (let t = 0; t < %d; t++) specimen.advance();
			return "[" + [...specimen.cells].sort((a, b) => a - b).map((cell) => "{" + xOf(cell) + " " + yOf(cell) + "}").join(" ") + "]";
		})()`, i, generations), fmt.Sprint(end))
	}
}

func manyEntries(t testing.TB, n int) []Entry {
	entries := make([]Entry, n)
	block := entry(t, rule.Life, "xs4_33", "", 1)
	for i := range entries {
		entries[i] = block
		entries[i].Code, entries[i].Counts = fmt.Sprint("xs4_", i), []Count{{lifeC1, uint64(n - i)}}
	}
	return entries
}

func testMany(b tab) {
	n := 100_000
	if testing.Short() {
		n = 5000
	}
	b.visit(append(manyEntries(b, n), smallZoo(b)[1]))
	for b.eval(`shelves.items.some((item) => !item.heading && !item.object)`) == "true" {
		b.eval(`shelves.focus(shelves.items.length - 1)`)
		b.press(kb.Enter)
	}
	b.press(kb.End)
	b.want(codes+".at(-1)", fmt.Sprint("xs4_", n-1))
	b.want(codes+".length < 100", "true")
	b.fill("text", fmt.Sprint("xs4_", n-2))
	b.want(codes, fmt.Sprint("xs4_", n-2))
}

func testPhone(b tab) {
	const paper = "getComputedStyle(document.body).backgroundColor"
	b.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.prefer("prefers-color-scheme", "dark")
	b.visit(smallZoo(b))
	b.want("document.documentElement.scrollWidth", "360")
	b.want(paper, "rgb(13, 18, 27)")
	b.click("#theme")
	b.want(paper, "rgb(246, 242, 233)")
	b.click("#pride")
	b.want(`$("detail").open && $("detail").scrollWidth`, "360")
}

// TestScreenshots photographs a real gallery, for the README and for a look at a change of design.
func TestScreenshots(t *testing.T) {
	if *page == "" {
		t.Skip("give -page FILE -shots FOLDER")
	}
	b := newTab(t)
	for _, screen := range []struct {
		name          string
		width, height int64
	}{{"desktop", 1280, 1000}, {"phone", 390, 844}} {
		for _, theme := range []string{"light", "dark"} {
			name := filepath.Join(*shots, screen.name+"-"+theme)
			b.do(chromedp.EmulateViewport(screen.width, screen.height), chromedp.Navigate("about:blank"))
			b.prefer("prefers-color-scheme", theme)
			b.open(*page)
			b.screenshot(name + ".png")
			b.eval("scrollBy(0, innerHeight)")
			b.screenshot(name + "-scrolled.png")
			b.click("#pride")
			b.screenshot(name + "-detail.png")
		}
	}
	t.Log(b.eval(`["rarest", "newest", "commonest"].map((order) => {
		const start = performance.now();
		fields.order.value = order;
		applyFilters();
		return order + " takes " + Math.round(performance.now() - start) + " ms";
	}) + ", loading " + Math.round(performance.getEntriesByType("navigation")[0].duration) + " ms"`))
}

func BenchmarkWrite100k(b *testing.B) {
	entries := manyEntries(b, 100_000)
	for b.Loop() {
		write(b, io.Discard, entries)
	}
}
