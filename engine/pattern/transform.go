package pattern

// Transform is one of the eight rotations and reflections about the origin.
// Its bits say what it does: first swap the axes, then negate either.
type Transform uint8

// The eight transforms.
const (
	Identity     Transform = 0
	FlipX        Transform = 1 // (−x, y)
	FlipY        Transform = 2 // (x, −y)
	HalfTurn               = FlipX | FlipY
	Transpose    Transform = 4 // (y, x)
	TurnRight              = Transpose | FlipX
	TurnLeft               = Transpose | FlipY
	AntiDiagonal           = Transpose | HalfTurn

	// Transforms is their number: "for t := range Transforms" visits each.
	Transforms Transform = 8
)

// Apply returns the image of c.
func (t Transform) Apply(c Cell) Cell {
	if t&Transpose != 0 {
		c.X, c.Y = c.Y, c.X
	}
	if t&FlipX != 0 {
		c.X = -c.X
	}
	if t&FlipY != 0 {
		c.Y = -c.Y
	}
	return c
}

// Transform returns the image of p.
func (p Pattern) Transform(t Transform) Pattern { return p.Map(t.Apply) }

// Transform returns the image of b, which must not be empty.
func (b Box) Transform(t Transform) Box {
	return t.Apply(b.Min).Box().Union(t.Apply(b.Max.Sub(Cell{1, 1})).Box())
}
