//! Picks queries, label uses and name filters out of files.
