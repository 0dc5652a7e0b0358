//! Makes a program from a seed, by the rules in `grammar.txt`.

use std::collections::HashMap;

pub struct Grammar(HashMap<&'static str, Vec<&'static str>>);

impl Grammar {
    pub fn new(with_census: bool) -> Self {
        let mut rules = HashMap::<_, Vec<_>>::new();
        for rule in include_str!("grammar.txt").split("\n\n").skip(1) {
            let (name, choices) = rule.split_once('\n').unwrap();
            if with_census || !name.ends_with('*') {
                let known = rules.entry(name.trim_end_matches('*')).or_default();
                known.extend(choices.lines().map(str::trim));
            }
        }
        Self(rules)
    }

    pub fn program(&self, seed: u64) -> String {
        let mut text = String::new();
        self.write("program", &mut fastrand::Rng::with_seed(seed), &mut text);
        text
    }

    fn write(&self, name: &str, rng: &mut fastrand::Rng, text: &mut String) {
        if let Some((least, most)) = name.split_once("..") {
            let [least, most] = [least, most].map(|bound| bound.parse::<u32>().unwrap());
            return *text += &rng.u32(least..=most).to_string();
        }
        let mut parts = rng.choice(&self.0[name]).unwrap().split('<');
        *text += parts.next().unwrap();
        for part in parts {
            match part.split_once('>').filter(|_| !part.starts_with(' ')) {
                Some((name, rest)) => {
                    self.write(name, rng, text);
                    *text += rest;
                }
                None => *text += &format!("<{part}"),
            }
        }
        if ["helpers", "step"].contains(&name) {
            *text += "\n";
        }
    }
}
