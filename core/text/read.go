package text

import (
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
	limit := int64(limitMiB) << 20
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), limit+1))
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // name says it, as the user knows it
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", name, limitMiB)
	}
	return data, nil
}
