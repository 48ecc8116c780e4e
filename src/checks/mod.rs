//! Pure functions from queries, the catalog and live facts to findings.
