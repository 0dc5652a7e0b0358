//! The functions that the page calls, and the state that they need between calls.
//!
//! Rust owns every buffer, and the page reads or fills one before its next call, so nothing here
//! follows a pointer. Only the attributes are `unsafe`: they choose the symbols' names.
#![cfg_attr(target_family = "wasm", no_main)]
#![allow(unsafe_code)]

use std::cell::RefCell;

use typein_web::{Player, Speaker};

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static OUTBOX: RefCell<Vec<u8>> = RefCell::default();
    static PLAYER: RefCell<Player> = RefCell::default();
    static SPEAKER: RefCell<Speaker> = RefCell::default();
}

/// Makes room for the page to write a message.
#[unsafe(no_mangle)]
extern "C" fn typein_inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        inbox.resize(length, 0);
        inbox.as_mut_ptr()
    })
}

/// Gives the inbox to the player, and returns the length of its reply.
#[unsafe(no_mangle)]
extern "C" fn typein_ask() -> usize {
    OUTBOX.set(INBOX.with_borrow(|inbox| PLAYER.with_borrow_mut(|player| player.answer(inbox))));
    OUTBOX.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn typein_outbox() -> *const u8 {
    OUTBOX.with_borrow(Vec::as_ptr)
}

/// Gives the inbox to the speaker.
#[unsafe(no_mangle)]
extern "C" fn typein_hear(sample_rate: u32) {
    INBOX.with_borrow(|inbox| SPEAKER.with_borrow_mut(|speaker| speaker.hear(inbox, sample_rate)));
}

#[unsafe(no_mangle)]
extern "C" fn typein_render(samples: usize) -> *const f32 {
    SPEAKER.with_borrow_mut(|speaker| speaker.render(samples).as_ptr())
}

#[cfg(not(target_family = "wasm"))]
fn main() -> Result<(), &'static str> {
    Err("this program runs in a browser: build it with runtime/web/build")
}
