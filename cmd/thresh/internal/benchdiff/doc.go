// Package benchdiff judges whether one set of Go benchmark results is worse than another.
//
//  1. [Read] parses the output of "go test -bench" into [Results].
//  2. [Compare] gives a [Change] for every benchmark and unit.
//
// It works on the results of any Go benchmarks, but only on two sets from the same
// machine: it cannot tell slower code from slower hardware.
package benchdiff
