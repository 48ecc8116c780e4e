//! The catalog seen from one plan: what becomes of a name on the way to the target.
