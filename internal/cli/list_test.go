package cli

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

func BenchmarkCatalogueCommands(b *testing.B) {
	for _, n := range []int{100, 100_000} {
		db := catagolueCatalogue(b, n)
		for _, line := range []string{
			"list", "list --period 2", "list --sort rarity --pictures", "list --format json", "list --format csv", "list --limit 0",
			"stats", "runs", "search --soups 1",
		} {
			b.Run(fmt.Sprintf("%d/%s", n, line), func(b *testing.B) {
				for b.Loop() {
					runExport(b, db, io.Discard, strings.Fields(line)...)
				}
			})
		}
	}
}
