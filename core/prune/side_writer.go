package prune

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/zstd"
)

// The options are constant and valid, so the constructor cannot fail.
var encoders = sync.Pool{New: func() any {
	e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(windowBytes), zstd.WithEncoderConcurrency(1))
	return e
}}

// sideWriter writes a side file: add for each line, then finish. Lines and records are
// compressed as they come, so that neither piles up in memory.
type sideWriter struct {
	file *summingWriter

	lines  *zstd.Encoder // into file
	chunks []extent      // that are complete
	start  int64         // of the chunk that is filling
	filled int32         // its bytes, before compression

	index       *zstd.Encoder // into packedIndex, until the chunks are written
	packedIndex bytes.Buffer
	comma       string
}

func newSideWriter(w io.Writer) (*sideWriter, error) {
	s := &sideWriter{
		file: &summingWriter{w: w, sum: xxhash.New()}, start: headerSize,
		lines: encoders.Get().(*zstd.Encoder), index: encoders.Get().(*zstd.Encoder),
	}
	s.lines.Reset(s.file)
	s.index.Reset(&s.packedIndex)
	err := writeAll(s.file, binary.LittleEndian.AppendUint16([]byte(headerStart), sideVersion))
	return s, errors.Join(err, writeAll(s.index, []byte(`{"records":[`)))
}

func (s *sideWriter) add(r record, original []byte) error {
	if len(original) > 0 {
		r.Chunk, r.Offset, r.Length = int32(len(s.chunks)), s.filled, int32(len(original))
		s.filled += r.Length + 1
		if err := writeAll(s.lines, original, []byte("\n")); err != nil {
			return err
		}
	}
	encoded, err := json.Marshal(&r, jsontext.AllowInvalidUTF8(true))
	if err == nil {
		err = writeAll(s.index, []byte(s.comma), encoded)
	}
	s.comma = ","
	if err != nil || s.filled < chunkBytes {
		return err
	}
	return s.endChunk()
}

func (s *sideWriter) endChunk() error {
	err := s.lines.Close()
	s.chunks = append(s.chunks, extent{s.start, s.file.written - s.start})
	s.start, s.filled = s.file.written, 0
	s.lines.Reset(s.file)
	return err
}

func (s *sideWriter) finish(restored map[string]time.Time) error {
	defer encoders.Put(s.lines)
	defer encoders.Put(s.index)
	if s.filled > 0 {
		if err := s.endChunk(); err != nil {
			return err
		}
	}
	rest, err := json.Marshal(sideIndex{Chunks: s.chunks, Restored: restored}, json.Deterministic(true))
	if err != nil {
		return err
	}
	// The other members follow the records, in the object that is already open.
	if err := errors.Join(writeAll(s.index, []byte("],"), rest[1:], []byte("\n")), s.index.Close()); err != nil {
		return err
	}
	trailer := binary.LittleEndian.AppendUint64([]byte(trailerStart), uint64(s.file.written))
	if err := writeAll(s.file, s.packedIndex.Bytes(), trailer); err != nil {
		return err
	}
	return writeAll(s.file, binary.LittleEndian.AppendUint64(nil, s.file.sum.Sum64()))
}

func writeAll(w io.Writer, pieces ...[]byte) error {
	for _, piece := range pieces {
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

// summingWriter counts and checksums what passes through it.
type summingWriter struct {
	w       io.Writer
	sum     *xxhash.Digest
	written int64
}

func (s *summingWriter) Write(p []byte) (int, error) {
	n, err := s.w.Write(p)
	_, _ = s.sum.Write(p[:n]) // a hash takes every write
	s.written += int64(n)
	return n, err
}
