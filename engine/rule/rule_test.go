package rule_test

import (
	"strings"
	"testing"

	"lifezoo/engine/rule"
)

func TestSpellingsGiveOneName(t *testing.T) {
	for want, spellings := range map[string][]string{
		"B3/S23":       {"b3s23", "23/3", "S23/B3", "s23b3", "Life", "Conway's Life", " B3 / S32 ", "b3_s23", "B3aceijknqry/S23"},
		"B36/S23":      {"b36s23", "23/36", "HighLife", "B63/S23"},
		"B2/S":         {"b2s", "/2", "Seeds"},
		"B3678/S34678": {"Day & Night"},
		"B2-a/S12":     {"b2-as12", "B2ceikn/S1ce2", "12/2-a"},
		"B3/S2-i34q":   {"b3s2-i34q", "B3/S4q32aceKn"},
		"B/S":          {"bs", "B1-ce/S"},
	} {
		for _, text := range append(spellings, want) {
			if r, err := rule.Parse(text); err != nil || r.String() != want || r != rule.MustParse(want) {
				t.Errorf("%q gives %v, %v; want %s", text, r, err, want)
			}
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"B03/S23": "B0", "WireWorld": "WireWorld", "B3/S23/4": "two-state", "B2/S34H": "B2/S34H", "B9/S": "B9/S",
		"B2z/S": "2z", "B2azc/S": "2z", "B3/S8c": "8c", "": "not supported",
		"B3/S23:K8*,8": "Klein", "B3/S23:C8,8": "cross-surface", "B3/S23:S8": "sphere", "B3/S23:T8+1,8": "shifted",
		"B3/S23:T0,8": "tube", "B3/S23:P0,0": "0x0", "B3/S23:P9000,8": "8192", "B3/S23:": "grid",
	} {
		if _, err := rule.ParseUniverse(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v, want a mention of %q", text, err, cause)
		}
	}
}

func FuzzParseUniverse(f *testing.F) {
	for _, seed := range []string{"B3/S23", "23/36:t8,9", "b2-as12:P30", "B4aceijkn/S4-aceijk5y"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		u, err := rule.ParseUniverse(text)
		if err != nil {
			return
		}
		if again, err := rule.ParseUniverse(u.String()); err != nil || again != u {
			t.Fatalf("%q is named %s, which reads as %v, %v", text, u, again, err)
		}
		if again, err := rule.Parse(u.Rule.Slug()); err != nil || again != u.Rule {
			t.Fatalf("%q has the slug %s, which reads as %v, %v", text, u.Rule.Slug(), again, err)
		}
	})
}
