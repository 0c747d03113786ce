package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

// Limits on compressed input. Real transcripts shrink about tenfold, so a file
// that expands hundreds of times is refused long before the absolute limit.
const (
	maxExpandedBytes = 4 << 30
	maxExpansion     = 200 // applies once past maxEntryBytes
	maxZstdWindow    = 128 << 20
)

// input is a transcript's decoded bytes, which can be looked at before they are read.
type input struct {
	plain    io.Reader
	encoding string
	seeker   io.ReadSeeker // the source, if it can go back to start
	start    int64
	again    io.ReaderAt   // the bytes of plain, if the source has them at offsets
	zstd     *zstd.Decoder // kept for a second pass, since its window may be large
}

func newInput(src io.Reader) (in *input, err error) {
	in = new(input)
	if seeker, ok := src.(io.ReadSeeker); ok {
		if in.start, err = seeker.Seek(0, io.SeekCurrent); err == nil {
			in.seeker = seeker
		}
	}
	in.plain, in.encoding, err = in.decode(src)
	if at, ok := src.(io.ReaderAt); ok && in.seeker != nil && in.encoding == "" {
		in.again = io.NewSectionReader(at, in.start, math.MaxInt64-in.start)
	}
	return in, err
}

// preview lets look read as far as it likes, and then starts plain again: by
// seeking, or else from a copy of what was read.
func (in *input) preview(look func(io.Reader) error) (err error) {
	if in.seeker == nil {
		var seen recording
		err = look(io.TeeReader(in.plain, &seen))
		in.plain = io.MultiReader(append(seen, in.plain)...)
		return err
	}
	if err = look(in.plain); err == nil {
		_, err = in.seeker.Seek(in.start, io.SeekStart)
	}
	if err == nil {
		in.plain, _, err = in.decode(in.seeker)
	}
	return err
}

// recording keeps what is written in pieces: none is copied twice, and each is freed once read.
type recording []io.Reader

func (r *recording) Write(p []byte) (int, error) {
	*r = append(*r, bytes.NewReader(bytes.Clone(p)))
	return len(p), nil
}

// decode undoes compression and UTF-16, and names the outermost of them.
func (in *input) decode(src io.Reader) (plain io.Reader, encoding string, err error) {
	packed := &countingReader{src: src}
	buffered := bufio.NewReaderSize(packed, 16)
	var unpacked io.Reader
	switch magic, _ := buffered.Peek(4); {
	case bytes.HasPrefix(magic, []byte{0x1f, 0x8b}):
		encoding = "gzip"
		unpacked, err = gzip.NewReader(bufio.NewReader(buffered))
	case bytes.Equal(magic, []byte{0x28, 0xb5, 0x2f, 0xfd}):
		encoding = "zstd"
		if in.zstd == nil {
			// The options are valid. With a concurrency of one it starts no goroutine, and needs no closing.
			in.zstd, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		}
		unpacked, err = in.zstd, in.zstd.Reset(buffered)
	}
	if err != nil {
		return nil, "", fmt.Errorf("damaged %s data: %w", encoding, err)
	}
	if unpacked != nil {
		buffered = bufio.NewReaderSize(&expansionGuard{countingReader{src: unpacked}, packed, encoding}, 16)
	}
	order, isUTF16 := utf16Order(buffered)
	if !isUTF16 {
		return buffered, encoding, nil
	}
	if encoding == "" {
		encoding = "UTF-16"
	}
	return unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(buffered), encoding, nil
}

// utf16Order recognises UTF-16 by its byte order mark, or by two ASCII characters.
func utf16Order(r *bufio.Reader) (order unicode.Endianness, ok bool) {
	switch b, _ := r.Peek(4); {
	case len(b) < 2:
		return order, false
	case b[0] == 0xff && b[1] == 0xfe, len(b) == 4 && b[0] != 0 && b[1] == 0 && b[2] != 0 && b[3] == 0:
		return unicode.LittleEndian, true
	case b[0] == 0xfe && b[1] == 0xff, len(b) == 4 && b[0] == 0 && b[1] != 0 && b[2] == 0 && b[3] != 0:
		return unicode.BigEndian, true
	}
	return order, false
}

type countingReader struct {
	src   io.Reader
	count int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.src.Read(p)
	c.count += int64(n)
	return n, err
}

// expansionGuard refuses a decompression bomb, and names the codec in errors.
type expansionGuard struct {
	unpacked countingReader
	packed   *countingReader
	codec    string
}

func (g *expansionGuard) Read(p []byte) (int, error) {
	n, err := g.unpacked.Read(p)
	switch size := g.unpacked.count; {
	case size > maxExpandedBytes:
		return n, fmt.Errorf("%s data expands past the limit of %d GiB; decompress it first", g.codec, maxExpandedBytes>>30)
	case size > maxEntryBytes && size > maxExpansion*g.packed.count:
		return n, fmt.Errorf("%s data expands more than the limit of %d times; decompress it first", g.codec, maxExpansion)
	case err != nil && !errors.Is(err, io.EOF):
		return n, fmt.Errorf("damaged %s data: %w", g.codec, err)
	}
	return n, err
}
