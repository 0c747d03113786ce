// Package bench holds the benchmarks of thresh, and their baselines. It has nothing
// to import: "make bench" runs them, and "thresh bench compare" judges the results.
package bench
