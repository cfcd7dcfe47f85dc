//! A fast hasher for the search's table of visited positions. A `World` carries a good hash
//! already, so the standard hasher would only cost time.

use std::hash::Hasher;

/// 2^64 divided by the golden ratio, the usual multiplier for spreading bits.
const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Default)]
pub struct FastHasher {
    state: u64,
}

impl Hasher for FastHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    fn write_u64(&mut self, word: u64) {
        self.state = (self.state ^ word).wrapping_mul(MULTIPLIER).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.state
    }
}
