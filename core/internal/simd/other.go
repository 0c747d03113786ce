//go:build !amd64 || purego

package simd

func quotes(into *Offsets, src []byte, from int) int { return quotesGo(into, src, from) }

func (f *Finder) next(text string, from int) int { return f.nextGo(text, from) }
