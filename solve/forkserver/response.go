package forkserver

import "encoding/binary"

// responseReader decodes a server's output, which a submission could have corrupted. The output is a header, and then for
// each run its status, work, stack depth and output length, its counters, and its output.
type responseReader struct {
	data        []byte
	stderr      string
	isTruncated bool
}

type responseHeader struct {
	blockLines []int
	storeCount int
}

func (r *responseReader) readBytes(count int) []byte {
	if count < 0 || count > len(r.data) {
		r.data, r.isTruncated = nil, true
		return nil
	}
	prefix := r.data[:count:count]
	r.data = r.data[count:]
	return prefix
}

func (r *responseReader) readIntegers(count int) []int {
	data := r.readBytes(8 * count)
	integers := make([]int, len(data)/8)
	for i := range integers {
		integers[i] = int(binary.LittleEndian.Uint64(data[8*i:]))
	}
	return integers
}

func (r *responseReader) readHeader() (header responseHeader, isComplete bool) {
	counts := r.readIntegers(2)
	if r.isTruncated {
		return header, false
	}
	return responseHeader{blockLines: r.readIntegers(counts[0]), storeCount: counts[1]}, !r.isTruncated
}
