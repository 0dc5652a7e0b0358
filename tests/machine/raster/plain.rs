//! A plain, slow rasteriser: it asks of each pixel of the screen whether a shape covers it, in
//! whole numbers. It knows nothing of spans, words or clipping ahead.

use typein_machine::{Color, Flip, Font, HEIGHT, Map, Point, Px, Rect, Sheet, WIDTH};

#[derive(Clone, Debug)]
pub struct State {
    pub camera: Point,
    pub clip: Rect,
    pub swaps: [u8; 16],
    pub transparent: [bool; 16],
    pub pattern: Option<(u16, Option<Color>)>,
}

pub struct Plain<'a> {
    pub pixels: Vec<u8>,
    pub sheet: Sheet,
    pub map: &'a Map,
    pub state: State,
}

impl Plain<'_> {
    /// `color_at` takes a point as a cart gives it, and the same on the screen.
    fn paint(&mut self, color_at: impl Fn(Point, Point) -> Option<Color>) {
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            let on_screen = Point::new((index % WIDTH) as Px, (index / WIDTH) as Px);
            let point = Point::new(
                on_screen.x + self.state.camera.x,
                on_screen.y + self.state.camera.y,
            );
            if self.state.clip.contains(on_screen)
                && let Some(color) = color_at(point, on_screen)
            {
                *pixel = self.state.swaps[usize::from(color.index())];
            }
        }
    }

    pub fn shape(&mut self, color: Color, covers: impl Fn(Point) -> bool) {
        let pattern = self.state.pattern;
        self.paint(|point, on_screen| match pattern {
            _ if !covers(point) => None,
            Some((bits, second))
                if bits << (on_screen.y % 4 * 4 + on_screen.x % 4) & 0x8000 != 0 =>
            {
                second
            }
            _ => Some(color),
        });
    }

    fn picture(&mut self, texel: impl Fn(Point) -> Option<Point>) {
        let (sheet, transparent) = (self.sheet.clone(), self.state.transparent);
        self.paint(|point, _| {
            let texel = texel(point)?;
            sheet
                .canvas()
                .get(texel.x, texel.y)
                .filter(|color| !transparent[usize::from(color.index())])
        });
    }

    pub fn stretch(&mut self, source: Rect, area: Rect, flip: Flip) {
        let sample = |at: Px, length: Px, flipped: bool, source_length: Px| {
            (2 * if flipped { length - 1 - at } else { at } + 1) * source_length / (2 * length)
        };
        self.picture(|point| {
            (area.contains(point) && !source.is_empty()).then(|| {
                Point::new(
                    source.left + sample(point.x - area.left, area.width(), flip.x, source.width()),
                    source.top + sample(point.y - area.top, area.height(), flip.y, source.height()),
                )
            })
        });
    }

    pub fn map(&mut self, cells: Rect, at: Point, flags: u8) {
        let (map, sheet) = (self.map, self.sheet.clone());
        self.picture(|point| {
            let (x, y) = (point.x - at.x, point.y - at.y);
            let cell = Point::new(cells.left + x.div_euclid(8), cells.top + y.div_euclid(8));
            let sprite = map.get(cell.x, cell.y);
            let corner = Sheet::corner(sprite);
            let shows = cells.contains(cell) && sprite != 0 && sheet.flags(sprite) & flags == flags;
            shows.then(|| Point::new(corner.x + x.rem_euclid(8), corner.y + y.rem_euclid(8)))
        });
    }

    pub fn text(&mut self, text: &str, at: Point, color: Color) {
        let (mut lit, mut y) = (std::collections::BTreeSet::new(), at.y);
        for line in text.split('\n') {
            let (mut x, mut height) = (at.x, 6);
            for glyph in line.chars().map(|character| Font::small().glyph(character)) {
                lit.extend(
                    (0..128)
                        .filter(|bit| glyph.rows >> bit & 1 != 0)
                        .map(|bit| (x + bit % 8, y + bit / 8)),
                );
                x += Px::from(glyph.width);
                height = height.max(glyph.height.into());
            }
            y += height;
        }
        self.paint(|point, _| lit.contains(&(point.x, point.y)).then_some(color));
    }

    pub fn flood(&mut self, at: Point, color: Color) {
        let (camera, clip) = (
            self.state.camera,
            self.state
                .clip
                .intersect(Rect::new(0, 0, WIDTH as Px, HEIGHT as Px)),
        );
        let index =
            |point: Point| (point.y - camera.y) as usize * WIDTH + (point.x - camera.x) as usize;
        let inside = |point: Point| clip.contains((point.x - camera.x, point.y - camera.y));
        let (mut reached, mut open) = (vec![false; WIDTH * HEIGHT], vec![at]);
        while let Some(point) = open.pop() {
            if inside(point)
                && !reached[index(point)]
                && self.pixels[index(point)] == self.pixels[index(at)]
            {
                reached[index(point)] = true;
                open.extend(neighbours(point));
            }
        }
        self.shape(color, |point| reached[index(point)]);
    }
}

fn neighbours(Point { x, y }: Point) -> [Point; 4] {
    [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(Point::from)
}

pub fn on_edge(point: Point, covers: impl Fn(Point) -> bool) -> bool {
    covers(point) && !neighbours(point).into_iter().all(covers)
}

pub fn on_line(point: Point, a: Point, b: Point) -> bool {
    let steep = (b.y - a.y).abs() > (b.x - a.x).abs();
    let mut ends = [a, b].map(|end| {
        if steep {
            (end.y, end.x)
        } else {
            (end.x, end.y)
        }
    });
    ends.sort_unstable();
    let [(start, from), (end, to)] = ends;
    let (along, across) = if steep {
        (point.y, point.x)
    } else {
        (point.x, point.y)
    };
    let length = (end - start).max(1);
    (start..=end).contains(&along)
        && across == from + (2 * (along - start) * (to - from) + length).div_euclid(2 * length)
}

pub fn in_oval(point: Point, area: Rect) -> bool {
    let square = |size: Px| i128::from((size * size - 5).max((size - 1) * (size - 1)));
    let (wide, tall) = (square(area.width()), square(area.height()));
    let across = i128::from(2 * point.x + 1 - area.left - area.right);
    let down = i128::from(2 * point.y + 1 - area.top - area.bottom);
    area.contains(point)
        && (across.abs() <= 1
            || down.abs() <= 1
            || across * across * tall + down * down * wide <= wide * tall)
}

pub fn on_triangle(point: Point, [a, b, c]: [Point; 3]) -> bool {
    on_line(point, a, b) || on_line(point, b, c) || on_line(point, c, a)
}

/// Strictly inside, or on the outline.
pub fn in_triangle(point: Point, corners: [Point; 3]) -> bool {
    let [a, b, c] = corners;
    let side = |from: Point, to: Point| {
        ((to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)).signum()
    };
    (side(a, b) + side(b, c) + side(c, a)).abs() == 3 || on_triangle(point, corners)
}
