//! Sound from MML to samples, checked by measuring the samples.

mod listening;
mod mixing;
mod notation;
mod notes;
