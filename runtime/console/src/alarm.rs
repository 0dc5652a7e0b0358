//! Stopping a cart in the middle of a step. The console has no clock, so the
//! host keeps time and tells an [`Alarm`] how much has gone by, or lends it a clock.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use typein_luau::{Brake, Stop, Vm};

/// The longest that one step may take.
pub const STEP_LIMIT: Duration = Duration::from_secs(2);

/// Watches whichever console was last started with it. Clones are the same alarm.
#[derive(Clone, Default)]
pub struct Alarm {
    step: Arc<Mutex<Option<Step>>>,
    clock: Option<Arc<dyn Fn() -> Duration + Send + Sync>>,
}

/// The step that is running.
struct Step {
    brake: Brake,
    /// By the alarm's own clock, if it has one.
    began: Duration,
    /// As the host has counted it.
    spent: Duration,
}

impl Alarm {
    /// For a host with no threads: the running cart looks at a monotonic `clock` as it goes.
    pub fn polling(clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self {
            clock: Some(Arc::new(clock)),
            ..Self::default()
        }
    }

    /// Counts `time` against the step that is running, if one is, and stops it
    /// at [`STEP_LIMIT`]. A host calls this often, from another thread.
    pub fn pass(&self, time: Duration) {
        if let Some(Step { brake, spent, .. }) = &mut *self.lock() {
            // Charged afterwards: the first call may come just after the step began.
            if *spent >= STEP_LIMIT {
                brake.pull(Stop::Timeout);
            }
            *spent += time;
        }
    }

    /// What [`Self::pass`] has counted against the step that is running.
    pub fn spent(&self) -> Duration {
        self.lock()
            .as_ref()
            .map_or(Duration::ZERO, |step| step.spent)
    }

    /// Has a new console look at the clock, if there is one.
    pub(crate) fn fit(&self, vm: &Vm) {
        if let Some(clock) = self.clock.clone() {
            let alarm = self.clone();
            vm.poll_with(move || {
                if let Some(Step { brake, began, .. }) = &*alarm.lock()
                    && clock() >= *began + STEP_LIMIT
                {
                    brake.pull(Stop::Timeout);
                }
            });
        }
    }

    /// Runs one step under the alarm.
    pub(crate) fn watch<T>(&self, brake: &Brake, step: impl FnOnce() -> T) -> T {
        *self.lock() = Some(Step {
            brake: brake.clone(),
            began: self.clock.as_ref().map_or(Duration::ZERO, |clock| clock()),
            spent: Duration::ZERO,
        });
        let result = step();
        *self.lock() = None;
        result
    }

    fn lock(&self) -> MutexGuard<'_, Option<Step>> {
        self.step.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use typein_luau::Engine;

    use super::*;

    fn vm() -> Vm {
        Vm::new(Engine::default(), false).unwrap()
    }

    #[test]
    fn a_clock_is_read_more_often_as_lua_holds_more() {
        let readings = |mebibytes: usize| {
            let (vm, count) = (vm(), Arc::new(AtomicUsize::new(0)));
            let counted = Arc::clone(&count);
            let alarm = Alarm::polling(move || {
                counted.fetch_add(1, Ordering::Relaxed);
                Duration::ZERO
            });
            let cart = format!("kept = buffer.create({mebibytes} * 2^20) for i = 1, 3200 do end");
            let run = || vm.lua().load(cart).exec().unwrap();
            alarm.fit(&vm);
            alarm.watch(vm.brake(), run);
            count.load(Ordering::Relaxed) / 100
        };
        assert_eq!([0, 8, 32].map(readings), [1, 4, 16]);
    }

    #[test]
    fn a_step_that_does_not_stop_goes_on_being_counted() {
        let (alarm, vm) = (Alarm::default(), vm());
        let spent = alarm.watch(vm.brake(), || {
            (0..5).for_each(|_| alarm.pass(STEP_LIMIT));
            alarm.spent()
        });
        assert_eq!((spent, alarm.spent()), (5 * STEP_LIMIT, Duration::ZERO));
    }
}
