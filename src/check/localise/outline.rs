//! Finds the statements of a C program, and makes a copy with a *probe* before each: a
//! call that notes that it was reached. It reads only brackets and keywords, and a function that it
//! cannot follow is left without probes.

use super::Span;
use crate::check::tokens::{Token, is_in_word, tokens};

/// Statements may nest this deep, which keeps the recursion within the stack.
const MOST_DEPTH: usize = 200;
const READERS: [&str; 6] = ["scanf", "fscanf", "getchar", "getc", "fgetc", "fgets"];
/// Goes at the start of a function. The compiler calls `moonlander_leave` wherever that returns.
const ENTRY: &str =
    "int moonlander_caller __attribute__((cleanup(moonlander_leave))) = moonlander_enter();";
const OPERATORS: [&str; 9] = ["<", ">", "+", "-", "*", "/", "%", "&&", "||"];

/// A simple statement, a declaration, a `#define`, or the head of an `if`, a loop or a `switch`.
pub struct Statement {
    pub span: Span,
    pub tokens: Vec<String>,
    /// The `if`, `else`, `switch` or `case` that leads to it, by its place in the outline.
    pub guard: Option<usize>,
}

impl Statement {
    pub fn has(&self, token: &str) -> bool {
        self.tokens.iter().any(|own| own == token)
    }

