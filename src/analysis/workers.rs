//! Runs one job for each file in parallel, and shows progress when that takes long.

use std::io::IsTerminal;
use std::sync::Once;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::prelude::*;

/// Deep queries recurse, and the default stack differs between systems.
const STACK_BYTES: usize = 16 << 20;
const QUIET_TIME: Duration = Duration::from_millis(500);

pub struct Workers {
    pool: rayon::ThreadPool,
    /// When progress starts to show; never, unless standard error is a terminal.
    show_from: Option<Instant>,
}

impl Workers {
    pub fn new(files: usize) -> Result<Self, String> {
        let one_for_each_core = 0;
        let threads = if files > 1 { one_for_each_core } else { 1 };
        let builder = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(STACK_BYTES);
        Ok(Self {
            pool: builder
                .build()
                .map_err(|error| format!("cannot start threads: {error}"))?,
            show_from: std::io::stderr()
                .is_terminal()
                .then(|| Instant::now() + QUIET_TIME),
        })
    }

    /// The results are in the order of `items`.
    pub fn map<T: Send, R: Send>(
        &self,
        activity: &'static str,
        items: Vec<T>,
        job: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        let bar =
            ProgressBar::with_draw_target(Some(items.len() as u64), ProgressDrawTarget::hidden());
        let shown = Once::new();
        let step = |item| {
            let result = job(item);
            if let Some(show_from) = self.show_from {
                bar.inc(1);
                if Instant::now() >= show_from {
                    shown.call_once(|| show(&bar, activity));
                }
            }
            result
        };
        let results = self
            .pool
            .install(|| items.into_par_iter().map(step).collect());
        bar.finish_and_clear();
        results
    }
}

fn show(bar: &ProgressBar, activity: &'static str) {
    if let Ok(style) = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len} files") {
        bar.set_style(style);
    }
    bar.set_draw_target(ProgressDrawTarget::stderr());
    bar.set_message(activity);
}
