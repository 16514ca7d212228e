package rule

import (
	"slices"
	"strings"

	"lifezoo/engine/pattern"
)

const allLetters = "aceijknqrtwyz"

const (
	nw Neighbourhood = 1 << iota
	north
	ne
	west
	_
	east
	sw
	south
	se
)

// shapes gives one arrangement for each of Hensel's letters, by number of
// neighbours. Five to seven neighbours are named after their dead cells.
var shapes = [5]map[byte]Neighbourhood{
	1: {'c': ne, 'e': north},
	2: {
		'a': north | ne, 'c': ne | se, 'e': north | east,
		'i': north | south, 'k': north | se, 'n': ne | sw,
	},
	3: {
		'a': north | ne | east, 'c': ne | se | sw, 'e': north | east | south, 'i': nw | north | ne,
		'j': north | ne | west, 'k': north | east | sw, 'n': north | ne | se, 'q': north | ne | sw,
		'r': north | ne | south, 'y': north | se | sw,
	},
	4: {
		'a': north | ne | east | se, 'c': nw | ne | se | sw, 'e': north | east | south | west,
		'i': north | ne | se | south, 'j': north | ne | south | west, 'k': north | ne | se | west,
		'n': nw | north | ne | se, 'q': north | ne | east | sw, 'r': north | ne | east | south,
		't': nw | north | ne | south, 'w': north | ne | sw | west, 'y': north | ne | se | sw,
		'z': north | ne | south | sw,
	},
}

// letterOf holds each neighbourhood's letter, or 0 for none or eight neighbours.
var letterOf = func() (letters [Neighbourhoods]byte) {
	for count, byLetter := range shapes {
		for letter, shape := range byLetter {
			for t := range pattern.Transforms {
				image := shape.transform(t)
				letters[image], letters[image|Centre] = letter, letter
				if count < 4 {
					inverse := Neighbourhoods - 1 - image
					letters[inverse], letters[inverse&^Centre] = letter, letter
				}
			}
		}
	}
	return letters
}()

func (n Neighbourhood) transform(t pattern.Transform) (image Neighbourhood) {
	for i := range 9 {
		c := t.Apply(pattern.Cell{X: i%3 - 1, Y: i/3 - 1})
		image |= n >> i & 1 << (3*c.Y + c.X + 4)
	}
	return image
}

// lettersFor lists, in alphabetical order, the letters a count can take.
func lettersFor(count int) string {
	var letters []byte
	for letter := range shapes[min(count, 8-count)] {
		letters = append(letters, letter)
	}
	slices.Sort(letters)
	return string(letters)
}

// spell writes the births (centre 0) or survivals (Centre) in the shortest form.
func (r *Rule) spell(centre Neighbourhood) string {
	var chosen [9][]byte
	for n := range Neighbourhoods {
		if n&Centre == centre && r.Next(n) {
			chosen[n.Neighbours()] = append(chosen[n.Neighbours()], letterOf[n])
		}
	}
	var text strings.Builder
	for count, letters := range chosen {
		if letters == nil {
			continue
		}
		text.WriteByte(byte('0' + count))
		with, without := "", "-"
		for _, letter := range lettersFor(count) {
			if slices.Contains(letters, byte(letter)) {
				with += string(letter)
			} else {
				without += string(letter)
			}
		}
		switch {
		case without == "-":
		case len(without) < len(with):
			text.WriteString(without)
		default:
			text.WriteString(with)
		}
	}
	return text.String()
}
