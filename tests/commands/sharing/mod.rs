//! Exports, imports and GIFs, through the real binary.

mod art;
mod films;
mod links;
mod magazine;
mod pictures;
mod programs;

use std::fs;
use std::process::Command;

use crate::support::Scratch;

const HELLO: &str = "--[[#cart 1\ntitle Hello\nauthor Typein\n]]\nlog('hello', args.to)\nfunction _draw() cls(3) print('hello', 70, 49, 7) end\n";

impl Scratch {
    /// Runs `typein`, which must succeed, and gives its output.
    #[track_caller]
    fn does(&self, arguments: &str) -> String {
        let ended = self.typein(arguments);
        assert_eq!(ended.status, 0, "{arguments}: {}", ended.err);
        ended.out
    }

    /// Runs `typein`, which must blame a file, in these words.
    #[track_caller]
    fn refuses(&self, arguments: &str, words: &str) {
        let ended = self.typein(arguments);
        assert_eq!(ended.status, 1, "{arguments}: {}", ended.err);
        assert!(ended.err.contains(words), "{arguments}: {}", ended.err);
    }

    /// Runs one of the picture tools that `tests/run` installs.
    #[track_caller]
    fn tool(&self, command: &str) {
        let mut words = command.split(' ');
        let mut tool = Command::new(words.next().unwrap());
        let output = tool.args(words).current_dir(self.path("")).output();
        assert!(output.unwrap().status.success(), "{command}");
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }
}
