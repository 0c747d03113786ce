package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadAll reads a whole input of at most limitMiB as UTF-8 with no byte order mark.
// It converts UTF-16 that has one, which a Windows shell writes when output is
// redirected. Errors begin with name.
func ReadAll(r io.Reader, name string, limitMiB int) ([]byte, error) {
	// In pieces, since io.ReadAll would take twice the limit before it could be refused.
	const pieceBytes = 64 << 10
	decoded := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	var pieces [][]byte
	piece := make([]byte, 0, pieceBytes)
	for room := int64(limitMiB) << 20; ; {
		n, err := decoded.Read(piece[len(piece):cap(piece)])
		if piece, room = piece[:len(piece)+n], room-int64(n); len(piece) == pieceBytes {
			pieces, piece = append(pieces, piece), make([]byte, 0, pieceBytes)
		}
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // name says it, as the user knows it
		}
		switch {
		case room < 0:
			return nil, fmt.Errorf("%s: larger than the limit of %d MiB", name, limitMiB)
		case errors.Is(err, io.EOF):
			return bytes.Join(append(pieces, piece), nil), nil
		case err != nil:
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
}
