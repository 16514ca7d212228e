package names

import (
	"os"
	"slices"
	"strings"
	"testing"

	"lifezoo/engine/object"
	"lifezoo/engine/rule"
	"lifezoo/internal/testkit"
)

func referenceLines(t *testing.T, name string) []string {
	t.Helper()
	text, err := os.ReadFile(testkit.Reference(t, "catagolue/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

func TestNamesAgreeWithCatagolue(t *testing.T) {
	theirs := map[string]string{}
	for _, line := range referenceLines(t, "names.txt") {
		code, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		theirs[code] = name
		if ours := Of(rule.Life, code); ours != "" && !strings.EqualFold(ours, name) {
			t.Errorf("%s is %q here and %q there", code, ours, name)
		}
	}
	// The census lists the commonest objects first.
	wanted := map[string]int{"xs": 100, "xp": 30, "xq": 6, "yl": 2}
	for _, line := range referenceLines(t, "b3s23-C1-textcensus.csv") {
		code := strings.Split(line, `"`)[1]
		if theirs[code] == "" || wanted[code[:2]] == 0 {
			continue
		}
		wanted[code[:2]]--
		if Of(rule.Life, code) == "" {
			t.Errorf("%s (%s) has no name", code, theirs[code])
		}
	}
	for prefix, n := range wanted {
		if n > 0 {
			t.Errorf("the reference has %d too few named %s objects", n, prefix)
		}
	}
}

func TestEveryNameMeansOneThing(t *testing.T) {
	seen := map[string]bool{}
	for _, name := range slices.Concat(All(rule.Life), FamousNames()) {
		if seen[Key(name)] {
			t.Errorf("%q is used twice", name)
		}
		seen[Key(name)] = true
	}
	if len(rowOfCode()) != len(objects) {
		t.Error("a code has two rows")
	}
}

func TestLookUpIsForgiving(t *testing.T) {
	for name, want := range map[string]string{
		"BLINKER": "xp2_7", "lwss": "xq4_6frc", "Light-weight  Spaceship": "xq4_6frc", "pd": "xp15_4r4z4r4",
		"ship_tie": "xs12_g8o653z11", "Coe’s P8": "xp8_wgovnz234z33", "eater1": "xs7_178c", "": "", "-": "",
	} {
		if got, _ := Code(rule.Life, name); got != want {
			t.Errorf("Code(%q) = %q, want %q", name, got, want)
		}
	}
	if name, cells, ok := Famous("r pentomino"); !ok || name != "R-pentomino" || len(cells) != 5 {
		t.Errorf("Famous gave %q, %v, %v", name, cells, ok)
	}
}

func TestOtherRulesHaveNoNames(t *testing.T) {
	highLife := rule.MustParse("B36/S23")
	_, named := Code(highLife, "block")
	_, starts := Start(highLife, blockLayer)
	if named || starts || Of(highLife, "xs4_33") != "" || Aliases(highLife, "xq4_6frc") != nil || All(highLife) != nil {
		t.Error("a name of Life's labels an object of HighLife")
	}
}

func TestSuggest(t *testing.T) {
	known := append(All(rule.Life), "Zoë's gem")
	for typed, want := range map[string][]string{
		"blinkr":        {"blinker"},
		"gilder":        {"glider"},
		"pulser":        {"pulsar"},
		"pentadecathon": {"pentadecathlon"},
		"lightweight":   {"lightweight spaceship"},
		"zoes gem":      {"Zoë's gem"},
		"xwss":          {"LWSS", "MWSS", "HWSS"},
		"rhinoceros":    nil,
		"":              nil,
	} {
		if got := Suggest(typed, known); !slices.Equal(got, want) {
			t.Errorf("Suggest(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestCodesAreCanonical(t *testing.T) {
	for _, row := range objects {
		if _, grows := Start(rule.Life, row[0]); grows {
			continue
		}
		o, err := object.Decode(rule.Life, row[0])
		if err != nil || o.Code != row[0] {
			t.Errorf("%s: %v, %v", row[1], o, err)
		}
	}
}
