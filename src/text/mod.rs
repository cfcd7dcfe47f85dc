//! Text as people save it, and as it is safe to show.

mod decode;
mod escape;
mod reader;

pub use decode::to_string;
pub use escape::{escape, quote};
pub use reader::{LONGEST_LINE, Reader, read_file};

/// White space as C's `isspace` has it. Rust's own test leaves out the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
