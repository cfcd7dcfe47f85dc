//! Finds the calls by which a program leaves the game: those that open a file or start a program.

use super::named_line::line_name;
use crate::check::Checked;
use crate::check::tokens::tokens;

const OPEN_A_FILE: [&str; 4] = ["fopen", "freopen", "tmpfile", "mkstemp"];
const START_A_PROGRAM: [&str; 6] = ["system", "popen", "execl", "execlp", "execv", "execvp"];

/// About the first such call. One that opens a file matters more than one that starts a program.
pub fn note(checked: &Checked) -> Option<String> {
    let source = &checked.build.as_ref()?.source;
    let first_call = |names: &[&str]| {
        source.files.iter().enumerate().find_map(|(number, file)| {
            let mut depth = 0;
            tokens(&file.text).windows(2).find_map(|pair| {
                let name = pair[0].text.as_str();
                depth += i32::from(name == "{") - i32::from(name == "}");
                // Outside a function, it would only be declared.
                let is_call = names.contains(&name) && pair[1].text == "(" && depth > 0;
                let line = || line_name(&source.place(number, pair[0].line), checked);
                is_call.then(|| format!("{} calls {name}", line()))
            })
        })
    };
    let autotest = "The autotest gives input only on stdin";
    Some(match first_call(&OPEN_A_FILE) {
        Some(call) => format!(
            "{call}, which opens a file. {autotest}. When your work is marked, it is refused every \
             file outside its own empty folder, and temporary files too."
        ),
        None => {
            format!("{}, which starts another program. {autotest}.", first_call(&START_A_PROGRAM)?)
        }
    })
}
