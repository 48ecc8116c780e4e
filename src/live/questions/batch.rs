//! Asks about many things in few requests, a few at a time.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::live::error::Error;

/// VictoriaMetrics takes 16 KiB; the rest is for the text round the items.
const LONGEST_QUERY: usize = 16_000;
/// Prometheus looks up an alternation of up to 256 names directly, and scans for a longer one.
const MOST_ITEMS: usize = 250;
const AT_ONCE: usize = 4;

/// All answers, in no set order, or the first error.
///
/// `length` is the bytes that an item adds to a query, given the item before it.
/// A batch that is too much for the server is asked again in halves.
pub fn ask_in_batches<T: Sync, A: Send>(
    items: &[T],
    length: impl Fn(Option<&T>, &T) -> usize,
    ask: impl Fn(&[T]) -> Result<Vec<A>, Error> + Sync,
) -> Result<Vec<A>, Error> {
    let batches = pack(items, length);
    let next = AtomicUsize::new(0);
    let work = || {
        let mut answers = Vec::new();
        while let Some(batch) = batches.get(next.fetch_add(1, Ordering::Relaxed)) {
            let stop_the_others = |_: &Error| next.store(batches.len(), Ordering::Relaxed);
            answers.extend(ask_or_halve(batch, &ask).inspect_err(stop_the_others)?);
        }
        Ok(answers)
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..batches.len().min(AT_ONCE))
            .map(|_| scope.spawn(work))
            .collect();
        let mut answers = Vec::new();
        for worker in workers {
            let done: Result<_, Error> = worker
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            answers.extend(done?);
        }
        Ok(answers)
    })
}

fn ask_or_halve<T, A>(
    batch: &[T],
    ask: impl Fn(&[T]) -> Result<Vec<A>, Error>,
) -> Result<Vec<A>, Error> {
    let mut answers = Vec::new();
    let mut waiting = vec![batch];
    while let Some(part) = waiting.pop() {
        match ask(part) {
            Err(Error::TooMuch(_)) if part.len() > 1 => {
                waiting.extend(part.chunks(part.len().div_ceil(2)))
            }
            answer => answers.extend(answer?),
        }
    }
    Ok(answers)
}

fn pack<T>(items: &[T], length: impl Fn(Option<&T>, &T) -> usize) -> Vec<&[T]> {
    let mut batches = Vec::new();
    let mut rest = items;
    while !rest.is_empty() {
        let (mut total, mut previous) = (0, None);
        let fitting = rest.iter().take(MOST_ITEMS).take_while(|item| {
            total += length(previous.replace(*item), item);
            total <= LONGEST_QUERY
        });
        let (batch, after) = rest.split_at(fitting.count().max(1));
        batches.push(batch);
        rest = after;
    }
    batches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_keep_to_the_length_and_lose_nothing() {
        let batches = pack(&[9_000, 7_000, 1, 20_000, 5], |_, length| *length);
        assert_eq!(batches, [&[9_000, 7_000][..], &[1], &[20_000], &[5]]);
    }

    #[test]
    fn a_batch_that_is_too_much_is_halved() {
        let items: Vec<_> = (0..600).collect();
        let ask = |batch: &[i32]| match batch.len() {
            ..=7 => Ok(batch.to_vec()),
            _ => Err(Error::TooMuch(String::new())),
        };
        let mut answers = ask_in_batches(&items, |_, _| 1, ask).unwrap();
        answers.sort_unstable();
        assert_eq!(answers, items);
    }
}
