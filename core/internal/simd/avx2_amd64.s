//go:build !purego

#include "textflag.h"

#define SPREAD(char, x, y) \
	MOVL         $char, AX; \
	VMOVD        AX, x; \
	VPBROADCASTB x, y

// MASK sets a bit of mask for each byte of Y2 and Y3 that equals those of char.
#define MASK(char, mask) \
	VPCMPEQB  Y2, char, Y4; \
	VPCMPEQB  Y3, char, Y5; \
	VPMOVMSKB Y4, mask; \
	VPMOVMSKB Y5, R12; \
	SHLQ      $32, R12; \
	ORQ       R12, mask

// LOOK marks the quotes of the 64 bytes at offset in AX, and the backslashes in BX.
#define LOOK(offset) \
	VMOVDQU (SI)(offset*1), Y2; \
	VMOVDQU 32(SI)(offset*1), Y3; \
	MASK(Y0, AX); \
	MASK(Y1, BX)

// TAKE moves the lowest bit of AX into a slot, as an offset.
#define TAKE(slot) \
	TZCNTQ AX, BX; \
	BLSRQ  AX, AX; \
	ADDL   DX, BX; \
	MOVL   BX, (4*slot)(R12)

// func quotesAVX2(into *Offsets, src []byte, from int) int
TEXT ·quotesAVX2(SB), NOSPLIT, $0-48
	MOVQ into+0(FP), DI
	MOVQ src_base+8(FP), SI
	MOVQ src_len+16(FP), R8
	MOVQ from+32(FP), DX
	SUBQ $64, R8                  // where the last whole step begins
	XORL R9, R9                   // quotes found
	XORL R10, R10                 // 1 if the byte at DX is escaped
	MOVQ $0xaaaaaaaaaaaaaaaa, R11 // the odd bits
	SPREAD(0x22, X0, Y0)
	SPREAD(0x5c, X1, Y1)

step:
	CMPQ DX, R8
	JHI  tail
	LOOK(DX)

unescape:
	// As in simdjson: a subtraction borrows through each run of backslashes, which
	// leaves every other one set, and the byte after the run if its length is odd.
	ANDNQ BX, R10, R12
	LEAQ  (R12)(R12*1), R13
	ORQ   R11, R13
	SUBQ  R12, R13
	XORQ  R11, R13
	ORQ   BX, R10
	XORQ  R13, R10          // the escaped bytes
	ANDNQ AX, R10, AX
	ANDQ  BX, R13
	SHRQ  $63, R13
	MOVQ  R13, R10
	TESTQ AX, AX
	JNZ   found
	ADDQ  $64, DX
	JMP   step

found:
	// Filling spare slots with rubbish costs less than a branch for each quote.
	LEAQ    (DI)(R9*4), R12
	POPCNTQ AX, BX
	ADDQ    BX, R9

take:
	TAKE(0)
	TAKE(1)
	TAKE(2)
	TAKE(3)
	TAKE(4)
	TAKE(5)
	TAKE(6)
	TAKE(7)
	TAKE(8)
	TAKE(9)
	ADDQ  $40, R12
	TESTQ AX, AX
	JNZ   take
	ADDQ  $64, DX
	CMPQ  R9, $(256-70) // one step can fill 70 slots
	JLS   step

done:
	VZEROUPPER
	MOVQ R9, ret+40(FP)
	RET

tail:
	// Look at the last 64 bytes, and drop the bits of those before DX.
	MOVQ DX, CX
	SUBQ R8, CX
	CMPQ CX, $64
	JCC  done
	LOOK(R8)
	SHRQ CX, AX
	SHRQ CX, BX
	JMP  unescape

// FITS gives, for 32 bytes, the patterns that each fits in one place.
#define FITS(bytes, low, high, out) \
	VMOVDQU bytes, out; \
	VPSRLW  $4, out, Y9; \
	VPAND   Y6, out, out; \
	VPAND   Y6, Y9, Y9; \
	VPSHUFB out, low, out; \
	VPSHUFB Y9, high, Y9; \
	VPAND   Y9, out, out

// STARTS marks in AX the 32 bytes at offset that begin a pattern.
#define STARTS(offset) \
	FITS(0(SI)(offset*1), Y0, Y1, Y7); \
	FITS(1(SI)(offset*1), Y2, Y3, Y8); \
	VPAND     Y8, Y7, Y7; \
	FITS(2(SI)(offset*1), Y4, Y5, Y8); \
	VPAND     Y8, Y7, Y7; \
	VPCMPEQB  Y10, Y7, Y7; \
	VPMOVMSKB Y7, AX; \
	XORL      $-1, AX

// func nextAVX2(f *Finder, text string, from int) int
TEXT ·nextAVX2(SB), NOSPLIT, $0-40
	MOVQ           f+0(FP), DI
	MOVQ           text_base+8(FP), SI
	MOVQ           text_len+16(FP), R9
	MOVQ           from+24(FP), DX
	LEAQ           -34(R9), R8         // where the last whole step begins
	VBROADCASTI128 0(DI), Y0
	VBROADCASTI128 16(DI), Y1
	VBROADCASTI128 32(DI), Y2
	VBROADCASTI128 48(DI), Y3
	VBROADCASTI128 64(DI), Y4
	VBROADCASTI128 80(DI), Y5
	SPREAD(0x0f, X6, Y6)
	VPXOR          Y10, Y10, Y10

step:
	CMPQ DX, R8
	JHI  tail
	PREFETCHT0 512(SI)(DX*1)
	STARTS(DX)
	JNZ  found
	ADDQ $32, DX
	JMP  step

tail:
	// Look at the last 32 places, and drop the bits of those before DX.
	MOVQ DX, CX
	SUBQ R8, CX
	CMPQ CX, $32
	JCC  done
	STARTS(R8)
	SHRL CX, AX
	JZ   done

found:
	TZCNTL AX, AX
	LEAQ   (DX)(AX*1), R9

done:
	VZEROUPPER
	MOVQ R9, ret+32(FP)
	RET
