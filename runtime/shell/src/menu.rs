//! The list of carts, with search.

use typein_cart::{Cover, Problem};
use typein_machine::{Color, Font, Pattern, Px, Rect, Screen};

use crate::nav::{Nav, moved};
use crate::paint::{self, SCREEN};

const ROWS: usize = 7;
const ROW_HEIGHT: Px = 8;
const LIST: Rect = Rect::new(0, 13, 72, ROWS as Px * ROW_HEIGHT);
const COVER: Rect = Rect::new(77, 15, 80, 52);
const ABOUT: Rect = Rect::new(3, 77, 155, 18);
const LONGEST_SEARCH: usize = 20;

/// A cart as the menu lists it.
#[derive(Clone, Debug)]
pub struct MenuEntry {
    /// What the application knows it by.
    pub id: String,
    /// Shown if it has no title.
    pub file: String,
    /// It is in the user's folder.
    pub is_own: bool,
    pub cover: Cover,
    pub health: Health,
}

/// Reading a whole cart is slow, so only those in view are looked into.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Health {
    Unknown,
    Fine,
    Broken(Problem),
}

impl MenuEntry {
    pub fn title(&self) -> &str {
        self.cover.header.title.as_deref().unwrap_or(&self.file)
    }
}

pub enum MenuChoice {
    /// The selected cart.
    Play,
    /// The Esc panel.
    More,
}

#[derive(Default)]
pub struct Menu {
    entries: Vec<MenuEntry>,
    search: String,
    /// Indices of the entries that match the search.
    found: Vec<usize>,
    /// Places in `found`.
    selected: usize,
    top: usize,
}

impl Menu {
    /// Replaces the list, and goes to the cart with the id `place` if it is there.
    pub fn stock(&mut self, entries: Vec<MenuEntry>, place: &str) {
        self.entries = entries;
        self.filter(place);
    }

    pub fn selected(&self) -> Option<&MenuEntry> {
        self.entries.get(*self.found.get(self.selected)?)
    }

    /// A cart in view that has not been looked into: the selected one before the rest.
    pub fn unexamined(&mut self) -> Option<&mut MenuEntry> {
        let rows = [self.selected].into_iter().chain(self.top..self.top + ROWS);
        let mut in_view = rows.filter_map(|row| self.found.get(row).copied());
        let index = in_view.find(|&index| self.entries[index].health == Health::Unknown)?;
        self.entries.get_mut(index)
    }

    pub fn navigate(&mut self, nav: Nav) -> Option<MenuChoice> {
        match nav {
            Nav::Rows(by) => self.select(moved(self.selected, by, self.found.len())),
            Nav::Side(by) => self.select(moved(self.selected, by * ROWS as i32, self.found.len())),
            Nav::Accept => return self.play(),
            Nav::Type(' ') if self.search.is_empty() => return self.play(),
            Nav::Back if self.search.is_empty() => return Some(MenuChoice::More),
            Nav::Back => self.search_for(String::new()),
            Nav::Type(character) if self.search.chars().count() < LONGEST_SEARCH => {
                self.search_for(format!("{}{character}", self.search));
                self.select(0);
            }
            Nav::Erase => {
                let mut search = self.search.clone();
                search.pop();
                self.search_for(search);
            }
            Nav::Click(at) if COVER.contains(at) => return self.play(),
            Nav::Click(at) if LIST.contains(at) => {
                match self.top + ((at.y - LIST.top) / ROW_HEIGHT) as usize {
                    row if row == self.selected => return self.play(),
                    row if row < self.found.len() => self.select(row),
                    _ => {}
                }
            }
            Nav::Click(_) | Nav::Hover(_) | Nav::Type(_) => {}
        }
        None
    }

    fn play(&self) -> Option<MenuChoice> {
        self.selected().map(|_| MenuChoice::Play)
    }

    fn search_for(&mut self, search: String) {
        let place = self
            .selected()
            .map(|entry| entry.id.clone())
            .unwrap_or_default();
        self.search = search;
        self.filter(&place);
    }

    /// Titles that start with the search come first, then those that hold it, then the rest.
    fn filter(&mut self, place: &str) {
        let search = self.search.to_lowercase();
        let rank = |entry: &MenuEntry| {
            let header = &entry.cover.header;
            let holds = |text: &String| text.to_lowercase().contains(&search);
            match entry.title().to_lowercase().find(&search) {
                Some(at) => Some(at.min(1)),
                None => header
                    .author
                    .iter()
                    .chain(&header.about)
                    .chain([&entry.file])
                    .any(holds)
                    .then_some(2),
            }
        };
        let mut ranked: Vec<_> = self
            .entries
            .iter()
            .zip(0..)
            .filter_map(|(entry, index)| Some((rank(entry)?, index)))
            .collect();
        ranked.sort_unstable();
        self.found = ranked.into_iter().map(|(_, index)| index).collect();
        self.select(
            self.found
                .iter()
                .position(|&index| self.entries[index].id == place)
                .unwrap_or(0),
        );
    }

    fn select(&mut self, row: usize) {
        self.selected = row;
        self.top = self
            .top
            .min(self.found.len().saturating_sub(ROWS))
            .clamp((row + 1).saturating_sub(ROWS), row);
    }

    /// All but the footer. The cover is left for a second palette: its cart's.
    pub fn draw(&self, screen: &mut Screen) {
        screen.clear(Color::NAVY);
        self.draw_header(screen);
        self.draw_list(screen);
        match self.selected() {
            Some(entry) => {
                let twins = self
                    .entries
                    .iter()
                    .filter(|other| other.title() == entry.title());
                draw_details(screen, entry, entry.is_own && twins.count() > 1);
            }
            None => paint::centered(
                screen,
                "No cart matches. Esc shows all.",
                SCREEN,
                46,
                Color::SILVER,
            ),
        }
    }

