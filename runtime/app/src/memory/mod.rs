//! A third platform, all in memory, for tests and benchmarks. Its jobs run when it is told to run
//! them, any of its writes can fail, and several applications can share its storage.

mod platform;
mod storage;

pub use platform::MemoryPlatform;
pub use storage::MemoryStorage;
