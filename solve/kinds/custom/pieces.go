package custom

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/i18n"
	"boardlab/model/schema"
)

// The most pieces that can be listed. Among tokens, whole numbers need not be.
const mostCharacters, mostTokens = 255, schema.MaxTokenSymbols

// spaceWord stands for a blank that is a piece.
const spaceWord = "space"

// pieces is a problem's own. Among tokens, those past the listed ones are the whole numbers.
type pieces struct {
	model.InputFormat
	syntax  schema.CellSyntax
	listed  []cells.Symbol
	byToken map[string]int
	// hasReals says that decimal numbers are pieces too.
	hasReals bool
}

func tokensOf(d model.InputFormat) []string {
	if d.Tokens {
		return strings.Fields(d.Pieces)
	}
	return strings.Split(d.Pieces, "")
}

// gapOf returns what stands between two cells.
func gapOf(d model.InputFormat) string {
	if d.Tokens {
		return " "
	}
	return ""
}

func newPieces(d model.InputFormat) (*pieces, error) {
	p, tokens := &pieces{InputFormat: d, syntax: schema.GetCellSyntax(d), byToken: map[string]int{}}, tokensOf(d)
	refuse := func(key string, err error) (*pieces, error) { return nil, &model.InputFormatError{Key: key, Err: err} }
	most := mostCharacters
	if d.Tokens {
		most = mostTokens
	}
	if len(tokens) > most {
		return refuse("pieces", i18n.Errorf("more symbols than the limit of %d", most))
	} else if len(tokens) == 0 {
		return refuse("pieces", i18n.Errorf("list the background and then the other symbols, like .#"))
	}
	if d.Heat.Min > d.Heat.Max || !schema.IntegerRange.Has(d.Heat.Min) || !schema.IntegerRange.Has(d.Heat.Max) {
		return refuse("heat", i18n.Errorf("write the ends of the heat map with the least first"))
	}
	for number, token := range tokens {
		if _, twice := p.byToken[token]; twice {
			return refuse("pieces", i18n.Errorf("the symbol %q is listed twice", token))
		} else if !utf8.ValidString(token) || strings.ContainsFunc(token, func(r rune) bool { return unicode.IsControl(r) || r != ' ' && unicode.IsSpace(r) }) {
			return refuse("pieces", i18n.Errorf("%q cannot be a symbol", token))
		}
		p.byToken[token] = number
	}
	for number, token := range tokens {
		p.listed = append(p.listed, p.usualLook(token, number))
	}
	if err := p.restyle(d.Looks); err != nil {
		return refuse("looks", err)
	}
	return p, nil
}

// usualLook gives a start green and a goal red, and deals the other colours round.
func (p *pieces) usualLook(token string, number int) cells.Symbol {
	const red, blue, green = 1, 2, 4
	others := []int{blue, 3, 5, 6, 7, 8, 10, 9, 12, 11}
	piece := cells.Symbol{Token: token, Colour: others[len(slices.DeleteFunc(slices.Clone(p.listed[:min(len(p.listed), 100)]), isPlain))%len(others)]}
	letter, _ := utf8.DecodeRuneInString(token)
	switch value, isNumber := schema.ParseInteger(token); {
	case token == "#":
		piece.Glyph = cells.Wall
	case token == "." || token == " " || number == 0 && !isNumber && !unicode.IsLetter(letter), token == "0" && number == 0 && p.Heat == model.Range{}:
		piece.Glyph = cells.Floor
	case isNumber && p.Heat != model.Range{}:
		piece.Glyph, piece.Colour = cells.Heat, p.heatOf(value)
	case unicode.IsLetter(letter):
		piece.Glyph = cells.Disc
		if colour, telling := map[string]int{"S": green, "G": red, "T": red, "E": red}[strings.ToUpper(token)]; telling && len(p.byToken) < 16 {
			piece.Colour = colour
		}
	}
	return piece
}

func isPlain(piece cells.Symbol) bool {
	return piece.Glyph == cells.Wall || piece.Glyph == cells.Floor || piece.Glyph == cells.Heat || piece.Colour == 1 || piece.Colour == 4
}

func (p *pieces) heatOf(value int) int {
	heat := p.InputFormat.Heat
	share := float64(heat.Clamp(value)-heat.Min) / float64(max(heat.Max-heat.Min, 1))
	return 1 + int(share*(cells.MaxHeat-1))
}

