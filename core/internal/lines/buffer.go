package lines

import (
	"sync"
	"weak"
)

// largeBytes is the size from which a second copy of a buffer would show in a process's peak.
const largeBytes = 4 << 20

// spare is the last large buffer to be released, until the collector takes it. One job
// reads a file several times, and would otherwise allocate for its longest line in each
// pass before the last buffer was freed. A sync.Pool can miss, and keeps what it has too long.
var spare struct {
	sync.Mutex
	bytes weak.Pointer[[]byte]
}

// Buffer is memory that may have to be as long as a line. The zero Buffer is ready to use.
type Buffer struct{ bytes []byte }

// Resize returns that many bytes, whose content does not matter. They last until the next call.
func (b *Buffer) Resize(length int) []byte {
	if cap(b.bytes) < length && length >= largeBytes {
		spare.Lock()
		if found := spare.bytes.Value(); found != nil {
			b.bytes, *found = *found, nil
		}
		spare.Unlock()
	}
	if cap(b.bytes) < length {
		// Untouched pages cost nothing, and a slightly longer line then needs no second buffer.
		b.bytes = make([]byte, length, length+length/5)
	}
	return b.bytes[:length]
}

// Release gives the memory up.
func (b *Buffer) Release() {
	if cap(b.bytes) >= largeBytes {
		released := b.bytes
		spare.Lock()
		spare.bytes = weak.Make(&released)
		spare.Unlock()
	}
	b.bytes = nil
}
