package textcensus

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"lifezoo/internal/testkit"
)

var entries = []Entry{{"xs4_33", 54542351170150}, {"xp2_7", 1234}, {"xq4_153", 5}}

var saved = map[string]string{
	"as served":       "\"apgcode\",\"occurrences\"\n\"xs4_33\",\"54542351170150\"\n\"xp2_7\",\"1234\"\n\"xq4_153\",\"5\"\n",
	"bare":            "xs4_33,54542351170150\nxp2_7,1234\nxq4_153,5",
	"from Windows":    "\ufeffapgcode,occurrences\r\nxs4_33,54542351170150\r\n,\r\nxp2_7,1234\r\nxq4_153,5\r\n\r\n",
	"grouped":         "xs4_33,\"54,542,351,170,150\"\nxp2_7,\"1,234\"\nxq4_153,5.00\n",
	"scientific":      "xs4_33,5.4542351170150E+13\nxp2_7,1.23400e3\nxq4_153,5E+00\n",
	"from Germany":    "sep=;\nxs4_33;54.542.351.170.150\nxp2_7;1.234\nxq4_153;5\n",
	"titled":          "Census of \"b3s23\", C1\n\nCount\tNote\tCode\n54542351170150\t\txs4_33\n1 234\tblinker\tXP2_7\n5\t\txq4_153\n",
	"spaced":          "# totals\nxs4_33   54,542,351,170,150\nxp2_7 1234 \nxq4_153 5\n",
	"with non-object": "xs4_33,54542351170150\nPATHOLOGICAL,7\nxp2_7,1234\nzz_LINEAR,2\nxq4_153,5\n",
}

func TestReadsFilesAsTheyAreSaved(t *testing.T) {
	for name, text := range saved {
		c, err := Read(strings.NewReader(text))
		if err != nil || !slices.Equal(c.Entries, entries) || c.Total != 54542351171389 {
			t.Errorf("%s: %v, %v", name, c, err)
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "not a textcensus",
		"<html>Not found</html>":                 "not a textcensus",
		"xs4_33\n":                               "line 1: expected a code and a count",
		"xs4_33,1,234\n":                         "line 1: expected a code and a count",
		"xs4_33,1\nxp2_7,1,234\n":                "line 2: the row has 3 fields",
		"title\n\nxs4_33,1\nxp2_7,-4\n":          `line 4: "-4" is not a count`,
		"xs4_33,1\nxp2_7\n":                      `line 2: "" is not a count`,
		"xs4_33,1\n,5\n":                         "line 2: the count has no code",
		"xs4_33,1\n=1+1,5\n":                     `line 2: "=1+1" is not a code`,
		"xs4_33,5.45424E+13\n":                   "line 1: a spreadsheet has rounded",
		"xs4_33,5.000\n":                         "units or thousands",
		"xs4_33,1\nxs4_33,2\n":                   "line 2: xs4_33 is also on line 1",
		"\"xs4_33\",\"1\"\n\"xp2_7\",\"12":       "line 2: a quote is unmatched",
		"xs4_33,18446744073709551615\nxp2_7,1\n": "line 2: the counts add up",
	} {
		if _, err := Read(strings.NewReader(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func written(t testing.TB, entries []Entry) []byte {
	t.Helper()
	var text bytes.Buffer
	w := NewWriter(&text)
	for _, e := range entries {
		if err := w.Write(e.Code, e.Count); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	return text.Bytes()
}

func TestWritesAsCatagolueDoes(t *testing.T) {
	if got := string(written(t, entries)); got != saved["as served"] {
		t.Errorf("wrote %q", got)
	}
}

func TestReadsCatagolue(t *testing.T) {
	text, err := os.ReadFile(testkit.Reference(t, "catagolue/b3s23-C1-textcensus.csv"))
	if err != nil {
		t.Fatal(err)
	}
	c, err := Read(bytes.NewReader(text))
	if err != nil || len(c.Entries)+c.Others != 110_239 || c.Others > 10 || c.Entries[0] != entries[0] {
		t.Fatalf("%d entries and %d others, %v", len(c.Entries), c.Others, err)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range saved {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		c, err := Read(bytes.NewReader(text))
		if err != nil {
			return
		}
		again, err := Read(bytes.NewReader(written(t, c.Entries)))
		if err != nil || !slices.Equal(again.Entries, c.Entries) {
			t.Fatalf("%v came back as %v, %v", c.Entries, again.Entries, err)
		}
	})
}
