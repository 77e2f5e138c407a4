package recording

// Span is the addresses from Start up to End. Each recorder chooses its own address space, in which every scalar has
// addresses of its own: for native code, the unit is a bit.
type Span struct{ Start, End uint64 }

// Overlaps reports whether two spans share an address.
func (s Span) Overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

// Kind classifies a Value.
type Kind uint8

// The kinds. Those from String on have elements.
const (
	Unset     Kind = iota // not assigned yet, a null pointer, None, or unreadable
	Integer               // including an enumeration
	Boolean               // including a bit of a bitset
	Character             // including a Python string of one character
	Real                  // including infinity
	Opaque                // anything that has only a Text, such as an integer that does not fit 64 bits

	String   // of Characters
	Sequence // an array, a vector, a bitset, a list, or a pointer to elements
	Record   // a struct, a pair, a tuple or an object
	Queue    // a queue or a deque, from its front
	Stack    // from its bottom
	Heap     // in the order of storage, with the top first
	Set
	Map
)

// HasElements reports whether a value of this kind is a container or a record.
func (k Kind) HasElements() bool { return k >= String }

// Value is a view of memory in the current state, and is invalid after the next Seek. Uninitialised or corrupt memory
// gives arbitrary results, but never a panic or an unbounded loop. A reference is the value that it refers to.
type Value interface {
	Kind() Kind
	// Span is where the value is stored: a scalar, a pointer, a container's own fields, or a whole fixed array or struct.
	Span() Span
	// Header is the memory whose change can alter Len or move the elements, besides Span. It is empty if there is none.
	// A fixed array or a struct IsInline: no write alters its Len or moves its elements.
	Header() Span
	IsInline() bool

	// Integer returns an Integer, a Boolean as 0 or 1, or a Character's code.
	Integer() int64
	// Float returns a Real.
	Float() float64
	// Text returns an Opaque value.
	Text() string

	Len() int
	// Element returns an element, a field, or the mapped value of a Map. Visiting them in order takes linear time.
	Element(index int) Value
	// Key returns the key of an element of a Map.
	Key(index int) Value
	// FieldName returns the name of a field of a Record, or "" in a tuple.
	FieldName(index int) string
	// Layout returns the start of element 0 and the distance between elements. stride is 0 unless they are contiguous.
	Layout() (start, stride uint64)
}