// restyle applies lines such as "X wall" and "S marker green".
func (p *pieces) restyle(looks string) error {
	for _, l := range schema.SplitLines(looks, false) {
		words := append(strings.Fields(l.Trimmed), "", "")
		if words[0] == spaceWord && !p.Tokens {
			words[0] = " "
		}
		number, listed := p.byToken[words[0]]
		look := slices.IndexFunc(cells.Styles, func(o cells.Style) bool { return strings.EqualFold(o.Name, words[1]) })
		colour := slices.Index(cells.ColourNames, strings.ToLower(words[2]))
		if look < 0 || colour < 0 && words[2] != "" || len(words) > 5 {
			var names []string
			for _, look := range cells.Styles {
				names = append(names, look.Name)
			}
			return l.WrapError(i18n.Errorf("write a symbol, one of %s, and if you like one of %s", i18n.List(names), i18n.List(cells.ColourNames)))
		} else if !listed { // the look waits for its piece to come back
			continue
		}
		piece := &p.listed[number]
		if colour >= 0 || piece.Glyph == cells.Heat {
			piece.Colour = max(colour+1, 1)
		}
		piece.Glyph = cells.Styles[look].Glyph
		if value, _ := schema.ParseInteger(piece.Token); piece.Glyph == cells.Heat {
			piece.Colour = p.heatOf(value)
		}
	}
	return nil
}

func lookLine(token string, glyph cells.Glyph, colour int) string {
	look := cells.Styles[slices.IndexFunc(cells.Styles, func(l cells.Style) bool { return l.Glyph == glyph })]
	if token == " " {
		token = spaceWord
	}
	if !look.Coloured {
		return fmt.Sprintln(token, look.Name)
	}
	return fmt.Sprintln(token, look.Name, cells.ColourNames[(max(colour, 1)-1)%len(cells.ColourNames)])
}

func (p *pieces) Restyle(piece int, glyph cells.Glyph, colour int) model.InputFormat {
	d, added := p.InputFormat, lookLine(p.listed[piece].Token, glyph, colour)
	d.Looks = ""
	for _, l := range schema.SplitLines(p.Looks, false) {
		if strings.Fields(l.Trimmed)[0] != strings.Fields(added)[0] {
			d.Looks += l.Trimmed + "\n"
		}
	}
	d.Looks += added
	return d
}

// ofNumber returns a whole number's piece.
func (p *pieces) ofNumber(value int) int {
	if piece, listed := p.byToken[strconv.Itoa(value)]; listed {
		return piece
	}
	return p.unlisted(value)
}

// unlisted numbers go 0, -1, 1, -2 and so on.
func (p *pieces) unlisted(value int) int { return len(p.listed) + (value<<1 ^ value>>63) }

// valueOf returns the whole number that a piece is, if it is one.
func (p *pieces) valueOf(piece int) (int, bool) {
	if piece < len(p.listed) {
		return schema.ParseInteger(p.listed[piece].Token)
	}
	if isRealPiece(piece) {
		return 0, false
	}
	piece -= len(p.listed)
	return piece>>1 ^ -(piece & 1), true
}

// GetSymbol implements model.Material.
func (p *pieces) GetSymbol(number int) cells.Symbol {
	if number < len(p.listed) {
		return p.listed[number]
	}
	if isRealPiece(number) {
		return cells.Symbol{Token: string(appendReal(nil, number)), Glyph: cells.Heat, Colour: p.getRealHeat(number)}
	}
	value, _ := p.valueOf(number)
	return cells.Symbol{Token: strconv.Itoa(value), Glyph: cells.Heat, Colour: p.heatOf(value)}
}

// ParseSymbol implements model.Material.
func (p *pieces) ParseSymbol(token string) (int, error) {
	if piece, listed := p.byToken[token]; listed {
		return piece, nil
	}
	if value, isNumber := schema.ParseInteger(token); isNumber && p.Tokens {
		return p.unlisted(value), nil
	} else if p.hasReals && schema.IsDecimal(token) {
		return parseReal(token)
	} else if p.Tokens {
		return 0, i18n.Errorf("%q is not a cell; cells are whole numbers, or one of %s", i18n.Shortened(token, 24), i18n.Shortened(p.Pieces, 60))
	}
	return 0, i18n.Errorf("%q is not a cell; cells are one of %s", i18n.Shortened(token, 24), p.Pieces)
}

// Brushes has the background too, which is a piece like any other.
func (p *pieces) Brushes() []int {
	brushes := make([]int, len(p.listed))
	for i := range brushes {
		brushes[i] = i
	}
	return brushes
}

// walls lists the pieces that look like one.
func (p *pieces) walls() []int {
	return slices.DeleteFunc(p.Brushes(), func(piece int) bool { return p.listed[piece].Glyph != cells.Wall })
}

func (p *pieces) isWall(piece int) bool {
	return piece < len(p.listed) && p.listed[piece].Glyph == cells.Wall
}
