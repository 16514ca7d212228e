package cli

import (
	"errors"
	"strings"
	"testing"
)

func written(t *testing.T, table *table, width int) string {
	t.Helper()
	var text strings.Builder
	if err := table.write(&text, width); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestTableFitsWithoutCuttingCodes(t *testing.T) {
	table := newTable(codeColumn("Code"), textColumn("Name"), textColumn("Unused"), numberColumn("soups/s"),
		pictureColumn("Picture"), codeColumn("Soup"), textColumn("Extra").ifRoom())
	table.add("xs4_33", "block\x1b[2J", nil, uint64(1234567), "  o\n\no", "a1", "dropped")
	table.add("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine", "", 2, "", "a_very_long_seed_for_a_soup_12")
	table.add("xp2_7", "点滅器", "", 30, "ooo", "a2")
	want := `
Code          Name            soups/s  Picture  Soup
────────────  ────────────  ─────────  ───────  ────────────
xs4_33        block\x1b[2J  1,234,567    o      a1

                                       o
yl144_1_16_afb5f3db909e60548f086e22ee3353ac
              block-laying          2           ↓
              switch
              engine
  ↳ a_very_long_seed_for_a_soup_12
xp2_7         点滅器               30  ooo      a2
`
	if got := "\n" + written(t, table, 60); got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
}

func TestTableAlignsAcrossChunks(t *testing.T) {
	table := newTable(numberColumn("N"), textColumn("Word"))
	for i := range 2*tableChunk + 1 {
		table.add(i, "x")
	}
	lines := strings.Split(written(t, table, 80), "\n")
	if len(lines) != 2*tableChunk+4 || lines[2] != "    0  x" || lines[len(lines)-2] != "1,000  x" {
		t.Errorf("%d lines, from %q to %q", len(lines), lines[2], lines[len(lines)-2])
	}
}

func TestTableMarksAShortenedCode(t *testing.T) {
	table := newTable(codeColumn("Code"))
	table.add("xs9999_" + strings.Repeat("v", 100_000))
	if got := written(t, table, 80); !table.shortened || !strings.HasSuffix(got, "vvv…\n") {
		t.Errorf("got %.200q", got)
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestTableReportsAFailedWrite(t *testing.T) {
	table := newTable(numberColumn("N"))
	table.add(1)
	full := errors.New("full")
	if err := table.write(failingWriter{full}, 80); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}
