package custom

import (
	"math"
	"strconv"
	"strings"

	"boardlab/model"
	"boardlab/model/cells"
	"boardlab/model/i18n"
)

// The piece of a decimal number holds it exactly as it is written. Above the pieces of all integers, realFlag is set; then
// come its digits as an integer, a sign bit, and four bits for the number of decimal places.
const (
	realFlag        = 1 << 62
	realSignBit     = 1 << 4
	realDigitsShift = 5
	maxRealDigits   = 17
	maxRealPlaces   = 15
)

func isRealPiece(piece int) bool { return piece >= realFlag }

// parseReal returns the piece of a token that satisfies schema.IsDecimal.
func parseReal(token string) (int, error) {
	unsigned, isNegative := strings.CutPrefix(token, "-")
	whole, fraction, _ := strings.Cut(unsigned, ".")
	if len(whole)+len(fraction) > maxRealDigits || len(fraction) > maxRealPlaces || len(whole) > 1 && whole[0] == '0' {
		return 0, i18n.Errorf("%q is not a cell; a decimal number has no leading zero, and at most %d digits and %d decimal places",
			i18n.Shortened(token, 24), maxRealDigits, maxRealPlaces)
	}
	digits, err := strconv.Atoi(whole + fraction)
	piece := realFlag | digits<<realDigitsShift | len(fraction)
	if isNegative {
		piece |= realSignBit
	}
	return piece, err
}

func getRealPlaces(piece int) int { return piece & maxRealPlaces }

func appendReal(out []byte, piece int) []byte {
	if piece&realSignBit != 0 {
		out = append(out, '-')
	}
	digits, places := strconv.Itoa(piece&^realFlag>>realDigitsShift), getRealPlaces(piece)
	if places == 0 {
		return append(out, digits...)
	}
	digits = strings.Repeat("0", max(places+1-len(digits), 0)) + digits
	return append(append(append(out, digits[:len(digits)-places]...), '.'), digits[len(digits)-places:]...)
}

func getRealValue(piece int) float64 {
	value := float64(piece&^realFlag>>realDigitsShift) / math.Pow10(getRealPlaces(piece))
	if piece&realSignBit != 0 {
		return -value
	}
	return value
}

func (p *pieces) getRealHeat(piece int) int {
	heat := p.InputFormat.Heat
	share := (getRealValue(piece) - float64(heat.Min)) / float64(max(heat.Max-heat.Min, 1))
	return 1 + int(min(max(share, 0), 1)*(cells.MaxHeat-1))
}

// getBounds returns the least range of integers that holds the number that piece is, if it is one.
func (p *pieces) getBounds(piece int) (bounds model.Range, isNumber bool) {
	if isRealPiece(piece) {
		return model.Range{Min: int(math.Floor(getRealValue(piece))), Max: int(math.Ceil(getRealValue(piece)))}, true
	}
	value, isNumber := p.valueOf(piece)
	return model.Exactly(value), isNumber
}
