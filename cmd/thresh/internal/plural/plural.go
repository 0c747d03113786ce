// Package plural words a number of things.
package plural

import "fmt"

// Count gives "1 file" or "2 files", for a noun with a regular plural.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
