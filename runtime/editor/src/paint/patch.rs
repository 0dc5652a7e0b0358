//! A rectangle of small numbers: pixels of the sheet, or cells of the map.

use typein_machine::{Point, Px, Rect};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    width: Px,
    cells: Vec<u8>,
}

/// Every point of `area`, row after row.
pub fn points(area: Rect) -> impl Iterator<Item = Point> {
    (area.top..area.bottom)
        .flat_map(move |y| (area.left..area.right).map(move |x| Point::new(x, y)))
}

impl Patch {
    pub fn new(width: Px, cells: Vec<u8>) -> Self {
        Self { width, cells }
    }

    pub fn single(value: u8) -> Self {
        Self::new(1, vec![value])
    }

    pub fn from_fn(area: Rect, value: impl Fn(Point) -> u8) -> Self {
        Self::new(area.width(), points(area).map(value).collect())
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    pub fn width(&self) -> Px {
        self.width
    }

    pub fn height(&self) -> Px {
        self.cells.len() as Px / self.width.max(1)
    }

    /// The area that it covers from `corner`.
    pub fn placed(&self, corner: Point) -> Rect {
        Rect::new(corner.x, corner.y, self.width, self.height())
    }

    /// It repeats in every direction.
    pub fn get(&self, at: Point) -> u8 {
        self.cells[self.index(at)]
    }

    pub fn set(&mut self, at: Point, value: u8) {
        let index = self.index(at);
        self.cells[index] = value;
    }

    fn index(&self, at: Point) -> usize {
        (at.y.rem_euclid(self.height()) * self.width + at.x.rem_euclid(self.width)) as usize
    }

    pub fn part(&self, area: Rect) -> Self {
        Self::from_fn(area, |at| self.get(at))
    }

    /// Covers `area` with `pattern`, repeated from `origin`.
    pub fn cover(&mut self, area: impl IntoIterator<Item = Point>, pattern: &Self, origin: Point) {
        for at in area {
            self.set(
                at,
                pattern.get(Point::new(at.x - origin.x, at.y - origin.y)),
            );
        }
    }

    /// The same size, with each cell taken from the place that `source` gives.
    pub fn rearranged(&self, source: impl Fn(Point) -> (Px, Px)) -> Self {
        Self::from_fn(self.placed(Point::default()), |at| {
            self.get(source(at).into())
        })
    }

    /// A quarter turn clockwise.
    pub fn turned(&self) -> Self {
        Self::from_fn(Rect::new(0, 0, self.height(), self.width), |at| {
            self.get(Point::new(at.y, -1 - at.x))
        })
    }

    /// Rows as a block has them, with so many hex `digits` to a cell.
    pub fn to_text(&self, digits: usize) -> String {
        let cell = |&value: &u8| {
            if value == 0 {
                ".".repeat(digits)
            } else {
                format!("{value:0digits$x}")
            }
        };
        let row = |row: &[u8]| row.iter().map(cell).collect::<String>() + "\n";
        self.cells.chunks(self.width as usize).map(row).collect()
    }

    /// Reads such rows, with or without a block's brackets around them.
    pub fn from_text(text: &str, digits: usize) -> Option<Self> {
        let block = typein_cart::blocks(text).next().map(|block| block.text());
        let mut patch = Self::default();
        for row in block.as_deref().unwrap_or(text).lines() {
            let row = row.split_whitespace().collect::<String>().replace('.', "0");
            let nibbles: Vec<u8> = row
                .chars()
                .map(|c| Some(c.to_digit(16)? as u8))
                .collect::<Option<_>>()?;
            let width = (nibbles.len() / digits) as Px;
            if !nibbles.len().is_multiple_of(digits)
                || (width != 0 && ![0, width].contains(&patch.width))
            {
                return None;
            }
            patch.width = patch.width.max(width);
            patch.cells.extend(
                nibbles
                    .chunks(digits)
                    .map(|cell| cell.iter().fold(0, |value, nibble| value << 4 | nibble)),
            );
        }
        (patch.width > 0).then_some(patch)
    }
}
