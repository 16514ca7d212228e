package cli

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"lifezoo/catalog"
	"lifezoo/catalog/names"
	"lifezoo/engine/patfile"
	"lifezoo/engine/rule"
	"lifezoo/internal/atomicfile"
	"lifezoo/internal/picture"
)

// longestFileName leaves room for a folder within Windows' 260 characters.
const longestFileName = 120

var formatEndings = map[string]string{string(patfile.Life105): "lif", string(patfile.Life106): "lif", formatTextcensus: "txt"}

// fileName names an object's file by its rule and code, never by its owner's words.
func fileName(entry *catalog.Object, format string) string {
	name := entry.Code
	if entry.Rule != rule.Life {
		name = entry.Rule.Slug() + "_" + name
	}
	if len(name) > longestFileName {
		digest := sha256.Sum256([]byte(name))
		name = fmt.Sprintf("%s-%x", name[:longestFileName-25], digest[:12])
	}
	return name + "." + cmp.Or(formatEndings[format], format)
}

func (e *env) makeFolder(path string) error {
	if err := e.checkNotCatalogue(path); err != nil {
		return err
	}
	if info, err := os.Stat(filepath.Clean(path)); err == nil && !info.IsDir() {
		return fmt.Errorf("cannot make the folder %s: a file has that name", path)
	}
	return os.MkdirAll(path, 0o777)
}

// exportFolder writes a file for each object. The user did not choose their
// names, so it replaces only files that an export made.
func (e *env) exportFolder(d destination, s selection) error {
	if err := e.makeFolder(d.path); err != nil {
		return err
	}
	var written, cellless int
	var kept []string
	var content bytes.Buffer
	err := s.each(func(entry *catalog.Object) error {
		_, starts := names.Start(entry.Rule, entry.Code)
		if entry.Population == 0 && !starts && !s.named && slices.Contains(renderFormats, d.format) {
			cellless++
			return nil
		}
		content.Reset()
		if _, err := e.writeObjects(&content, d.format, single(entry)); err != nil {
			return err
		}
		path := filepath.Join(d.path, fileName(entry, d.format))
		if err := e.checkNotCatalogue(path); err != nil {
			return err
		}
		if !replaceable(path, func(old io.Reader) bool { return exported(old, content.Bytes(), d.format) }) {
			kept = append(kept, path)
			return nil
		}
		written++
		return atomicfile.WriteUnsynced(e.ctx, path, func(w io.Writer) error {
			_, err := content.WriteTo(w)
			return err
		})
	})
	if err != nil {
		return err
	}
	e.notice("Wrote %s in %s.", counted(written, "file"), d.path)
	if cellless > 0 {
		e.notice("Left out %s with no cells (growth or unsettled).", counted(cellless, "object"))
	}
	if len(kept) > 0 {
		return fmt.Errorf("kept %s that no export made, such as %s; move them, or choose another folder", counted(len(kept), "file"), kept[0])
	}
	return nil
}

// replaceable reports whether path is free, or is a plain file that is ours.
func replaceable(path string, ours func(io.Reader) bool) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return errors.Is(err, fs.ErrNotExist)
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return ours(file)
}

// exported reports whether a file is an earlier export of what is now written as fresh.
func exported(file io.Reader, fresh []byte, format string) bool {
	old, err := io.ReadAll(io.LimitReader(file, int64(len(fresh))+1<<20))
	switch {
	case err != nil:
		return false
	case slices.Contains(imageFormats, format):
		return picture.Drew(old)
	case slices.Contains(patternFormats, format):
		return bytes.Equal(old, fresh) || bytes.Contains(old, []byte(exportMark))
	}
	const heading = len(`"apgcode","occurrences"`) // JSON and CSV too begin with this much that never changes
	return bytes.HasPrefix(old, fresh[:min(heading, len(fresh))])
}
