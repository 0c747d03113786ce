package config

import "encoding/json"

// schema is the part of JSON Schema that the settings need.
type schema struct {
	Dialect     string            `json:"$schema,omitempty"`
	Title       string            `json:"title,omitempty"`
	Description string            `json:"description,omitempty"`
	Deprecated  bool              `json:"deprecated,omitempty"`
	Type        string            `json:"type,omitempty"`
	AnyOf       []schema          `json:"anyOf,omitempty"`
	Not         *schema           `json:"not,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Pattern     string            `json:"pattern,omitempty"`
	Minimum     *int              `json:"minimum,omitempty"`
	Maximum     *int              `json:"maximum,omitempty"`
	Items       *schema           `json:"items,omitempty"`
	Required    []string          `json:"required,omitempty"`
	Properties  map[string]schema `json:"properties,omitempty"`
	Others      *schema           `json:"additionalProperties,omitempty"`
}

// Schema returns the JSON Schema of a settings file. [Load] is stricter in that it
// also refuses a misspelt key in a rule, and keys that contradict each other.
func Schema() []byte {
	s := newDraft().keys().schema
	s.Dialect, s.Title = "https://json-schema.org/draft/2020-12/schema", "thresh settings"
	data, _ := json.MarshalIndent(s, "", "  ") // a schema holds nothing that could fail
	return append(data, '\n')
}
