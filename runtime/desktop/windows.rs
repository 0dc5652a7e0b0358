//! The few things that only Windows needs, and that no crate does safely.
#![allow(unsafe_code)]

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::Graphics::Dwm::{DWM_TIMING_INFO, DwmGetCompositionTimingInfo};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, CTRL_CLOSE_EVENT, FreeConsole, GetConsoleProcessList,
    GetStdHandle, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetConsoleCtrlHandler, SetStdHandle,
};
use windows_sys::Win32::System::Performance::{QueryPerformanceCounter, QueryPerformanceFrequency};

/// A stand-alone game is given no terminal, even by the one that it is started from.
pub fn join_terminal() {
    // SAFETY: it takes no pointer, and fails harmlessly if there is none to join, or it has one.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// Closes the terminal that Windows before 11 24H2 opens for a double click. Nothing else is in it.
pub fn leave_own_terminal() {
    let outputs = [
        (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
        (STD_ERROR_HANDLE, io::stderr().is_terminal()),
    ];
    // SAFETY: the list has the room that is stated. The handles that are closed are then
    // forgotten, so nothing is written to a file that is later given one of their numbers.
    unsafe {
        if GetConsoleProcessList([0; 2].as_mut_ptr(), 2) == 1 && FreeConsole() != 0 {
            for (output, _) in outputs.into_iter().filter(|&(_, was_its)| was_its) {
                SetStdHandle(output, ptr::null_mut());
            }
        }
    }
}

/// Shows why the program has failed, if there is nowhere to write that.
pub fn show_if_unheard(message: &str) {
    // SAFETY: it takes no pointer, and the handle is not used.
    if unsafe { GetStdHandle(STD_ERROR_HANDLE) }.is_null() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("Typein").set_description(message).show();
    }
}

/// When the terminal is closed, Windows ends the program as soon as a handler returns, as `ctrlc`'s
/// does at once. This one calls `interrupt`, and leaves the program its five seconds to end in.
/// Call it after `ctrlc`, since the last handler is asked first.
pub fn on_terminal_closing(interrupt: impl Fn() + Send + Sync + 'static) {
    static INTERRUPT: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();
    extern "system" fn handle(event: u32) -> i32 {
        if let Some(interrupt) = INTERRUPT.get().filter(|_| event == CTRL_CLOSE_EVENT) {
            interrupt();
            thread::sleep(Duration::from_secs(60));
        }
        0
    }
    INTERRUPT.get_or_init(|| Box::new(interrupt));
    // SAFETY: the handler is a plain function, so it lasts for ever.
    unsafe { SetConsoleCtrlHandler(Some(handle), 1) };
}

/// The seconds from a refresh of the display to now, and from one refresh to the next.
pub fn refresh() -> Option<(f64, f64)> {
    let mut timing = DWM_TIMING_INFO {
        cbSize: size_of::<DWM_TIMING_INFO>() as u32,
        ..Default::default()
    };
    let (mut now, mut rate) = (0, 0);
    // SAFETY: each is given a value of its own type to fill, and no window is asked about.
    let is_known = unsafe {
        DwmGetCompositionTimingInfo(ptr::null_mut(), &mut timing) == 0
            && QueryPerformanceCounter(&mut now) != 0
            && QueryPerformanceFrequency(&mut rate) != 0
    };
    let seconds = |counts: i64| counts as f64 / rate as f64;
    is_known.then(|| {
        (
            seconds(now - timing.qpcVBlank as i64),
            seconds(timing.qpcRefreshPeriod as i64),
        )
    })
}
