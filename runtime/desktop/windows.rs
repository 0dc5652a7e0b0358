//! The few things that only Windows needs, and that no crate does safely.
#![allow(unsafe_code)]

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::Graphics::Dwm::{DWM_TIMING_INFO, DwmGetCompositionTimingInfo};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, CTRL_CLOSE_EVENT, FreeConsole, GetConsoleProcessList,
    GetStdHandle, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetConsoleCtrlHandler, SetStdHandle,
};
use windows_sys::Win32::System::Performance::{QueryPerformanceCounter, QueryPerformanceFrequency};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DefWindowProcW, GetMessageW, MSG, RegisterClassW, WM_ENDSESSION, WNDCLASSW,
};
use windows_sys::w;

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

static INTERRUPT: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// When the terminal is closed or the user logs out, Windows ends the program as soon as that has
/// been answered, which `ctrlc` and winit do at once. These call `interrupt`, and do not answer, so
/// the program has some seconds to end in. Call it after `ctrlc`, since the last handler is asked first.
pub fn on_ending(interrupt: impl Fn() + Send + Sync + 'static) {
    INTERRUPT.get_or_init(|| Box::new(interrupt));
    // SAFETY: the handler is a plain function, so it lasts for ever.
    unsafe { SetConsoleCtrlHandler(Some(hear_terminal), 1) };
    // Only a window hears of a logout. This one is never shown.
    // SAFETY: the name is a constant, the class is all else zeroes, and the message is its own to fill.
    thread::spawn(|| unsafe {
        let (name, none) = (w!("TypeinSession"), ptr::null_mut());
        RegisterClassW(&WNDCLASSW {
            lpfnWndProc: Some(hear_session),
            lpszClassName: name,
            ..Default::default()
        });
        CreateWindowExW(0, name, ptr::null(), 0, 0, 0, 0, 0, none, none, none, none);
        let mut message = MSG::default();
        while GetMessageW(&mut message, none, 0, 0) > 0 {}
    });
}

fn end() {
    INTERRUPT
        .get()
        .into_iter()
        .for_each(|interrupt| interrupt());
    thread::sleep(Duration::from_secs(60));
}

extern "system" fn hear_terminal(event: u32) -> i32 {
    if event == CTRL_CLOSE_EVENT {
        end();
    }
    0
}

unsafe extern "system" fn hear_session(
    window: HWND,
    message: u32,
    first: usize,
    second: isize,
) -> isize {
    if message == WM_ENDSESSION && first != 0 {
        end();
    }
    // SAFETY: these are just what Windows has given.
    unsafe { DefWindowProcW(window, message, first, second) }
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
