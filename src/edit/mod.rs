//! Applies fixes to a text and checks the result.
