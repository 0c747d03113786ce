package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/core/config"
	"github.com/thresh/thresh/core/learn"
)

// defaultKeyEnv is ours alone, so that a key set for one service never goes to another.
const defaultKeyEnv = "THRESH_LLM_KEY"

// extractorFlags choose and tune the extractor. Their zero value means "as the settings say".
type extractorFlags struct {
	name, weights    string
	threshold        float64
	record, replay   string
	llmURL, llmModel string
	timeout          time.Duration
	cmd              *cobra.Command
}

func (f *extractorFlags) register(cmd *cobra.Command) {
	f.cmd = cmd
	flags := cmd.Flags()
	flags.StringVar(&f.name, "extractor", "", "`NAME` of the extractor: cues, phrases, acr, llm or exec:COMMAND")
	flags.Float64Var(&f.threshold, "threshold", learn.DefaultOptions().Threshold, "the least confidence of a proposal, 0 to 1")
	flags.StringVar(&f.weights, "weights", "", "weights for cues and llm, a `FILE` from thresh fit")
	flags.DurationVar(&f.timeout, "timeout", 0, "time limit for each call of a semantic extractor (default 30s)")
	flags.StringVar(&f.llmURL, "llm-url", "", "base `URL` of the chat endpoint for llm; its key is read from $"+defaultKeyEnv)
	flags.StringVar(&f.llmModel, "llm-model", "", "`MODEL` for llm")
	flags.StringVar(&f.record, "record", "", "save a semantic extractor's replies in `FOLDER`")
	flags.StringVar(&f.replay, "replay", "", "answer from the replies saved in `FOLDER`, without running the extractor")
	cmd.MarkFlagsMutuallyExclusive("record", "replay")
	completeFlag(cmd, "extractor", "cues", "phrases", "acr", "llm", "exec:")
}

// dailyOptions are for a person's own sessions: acr where it is installed, and
// cues where it is not or a semantic extractor fails.
func (f *extractorFlags) dailyOptions(settings config.Learn) (learn.Options, error) {
	if _, err := exec.LookPath("acr"); err == nil {
		settings.Extractor = cmp.Or(settings.Extractor, "acr")
	}
	opts, err := f.harnessOptions(settings)
	if err != nil {
		return opts, err
	}
	weights, err := f.loadWeights(settings)
	opts.Fallback = learn.Cues(weights)
	return opts, err
}

// harnessOptions are for measuring: cues unless another is named, and no fallback.
func (f *extractorFlags) harnessOptions(settings config.Learn) (learn.Options, error) {
	opts := learn.DefaultOptions()
	opts.JSONThreshold, opts.MaxChars = settings.JSONThreshold, settings.MaxChars
	opts.Timeout = cmp.Or(f.timeout, time.Duration(settings.TimeoutSeconds)*time.Second)
	if f.cmd != nil && f.cmd.Flags().Changed("threshold") {
		opts.Threshold = f.threshold
	} else if settings.Threshold != nil {
		opts.Threshold = *settings.Threshold
	}
	switch {
	case !(opts.Threshold >= 0 && opts.Threshold <= 1):
		return opts, fmt.Errorf("--threshold %v: must be between 0 and 1", opts.Threshold)
	case opts.Timeout < 0:
		return opts, fmt.Errorf("--timeout %v: must be positive", opts.Timeout)
	}
	var err error
	if opts.Extractor, err = f.extractor(settings); err != nil {
		return opts, err
	}
	if dir := cmp.Or(f.record, f.replay); dir != "" {
		if opts.Extractor.Method() != learn.MethodSemantic {
			return opts, fmt.Errorf("--record and --replay are for acr, llm and exec:COMMAND, not for %s", opts.Extractor.Name())
		}
		opts.Recordings = &learn.Recordings{Dir: dir, Replay: f.replay != ""}
	}
	return opts, nil
}

func (f *extractorFlags) extractor(settings config.Learn) (learn.Extractor, error) {
	name := cmp.Or(f.name, settings.Extractor, "cues")
	if name != "llm" && f.llmURL+f.llmModel != "" {
		return nil, fmt.Errorf("--llm-url and --llm-model are for --extractor llm, not for %s", name)
	}
	if command, ok := strings.CutPrefix(name, "exec:"); ok {
		return learn.Exec(command)
	}
	weights, err := f.loadWeights(settings)
	if err != nil {
		return nil, err
	}
	switch name {
	case "cues":
		return learn.Cues(weights), nil
	case "phrases":
		return learn.Phrases(), nil
	case "acr":
		return learn.ACR(), nil
	case "llm":
		endpoint := learn.Endpoint{
			URL:   cmp.Or(f.llmURL, settings.LLM.URL),
			Model: cmp.Or(f.llmModel, settings.LLM.Model),
			Key:   os.Getenv(cmp.Or(settings.LLM.KeyEnv, defaultKeyEnv)),
		}
		if endpoint.Model == "" || endpoint.URL == "" && f.replay == "" {
			return nil, errors.New("the llm extractor needs --llm-url and --llm-model, or learn.llm in your own settings")
		}
		return learn.LLM(endpoint, weights), nil
	}
	return nil, fmt.Errorf("unknown extractor %q: choose cues, phrases, acr, llm or exec:COMMAND", name)
}

// loadWeights returns the weights that the user named, or nil for the embedded ones.
func (f *extractorFlags) loadWeights(settings config.Learn) (*learn.Weights, error) {
	path := cmp.Or(f.weights, settings.Weights)
	if path == "" {
		return nil, nil
	}
	return readWeights(path)
}

func readWeights(path string) (*learn.Weights, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return learn.ReadWeights(file, path)
}
