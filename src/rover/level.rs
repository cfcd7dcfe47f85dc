//! Reads and writes level files. A file is a `[planet]` header, then one line for each tile:
//!
//! ```text
//! [planet]
//! name,Vesta
//! width,8
//! height,6
//! rover,2,7
//!
//! [tiles]
//! shaded,3
//! plains,3,2
//! ```

use std::io::{self, Write};
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

use super::fields;
use super::planet::{Planet, Size, Tile, side};
use crate::error::Result;
use crate::text::{Reader, csv, quote, to_string};

/// More than a spreadsheet has rows, so that only an endless file has as many.
const MOST_EMPTY_LINES_TOGETHER: u32 = 2_000_000;
const LONGEST_NAME: usize = 1000;

/// The error says what is wrong with a line. `Reader::blame` adds the file and the line number.
type Checked<T> = std::result::Result<T, String>;

/// How to read `rover,X,Y`.
#[derive(Clone, Copy, PartialEq)]
pub enum Axes {
    RowFirst,
    ColumnFirst,
}

/// The fields of `[planet]` that have been read so far.
#[derive(Default)]
struct Header {
    name: Option<String>,
    width: Option<usize>,
    height: Option<usize>,
    rover: Option<[usize; 2]>,
}

pub fn read(mut reader: Reader, axes: Axes) -> Result<Planet> {
    let mut planet = read_header(&mut reader, axes)?;
    let expected = planet.size.tiles();
    while let Some(fields) = next_fields(&mut reader)? {
        if planet.tiles.len() == expected {
            return Err(reader.mistake(format!("more than the {expected} tiles of width x height")));
        }
        planet.tiles.push(parse_tile(&fields).map_err(reader.at_current_line())?);
    }
    let found = planet.tiles.len();
    if found < expected {
        return Err(reader.mistake(format!("the file ends after {found} of {expected} tiles")));
    }
    Ok(planet)
}

/// Returns a planet that has no tiles yet.
fn read_header(reader: &mut Reader, axes: Axes) -> Result<Planet> {
    let mut first = next_fields(reader)?;
    // Skip a spreadsheet's `sep=;` line: we work out the separator from each line anyway.
    if first.as_ref().is_some_and(|fields| fields[0].to_lowercase().starts_with("sep=")) {
        first = next_fields(reader)?;
    }
    match first {
        Some(fields) if is_section(&fields, "[planet]") => {}
        Some(fields) => {
            let found = quote(fields.join(","));
            return Err(reader.mistake(format!("expected [planet], but found {found}")));
        }
        None => return Err(reader.mistake("expected [planet], but the file is empty")),
    }
    let mut header = Header::default();
    while let Some(fields) = next_fields(reader)? {
        if is_section(&fields, "[tiles]") {
            return header.planet(axes).map_err(reader.at_current_line());
        }
        header.add(&fields, axes).map_err(reader.at_current_line())?;
    }
    Err(reader.mistake("the file ends before [tiles]"))
}

impl Header {
    fn add(&mut self, fields: &[String], axes: Axes) -> Checked<()> {
        let key = fields[0].to_lowercase();
        // `replace` returns the old value, so it also tells us whether the key came before.
        let repeated = match (key.as_str(), &fields[1..]) {
            ("name", [name]) => self.name.replace(checked_name(name)?).is_some(),
            ("width", [width]) => self.width.replace(side(number(width)?)?).is_some(),
            ("height", [height]) => self.height.replace(side(number(height)?)?).is_some(),
            ("rover", [x, y]) => self.rover.replace([number(x)?, number(y)?]).is_some(),
            ("name", _) => {
                return Err("name takes one value; put quotes round one with a comma".into());
            }
            ("width" | "height", _) => return Err(format!("{key} takes one number")),
            ("rover", _) => return Err("rover takes two numbers".into()),
            _ => {
                return Err(format!(
                    "expected name, width, height, rover or [tiles], but found {}",
                    quote(&fields[0])
                ));
            }
        };
        if repeated {
            return Err(format!("{key} is given twice"));
        }
        // Fields come in any order, so blame the line that makes them disagree.
        if let (Some(width), Some(height)) = (self.width, self.height) {
            start_tile(Size::new(width, height)?, self.rover.unwrap_or_default(), axes)?;
        }
        Ok(())
    }

