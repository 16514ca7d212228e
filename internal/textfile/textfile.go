// Package textfile reads text however it was saved.
package textfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrTooLong is wrapped by the error for text past the caller's limit.
var ErrTooLong = errors.New("there is too much text")

// Read returns r's text, unzipped if it is gzipped, as UTF-8 with "\n" for every
// kind of line end. It gives up as soon as that passes limit bytes.
func Read(r io.Reader, limit int64) ([]byte, error) {
	buffered := bufio.NewReaderSize(r, 64<<10)
	r = buffered
	magic, err := buffered.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	zipped := string(magic) == "\x1f\x8b"
	if zipped {
		r, err = gzip.NewReader(r)
	}
	var text []byte
	if !zipped || err == nil {
		text, err = io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), limit+1))
	}
	switch {
	case err != nil && zipped:
		return nil, fmt.Errorf("the gzip data is damaged: %w", err)
	case err != nil:
		return nil, err
	case int64(len(text)) > limit:
		return nil, fmt.Errorf("%w: the limit is %d MiB", ErrTooLong, limit>>20)
	case bytes.HasPrefix(text, []byte("PK\x03\x04")):
		return nil, errors.New("it is a zip archive or a workbook, not text: unpack it, or save it as text")
	case bytes.IndexByte(text, '\r') >= 0:
		text = unixLines(text)
	}
	return bytes.TrimRight(text, "\x1a"), nil // DOS ended its files so
}

// unixLines rewrites CRLF and CR as LF, in place. CRCRLF is CRLF converted twice.
func unixLines(text []byte) []byte {
	n := 0
	for i, c := range text {
		if c == '\r' {
			if after := text[i+1:]; bytes.HasPrefix(after, []byte("\n")) || bytes.HasPrefix(after, []byte("\r\n")) {
				continue
			}
			c = '\n'
		}
		text[n] = c
		n++
	}
	return text[:n]
}
