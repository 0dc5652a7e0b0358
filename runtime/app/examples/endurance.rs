//! Resident memory over an hour of AI-v-AI play, and over 1,000 launches and exits of the bundled
//! carts, both through the application and the synth. It reads Linux's `/proc`.
//!
//! `cargo run --release -p typein-app --example endurance`

use std::error::Error;
use std::fs;

use typein_app::memory::{MemoryPlatform, MemoryStorage};
use typein_app::{App, Command, Mode, Origin, Plan};
use typein_machine::sound::Synth;

const CARTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../carts");
const CART: &str = "/endurance.cart";
const TICKS_A_MINUTE: u32 = 60 * 60;
const SAMPLE_RATE: u32 = 44_100;
/// Added to the bomber cart: one match that nobody wins.
const ENDLESS_MATCH: &str = "
    function _init() start_match({'hard', 'hard', 'classic', 'easy'}, 'match') end
    local after = after_round
    function after_round() wins = {0, 0, 0, 0} after() end";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

struct Host {
    app: App<MemoryPlatform>,
    storage: MemoryStorage,
    synth: Synth,
}

impl Host {
    fn start(&mut self, source: &str) {
        self.storage.put(CART, source);
        self.app.play(Origin::File(CART.into()), Plan::default());
    }

    fn play(&mut self, ticks: u32) -> Outcome {
        for _ in 0..ticks {
            self.app.tick(0);
            self.app.view();
            self.app.platform.work();
            self.app.platform.log.clear();
            (self.app.platform.sounds.drain(..)).for_each(|command| self.synth.command(command));
            self.synth.render(&mut [0.0; SAMPLE_RATE as usize / 60]);
        }
        self.app
            .fault()
            .map_or(Ok(()), |fault| Err(fault.clone().into()))
    }

    fn report(&self, moment: &str) -> Outcome {
        let status = fs::read_to_string("/proc/self/status")?;
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        let lua = self.app.run().map_or(0, |run| run.console().memory());
        let resident = resident.ok_or("the kernel gives no VmRSS")?.trim();
        println!("{moment:16} {resident:>10} {:7} kB", lua / 1024);
        Ok(())
    }
}

fn main() -> Outcome {
    let storage = MemoryStorage::default();
    let mut host = Host {
        app: App::new(MemoryPlatform::default(), MemoryPlatform::setup(&storage)),
        storage,
        synth: Synth::new(SAMPLE_RATE),
    };
    println!("{:16} {:>10} {:>10}", "after", "resident", "Lua");

    host.start(&(fs::read_to_string(format!("{CARTS}/bomber.cart"))? + ENDLESS_MATCH));
    for minute in 1..=60 {
        host.play(TICKS_A_MINUTE)?;
        if minute == 1 || minute % 10 == 0 {
            host.report(&format!("minute {minute}"))?;
        }
    }

    let read = |entry: std::io::Result<fs::DirEntry>| fs::read_to_string(entry?.path());
    let carts: Vec<_> = fs::read_dir(CARTS)?.map(read).collect::<Result<_, _>>()?;
    for (launch, source) in (1..=1000).zip(carts.iter().cycle()) {
        host.start(source);
        host.play(30)?;
        host.app.perform(Command::Menu);
        while host.app.mode() != Mode::Menu {
            host.play(1)?;
        }
        if launch == 20 || launch % 200 == 0 {
            host.report(&format!("launch {launch}"))?;
        }
    }
    Ok(())
}