    fn draw_header(&self, screen: &mut Screen) {
        screen.fill_rect(
            Rect {
                bottom: 11,
                ..SCREEN
            },
            Color::BLACK,
        );
        // Struck twice, for a bold face.
        for (dx, dy, color) in [(1, 1, Color::PLUM), (0, 0, Color::YELLOW)] {
            for (letter, x) in ["T", "Y", "P", "E", "I", "N"]
                .into_iter()
                .zip((3..).step_by(7))
            {
                screen.text(Font::large(), letter, (x + dx, 1 + dy), color);
                screen.text(Font::large(), letter, (x + dx + 1, 1 + dy), color);
            }
        }
        for (stripe, color) in (0..).zip([Color::RED, Color::ORANGE, Color::GREEN, Color::BLUE]) {
            for x in [50 + 3 * stripe, 51 + 3 * stripe] {
                screen.line((x + 3, 2), (x, 8), color);
            }
        }
        let (words, color) = match self.search.as_str() {
            "" => ("Type to search".into(), Color::SLATE),
            search => (format!("{search}_"), Color::WHITE),
        };
        paint::text(
            screen,
            &words,
            COVER.right + 1 - paint::width(&words),
            3,
            color,
        );
    }

    fn draw_list(&self, screen: &mut Screen) {
        for (row, &index) in self.found.iter().enumerate().skip(self.top).take(ROWS) {
            let (entry, y) = (
                &self.entries[index],
                LIST.top + (row - self.top) as Px * ROW_HEIGHT,
            );
            if row == self.selected {
                screen.fill_rect(Rect::new(0, y, LIST.width() - 1, ROW_HEIGHT), Color::PLUM);
                paint::text(screen, "▶", 2, y + 1, Color::YELLOW);
            }
            let color = match entry.health {
                Health::Broken(_) => Color::PINK,
                _ if row == self.selected => Color::WHITE,
                _ => Color::SILVER,
            };
            paint::text(
                screen,
                &paint::fitted(entry.title(), LIST.width() - 11),
                9,
                y + 1,
                color,
            );
        }
        if self.found.len() > ROWS {
            let size = (LIST.height() * ROWS as Px / self.found.len() as Px).max(4);
            let at = (LIST.height() - size) * self.top as Px / (self.found.len() - ROWS) as Px;
            screen.fill_rect(
                Rect::new(LIST.right, LIST.top, 2, LIST.height()),
                Color::BLACK,
            );
            screen.fill_rect(
                Rect::new(LIST.right, LIST.top + at, 2, size),
                Color::LAVENDER,
            );
        }
    }
}

/// A cart that `has_twin` of its title is told from that by its file's name.
fn draw_details(screen: &mut Screen, entry: &MenuEntry, has_twin: bool) {
    screen.outline_rect(COVER.inset(-1), Color::LAVENDER);
    screen.fill_rect(COVER, Color::BLACK);
    draw_cover(screen, entry);
    let header = &entry.cover.header;
    let title = paint::fitted(entry.title(), ABOUT.width());
    let after = ABOUT.left + paint::width(&title) + 4;
    paint::text(screen, &title, ABOUT.left, ABOUT.top - 7, Color::YELLOW);
    let credit = match has_twin {
        true => Some(entry.file.clone()),
        false => header.author.as_ref().map(|author| format!("by {author}")),
    };
    if let Some(credit) = credit.filter(|_| ABOUT.right - after > 24) {
        paint::text(
            screen,
            &paint::fitted(&credit, ABOUT.right - after),
            after,
            ABOUT.top - 7,
            Color::LAVENDER,
        );
    }
    match &entry.health {
        Health::Broken(Problem {
            line: 0, message, ..
        }) => paint::paragraph(screen, message, ABOUT, Color::PINK),
        Health::Broken(Problem { line, message, .. }) => paint::paragraph(
            screen,
            &format!("Line {line}: {message}"),
            ABOUT,
            Color::PINK,
        ),
        _ => paint::paragraph(
            screen,
            header.about.as_deref().unwrap_or_default(),
            ABOUT,
            Color::SILVER,
        ),
    };
}

fn draw_cover(screen: &mut Screen, entry: &MenuEntry) {
    let Some(label) = &entry.cover.label else {
        screen.set_pattern(Some(Pattern::new(0x7bde, None)));
        screen.fill_rect(COVER, Color::NAVY);
        screen.set_pattern(None);
        let title = paint::fitted(entry.title(), 48);
        let x = COVER.left + (COVER.width() - Font::large().measure(&title).0) / 2;
        return screen.text(Font::large(), &title, (x, COVER.top + 21), Color::LAVENDER);
    };
    let (width, height) = (label.width().max(1) as Px, label.height().max(1) as Px);
    let (width, height) = match (COVER.width() / width).min(COVER.height() / height) {
        0 => ((width + 1) / 2, (height + 1) / 2),
        scale => (width * scale, height * scale),
    };
    screen.set_transparent(Color::BLACK, false);
    let area = Rect::new(
        COVER.left + (COVER.width() - width) / 2,
        COVER.top + (COVER.height() - height) / 2,
        width,
        height,
    );
    screen.stretch_picture(label, area);
    screen.use_second_palette(area);
    screen.reset_transparency();
}
