//! Glyphs beyond the ISO 8859 sets: kana, signs for games, and the punctuation
//! that word processors put in.

use super::glyph::Glyph;

/// Rows from the top, a byte each, the leftmost pixel highest.
#[rustfmt::skip]
const KANA: &[(char, u64)] = &[
    ('ア', 0xfe02_1418_1010_2000), ('イ', 0x0204_1868_0808_0800), ('ウ', 0x10fe_8202_0408_3000),
    ('エ', 0x007c_1010_1010_fe00), ('オ', 0x08fe_0818_28c8_1800), ('カ', 0x20fc_2424_2444_9800),
    ('キ', 0x10fc_1010_fe08_0800), ('ク', 0x203c_4484_0810_6000), ('ケ', 0x407e_4888_0810_2000),
    ('コ', 0x00fc_0404_0404_fc00), ('サ', 0x48fe_4848_0810_2000), ('シ', 0x6002_c202_0418_e000),
    ('ス', 0x00fc_0408_1028_c400), ('セ', 0x4040_fe44_4840_3c00), ('ソ', 0x0084_4404_0810_6000),
    ('タ', 0x203c_44b4_0810_6000), ('チ', 0x0c70_10fe_1010_6000), ('ツ', 0x00a2_a202_0408_7000),
    ('テ', 0x7c00_fe10_1010_6000), ('ト', 0x2020_2038_2420_2000), ('ナ', 0x1010_fe10_1020_4000),
    ('ニ', 0x007c_0000_0000_fe00), ('ヌ', 0x00fc_0428_1028_c000), ('ネ', 0x10fc_0810_34d2_1000),
    ('ノ', 0x0404_0408_0810_6000), ('ハ', 0x0028_2844_4482_8200), ('ヒ', 0x8080_98e0_8080_7c00),
    ('フ', 0x00fc_0404_0810_6000), ('ヘ', 0x0020_5088_0402_0000), ('ホ', 0x10fe_1054_5492_1000),
    ('マ', 0x00fe_0204_2810_0800), ('ミ', 0x700c_6018_0070_0c00), ('ム', 0x1010_2028_4444_fa00),
    ('メ', 0x0404_4828_1028_c000), ('モ', 0x7c20_20fe_2020_1e00), ('ヤ', 0x202e_f224_1010_1000),
    ('ユ', 0x0078_0808_0808_fe00), ('ヨ', 0xfc04_047c_0404_fc00), ('ラ', 0x7c00_fe02_0408_3000),
    ('リ', 0x4444_4444_0408_3000), ('ル', 0x1050_5050_5254_9800), ('レ', 0x4040_4042_4448_7000),
    ('ロ', 0x00fc_8484_8484_fc00), ('ワ', 0x00fe_8282_0408_3000), ('ヲ', 0xfc04_7c04_0810_6000),
    ('ン', 0x00c0_2202_0418_e000), ('ヰ', 0x087e_4848_fe08_0800), ('ヱ', 0x007c_0418_1010_fe00),
    ('ァ', 0x0000_7c04_1810_2000), ('ィ', 0x0000_0408_3808_0800), ('ゥ', 0x0000_107c_4408_3000),
    ('ェ', 0x0000_0038_1010_7c00), ('ォ', 0x0000_087c_1828_4800), ('ッ', 0x0000_0054_5408_3000),
    ('ャ', 0x0000_207c_2410_1000), ('ュ', 0x0000_0038_0808_7c00), ('ョ', 0x0000_7808_7808_7800),
    ('ヮ', 0x0000_007c_4408_3000), ('ヵ', 0x0000_207c_2424_4800), ('ヶ', 0x0000_203c_4808_1000),
    ('ー', 0x0000_00fe_0000_0000), ('、', 0x0000_0000_0080_4000), ('。', 0x0000_0000_40a0_4000),
    ('「', 0x1e10_1010_1000_0000), ('」', 0x0000_1010_1010_f000), ('・', 0x0000_0030_3000_0000),
    ('！', 0x1010_1010_1000_1000), ('？', 0x3844_0408_1000_1000), ('〜', 0x0000_6092_0c00_0000),
    ('\u{3000}', 0),
];

/// Marks in the top right corner: what they clear, what they draw, and the
/// kana that take them with the kana that they make.
const MARKS: [(u64, u64, &str, &str); 2] = [
    (
        0x0f07_0000_0000_0000,
        0x0505_0000_0000_0000,
        "カキクケコサシスセソタチツテトハヒフヘホウ",
        "ガギグゲゴザジズゼゾダヂヅデドバビブベボヴ",
    ),
    (
        0x0707_0700_0000_0000,
        0x0205_0200_0000_0000,
        "ハヒフヘホ",
        "パピプペポ",
    ),
];