    /// Its string literals, without their quotes.
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().filter_map(|token| token.strip_prefix('"')?.strip_suffix('"'))
    }

    pub fn reads(&self) -> bool {
        READERS.iter().any(|reader| self.has(reader))
    }

    pub fn is_loop(&self) -> bool {
        ["while", "for", "do"].contains(&self.tokens[0].as_str())
    }

    pub fn is_constant(&self) -> bool {
        self.tokens[0] == "define"
    }

    /// Whether it is an `else` or a label, which has no condition of its own.
    pub fn is_branch(&self) -> bool {
        self.tokens[0] == "else" || self.tokens[self.tokens.len() - 1] == ":"
    }

    /// Whether it names what the other defines.
    pub fn uses(&self, other: &Statement) -> bool {
        other.defined_name().is_some_and(|name| self.has(name) && self.defined_name() != Some(name))
    }

    /// The name that gets its value here: that of a `#define`, or of a function whose `return`
    /// calculates something.
    pub fn defined_name(&self) -> Option<&str> {
        let calculates = || OPERATORS.iter().any(|operator| self.has(operator));
        match self.tokens[0].as_str() {
            "define" => self.tokens.get(1).map(String::as_str),
            "return" if calculates() => self.span.function.as_deref(),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Outline {
    pub statements: Vec<Statement>,
    /// The statement that each probe belongs to. An `if` has a second, for when it is false.
    pub probes: Vec<usize>,
}

impl Outline {
    /// Adds a file's statements, and gives its text with their probes.
    pub fn add(&mut self, file: usize, source: &[u8]) -> Vec<u8> {
        let (directives, code): (Vec<_>, Vec<_>) =
            tokens(source).into_iter().partition(|token| token.text.starts_with('#'));
        self.statements.extend(directives.iter().filter_map(|token| definition(file, token)));
        let mut parser = Parser {
            outline: self,
            file,
            tokens: &code,
            next: 0,
            function: None,
            guard: None,
            insertions: Vec::new(),
        };
        while parser.next < code.len() {
            // A macro can hide a bracket, and so leave its partner alone.
            if parser.top_level().is_none() {
                parser.next += 1;
            }
        }
        with_insertions(source, &parser.insertions)
    }
}

/// `None` unless the token is a `#define`.
fn definition(file: usize, token: &Token) -> Option<Statement> {
    let words = tokens(token.text.strip_prefix('#')?.as_bytes());
    let last = token.line + words.last()?.line - 1;
    let span = Span { file, first: token.line, last, function: None };
    let tokens: Vec<_> = words.into_iter().map(|token| token.text).collect();
    (tokens.first()? == "define").then_some(Statement { span, tokens, guard: None })
}

fn with_insertions(source: &[u8], insertions: &[(usize, String)]) -> Vec<u8> {
    let mut copy = Vec::new();
    let mut copied = 0;
    for (offset, text) in insertions {
        copy.extend(&source[copied..*offset]);
        copy.extend(text.as_bytes());
        copied = *offset;
    }
    copy.extend(&source[copied..]);
    copy
}

/// Each method gives `None` if the code is not as it expects.
struct Parser<'a> {
    outline: &'a mut Outline,
    file: usize,
    tokens: &'a [Token],
    next: usize,
    function: Option<String>,
    /// Of the statements that come next.
    guard: Option<usize>,
    /// Text for the copy, by its offset in the source, in order.
    insertions: Vec<(usize, String)>,
}

impl<'a> Parser<'a> {
    /// A function, or a declaration outside any.
    fn top_level(&mut self) -> Option<()> {
        let start = self.next;
        let mut name = None;
        while self.peek()? != ";" {
            let previous = self.tokens[start..self.next].last().map(|token| token.text.as_str());
            if self.peek()? == "(" {
                name = previous;
            } else if self.peek()? == "{" && previous == Some(")") {
                return self.function_body(name);
            }
            self.skip_one()?;
        }
        self.next += 1;
        if name.is_none() {
            self.record(start);
        }
        Some(())
    }

    fn function_body(&mut self, name: Option<&str>) -> Option<()> {
        let start = self.next;
        let statements = self.outline.statements.len();
        let probes = self.outline.probes.len();
        let insertions = self.insertions.len();
        self.function = name.map(str::to_owned);
        self.insertions.push((self.tokens[start].bytes.end, ENTRY.to_owned()));
        let is_understood = self.block(0).is_some();
        self.function = None;
        self.guard = None;
        if !is_understood {
            self.outline.statements.truncate(statements);
            self.outline.probes.truncate(probes);
            self.insertions.truncate(insertions);
            self.next = start;
            self.skip_one()?;
        }
        Some(())
    }

    fn block(&mut self, depth: usize) -> Option<()> {
        self.next += 1;
        while self.peek()? != "}" {
            self.statement(depth + 1)?;
        }
        self.next += 1;
        Some(())
    }

    fn statement(&mut self, depth: usize) -> Option<()> {
        let start = self.next;
        let keyword = self.peek().filter(|_| depth < MOST_DEPTH)?;
        let is_label = is_in_word(keyword.as_bytes()[0]) && self.tokens.get(start + 1)?.text == ":";
        match keyword {
            "{" => self.block(depth)?,
            _ if is_label || keyword == "case" => {
                self.skip_through(":")?;
                // One label takes over from the one before.
                let before = self.guard.map(|guard| &self.outline.statements[guard]);
                self.guard = before
                    .filter(|guard| guard.is_branch())
                    .map_or(self.guard, |label| label.guard);
                let label = self.record(start);
                self.guard = Some(label);
                self.insert_probe(label);
            }
            "do" => self.do_while(depth)?,
            "if" | "while" | "for" | "switch" => {
                let outer = self.guard;
                let head = self.head()?;
                if matches!(keyword, "if" | "switch") {
                    self.guard = Some(head);
                }
                self.body(None, depth)?;
                if keyword == "if" {
                    self.else_branch(head, depth)?;
                }
                self.guard = outer;
            }
            _ => {
                let call = self.new_probe(self.outline.statements.len());
                self.insertions.push((self.tokens[start].bytes.start, format!("{call}; ")));
                self.simple_statement()?;
                self.record(start);
            }
        }
        Some(())
    }

    /// Fails at a block, which can follow only a macro that stands for the head of a loop.
    fn simple_statement(&mut self) -> Option<()> {
        let start = self.next;
        self.skip_one()?;
        if self.tokens[start].text == ";" {
            return Some(());
        }
        if self.peek()? == "(" {
            self.skip_one()?;
            self.peek().filter(|&next| next != "{")?;
        }
        self.skip_through(";")
    }

    /// Its probe goes inside the brackets, so that a loop reaches it in every round.
    fn head(&mut self) -> Option<usize> {
        let start = self.next;
        let call = self.new_probe(self.outline.statements.len());
        let is_for = self.peek()? == "for";
        if is_for {
            self.insertions.push((self.tokens[start].bytes.start, format!("{call}; ")));
        }
        self.next += 1;
        self.peek().filter(|&next| next == "(")?;
        self.next += 1;
        if !is_for {
            self.insert(&format!("{call},"));
        }
        while self.peek()? != ")" {
            let ends_clause = self.peek()? == ";";
            self.skip_one()?;
            if ends_clause {
                let is_empty = matches!(self.peek()?, ";" | ")");
                self.insert(&if is_empty { call.clone() } else { format!("{call},") });
            }
        }
        self.next += 1;
        Some(self.record(start))
    }

    fn do_while(&mut self, depth: usize) -> Option<()> {
        self.next += 1;
        let keyword = self.record(self.next - 1);
        self.body(Some(keyword), depth)?;
        self.head()?;
        self.skip_through(";")
    }

    /// Adds braces, so that a lone statement and its probe stay together. The body may begin with
    /// a probe for the statement that it `belongs_to`.
    fn body(&mut self, belongs_to: Option<usize>, depth: usize) -> Option<()> {
        self.insert("{");
        if let Some(statement) = belongs_to {
            self.insert_probe(statement);
        }
        self.statement(depth + 1)?;
        self.insert("}");
        Some(())
    }

    /// Every `if` gets an `else`, because a fault is often in a condition that was wrongly false.
    fn else_branch(&mut self, head: usize, depth: usize) -> Option<()> {
        if self.peek()? != "else" {
            let call = self.new_probe(head);
            self.insert(&format!("else {{ {call}; }}"));
            return Some(());
        }
        self.next += 1;
        self.guard = Some(self.record(self.next - 1));
        self.body(Some(head), depth)
    }

    fn peek(&self) -> Option<&'a str> {
        self.tokens.get(self.next).map(|token| token.text.as_str())
    }

    /// Skips a token, or a bracket and all that is in it.
    fn skip_one(&mut self) -> Option<()> {
        let mut open = 0_usize;
        loop {
            match self.peek()? {
                "(" | "[" | "{" => open += 1,
                ")" | "]" | "}" => open = open.checked_sub(1)?,
                _ => {}
            }
            self.next += 1;
            if open == 0 {
                return Some(());
            }
        }
    }

    fn skip_through(&mut self, end: &str) -> Option<()> {
        while self.peek()? != end {
            self.skip_one()?;
        }
        self.skip_one()
    }

    /// Makes a statement of the tokens read since `start`, and gives its place in the list.
    fn record(&mut self, start: usize) -> usize {
        let first = self.tokens[start].line;
        let last = self.tokens[self.next - 1].line.max(first);
        let span = Span { file: self.file, first, last, function: self.function.clone() };
        let tokens = self.tokens[start..self.next].iter().map(|token| token.text.clone()).collect();
        let mut statement = Statement { span, tokens, guard: self.guard };
        // A bare `return FALSE;` at the end is what happens when the last `if` is false.
        if statement.has("return") && statement.tokens.len() <= 3 && self.guard.is_none() {
            let is_last_if =
                |other: &Statement| other.has("if") && other.span.function == self.function;
            statement.guard = self.outline.statements.iter().rposition(is_last_if);
        }
        self.outline.statements.push(statement);
        self.outline.statements.len() - 1
    }

    fn insert_probe(&mut self, statement: usize) {
        let call = self.new_probe(statement);
        self.insert(&format!("{call};"));
    }

    /// Gives the call that notes it.
    fn new_probe(&mut self, statement: usize) -> String {
        self.outline.probes.push(statement);
        format!("moonlander_probe({})", self.outline.probes.len() - 1)
    }

    /// Puts text into the copy, after the last token that was read.
    fn insert(&mut self, text: &str) {
        self.insertions.push((self.tokens[self.next - 1].bytes.end, format!(" {text} ")));
    }
}

