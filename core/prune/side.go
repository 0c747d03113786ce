package prune

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/zstd"

	"github.com/thresh/thresh/core/internal/lines"
)

// A side file is a Zstandard stream, so "zstd -dc" shows the original lines to someone
// who has no thresh. Numbers are little-endian.
//
//	header   a skippable frame: "thresh", and the version in 2 bytes
//	chunks   frames of whole original lines
//	index    one frame of JSON, a sideIndex
//	trailer  a skippable frame: the index's offset, and the XXH64 of all that precedes it
const (
	sideVersion  = 1
	headerStart  = "\x50\x2a\x4d\x18\x08\x00\x00\x00thresh"
	trailerStart = "\x50\x2a\x4d\x18\x10\x00\x00\x00"
	headerSize   = int64(len(headerStart) + 2)
	trailerSize  = int64(len(trailerStart) + 16)

	chunkBytes    = 512 << 10 // a chunk ends with the line that takes it past this
	windowBytes   = 2 * chunkBytes
	maxFrameBytes = 2 * lines.MaxBytes
)

type sideIndex struct {
	Records  []*record            `json:"records,omitempty"`
	Chunks   []extent             `json:"chunks"`             // in the file
	Restored map[string]time.Time `json:"restored,omitempty"` // when, by entry id
}

type extent struct {
	Offset int64 `json:"offset"`
	Length int64 `json:"length"`
}

func (e extent) within(size int64) bool {
	return e.Offset >= 0 && e.Length >= 0 && e.Length <= size-e.Offset
}

// record stands for one line of the transcript. A session holds them all, so it is kept to 64 bytes.
type record struct {
	Line  int    `json:"line"`
	Entry string `json:"entry,omitempty"` // the id in its placeholders
	// Sums are the XXH64 of the pruned line, without its ending. A line that was pruned
	// further has two, since a crash may leave the transcript in either state.
	Sums   []uint64 `json:"sums"`
	Chunk  int32    `json:"chunk"`
	Offset int32    `json:"offset"` // of the original line, in the decompressed chunk
	Length int32    `json:"length"`

	isClaimed bool // some line of the transcript refers to it
}

func (r *record) extent() extent { return extent{int64(r.Offset), int64(r.Length)} }

// isPruned is false for a line whose own text merely looks like a placeholder.
func (r *record) isPruned() bool { return r != nil && r.Length > 0 }

var errDamaged = errors.New("the side file is damaged")

// sideFile reads a side file. With a nil source it is an empty one.
type sideFile struct {
	sideIndex
	source Source
	sizes  []int32 // of each chunk, decompressed
	cached int32   // the chunk in plain, or -1
	plain  []byte
	buffer lines.Buffer // under plain
}

func openSide(source Source) (*sideFile, error) {
	f := &sideFile{source: source, cached: -1}
	if source == nil {
		return f, nil
	}
	index, err := checkSide(source)
	if err == nil {
		err = f.unpack(index, func(r io.Reader) error { return json.UnmarshalRead(r, &f.sideIndex) })
	}
	if err != nil {
		return nil, err
	}
	f.sizes = make([]int32, len(f.Chunks))
	for _, r := range f.Records {
		if r == nil || r.isPruned() != (r.Entry != "") || r.isPruned() && (r.Chunk < 0 || int(r.Chunk) >= len(f.Chunks) || !r.extent().within(maxFrameBytes)) {
			return nil, fmt.Errorf("%w: its index names a line that it lacks", errDamaged)
		}
		if r.isPruned() {
			f.sizes[r.Chunk] = max(f.sizes[r.Chunk], r.Offset+r.Length)
		}
	}
	unaccounted := index.Offset - headerSize
	for _, chunk := range f.Chunks {
		unaccounted -= chunk.Length
	}
	if unaccounted != 0 || slices.Contains(f.sizes, 0) {
		return nil, fmt.Errorf("%w: it holds lines that its index does not name", errDamaged)
	}
	return f, nil
}

// checkSide checks the version and the checksum, and returns where the index is.
func checkSide(source Source) (index extent, err error) {
	size := source.Size()
	if size < headerSize+trailerSize {
		return index, fmt.Errorf("%w: it is cut off after %d bytes", errDamaged, size)
	}
	sum := xxhash.New()
	var header [headerSize]byte
	var trailer [trailerSize]byte
	_, copyErr := io.Copy(sum, io.NewSectionReader(source, 0, size-8))
	if err := errors.Join(copyErr, readAt(source, header[:], 0), readAt(source, trailer[:], size-trailerSize)); err != nil {
		return index, fmt.Errorf("reading the side file: %w", err)
	}
	switch version := binary.LittleEndian.Uint16(header[len(headerStart):]); {
	case !bytes.HasPrefix(header[:], []byte(headerStart)):
		return index, fmt.Errorf("%w: it does not begin as one", errDamaged)
	case version > sideVersion:
		return index, fmt.Errorf("the side file has version %d, newer than this thresh reads (%d); upgrade thresh", version, sideVersion)
	case binary.LittleEndian.Uint64(trailer[trailerSize-8:]) != sum.Sum64():
		return index, fmt.Errorf("%w: its checksum is wrong", errDamaged)
	}
	offset := int64(binary.LittleEndian.Uint64(trailer[len(trailerStart):]))
	return extent{offset, size - trailerSize - offset}, nil
}

func readAt(source Source, into []byte, offset int64) error {
	if n, err := source.ReadAt(into, offset); n < len(into) {
		return err
	}
	return nil
}

// The options are constant and valid, so the constructor cannot fail. With a concurrency
// of one a decoder starts no goroutine, and needs no closing.
var decoders = sync.Pool{New: func() any {
	d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(8*windowBytes))
	return d
}}

// unpack gives read the content of one frame.
func (f *sideFile) unpack(frame extent, read func(io.Reader) error) error {
	if !frame.within(f.source.Size()) {
		return fmt.Errorf("%w: a frame lies outside it", errDamaged)
	}
	decoder := decoders.Get().(*zstd.Decoder)
	defer decoders.Put(decoder)
	packed := &watchedReader{Reader: io.NewSectionReader(f.source, frame.Offset, frame.Length)}
	err := decoder.Reset(packed)
	if err == nil {
		err = read(io.LimitReader(decoder, maxFrameBytes))
	}
	switch {
	case packed.err != nil:
		return fmt.Errorf("reading the side file: %w", packed.err)
	case err != nil:
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	return nil
}

// watchedReader remembers a failure, so that a failed or cancelled read is not called damage.
type watchedReader struct {
	io.Reader
	err error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		w.err = err
	}
	return n, err
}

// release lets go of the chunk, which may be as long as the longest line.
func (f *sideFile) release() {
	f.cached, f.plain = -1, nil
	f.buffer.Release()
}

// original returns a record's line. The bytes last until the next call.
func (f *sideFile) original(r *record) ([]byte, error) {
	if f.cached != r.Chunk {
		f.cached, f.plain = -1, f.buffer.Resize(int(f.sizes[r.Chunk]))
		err := f.unpack(f.Chunks[r.Chunk], func(chunk io.Reader) error {
			_, err := io.ReadFull(chunk, f.plain)
			return err
		})
		if err != nil {
			return nil, err
		}
		f.cached = r.Chunk
	}
	return f.plain[r.Offset : r.Offset+r.Length], nil
}
