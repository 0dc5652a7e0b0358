//! The Rust half of the browser host; the other is the TypeScript in `page/`. It sits on
//! `typein-app`. The page runs two copies of this one module: a [`Player`] on its main thread, and a
//! [`Speaker`] on its audio thread.
//!
//! This file has the functions that the page calls. Rust owns every buffer, and the page reads or
//! fills one before its next call, so nothing here follows a pointer. Only the attributes are
//! `unsafe`: they choose the symbols' names. `calls.rs` has the functions that go the other way.
#![cfg_attr(target_family = "wasm", no_main)]
// Elsewhere it is compiled only to be checked.
#![cfg_attr(not(target_family = "wasm"), allow(dead_code))]
#![allow(unsafe_code)]

mod calls;
mod message;
mod picture;
mod platform;
mod player;
mod speaker;
mod storage;

use std::cell::RefCell;

use player::Player;
use speaker::Speaker;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static OUTBOX: RefCell<Vec<u8>> = RefCell::default();
    static PLAYER: RefCell<Option<Player>> = RefCell::default();
    static SPEAKER: RefCell<Speaker> = RefCell::default();
}

/// Makes room for the page to write a message.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn typein_inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        inbox.resize(length, 0);
        inbox.as_mut_ptr()
    })
}

/// Gives the inbox to the player, and returns the length of its reply.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn typein_ask() -> usize {
    OUTBOX.set(
        INBOX.with_borrow(|inbox| PLAYER.with_borrow_mut(|player| player::answer(player, inbox))),
    );
    OUTBOX.with_borrow(Vec::len)
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn typein_outbox() -> *const u8 {
    OUTBOX.with_borrow(Vec::as_ptr)
}

/// Gives the inbox to the speaker.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn typein_hear(sample_rate: u32) {
    INBOX.with_borrow(|inbox| SPEAKER.with_borrow_mut(|speaker| speaker.hear(inbox, sample_rate)));
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn typein_render(samples: usize) -> *const f32 {
    SPEAKER.with_borrow_mut(|speaker| speaker.render(samples).as_ptr())
}

#[cfg(not(target_family = "wasm"))]
fn main() -> Result<(), &'static str> {
    Err("this program runs in a browser: build it with runtime/web/build")
}
