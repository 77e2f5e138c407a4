package native

import "boardlab/solve/trace/recording"

// contents locates the elements of a container or a pointer.
type contents struct {
	length uint64
	// start is the address of element 0. In a deque, it is the offset of that element in its buffer.
	start uint64
	// nodes has the address of each node of a list, a tree or a hash table, once an element is needed.
	nodes []uint64
}

// The indexes of the words in libstdc++'s containers and nodes.
const (
	dequeStartWord, dequeFinishWord                          = 2, 6
	iteratorCurrentWord, iteratorFirstWord, iteratorNodeWord = 0, 1, 3
	listCountWord                                            = 2
	// A tree and a hash table end with fields of this many words, after their comparison and hash functions.
	treeWordCount, treeRootWord, treeCountWord                 = 5, 1, 4
	hashTableWordCount, hashTableFirstWord, hashTableCountWord = 7, 2, 3
	treeNodeLeftWord, treeNodeRightWord                        = 2, 3
)

func (v *value) readWord(index uint64) uint64 {
	return v.memory.readBits(v.address+index*wordBits, wordBits)
}

// getTrailingWord returns the index of a word among the last wordCount of v.
func (v *value) getTrailingWord(wordCount, index uint64) uint64 {
	return v.dataType.size/wordBits - wordCount + index
}

func (v *value) getContents() *contents {
	if v.contents == nil {
		v.contents = &contents{}
		if t := v.dataType; t.layout > layoutArray && t.element.size > 0 {
			v.contents.start, v.contents.length = v.measureContents()
			if v.contents.length > v.getMaxLength() {
				v.contents.length = 0
			}
		}
	}
	return v.contents
}

// getMaxLength returns the most elements that valid contents can have.
func (v *value) getMaxLength() uint64 {
	const dequeBufferLength = 512
	m, t, start := v.memory, v.dataType, v.contents.start
	switch {
	case t.layout == layoutDeque:
		return uint64(len(m.blocks)) * dequeBufferLength
	case t.layout > layoutDeque:
		return uint64(len(m.blocks))
	case start == 0:
		return 0
	case m.findBlock(start) != 0:
		return (max(m.findObjectEnd(start), start) - start) / t.element.size
	case t.layout == layoutVector || t.layout == layoutBitVector:
		return 1 << 20 // it has a custom allocator, or is uninitialised
	}
	return maxObjectBits / t.element.size
}

func (v *value) measureContents() (start, length uint64) {
	m, t := v.memory, v.dataType
	switch t.layout {
	case layoutPointer:
		start = m.readPointer(v.address)
		return start, v.measurePointer(start)
	case layoutVector:
		return m.readPointer(v.address), (v.readWord(1) - v.readWord(0)) * 8 / t.element.size
	case layoutBitVector:
		return m.readPointer(v.address), (v.readWord(2)-v.readWord(0))*8 + uint64(uint32(v.readWord(3)))
	case layoutCounted:
		return m.readPointer(v.address + t.pointerOffset), m.readBits(v.address+t.lengthOffset, wordBits)
	case layoutDeque:
		getOffset := func(iterator uint64) uint64 {
			return (v.readWord(iterator+iteratorCurrentWord) - v.readWord(iterator+iteratorFirstWord)) * 8 / t.element.size
		}
		bufferCount := (v.readWord(dequeFinishWord+iteratorNodeWord) - v.readWord(dequeStartWord+iteratorNodeWord)) / 8
		start = getOffset(dequeStartWord)
		return start, bufferCount*t.getBufferLength() + getOffset(dequeFinishWord) - start
	case layoutList:
		return 0, v.readWord(listCountWord)
	case layoutTree:
		return 0, v.readWord(v.getTrailingWord(treeWordCount, treeCountWord))
	}
	return 0, v.readWord(v.getTrailingWord(hashTableWordCount, hashTableCountWord))
}

// measurePointer returns the number of elements from target to the end of its block, its array, or its string literal.
func (v *value) measurePointer(target uint64) uint64 {
	const maxLiteralLength = 4096
	element := v.dataType.element
	if end := v.memory.findObjectEnd(target); end != 0 {
		return (max(end, target) - target) / element.size
	}
	if element.kind != recording.Character || target/8 >= heapBase {
		return 1
	}
	length := uint64(0)
	for length < maxLiteralLength && v.memory.readBits(target+length*element.size, element.size) != 0 {
		length++
	}
	return length
}

// getBufferLength returns the number of elements in each buffer of a deque.
func (t *dataType) getBufferLength() uint64 { return max(512*8/t.element.size, 1) }

// getElementAddress returns the address of an element, or in a map of its key.
func (v *value) getElementAddress(index int) uint64 {
	m, t, c := v.memory, v.dataType, v.getContents()
	if t.layout < layoutDeque {
		return c.start + uint64(index)*t.element.size
	}
	if t.layout == layoutDeque {
		position, bufferLength := c.start+uint64(index), t.getBufferLength()
		buffers := m.translate(v.readWord(dequeStartWord + iteratorNodeWord))
		return m.readPointer(buffers+position/bufferLength*wordBits) + position%bufferLength*t.element.size
	}
	if c.nodes == nil {
		c.nodes = v.listNodes(int(c.length))
	}
	if index >= len(c.nodes) {
		return 0
	}
	alignment, linkWordCount := t.element.alignment, uint64(4)
	if t.key != nil {
		alignment = max(alignment, t.key.alignment)
	}
	switch t.layout {
	case layoutList:
		linkWordCount = 2
	case layoutHashTable:
		linkWordCount = 1
	}
	return c.nodes[index] + alignUp(linkWordCount*wordBits, alignment)
}

// listNodes returns at most count nodes, in the order of iteration.
func (v *value) listNodes(count int) []uint64 {
	const maxTreeDepth = 128
	m, nodes := v.memory, make([]uint64, 0, count)
	if v.dataType.layout != layoutTree {
		node := v.address
		if v.dataType.layout == layoutHashTable {
			node += v.getTrailingWord(hashTableWordCount, hashTableFirstWord) * wordBits
		}
		for node = m.readPointer(node); node != 0 && len(nodes) < count; node = m.readPointer(node) {
			nodes = append(nodes, node)
		}
		return nodes
	}
	var ancestors []uint64
	node := m.translate(v.readWord(v.getTrailingWord(treeWordCount, treeRootWord)))
	for len(nodes) < count && len(ancestors) < maxTreeDepth && (node != 0 || len(ancestors) > 0) {
		if node != 0 {
			ancestors, node = append(ancestors, node), m.readPointer(node+treeNodeLeftWord*wordBits)
			continue
		}
		node, ancestors = ancestors[len(ancestors)-1], ancestors[:len(ancestors)-1]
		nodes, node = append(nodes, node), m.readPointer(node+treeNodeRightWord*wordBits)
	}
	return nodes
}