    fn planet(self, axes: Axes) -> Checked<Planet> {
        let name = self.name.ok_or("[planet] has no name")?;
        let width = self.width.ok_or("[planet] has no width")?;
        let height = self.height.ok_or("[planet] has no height")?;
        let size = Size::new(width, height)?;
        let start = start_tile(size, self.rover.ok_or("[planet] has no rover")?, axes)?;
        Ok(Planet { name, size, tiles: Vec::new(), start })
    }
}

fn start_tile(size: Size, [x, y]: [usize; 2], axes: Axes) -> Checked<usize> {
    let (row, col) = if axes == Axes::RowFirst { (x, y) } else { (y, x) };
    let would_fit = axes == Axes::RowFirst && size.tile_at(col, row).is_some();
    let hint = if would_fit { "; try --column-first" } else { "" };
    size.tile_at(row, col)
        .ok_or(format!("the rover's row {row}, column {col} is off the planet{hint}"))
}

/// The name is printed as it is, so it must be harmless on a terminal.
fn checked_name(name: &str) -> Checked<String> {
    if name.trim().is_empty() || name.chars().count() > LONGEST_NAME {
        Err(format!("a name must have from 1 to {LONGEST_NAME} characters"))
    } else if name.replace('\t', "").contains(char::is_control) {
        Err(format!("the name {} holds a control character", quote(name)))
    } else {
        Ok(name.trim().to_owned())
    }
}

/// Checks a name for a file that we write, which someone may then open in a spreadsheet.
pub fn name_to_write(name: &str) -> Checked<String> {
    let name = checked_name(name)?;
    if fields::holds_formula(&name) {
        return Err(format!("a spreadsheet would run the name {} as a formula", quote(name)));
    }
    Ok(name)
}

fn parse_tile(fields: &[String]) -> Checked<Tile> {
    let shaded = fields[0].eq_ignore_ascii_case("shaded");
    if !shaded && !fields[0].eq_ignore_ascii_case("plains") {
        return Err(format!("expected plains or shaded, but found {}", quote(&fields[0])));
    }
    let (highest, lowest) = match &fields[1..] {
        [flat] => (number(flat)?, number(flat)?),
        [highest, lowest] => (number(highest)?, number(lowest)?),
        _ => return Err("a tile takes one elevation, or two for a slope".into()),
    };
    if fields.len() == 3 && highest <= lowest {
        return Err("a slope's first elevation must be greater than its second".into());
    }
    Ok(Tile { shaded, lowest, highest })
}

fn number<T: FromStr<Err = ParseIntError>>(field: &str) -> Checked<T> {
    field.parse().map_err(|error: ParseIntError| {
        let overflow =
            matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow);
        // An unsigned type calls `-1` an invalid digit, but to a person it is out of range.
        if overflow || field.parse::<i64>().is_ok() {
            format!("{} is out of range", quote(field))
        } else {
            format!("expected a whole number, but found {}", quote(field))
        }
    })
}

fn is_section(fields: &[String], name: &str) -> bool {
    matches!(fields, [only] if only.eq_ignore_ascii_case(name))
}

/// The next line that has any fields.
fn next_fields(reader: &mut Reader) -> Result<Option<Vec<String>>> {
    for _ in 0..=MOST_EMPTY_LINES_TOGETHER {
        let Some(line) = reader.next_line()? else {
            return Ok(None);
        };
        let fields = fields::split(&to_string(line)).map_err(reader.at_current_line())?;
        if !fields.is_empty() {
            return Ok(Some(fields));
        }
    }
    Err(reader.mistake(format!("over {MOST_EMPTY_LINES_TOGETHER} empty lines together")))
}

pub fn write(planet: &Planet, out: &mut impl Write) -> io::Result<()> {
    let width = planet.size.width();
    let height = planet.size.height();
    let name = csv::field(&planet.name);
    writeln!(out, "[planet]\nname,{name}\nwidth,{width}\nheight,{height}")?;
    writeln!(out, "rover,{},{}\n\n[tiles]", planet.start / width, planet.start % width)?;
    for Tile { shaded, lowest, highest } in &planet.tiles {
        let terrain = if *shaded { "shaded" } else { "plains" };
        if lowest == highest {
            writeln!(out, "{terrain},{highest}")?;
        } else {
            writeln!(out, "{terrain},{highest},{lowest}")?;
        }
    }
    out.flush()
}

/// A planet in the one form that we write, so that it is the same however its file is laid out.
pub fn text(planet: &Planet) -> Vec<u8> {
    let mut text = Vec::new();
    // Writing to memory cannot fail.
    write(planet, &mut text).ok();
    text
}
