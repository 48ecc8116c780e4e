//! Finds, reads and writes files.
