package prune

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/zstd"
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
	maxFrameBytes = 2 * maxLineBytes
)

type sideIndex struct {
	Chunks   []extent             `json:"chunks"` // in the file
	Records  []*record            `json:"records"`
	Restored map[string]time.Time `json:"restored,omitempty"` // when, by entry id
}

type extent struct {
	Offset int64 `json:"offset"`
	Length int64 `json:"length"`
}

func (e extent) within(size int64) bool {
	return e.Offset >= 0 && e.Length >= 0 && e.Length <= size-e.Offset
}

// record stands for one line of the transcript.
type record struct {
	Line  int    `json:"line"`
	Entry string `json:"entry,omitempty"` // the id in its placeholders
	// Sums are the XXH64 of the pruned line, without its ending. A line that was pruned
	// further has two, since a crash may leave the transcript in either state.
	Sums   []uint64 `json:"sums"`
	Chunk  int      `json:"chunk"`
	extent          // of the original line, in the decompressed chunk
}

// isPruned is false for a line whose own text merely looks like a placeholder.
func (r *record) isPruned() bool { return r != nil && r.Length > 0 }

// buffer holds a usual chunk or line. One prune makes several passes, so they are pooled.
type buffer [2 * chunkBytes]byte

var buffers = sync.Pool{New: func() any { return new(buffer) }}

// recycle returns a buffer to the pool, unless it was outgrown.
func recycle(b []byte) {
	if cap(b) == len(buffer{}) {
		buffers.Put((*buffer)(b[:cap(b)]))
	}
}

var errDamaged = errors.New("the side file is damaged")

// sideFile reads a side file. With a nil source it is an empty one.
type sideFile struct {
	sideIndex
	source Source
	cached int // the chunk in plain, or -1
	plain  []byte
	packed []byte
}

func openSide(source Source) (*sideFile, error) {
	f := &sideFile{source: source, cached: -1}
	if source == nil {
		return f, nil
	}
	index, err := checkSide(source)
	if err == nil {
		err = f.readFrame(index)
	}
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(f.plain, &f.sideIndex); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	f.plain = nil // the index may be far larger than a chunk
	for _, r := range f.Records {
		if r == nil || r.isPruned() && (r.Chunk < 0 || r.Chunk >= len(f.Chunks)) {
			return nil, fmt.Errorf("%w: its index names a chunk that it lacks", errDamaged)
		}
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

// The options are constant and valid, so neither constructor can fail.
var (
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(maxFrameBytes))
		return d
	})
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(2*chunkBytes))
		return e
	})
)

// readFrame decompresses one frame into f.plain.
func (f *sideFile) readFrame(frame extent) (err error) {
	f.cached = -1
	if !frame.within(f.source.Size()) || frame.Length > maxFrameBytes {
		return fmt.Errorf("%w: a frame lies outside it", errDamaged)
	}
	f.packed = append(f.packed[:0], make([]byte, frame.Length)...)
	if err := readAt(f.source, f.packed, frame.Offset); err != nil {
		return fmt.Errorf("reading the side file: %w", err)
	}
	if f.plain, err = decoder().DecodeAll(f.packed, f.plain[:0]); err != nil {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	return nil
}

// original returns a record's line. The bytes last until the next call.
func (f *sideFile) original(r *record) ([]byte, error) {
	if f.cached != r.Chunk {
		if err := f.readFrame(f.Chunks[r.Chunk]); err != nil {
			return nil, err
		}
		f.cached = r.Chunk
	}
	if !r.within(int64(len(f.plain))) {
		return nil, fmt.Errorf("%w: a line lies outside its chunk", errDamaged)
	}
	return f.plain[r.Offset : r.Offset+r.Length], nil
}

// sideWriter writes a side file: add for each line, then finish.
type sideWriter struct {
	index   sideIndex
	w       io.Writer
	sum     *xxhash.Digest
	written int64
	plain   []byte // the chunk that is filling
	packed  []byte // what has not been written yet
}

func newSideWriter(w io.Writer) *sideWriter {
	return &sideWriter{
		w: w, sum: xxhash.New(), plain: buffers.Get().(*buffer)[:0],
		packed: binary.LittleEndian.AppendUint16([]byte(headerStart), sideVersion),
	}
}

func (s *sideWriter) release() { recycle(s.plain) }

func (s *sideWriter) add(r *record, original []byte) error {
	s.index.Records = append(s.index.Records, r)
	if len(original) == 0 {
		return nil
	}
	r.Chunk, r.extent = len(s.index.Chunks), extent{int64(len(s.plain)), int64(len(original))}
	s.plain = append(append(s.plain, original...), '\n')
	if len(s.plain) < chunkBytes {
		return nil
	}
	s.index.Chunks = append(s.index.Chunks, s.pack())
	return s.flush()
}

// pack compresses what is in s.plain, and returns where it will stand in the file.
func (s *sideWriter) pack() extent {
	before := len(s.packed)
	s.packed, s.plain = encoder().EncodeAll(s.plain, s.packed), s.plain[:0]
	return extent{s.written + int64(before), int64(len(s.packed) - before)}
}

func (s *sideWriter) flush() error {
	n, err := io.MultiWriter(s.w, s.sum).Write(s.packed)
	s.written, s.packed = s.written+int64(n), s.packed[:0]
	return err
}

func (s *sideWriter) finish(restored map[string]time.Time) error {
	if len(s.plain) > 0 {
		s.index.Chunks = append(s.index.Chunks, s.pack())
	}
	s.index.Restored = restored
	index, err := json.Marshal(s.index)
	if err != nil {
		return err
	}
	s.plain = append(append(s.plain, index...), '\n')
	offset := s.pack().Offset
	s.packed = binary.LittleEndian.AppendUint64(append(s.packed, trailerStart...), uint64(offset))
	if err := s.flush(); err != nil {
		return err
	}
	s.packed = binary.LittleEndian.AppendUint64(s.packed, s.sum.Sum64())
	return s.flush()
}
