//! Chooses branches until each has been part of a reading that parses.

use super::{Branch, Gap, Template};
use crate::promql::error::{Parsed, past_limit};
use crate::span::{HoleKind, Span};

const MAX_READINGS: usize = 256;

/// The branch taken in each block. One past the last is a missing else.
type Choices = Vec<usize>;

/// The state of the search for readings.
struct Search<T> {
    tried: Vec<(Choices, Parsed<T>)>,
    /// By the hole that starts a branch: it is in a reading that parsed.
    covered: Vec<bool>,
}

impl Template<'_> {
    /// The results of readings that together hold every branch, or the error of a branch that is in none.
    pub(in crate::promql) fn read_every_branch<T>(
        &self,
        read: impl Fn(&[Gap]) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        if self.blocks.iter().all(|block| block.branches() == 1) {
            let whole = read(&self.gaps);
            if whole.is_ok() || self.blocks.is_empty() {
                return whole.map(|reading| vec![reading]);
            }
        }
        let mut search = Search {
            tried: Vec::new(),
            covered: vec![false; self.holes.len()],
        };
        for (index, block) in self.blocks.iter().enumerate() {
            for number in 0..block.branches() {
                let branch = Branch {
                    block: index,
                    number,
                };
                if !search.covered[block.marks[number]] && !self.is_blank(branch) {
                    self.cover(branch, &mut search, &read)?;
                }
            }
        }
        let readings: Vec<T> = search
            .tried
            .into_iter()
            .filter_map(|(_, result)| result.ok())
            .collect();
        if readings.is_empty() {
            return read(&self.gaps).map(|reading| vec![reading]);
        }
        Ok(readings)
    }

    fn is_blank(&self, Branch { block, number }: Branch) -> bool {
        let marks = &self.blocks[block].marks;
        let (start, end) = (marks[number], marks[number + 1]);
        let between = Span::new(self.holes[start].span.end, self.holes[end].span.start);
        end == start + 1 && between.of(self.text).trim().is_empty()
    }

    /// Blocks often share a condition or negate one, so the other blocks first take the same
    /// branch, then their first, then their last, then what has worked before.
    fn cover<T>(
        &self,
        branch: Branch,
        search: &mut Search<T>,
        read: impl Fn(&[Gap]) -> Parsed<T>,
    ) -> Parsed<()> {
        let worked = search.tried.iter().rfind(|(_, result)| result.is_ok());
        let worked = worked.map(|(choices, _)| choices.clone());
        let uniform = [branch.number, 0, usize::MAX]
            .into_iter()
            .map(|number| self.uniform(number));
        let mut first_error = None;
        for mut choices in uniform.chain(worked) {
            for step in std::iter::successors(Some(branch), |step| self.blocks[step.block].parent) {
                choices[step.block] = step.number;
            }
            let known = search.tried.iter().position(|(tried, _)| *tried == choices);
            let attempt = known.unwrap_or(search.tried.len());
            if attempt == MAX_READINGS {
                let span = self.holes[self.blocks[branch.block].marks[branch.number]].span;
                return past_limit(
                    span,
                    format!(
                        "the template branches need more than the limit of {MAX_READINGS} readings"
                    ),
                );
            }
            if known.is_none() {
                let (gaps, taken) = self.reading(&choices);
                let result = read(&gaps);
                if result.is_ok() {
                    taken
                        .into_iter()
                        .for_each(|mark| search.covered[mark] = true);
                }
                search.tried.push((choices, result));
            }
            match &search.tried[attempt].1 {
                Ok(_) => return Ok(()),
                Err(error) => first_error.get_or_insert_with(|| error.clone()),
            };
        }
        first_error.map_or(Ok(()), Err)
    }

    fn uniform(&self, number: usize) -> Choices {
        self.blocks
            .iter()
            .map(|block| number.min(block.branches().max(2) - 1))
            .collect()
    }

    /// The gaps of a reading, and the holes that start the branches it takes.
    fn reading(&self, choices: &[usize]) -> (Vec<Gap>, Vec<usize>) {
        // Where the reading goes on when it comes to each hole.
        let mut jumps: Vec<usize> = (0..self.holes.len()).collect();
        for (block, &choice) in self.blocks.iter().zip(choices) {
            for &mark in &block.marks {
                jumps[mark] = block.marks[block.branches()];
            }
            jumps[block.marks[0]] = block.marks[choice];
        }
        let (mut gaps, mut taken) = (Vec::new(), Vec::new());
        let mut index = 0;
        while let Some(&target) = jumps.get(index) {
            let (first, last) = (self.gaps[index], self.gaps[target]);
            gaps.push(Gap {
                span: first.span.cover(last.span),
                extends_next: last.extends_next,
                ..first
            });
            if self.holes[index].kind == HoleKind::Open {
                taken.push(target);
            }
            index = target + 1;
        }
        (gaps, taken)
    }
}