#[cfg(test)]
mod tests {
    use super::Outline;

    fn outline(source: &str) -> (Outline, String) {
        let mut outline = Outline::default();
        let copy = String::from_utf8(outline.add(0, source.as_bytes())).unwrap();
        (outline, copy.replace(super::ENTRY, "").replace(' ', "").replace("moonlander_probe", "P"))
    }

    fn copy(body: &str) -> String {
        outline(&format!("f(){{{body}}}")).1
    }

    #[test]
    fn an_else_stays_with_its_own_if() {
        let expected = "f(){if(P(0),a){if(P(1),b){P(2);c;}else{P(3);P(4);d;}}else{P(5);}}";
        assert_eq!(copy("if (a) if (b) c; else d;"), expected);
    }

    #[test]
    fn no_probe_splits_a_loop_a_label_or_an_initialiser() {
        assert_eq!(copy("do a; while (b);"), "f(){do{P(0);P(1);a;}while(P(2),b);}");
        assert_eq!(copy("for (;;) x = (T){1};"), "f(){P(0);for(;P(0);P(0)){P(1);x=(T){1};}}");
        assert_eq!(copy("for (a;b;c);"), "f(){P(0);for(a;P(0),b;P(0),c){P(1);;}}");
        assert_eq!(
            copy("switch (a) {case ':': b;}"),
            "f(){switch(P(0),a){{case':':P(1);P(2);b;}}}"
        );
    }

    #[test]
    fn a_probe_is_left_out_along_with_its_statement() {
        assert_eq!(copy("\n#ifdef A\na;\n#endif\nb;"), "f(){\n#ifdefA\nP(0);a;\n#endif\nP(1);b;}");
    }

    #[test]
    fn statements_know_their_lines_and_functions() {
        let (outline, _) = outline("#define A \\\n1\nint b;\nint c(void);\nint d() {\ne(\n);\n}");
        let spans = outline.statements.iter().map(|statement| &statement.span);
        let found: Vec<_> = spans.map(|it| (it.first, it.last, it.function.as_deref())).collect();
        assert_eq!(found, [(1, 2, None), (3, 3, None), (6, 7, Some("d"))]);
    }

    #[test]
    fn a_function_that_cannot_be_followed_is_all_that_is_lost() {
        let deep = format!("{}{}", "{".repeat(100_000), "}".repeat(100_000));
        for body in ["a; if", "a; int nested() {}", "EACH(i) { a; } b;", &deep] {
            let (outline, copy) = outline(&format!("f() {{ {body} }} g() {{ b; }}"));
            assert_eq!(copy, format!("f(){{{}}}g(){{P(0);b;}}", body.replace(' ', "")));
            assert_eq!((outline.statements.len(), outline.probes), (1, vec![0]));
        }
    }
}
