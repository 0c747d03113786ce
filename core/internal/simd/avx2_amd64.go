//go:build !purego

package simd

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

// The assembly reads no byte outside its input, so it needs enough for one step.
const (
	quotesStep = 64
	finderStep = 32 + 2
)

func quotes(into *Offsets, src []byte, from int) int {
	if hasAVX2 && len(src) >= quotesStep {
		return quotesAVX2(into, src, from)
	}
	return quotesGo(into, src, from)
}

func (f *Finder) next(text string, from int) int {
	if hasAVX2 && len(text) >= finderStep {
		return nextAVX2(f, text, from)
	}
	return f.nextGo(text, from)
}

//go:noescape
func quotesAVX2(into *Offsets, src []byte, from int) int

//go:noescape
func nextAVX2(f *Finder, text string, from int) int
