package names

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var lists = []string{
	"xp2_7 the \"first\", by far\nxs4_33 Zoë\n",
	"\ufeff# mine\r\n\r\n  XP2_7   the \"first\", by far \r\nxs4_33\tZoë",
	"code,name\n\"xp2_7\",\"the \"\"first\"\", by far\"\n,\nxs4_33, Zoë,\n",
	"My zoo\n\nName\tCount\tCode\nthe \"first\", by far\t3\txp2_7\n\t1\txs4_252\nZoë\t\txs4_33\n",
	"sep=;\napgcode;name\nxp2_7;the \"first\", by far\nxs4_33;Zoë\n",
}

func TestReadList(t *testing.T) {
	want := []Entry{{Code: "xp2_7", Name: `the "first", by far`}, {Code: "xs4_33", Name: "Zoë"}}
	for _, text := range lists {
		got, err := ReadList(strings.NewReader(text))
		if !slices.EqualFunc(got, want, func(a, b Entry) bool { return a.Code == b.Code && a.Name == b.Name }) {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"# nothing\n":             "no names",
		"xp2_7 a\nblock xs4_33\n": `line 2: "block" is not a code`,
		"\nxp2_7\n":               "line 2: xp2_7 has no name",
		"xp2_7,B3/S23,blinker\n":  "line 1: the columns",
		"xp2_7 Zo\xeb\n":          "line 1: the text is not UTF-8",
	} {
		if _, err := ReadList(strings.NewReader(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzReadList(f *testing.F) {
	for _, text := range lists {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		entries, _ := ReadList(strings.NewReader(text))
		for _, e := range entries {
			if e.Code == "" || e.Name == "" || e.Name != strings.TrimSpace(e.Name) || strings.Contains(e.Name, "\n") {
				t.Fatalf("read %+v", e)
			}
		}
	})
}
