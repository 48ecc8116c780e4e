//! Asks a Prometheus server, or a snapshot of one.
