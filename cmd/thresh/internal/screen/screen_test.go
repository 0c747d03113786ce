package screen_test

import (
	"os"

	"github.com/thresh/thresh/cmd/thresh/internal/screen"
)

func Example() {
	s := screen.Screen{Out: os.Stdout, Width: 24}
	s.Paragraph(screen.Bold, "▸ ", "Never edit \x1b[31mgenerated files by hand.")
	s.Prompt("", "yes", "no")
	// Output:
	// ▸ Never edit
	//   �[31mgenerated files
	//   by hand.
	// [y]es  [n]o  >
}
