//! The bodies of the fuzz targets. Each panics if its input shows a fault.

mod fix;
mod offsets;
mod promql;

pub use fix::fix;
pub use offsets::offsets;
#[cfg(test)]
pub(crate) use promql::assert_well_formed;
pub use promql::promql;

#[cfg(test)]
mod tests {
    use std::path::Path;

    fn replay(folder: &str, target: fn(&str)) {
        let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/fuzz");
        for entry in std::fs::read_dir(kept.join(folder)).unwrap() {
            let path = entry.unwrap().path();
            let input = std::fs::read_to_string(&path).unwrap();
            let outcome = std::panic::catch_unwind(|| target(&input));
            assert!(outcome.is_ok(), "{}", path.display());
        }
    }

    #[test]
    fn kept_queries_parse_soundly() {
        replay("promql", super::promql);
    }

    #[test]
    fn kept_edits_read_back() {
        replay("offsets", super::offsets);
    }

    #[test]
    fn kept_files_are_fixed_for_good() {
        replay("fix", super::fix);
    }
}
