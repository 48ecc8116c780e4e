//! Suppressions, baselines and changed files: what keeps known findings quiet.
