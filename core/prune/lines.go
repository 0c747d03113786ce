package prune

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/thresh/thresh/core/internal/lines"
)

// eachLine visits the transcript's lines, each split from its line ending.
func (s *Session) eachLine(visit func(number int, line, ending []byte) error) error {
	unread := s.transcript.Size()
	scanner := lines.NewScanner(io.NewSectionReader(s.transcript, 0, unread), s.transcript)
	defer scanner.Close()
	for number := 1; unread > 0; number++ {
		scanner.Scan()
		whole, err := scanner.Bytes(), scanner.Err()
		switch unread -= int64(len(whole)); {
		case errors.Is(err, bufio.ErrTooLong):
			err = fmt.Errorf("the line is longer than the limit of %d MiB", lines.MaxBytes>>20)
		case err == nil && unread > 0 && !bytes.HasSuffix(whole, []byte("\n")):
			err = lines.ErrShrank
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", s.name, number, err)
		}
		line := bytes.TrimRight(whole, "\r\n")
		if err := visit(number, line, whole[len(line):]); err != nil {
			return err
		}
	}
	return nil
}
