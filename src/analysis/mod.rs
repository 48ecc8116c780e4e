//! The one analysis that `check`, `diff` and `fix` share.
