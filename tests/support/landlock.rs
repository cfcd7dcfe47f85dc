//! Asks the kernel itself whether it can confine a program, so that a fault in `mark` cannot make
//! the tests skip themselves.

use std::process::Command;
use std::sync::LazyLock;

use super::{Scratch, baseline};

const ASK_VERSION: &str =
    "long syscall(long, ...);\nint main(void) { return syscall(444, 0L, 0L, 1L) < 3; }\n";

pub static IS_AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
    let scratch = Scratch::new();
    let ask = || Command::new(baseline::compile(&scratch, "ask", ASK_VERSION, &[])).status();
    cfg!(all(target_os = "linux", target_pointer_width = "64")) && ask().unwrap().success()
});

/// The words that run `mark`: as users do, where that is possible.
pub fn mark() -> &'static [&'static str] {
    if *IS_AVAILABLE { &["mark"] } else { &["mark", "--unconfined"] }
}
