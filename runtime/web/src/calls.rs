//! The page's functions that Rust calls, for what cannot wait for a reply. `page/calls.ts` has them.

#[cfg_attr(target_family = "wasm", link(wasm_import_module = "page"))]
unsafe extern "C" {
    /// Leaves its answer with the page, and returns the length of that, or a negative [`Refusal`].
    fn page_call(
        call: u32,
        key: *const u8,
        key_length: usize,
        bytes: *const u8,
        length: usize,
    ) -> isize;
    /// Copies the answer.
    fn page_answer(to: *mut u8, length: usize);
}

/// In the order of `CALLS` in the page.
#[derive(Clone, Copy)]
pub enum Call {
    /// For a key that ends in `/`, the keys in that folder, one to a line.
    Get,
    Set,
    Remove,
    /// Some bytes that differ after each change to what `Get` gives.
    Stamp,
    /// Takes a key for as long as this tab lives, or until it is removed.
    Lock,
    Download,
    /// This page, as its file has it.
    Page,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    /// No such key; or for a lock, another tab has it.
    No,
    Full,
    Forbidden,
}

pub fn call(call: Call, key: &str, bytes: &[u8]) -> Result<Vec<u8>, Refusal> {
    // SAFETY: the page reads both only within the lengths given.
    let length = unsafe {
        page_call(
            call as u32,
            key.as_ptr(),
            key.len(),
            bytes.as_ptr(),
            bytes.len(),
        )
    };
    let mut answer = match length {
        0.. => vec![0; length.unsigned_abs()],
        -1 => return Err(Refusal::No),
        -2 => return Err(Refusal::Full),
        _ => return Err(Refusal::Forbidden),
    };
    // SAFETY: the page writes only within the length given.
    unsafe { page_answer(answer.as_mut_ptr(), answer.len()) };
    Ok(answer)
}
