package hook

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
)

// Detach runs this program again with args and the event on its stdin, and waits
// for it until ctx ends. After that it runs on by itself: it shares no pipe and no
// process group with the hook, so the client neither waits for it nor kills it.
func Detach(ctx context.Context, event Event, args ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	worker := exec.Command(self, args...)
	worker.SysProcAttr = detached()
	stdin, err := worker.StdinPipe()
	if err != nil {
		return err
	}
	if err := worker.Start(); err != nil {
		return err
	}
	if err := json.NewEncoder(stdin).Encode(event); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- worker.Wait() }()
	select {
	case err = <-ended:
	case <-ctx.Done():
	}
	if err != nil {
		return fmt.Errorf("learning from %s: %w", event.Transcript, err)
	}
	return nil
}
