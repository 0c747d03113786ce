package eval

import "github.com/thresh/thresh/core/config"

// BundledFloors returns what the gate demands of the bundled corpus where the user
// sets no floors. They stand just under the figures of the default settings, and
// are never lowered to let a change pass.
func BundledFloors() (learn, status config.Floors) {
	learn = config.Floors{MinPrecision: new(0.82), MinRecall: new(0.275)}
	status = config.Floors{MinPrecision: new(0.98), MinRecall: new(0.945)}
	return learn, status
}
