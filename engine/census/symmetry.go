package census

import (
	"fmt"
	"strings"
)

// Symmetry is one of Catagolue's kinds of soup: sixteen symmetry groups and
// four oblong shapes with no symmetry.
type Symmetry string

// C1 is the soup with no symmetry.
const C1 Symmetry = "C1"

// Symmetries lists all twenty.
var Symmetries = []Symmetry{
	C1, "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x",
	"D4_+1", "D4_+2", "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4", "8x32", "4x64", "2x128", "1x256",
}

// ParseSymmetry reads a symmetry's name in any letter case.
func ParseSymmetry(text string) (Symmetry, error) {
	for _, s := range Symmetries {
		if strings.EqualFold(text, string(s)) {
			return s, nil
		}
	}
	return "", fmt.Errorf("unknown symmetry %.40q: use one of %s", text, strings.Trim(fmt.Sprint(Symmetries), "[]"))
}

// Size returns the size of the random cells in Catagolue's soups. The oblong
// symmetries are named rows by columns.
func (s Symmetry) Size() (width, height int) {
	if s[0] == 'C' || s[0] == 'D' {
		return standardSide, standardSide
	}
	height = int(s[0] - '0')
	return standardSide * standardSide / height, height
}

// Order is the number of transforms that leave such a soup unchanged.
func (s Symmetry) Order() int {
	if s[0] == 'C' || s[0] == 'D' {
		return int(s[1] - '0')
	}
	return 1
}

// Diagonal reports whether s has a diagonal mirror.
func (s Symmetry) Diagonal() bool { return strings.Contains(string(s), "_x") || s.Order() == 8 }
