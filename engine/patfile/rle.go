package patfile

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"lifezoo/engine/pattern"
)

var (
	headerKey = regexp.MustCompile(`(\pL[\pL_]*) ?=`)
	posField  = regexp.MustCompile(`\bPos\s*=\s*([-+]?\d+)\s*,\s*([-+]?\d+)`)
)

func (p *parser) rle() (err error) {
	var origin pattern.Cell
	// Golly heeds #CXRLE only above every other line.
	for top := true; p.next(); {
		if len(p.line) == 0 {
			continue
		}
		if top = top && bytes.HasPrefix(p.line, []byte("#CXRLE")); top {
			if m := posField.FindSubmatch(p.line[:min(len(p.line), maxLine)]); m != nil {
				if origin, err = parseCell(m[1], m[2]); err != nil {
					return err
				}
				p.placed = true
			}
		} else if !p.comment() {
			break
		}
	}
	headed := looksLikeHeader.Match(p.line)
	if headed {
		if err := p.header(); err != nil {
			return err
		}
	}
	if err := p.declare(); err != nil {
		return err
	}
	if !headed {
		p.placed = true
	} else if !p.next() {
		if p.size.X > 0 && p.size.Y > 0 {
			return errors.New("no cells follow the header: the file is cut short")
		}
		return nil
	}
	return p.runs(origin)
}

// header reads "x = 3, y = 3, rule = B3/S23:P8,8". A value may hold commas, so
// it runs up to the next key.
func (p *parser) header() error {
	if len(p.line) > maxLine || bytes.ContainsAny(p.line, "$!") {
		return errors.New("the header needs a line of its own, with the cells below it")
	}
	line := strings.Join(strings.Fields(string(p.line)), " ")
	keys := headerKey.FindAllStringSubmatchIndex(line, -1)
	for i, at := range keys {
		end := len(line)
		if i+1 < len(keys) {
			end = keys[i+1][0]
		}
		key, value := strings.ToLower(line[at[2]:at[3]]), strings.Trim(line[at[1]:end], " ,;")
		switch key {
		case "rule", "rules", "r":
			p.ruleText, p.ruleLine = value, p.number
		case "x", "y":
			// The size only centres the pattern, so one past any limit does no harm.
			n, err := strconv.ParseUint(value, 10, 31)
			if errors.Is(err, strconv.ErrSyntax) {
				return fmt.Errorf("%s = %.30q is not a size: a header reads x = 3, y = 3, rule = B3/S23", key, value)
			}
			if key == "x" {
				p.size.X = int(n)
			} else {
				p.size.Y = int(n)
			}
		}
	}
	return nil
}

// runs reads the cells, from the current line up to "!" or the end of the file.
func (p *parser) runs(origin pattern.Cell) error {
	x, y := origin.X, origin.Y
	count := -1 // none; a count may be split between lines
	var states alphabet
	for more := true; more; more = p.next() {
		if len(p.line) > 0 && p.line[0] == '#' {
			continue
		}
		for i, c := range p.line {
			n := max(count, 1)
			switch {
			case '0' <= c && c <= '9':
				count = min(max(count, 0)*10+int(c-'0'), 4*MaxCoordinate)
				continue
			case c == ' ' || c == '\t':
				continue
			case c == '!':
				return nil
			case count == 0:
				return errors.New("a run of 0 has no meaning")
			case c == '$':
				x, y = origin.X, y+n
			default:
				alive := c == 'o'
				if !alive && c != 'b' {
					var err error
					if alive, err = states.alive(p.line[i:], p.history); err != nil {
						return err
					}
				}
				if alive {
					if err := p.run(x, y, n); err != nil {
						return err
					}
				}
				x += n
			}
			count = -1
		}
	}
	switch {
	case count >= 0:
		return errors.New("the cells end with a count: the file is cut short")
	case len(states.others) > 1:
		return errors.New(`the cells run into other text: end them with "!"`)
	}
	return nil
}

// alphabet reads the letters other than b and o.
type alphabet struct {
	others   []byte // letters that have stood for live cells
	states   bool   // "." or "A" has been seen, so capitals are numbered states
	capitals bool   // "B" has been taken for "b"
}

// maxOthers allows for the customary x, y and z. More letters than that are prose.
const maxOthers = 3

// alive reports whether the letter that starts text is a live cell.
func (a *alphabet) alive(text []byte, history bool) (bool, error) {
	const wanted = "RLE has counts, b for dead, o for alive, $ and !"
	c := text[0]
	switch {
	case history && 'A' <= c && c <= 'F':
		return (c-'A')%2 == 0, nil
	case c == '.' || c == 'A':
		a.states = true
	case c == 'B':
		a.capitals = true
	case 'p' <= c && c <= 'y' && len(text) > 1 && 'A' <= text[1] && text[1] <= 'X':
		return false, fmt.Errorf("the rule has no state %q", text[:2])
	case 'a' <= c && c <= 'z' || !history && strings.IndexByte("OXYZ*", c) >= 0:
		if bytes.IndexByte(a.others, c) < 0 {
			a.others = append(a.others, c)
		}
		if len(a.others) > maxOthers {
			return false, unexpected(text, wanted)
		}
	case 'C' <= c && c <= 'X':
		return false, fmt.Errorf("the rule has no state %q", text[:1])
	default:
		return false, unexpected(text, wanted)
	}
	if a.states && a.capitals {
		return false, errors.New(`the rule has no state "B"`)
	}
	return c != '.' && c != 'B', nil
}
