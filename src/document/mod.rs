//! YAML, JSON and string literals with byte spans.
