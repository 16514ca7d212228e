// Package safetext keeps users' text from acting as anything but text in a
// terminal or a spreadsheet.
package safetext

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// acts reports whether r moves the cursor, starts an escape sequence or
// reorders the text around it.
func acts(r rune) bool {
	return r < ' ' || r > '~' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Line returns text as one line for a terminal or a comment in a file. Tabs
// and line breaks become spaces, and other controls are spelt out, as in \x1b.
func Line(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if !strings.ContainsFunc(text, acts) {
		return text
	}
	var line strings.Builder
	for _, r := range text {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			line.WriteByte(' ')
		case acts(r):
			line.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			line.WriteRune(r)
		}
	}
	return line.String()
}

// Lines is Line for text that may keep its line breaks.
func Lines(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = Line(line)
	}
	return strings.Join(lines, "\n")
}

// Cell returns text for a CSV field. Text that a spreadsheet would take for a
// formula gets a leading apostrophe.
func Cell(text string) string {
	text = Lines(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}

// JSON escapes the controls that encoding/json leaves in its strings. The
// value that the document holds is unchanged.
func JSON(document []byte) []byte {
	left := func(r rune) bool { return r > '~' && acts(r) }
	if !bytes.ContainsFunc(document, left) {
		return document
	}
	var escaped []byte
	for _, r := range string(document) {
		if left(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = append(escaped, string(r)...)
		}
	}
	return escaped
}
