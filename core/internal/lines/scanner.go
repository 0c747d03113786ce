// Package lines reads lines of any length in little more memory than the longest.
// A [bufio.Scanner] takes up to four times that, since its buffer doubles.
package lines

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"sync"
)

// MaxBytes bounds a line. Past it a Scanner fails with [bufio.ErrTooLong].
const MaxBytes = 256 << 20

// readers hold all but the rare line. They are passed on because clearing a new one
// costs as much as reading a small file.
var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 256<<10) }}

// Scanner reads lines as a [bufio.Scanner] does, but keeps their endings.
type Scanner struct {
	reader *bufio.Reader
	again  io.ReaderAt
	offset int64 // of the next line
	line   []byte
	long   Buffer
	err    error
}

// NewScanner returns a Scanner of src. again, which may be nil, holds the same bytes
// from offset 0. With it a long line is measured and then read again; without, it is
// gathered in pieces and held twice for a moment.
func NewScanner(src io.Reader, again io.ReaderAt) *Scanner {
	reader := readers.Get().(*bufio.Reader)
	reader.Reset(src)
	return &Scanner{reader: reader, again: again}
}

// Scan reads the next line, and reports whether there was one. The last may have been
// cut short by an error. At the end Scan closes the Scanner.
func (s *Scanner) Scan() bool {
	if s.line = nil; s.err == nil {
		s.line, s.err = s.reader.ReadSlice('\n')
	}
	if errors.Is(s.err, bufio.ErrBufferFull) {
		s.line, s.err = s.readLong(s.line)
	}
	if s.offset += int64(len(s.line)); len(s.line) == 0 {
		s.Close()
	}
	return len(s.line) > 0
}

// readLong reads the rest of the line that begins with piece.
func (s *Scanner) readLong(piece []byte) (line []byte, err error) {
	var pieces [][]byte
	length := len(piece)
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		if s.again == nil {
			pieces = append(pieces, bytes.Clone(piece))
		}
		piece, err = s.reader.ReadSlice('\n')
		if length += len(piece); length > MaxBytes {
			return nil, bufio.ErrTooLong
		}
	}
	line = s.long.Resize(length)
	if s.again == nil {
		line = line[:0]
		for _, piece := range append(pieces, piece) {
			line = append(line, piece...)
		}
	} else if n, err := s.again.ReadAt(line, s.offset); n < length {
		if errors.Is(err, io.EOF) {
			err = ErrShrank
		}
		return nil, err
	}
	return line, err
}

// ErrShrank is the error for a file that ends sooner than it did.
var ErrShrank = errors.New("the file shrank while it was being read")

// Bytes returns the line, which lasts until the next Scan or Close.
func (s *Scanner) Bytes() []byte { return s.line }

// Err returns the error that ended reading, or nil at a clean end.
func (s *Scanner) Err() error {
	if s.err == io.EOF { //nolint:errorlint // an error that wraps it is no clean end
		return nil
	}
	return s.err
}

// Close ends reading, and passes the Scanner's memory on.
func (s *Scanner) Close() {
	if s.reader != nil {
		s.reader.Reset(nil)
		readers.Put(s.reader)
	}
	s.long.Release()
	s.reader, s.line, s.err = nil, nil, cmp.Or(s.err, io.EOF)
}