/// Five rows of five pixels, laid out as [`KANA`] is.
#[rustfmt::skip]
const SIGNS: &[(char, u64)] = &[
    ('←', 0x2040_f840_2000_0000), ('→', 0x2010_f810_2000_0000),
    ('↑', 0x2070_a820_2000_0000), ('↓', 0x2020_a870_2000_0000),
    ('◀', 0x1030_7030_1000_0000), ('▶', 0x4060_7060_4000_0000),
    ('▲', 0x0020_70f8_0000_0000), ('▼', 0x00f8_7020_0000_0000),
    ('♥', 0xd8f8_f870_2000_0000), ('★', 0x20f8_7070_8800_0000),
    ('●', 0x70f8_f8f8_7000_0000), ('○', 0x7088_8888_7000_0000),
    ('■', 0xf8f8_f8f8_f800_0000), ('♪', 0x3028_20e0_e000_0000),
    ('✓', 0x0008_10a0_4000_0000), ('…', 0x0000_0000_a800_0000),
];

/// In place of the 4x6 set's own, whose 0, 6, 8 and 9 are too alike for a score.
#[rustfmt::skip]
const SMALL: &[(u8, u64)] = &[
    (b'0', 0xe0a0_a0a0_e000_0000), (b'2', 0xe020_e080_e000_0000), (b'3', 0xe020_6020_e000_0000),
    (b'5', 0xe080_e020_c000_0000), (b'6', 0xe080_e0a0_e000_0000), (b'7', 0xe020_2040_4000_0000),
    (b'8', 0xe0a0_e0a0_e000_0000), (b'9', 0xe0a0_e020_e000_0000), (b'N', 0xc0a0_a0a0_a000_0000),
];

pub(super) fn redraw_small(ascii: &mut [Glyph; 128]) {
    for &(code, rows) in SMALL {
        ascii[usize::from(code)].rows = rows.reverse_bits().into();
    }
}

/// Ten rows, the leftmost pixel highest.
#[rustfmt::skip]
const CODE: &[(u8, u128)] = &[
    (b'.', 0x0000_0000_0000_6060_0000), (b',', 0x0000_0000_0000_6060_2040),
    (b':', 0x0000_6060_0000_6060_0000), (b';', 0x0000_6060_0000_6060_2040),
    (b'0', 0x0070_8898_a8c8_8870_0000), (b'l', 0x0060_2020_2020_2018_0000),
];

pub(super) fn redraw_for_code(ascii: &mut [Glyph; 128]) {
    for &(code, rows) in CODE {
        ascii[usize::from(code)].rows = (rows << 48).reverse_bits();
    }
}

/// Characters that are drawn as an ASCII one.
const LOOK_ALIKES: &[(char, u8)] = &[
    ('‘', b'\''),
    ('–', b'-'),
    ('—', b'-'),
    ('−', b'-'),
    ('•', b'*'),
];

pub(super) fn glyphs(ascii: &[Glyph; 128]) -> impl Iterator<Item = (char, Glyph)> {
    let letter_height = ascii[usize::from(b'A')].height;
    // Centred on the capitals of a larger font.
    let placed = move |rows: u64, width: u8, height: u8| Glyph {
        rows: u128::from(rows.reverse_bits()) << (8 * (letter_height.saturating_sub(height) / 2)),
        width,
        height: height.max(letter_height),
    };
    let hiragana = font8x8::unicode::HIRAGANA_UNICODE
        .iter()
        .map(|glyph| {
            (
                glyph.char(),
                u64::from_le_bytes(glyph.byte_array()).reverse_bits(),
            )
        })
        .filter(|(_, rows)| *rows != 0);
    let marked = MARKS.iter().flat_map(|&(gap, mark, plain, voiced)| {
        plain
            .chars()
            .zip(voiced.chars())
            .filter_map(move |(plain, voiced)| {
                let (_, rows) = KANA.iter().find(|(kana, _)| *kana == plain)?;
                Some((voiced, rows & !gap | mark))
            })
    });
    let kana = hiragana.chain(KANA.iter().copied()).chain(marked);
    kana.map(move |(character, rows)| (character, placed(rows, 8, 8)))
        .chain(
            SIGNS
                .iter()
                .map(move |&(sign, rows)| (sign, placed(rows, 6, 6))),
        )
        .chain(
            LOOK_ALIKES
                .iter()
                .map(|&(character, like)| (character, ascii[usize::from(like)])),
        )
}
