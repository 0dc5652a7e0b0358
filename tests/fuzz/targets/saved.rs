//! Any text is refused, or is saved data that is written and read back as itself.

#![no_main]

use libfuzzer_sys::fuzz_target;
use typein_console::SavedData;

fuzz_target!(|text: &str| {
    if let Ok(saved) = SavedData::from_json(text) {
        let json = saved.to_json();
        assert!(!json.contains('\n'), "a replay holds it on one line");
        assert_eq!(SavedData::from_json(&json).ok(), Some(saved));
    }
});
