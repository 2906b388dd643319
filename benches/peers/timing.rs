//! Times work, and prints the medians.

use std::time::{Duration, Instant};

/// How long `work` takes.
pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    let result = work();
    let elapsed = start.elapsed();
    // Ending a program that the work started is not part of the work.
    drop(result);
    elapsed
}

/// The median of `times`, in milliseconds.
pub fn median(mut times: Vec<Duration>) -> String {
    times.sort();
    format!("{:.1} ms", times[times.len() / 2].as_secs_f64() * 1000.0)
}

/// Prints one line of results.
pub fn report(work: &str, result: &str) {
    println!("{work:<20} {result}");
}

/// Several programs that do the same work.
#[derive(Default)]
pub struct Race<'a> {
    entrants: Vec<Entrant<'a>>,
}

struct Entrant<'a> {
    name: &'static str,
    measure: Box<dyn Fn() -> Duration + 'a>,
    times: Vec<Duration>,
}

impl<'a> Race<'a> {
    pub fn enter(&mut self, name: &'static str, measure: impl Fn() -> Duration + 'a) {
        self.entrants.push(Entrant {
            name,
            measure: Box::new(measure),
            times: Vec::new(),
        });
    }

    /// Prints each program's median. They take turns, so that a busy moment costs them alike.
    pub fn run(mut self, work: &str, runs: usize) {
        // The first turn only warms the file cache.
        for entrant in &self.entrants {
            (entrant.measure)();
        }
        for _ in 0..runs {
            for entrant in &mut self.entrants {
                entrant.times.push((entrant.measure)());
            }
        }
        let results: Vec<_> = self
            .entrants
            .into_iter()
            .map(|entrant| format!("{} {}", entrant.name, median(entrant.times)))
            .collect();
        report(work, &results.join(", "));
    }
}
