package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"lifezoo/catalog"
	"lifezoo/engine/census"
	"lifezoo/search"
)

const waitingNotice = "Waiting for another process to release %s…"

// catalogue returns the catalogue that the user chose. There is nothing to open
// or close: a missing file reads as empty, and the first write creates it.
func (e *env) catalogue() *catalog.Catalog {
	if e.zoo == nil {
		e.zoo = e.catalogueAt(e.dbPath())
	}
	return e.zoo
}

func (e *env) catalogueAt(path string) *catalog.Catalog {
	return &catalog.Catalog{
		Path:    path,
		Waiting: func() { e.notice(waitingNotice, path) },
		Search: func(ctx context.Context, c census.Census, seed string, spans census.Spans) (*census.Tally, error) {
			return search.Run(ctx, search.Job{Census: c, Seed: seed, Spans: spans, Kernel: e.kernel})
		},
	}
}

// noticeEmpty explains why there is nothing to show: there is no catalogue, or
// else the given reason.
func (e *env) noticeEmpty(reason string) {
	if _, err := os.Stat(e.dbPath()); errors.Is(err, fs.ErrNotExist) {
		e.notice("There is no catalogue at %s yet; 'lifezoo search' starts one.", e.dbPath())
		return
	}
	e.notice("%s", reason)
}
