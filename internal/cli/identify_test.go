package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFilesThatTripOtherPrograms(t *testing.T) {
	table, err := os.ReadFile("testdata/files/expected.tsv")
	if err != nil {
		t.Fatal(err)
	}
	db := filepath.Join(t.TempDir(), "zoo.db")
	for _, line := range strings.Split(strings.Trim(string(table), "\n"), "\n")[1:] {
		name, want, _ := strings.Cut(line, "\t")
		var stdout, stderr bytes.Buffer
		got := "error"
		if Run(t.Context(), []string{"identify", "testdata/files/" + name, "--format", "json", "--db", db}, nil, &stdout, &stderr) != exitFailure {
			var fate fateRecord
			if err := json.Unmarshal(stdout.Bytes(), &fate); err != nil {
				t.Fatalf("%s: %v: %s", name, err, &stderr)
			}
			got = strings.Join(mapped(fate.Objects, func(c fateCount) string { return fmt.Sprintf("%s:%d", c.Code, c.Count) }), " ")
		} else if !strings.Contains(stderr.String(), name+": line ") {
			t.Errorf("%s: the error gives no line: %s", name, &stderr)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
