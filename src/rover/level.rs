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

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::fields;
use super::planet::{MOST_TILES, Planet, SIDES, Size, Tile};
use crate::error::Result;
use crate::text::{Reader, csv, quote, to_string};

/// More than a spreadsheet has rows, so that only an endless file has as many.
const MOST_EMPTY_LINES_TOGETHER: u32 = 2_000_000;
const LONGEST_NAME: usize = 1000;
const ELEVATIONS: RangeInclusive<i32> = i32::MIN..=i32::MAX;
const PLACES: RangeInclusive<usize> = 0..=MOST_TILES;
const HEADER_LINES: &str = "name,NAME or width,N or height,N or rover,X,Y or [tiles]";

/// The error says what is wrong with a line. `Reader::at_current_line` adds the file and the line number.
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
    let count = planet.size.tiles();
    for found in 0..count {
        let fields = next_fields(&mut reader)?;
        if fields.is_empty() {
            return Err(reader.mistake(format!("the file ends after {found} of {count} tiles")));
        }
        planet.tiles.push(parse_tile(&fields).map_err(reader.at_current_line())?);
    }
    if !next_fields(&mut reader)?.is_empty() {
        return Err(reader.mistake(format!("more than the {count} tiles of width x height")));
    }
    Ok(planet)
}

/// Returns a planet that has no tiles yet.
fn read_header(reader: &mut Reader, axes: Axes) -> Result<Planet> {
    let mut fields = next_fields(reader)?;
    // Skip a spreadsheet's `sep=;` line: we work out the separator from each line anyway.
    if keyword(&fields).starts_with("sep=") {
        fields = next_fields(reader)?;
    }
    if !is_section(&fields, "[planet]") {
        return Err(reader.mistake(expected("[planet]", &fields)));
    }
    let mut header = Header::default();
    loop {
        let fields = next_fields(reader)?;
        if is_section(&fields, "[tiles]") {
            return header.planet(axes).map_err(reader.at_current_line());
        }
        header.add(&fields, axes).map_err(reader.at_current_line())?;
    }
}

impl Header {
    fn add(&mut self, fields: &[String], axes: Axes) -> Checked<()> {
        let key = keyword(fields);
        // `replace` returns the old value, so it also tells us whether the key came before.
        let repeated = match (key.as_str(), fields) {
            ("name", [_, name]) => self.name.replace(checked_name(name)?).is_some(),
            ("width", [_, width]) => self.width.replace(number(width, SIDES)?).is_some(),
            ("height", [_, height]) => self.height.replace(number(height, SIDES)?).is_some(),
            ("rover", [_, x, y]) => {
                self.rover.replace([number(x, PLACES)?, number(y, PLACES)?]).is_some()
            }
            ("name", _) => return Err(expected("one name, in quotes if it has a comma", fields)),
            _ => return Err(expected(HEADER_LINES, fields)),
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

/// Checks a name for a file that we write, which someone may then open in a spreadsheet. Quoting
/// does not stop a formula: splitting at `;` or a tab starts a new cell even inside quotes.
pub fn name_to_write(name: &str) -> Checked<String> {
    let name = checked_name(name)?;
    if name.split([';', '\t']).any(|cell| cell.trim_start().starts_with(['=', '+', '-', '@'])) {
        return Err(format!("a spreadsheet would run the name {} as a formula", quote(name)));
    }
    Ok(name)
}

fn parse_tile(fields: &[String]) -> Checked<Tile> {
    let shaded = fields[0].eq_ignore_ascii_case("shaded");
    let is_tile = shaded || fields[0].eq_ignore_ascii_case("plains");
    let (highest, lowest) = match fields {
        [_, flat] if is_tile => (number(flat, ELEVATIONS)?, number(flat, ELEVATIONS)?),
        [_, high, low] if is_tile => (number(high, ELEVATIONS)?, number(low, ELEVATIONS)?),
        _ => return Err(expected("plains or shaded, then one elevation or two", fields)),
    };
    if fields.len() == 3 && highest <= lowest {
        return Err("a slope's first elevation must be greater than its second".into());
    }
    Ok(Tile { shaded, lowest, highest })
}

fn number<T: FromStr + PartialOrd + Display>(field: &str, range: RangeInclusive<T>) -> Checked<T> {
    field.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        expected(&wanted, &[field.to_owned()])
    })
}

fn expected(wanted: &str, found: &[String]) -> String {
    let found =
        if found.is_empty() { "the end of the file".into() } else { quote(found.join(",")) };
    format!("expected {wanted}, but found {found}")
}

fn keyword(fields: &[String]) -> String {
    fields.first().map_or(String::new(), |first| first.to_lowercase())
}

fn is_section(fields: &[String], name: &str) -> bool {
    matches!(fields, [only] if only.eq_ignore_ascii_case(name))
}

/// The fields of the next line that has any. There are none at the end of the file.
fn next_fields(reader: &mut Reader) -> Result<Vec<String>> {
    for _ in 0..=MOST_EMPTY_LINES_TOGETHER {
        let Some(line) = reader.next_line()? else { return Ok(Vec::new()) };
        let fields = fields::split(&to_string(line)).map_err(reader.at_current_line())?;
        if !fields.is_empty() {
            return Ok(fields);
        }
    }
    Err(reader.mistake(format!("over {MOST_EMPTY_LINES_TOGETHER} empty lines together")))
}

/// Its level file, in the one form that we write. So it is the same however it was laid out.
impl Display for Planet {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let width = self.size.width();
        let height = self.size.height();
        let name = csv::field(&self.name);
        writeln!(out, "[planet]\nname,{name}\nwidth,{width}\nheight,{height}")?;
        writeln!(out, "rover,{},{}\n\n[tiles]", self.start / width, self.start % width)?;
        for Tile { shaded, lowest, highest } in &self.tiles {
            let terrain = if *shaded { "shaded" } else { "plains" };
            if lowest == highest {
                writeln!(out, "{terrain},{highest}")?;
            } else {
                writeln!(out, "{terrain},{highest},{lowest}")?;
            }
        }
        Ok(())
    }
}
