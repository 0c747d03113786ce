package prune

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"
)

// maxLineBytes is the limit of package transcript.
const maxLineBytes = 256 << 20

// lineReaders hold all but the rare line. One prune makes several passes, so they are pooled.
var lineReaders = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 256<<10) }}

// eachLine visits the transcript's lines, each split from its line ending.
func (s *Session) eachLine(visit func(number int, line, ending []byte) error) error {
	reader := lineReaders.Get().(*bufio.Reader)
	defer lineReaders.Put(reader)
	reader.Reset(io.NewSectionReader(s.transcript, 0, s.transcript.Size()))
	for number, offset := 1, int64(0); offset < s.transcript.Size(); number++ {
		whole, err := s.readLine(reader, offset)
		if err != nil {
			return fmt.Errorf("%s:%d: %w", s.name, number, err)
		}
		offset += int64(len(whole))
		line := bytes.TrimRight(whole, "\r\n")
		if err := visit(number, line, whole[len(line):]); err != nil {
			return err
		}
	}
	return nil
}

// readLine reads the line at offset, where reader stands. A long one is measured first and
// then read again, since a buffer that doubles would take several times its memory.
func (s *Session) readLine(reader *bufio.Reader, offset int64) ([]byte, error) {
	line, err := reader.ReadSlice('\n')
	length := len(line)
	for errors.Is(err, bufio.ErrBufferFull) && length <= maxLineBytes {
		line, err = reader.ReadSlice('\n')
		length += len(line)
	}
	switch {
	case length > maxLineBytes:
		return nil, fmt.Errorf("the line is longer than the limit of %d MiB", maxLineBytes>>20)
	case errors.Is(err, io.EOF) && offset+int64(length) < s.transcript.Size():
		return nil, errors.New("the file shrank while it was being read")
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case length == len(line):
		return line, nil
	}
	s.longLine = resize(s.longLine, length)
	return s.longLine, readAt(s.transcript, s.longLine, offset)
}

// resize returns a slice of that length, whose content does not matter.
func resize(b []byte, length int) []byte {
	if cap(b) < length {
		return make([]byte, length, length+length/8)
	}
	return b[:length]
}
