package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// The three trees are a library: data flows one way through them, and none
// knows of the command line.
func TestImportRule(t *testing.T) {
	for tree, allowed := range map[string][]string{
		"engine":  {"engine"},
		"search":  {"engine", "search"},
		"catalog": {"engine", "catalog"},
	} {
		out, err := exec.Command("go", "list", "-f", `{{join .Imports "\n"}}`, "./"+tree+"/...").Output()
		if err != nil || len(out) == 0 {
			t.Fatal(tree, err)
		}
		for _, path := range strings.Fields(string(out)) {
			inside, ours := strings.CutPrefix(path, "lifezoo/")
			top, _, _ := strings.Cut(inside, "/")
			if ours && !slices.Contains(allowed, top) && inside != "internal/textfile" || path == "flag" || path == "log" || strings.Contains(path, "urfave") {
				t.Errorf("%s imports %s", tree, path)
			}
		}
	}
}
