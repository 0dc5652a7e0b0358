//! Frame time, the cost of update and draw, and Lua memory: for F3 and `--stats`.

use std::time::Duration;

use typein_console::Console;

#[derive(Default)]
pub struct Stats {
    steps: u32,
    /// The sum and the worst of frame, update and draw.
    times: [(Duration, Duration); 3],
    memory: usize,
    most_memory: usize,
}

impl Stats {
    /// Counts the step that `console` has just run, in a frame that took `frame`.
    pub fn count(&mut self, console: &Console, frame: Duration) {
        let cost = console.cost();
        for ((sum, worst), time) in self.times.iter_mut().zip([frame, cost.update, cost.draw]) {
            (*sum, *worst) = (*sum + time, time.max(*worst));
        }
        self.steps = self.steps.saturating_add(1);
        self.memory = console.memory();
        self.most_memory = self.most_memory.max(self.memory);
    }

    /// A small table, with so many decimal places of a millisecond.
    pub fn table(&self, places: usize) -> String {
        let (width, milliseconds) = (places + 4, |time: Duration| time.as_secs_f64() * 1e3);
        let mut table = format!("       {:>width$} {:>width$}", "mean", "worst");
        for (name, (sum, worst)) in ["frame", "update", "draw"].into_iter().zip(self.times) {
            let (mean, worst) = (milliseconds(sum / self.steps.max(1)), milliseconds(worst));
            table += &format!("\n{name:6} {mean:width$.places$} {worst:width$.places$} ms");
        }
        table
            + &format!(
                "\nmemory {:width$} {:width$} KiB",
                self.memory / 1024,
                self.most_memory / 1024
            )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_stay_apart_however_long_a_step_takes() {
        let long = Duration::from_millis(1999);
        let stats = Stats {
            times: [(long, long); 3],
            ..Stats::default()
        };
        assert!(stats.table(4).contains("update 1999.0000 1999.0000 ms"));
    }
}
