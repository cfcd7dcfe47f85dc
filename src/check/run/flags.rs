//! The compiler's flags that make one build differ from another.

use std::fmt::{self, Display, Formatter};

pub const FILL_WITH_PATTERN: &str = "-ftrivial-auto-var-init=pattern";
/// Older versions of clang need the second.
const FILL_WITH_ZEROS: [&str; 2] = [
    "-ftrivial-auto-var-init=zero",
    "-ftrivial-auto-var-init=zero -enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang",
];
/// Sanitizers that are linked statically start in half the time. `-no-pie` lets older ones start
/// on systems that randomise addresses more widely than they expect.
const WAYS_TO_LINK: [&str; 3] = ["-no-pie -static-libasan -static-libubsan", "-no-pie", ""];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flags {
    /// The flags that fill unset variables.
    pub fill: Option<&'static str>,
    pub sanitizers: Sanitizers,
    /// With the C library linked in, a program starts sooner. The sanitizers do not allow it.
    pub is_static: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sanitizers {
    AddressAndUndefined { linking: &'static str },
    Undefined,
    None,
}

impl Flags {
    /// The flags to try for the plain build, best first.
    pub fn plain() -> Vec<Flags> {
        let bare = |fill, is_static| Flags { fill, sanitizers: Sanitizers::None, is_static };
        // Unless dcc is told which sanitizers to use, its programs write in `/tmp`, which a
        // confined program may not do.
        let sanitizers = Sanitizers::AddressAndUndefined { linking: "-no-pie" };
        let filled =
            |fill| [bare(fill, true), bare(fill, false), Flags { sanitizers, ..bare(fill, false) }];
        let choices = FILL_WITH_ZEROS.map(Some).into_iter().flat_map(filled);
        choices.chain([bare(None, true), bare(None, false)]).collect()
    }

    /// The flags to try for the watched build beside this plain one, best first. The first list
    /// has the address sanitizer, and the second does without.
    pub fn watched(self) -> [Vec<Flags>; 2] {
        let with = |sanitizers| Flags {
            fill: self.fill.and(Some(FILL_WITH_PATTERN)),
            sanitizers,
            is_static: false,
        };
        [
            WAYS_TO_LINK.map(|linking| with(Sanitizers::AddressAndUndefined { linking })).into(),
            vec![with(Sanitizers::Undefined), with(Sanitizers::None)],
        ]
    }

    pub fn dynamic(self) -> Flags {
        Flags { is_static: false, ..self }
    }

    pub fn has_address_sanitizer(self) -> bool {
        matches!(self.sanitizers, Sanitizers::AddressAndUndefined { .. })
    }
}

impl Display for Flags {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(self.fill.unwrap_or_default())?;
        if self.is_static {
            out.write_str(" -static")?;
        }
        match self.sanitizers {
            Sanitizers::AddressAndUndefined { linking } => {
                write!(out, " -fsanitize=address,undefined -DWATCH_HAS_SYMBOLS {linking}")
            }
            Sanitizers::Undefined => out.write_str(" -fsanitize=undefined"),
            Sanitizers::None => Ok(()),
        }
    }
}
