//! C that gcc refuses and the course's compiler accepts.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use super::{LONG_TIMEOUT, assert_says, small_source};
use crate::common::{installed, moonlander, outputs};
use crate::support::Scratch;

const ONLY_FOR_CLANG: &str = "const int SIZE = 4;\nint spare[SIZE];\n";
const ADVICE: &str = "The course compiles with clang";

/// A folder of sources. Its `bin` is the whole `PATH`, and has gcc as `cc`.
struct Class(Scratch);

impl Class {
    fn without_clang() -> Class {
        let scratch = Scratch::new();
        fs::create_dir(scratch.path("bin")).unwrap();
        for (name, tool) in [("cc", "gcc"), ("as", "as"), ("ld", "ld")] {
            symlink(installed(tool), scratch.path(&format!("bin/{name}"))).unwrap();
        }
        for name in ["ann.c", "bob.c"] {
            scratch.write(name, small_source(&[]) + ONLY_FOR_CLANG);
        }
        scratch.write("typo.c", "int main(void) { return oops; }\n");
        Class(scratch)
    }

    /// Its clang logs each call, and then runs this line of shell before the real one.
    fn with_clang(line: &str) -> Class {
        let class = Class::without_clang();
        let real = installed("clang");
        let script =
            format!("#!/bin/sh\necho \"$*\" >> \"$0.log\"\n{line}\nexec {real:?} \"$@\"\n");
        let clang = class.0.write("bin/clang", script);
        fs::set_permissions(clang, PermissionsExt::from_mode(0o755)).unwrap();
        class
    }

    /// Stdout and stderr together. An empty `cc` is the same as none.
    #[track_caller]
    fn run(&self, cc: &str, args: &[&str], status: i32) -> String {
        let mut command = moonlander(&[args, &["--stage=1.1", "--games=0", LONG_TIMEOUT]].concat());
        command.current_dir(&self.0.0).env("PATH", self.0.path("bin")).env("CC", cc);
        let (stdout, stderr) = outputs(command, "", status);
        stdout + &stderr
    }

    fn clang_log(&self) -> String {
        fs::read_to_string(self.0.path("bin/clang.log")).unwrap_or_default()
    }
}

#[test]
#[ignore = "needs gcc and clang"]
fn clang_is_proved_once_for_a_class_and_a_weaker_build_says_so() {
    let no_address_sanitizer = r#"case "$*" in *=address*) exit 1 ;; esac"#;
    let class = Class::with_clang(no_address_sanitizer);
    // The log is outside any folder that a confined compiler may write in.
    let table = class.run("", &["mark", "--unconfined", "ann.c", "bob.c"], 0);
    for name in ["ann.c", "bob.c"] {
        assert_says(&table, &format!("{name},passed,1.1,0,,weaker check: no address sanitizer"));
    }
    // A proof tries this once, and it fails, so no student's build has it.
    assert_eq!(class.clang_log().matches("-static-libasan").count(), 1);
}

#[test]
#[ignore = "needs gcc and clang"]
fn a_mistake_gets_one_message_and_clang_is_not_proved_for_it() {
    let class = Class::with_clang("");
    let message = class.run("", &["check", "typo.c"], 2);
    assert!(message.matches("error:").count() == 1 && !message.contains(ADVICE), "{message}");
    assert!(class.clang_log().lines().all(|line| line.contains("-fsyntax-only")));
}

#[test]
#[ignore = "needs gcc and clang"]
fn the_compiler_that_cc_names_has_the_last_word() {
    let class = Class::with_clang("");
    assert_says(&class.run("cc", &["check", "ann.c"], 2), "does not compile");
    assert_eq!(class.clang_log(), "");
}

#[test]
#[ignore = "needs gcc and clang"]
fn without_a_working_clang_the_message_says_that_the_course_has_one() {
    let cannot_link = r#"case "$*" in *-fsyntax-only*) ;; *) exit 1 ;; esac"#;
    for (class, reason) in [
        (Class::without_clang(), "If you install clang"),
        (Class::with_clang(cannot_link), "clang cannot build even a small, right program"),
    ] {
        let message = class.run("", &["check", "ann.c"], 2);
        for phrase in ["spare", ADVICE, reason] {
            assert_says(&message, phrase);
        }
    }
}
