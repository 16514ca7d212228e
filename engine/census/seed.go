package census

import (
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxSeed is the greatest length of a seed, in bytes.
const MaxSeed = 200

var catagolueSeed = regexp.MustCompile(`^[A-Za-z]_[A-Za-z0-9]{12}$`)

// Seed checks a seed and returns the form that c's soups are named with.
// Seed 1 with index 23 and seed 12 with index 3 would be one soup, so a seed
// that ends in a digit gets "_", unless it has Catagolue's fixed form. A sweep
// reads the index back from the name, and so makes no exception.
func (c Census) Seed(text string) (string, error) {
	switch {
	case text == "":
		return "", errors.New("the seed is empty")
	case !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }):
		return "", fmt.Errorf("the seed %.40q holds a character that cannot be printed", text)
	}
	if last := text[len(text)-1]; '0' <= last && last <= '9' && (c.Splits != 0 || !catagolueSeed.MatchString(text)) {
		text += "_"
	}
	if len(text) > MaxSeed {
		return "", fmt.Errorf("the seed is longer than %d bytes", MaxSeed)
	}
	return text, nil
}

// FreshSeed returns a random seed of Catagolue's form that ends in a letter.
func FreshSeed() string { return "z_" + strings.ToLower(rand.Text()[:11]) + "z" }

// SoupName joins a seed and an index.
func SoupName(seed string, index uint64) string { return seed + strconv.FormatUint(index, 10) }
