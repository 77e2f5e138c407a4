package native

import (
	"crypto/subtle"
	"encoding/binary"
)

const pageBytes = 64 << 10

// pages is the address space of the log. A page that was never written is nil, and reads as zeros.
type pages [1 << 32 / pageBytes]*[pageBytes]byte

// getTail returns the rest of the page of address, from address on.
func (p *pages) getTail(address uint32) []byte {
	page := &p[address/pageBytes]
	if *page == nil {
		*page = new([pageBytes]byte)
	}
	return (*page)[address%pageBytes:]
}

// toggle applies a difference, or reverts it.
func (p *pages) toggle(address uint32, difference []byte) {
	for len(difference) > 0 {
		tail := p.getTail(address)
		if len(difference) == 4 && len(tail) >= 4 { // most stores
			binary.LittleEndian.PutUint32(tail, binary.LittleEndian.Uint32(tail)^binary.LittleEndian.Uint32(difference))
			return
		}
		size := subtle.XORBytes(tail, tail, difference)
		address, difference = address+uint32(size), difference[size:]
	}
}

// toggleRepeated applies the payload of a recordRepeat.
func (p *pages) toggleRepeated(address uint32, payload []byte) {
	var buffer [4096]byte
	size := binary.LittleEndian.Uint64(payload) * 8
	difference := buffer[:min(size, uint64(len(buffer)))]
	for i := 0; i < len(difference); i += 8 {
		copy(difference[i:], payload[8:16])
	}
	for offset := uint64(0); offset < size; offset += uint64(len(difference)) {
		p.toggle(address+uint32(offset), difference[:min(uint64(len(difference)), size-offset)])
	}
}

// readBits returns up to 64 bits. address is in bits.
func (p *pages) readBits(address, bitCount uint64) uint64 {
	start := uint32(address / 8)
	var word uint64
	if offset := start % pageBytes; offset > pageBytes-8 {
		for i := range uint32(8) {
			if page := p[(start+i)/pageBytes]; page != nil {
				word |= uint64(page[(start+i)%pageBytes]) << (8 * i)
			}
		}
	} else if page := p[start/pageBytes]; page != nil {
		word = binary.LittleEndian.Uint64(page[offset:])
	}
	return word >> (address % 8) & (1<<bitCount - 1)
}
