//! Finds the statements of a preprocessed C program, and makes a copy with a *probe* before each: a
//! call that notes that it was reached. It reads only brackets and keywords, and a function that it
//! cannot follow is left without probes.

use std::collections::BTreeSet;

use super::Span;
use super::preprocess::own_tokens;
use crate::check::tokens::{Token, is_in_word, tokens};

/// Statements may nest this deep, which keeps the recursion within the stack.
const MOST_DEPTH: usize = 200;
const OPERATORS: [&str; 9] = ["<", ">", "+", "-", "*", "/", "%", "&&", "||"];

/// A simple statement, a declaration, a `#define`, or the head of an `if`, a loop or a `switch`.
pub struct Statement {
    pub span: Span,
    /// As it was preprocessed, and then the names of the macros on its lines.
    pub tokens: Vec<String>,
}

impl Statement {
    pub fn has(&self, token: &str) -> bool {
        self.tokens.iter().any(|own| own == token)
    }

    /// Its string literals, without their quotes.
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().filter_map(|token| token.strip_prefix('"')?.strip_suffix('"'))
    }

    fn calculates(&self) -> bool {
        OPERATORS.iter().any(|operator| self.has(operator))
    }

    /// The name that gets its value here: that of a `#define`, or of a function whose `return`
    /// calculates something.
    pub fn defined_name(&self) -> Option<&str> {
        match self.tokens[0].as_str() {
            "define" => self.tokens.get(1).map(String::as_str),
            "return" if self.calculates() => self.span.function.as_deref(),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Outline {
    pub statements: Vec<Statement>,
    /// The statement that each probe belongs to. An `if` has a second, for when it is false.
    pub probes: Vec<usize>,
    /// Each file, with its probes.
    pub copies: Vec<Vec<u8>>,
}

impl Outline {
    /// Adds the file that comes next in the source.
    pub fn add(&mut self, written: &[u8], preprocessed: &[u8]) {
        let file = self.copies.len();
        let written = tokens(written);
        let definitions: Vec<_> = written.iter().filter_map(|it| definition(file, it)).collect();
        let macros: BTreeSet<_> = definitions.iter().filter_map(Statement::defined_name).collect();
        let macro_uses: Vec<_> = written.iter().filter(|it| macros.contains(&*it.text)).collect();
        self.statements.extend(definitions);

        // A `#line` directive can give numbers that are not in the file.
        let lines = 1..=written.last().map_or(0, |token| token.line);
        let code = own_tokens(preprocessed);
        let mut parser = Parser {
            outline: self,
            file,
            tokens: &code,
            macro_uses: &macro_uses,
            next: 0,
            function: None,
            insertions: Vec::new(),
        };
        if code.iter().all(|token| lines.contains(&token.line)) {
            while parser.top_level().is_some() {}
        }
        let copy = with_insertions(preprocessed, &parser.insertions);
        self.copies.push(copy);
    }
}

/// `None` unless the token is a `#define`.
fn definition(file: usize, token: &Token) -> Option<Statement> {
    let words = tokens(token.text.strip_prefix('#')?.as_bytes());
    let last = token.line + words.last()?.line - 1;
    let span = Span { file, first: token.line, last, function: None };
    let tokens: Vec<_> = words.into_iter().map(|token| token.text).collect();
    (tokens.first()? == "define").then_some(Statement { span, tokens })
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
    macro_uses: &'a [&'a Token],
    next: usize,
    function: Option<String>,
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
        let is_understood = self.block(0).is_some();
        self.function = None;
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
                let label = self.record(start);
                self.probe(label);
            }
            "do" => self.do_while(depth)?,
            "if" | "while" | "for" | "switch" => {
                self.probe(self.outline.statements.len());
                self.next += 1;
                self.skip_one()?;
                let head = self.record(start);
                self.body(head, depth)?;
                if keyword == "if" {
                    self.else_branch(head, depth)?;
                }
            }
            _ => {
                self.probe(self.outline.statements.len());
                self.skip_through(";")?;
                self.record(start);
            }
        }
        Some(())
    }

    fn do_while(&mut self, depth: usize) -> Option<()> {
        self.next += 1;
        self.insert("{");
        self.statement(depth + 1)?;
        self.insert("}");
        let start = self.next;
        self.skip_through(";")?;
        let head = self.record(start);
        let bracket = self.tokens.get(start + 1).filter(|token| token.text == "(")?;
        let call = self.new_probe(head);
        self.insertions.push((bracket.bytes.end, format!("{call}, ")));
        Some(())
    }

    /// Adds braces, so that a lone statement and its probe stay together.
    fn body(&mut self, head: usize, depth: usize) -> Option<()> {
        self.insert("{");
        // Only a probe can stop an endless loop, so even an empty one needs one.
        if self.peek()? == "{" && self.tokens.get(self.next + 1)?.text == "}" {
            self.probe(head);
        }
        self.statement(depth + 1)?;
        self.insert("}");
        Some(())
    }

    /// Every `if` gets an `else`, because a fault is often in a condition that was wrongly false.
    fn else_branch(&mut self, head: usize, depth: usize) -> Option<()> {
        let is_written = self.peek()? == "else";
        if is_written {
            self.next += 1;
        } else {
            self.insert("else");
        }
        self.insert("{");
        self.probe(head);
        if is_written {
            self.statement(depth + 1)?;
        }
        self.insert("}");
        Some(())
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
        let macros = self.macro_uses.iter().filter(|token| (first..=last).contains(&token.line));
        let tokens = self.tokens[start..self.next].iter().chain(macros.copied());
        let tokens = tokens.map(|token| token.text.clone()).collect();
        self.outline.statements.push(Statement { span, tokens });
        self.outline.statements.len() - 1
    }

    fn probe(&mut self, statement: usize) {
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

    fn outline(source: &str) -> Outline {
        let mut outline = Outline::default();
        outline.add(source.as_bytes(), source.as_bytes());
        outline
    }

    fn copy(body: &str) -> String {
        let copy = outline(&format!("f(){{{body}}}")).copies.remove(0);
        String::from_utf8(copy).unwrap().replace(' ', "").replace("moonlander_probe", "P")
    }

    #[test]
    fn an_else_stays_with_its_own_if() {
        let expected = "f(){P(0);if(a){P(1);if(b){P(2);c;}else{P(3);P(4);d;}}else{P(5);}}";
        assert_eq!(copy("if (a) if (b) c; else d;"), expected);
    }

    #[test]
    fn no_probe_splits_a_loop_a_label_or_an_initialiser() {
        assert_eq!(copy("do a; while (b);"), "f(){do{P(0);a;}while(P(1),b);}");
        assert_eq!(copy("for (;;) x = (T){1};"), "f(){P(0);for(;;){P(1);x=(T){1};}}");
        assert_eq!(
            copy("switch (a) {case ':': b;}"),
            "f(){P(0);switch(a){{case':':P(1);P(2);b;}}}"
        );
    }

    #[test]
    fn statements_know_their_lines_and_functions() {
        let outline = outline("#define A \\\n1\nint b;\nint c(void);\nint d() {\ne(\n);\n}");
        let spans = outline.statements.iter().map(|statement| &statement.span);
        let found: Vec<_> = spans.map(|it| (it.first, it.last, it.function.as_deref())).collect();
        assert_eq!(found, [(1, 2, None), (3, 3, None), (6, 7, Some("d"))]);
    }

    #[test]
    fn a_function_that_cannot_be_followed_is_all_that_is_lost() {
        let deep = format!("{}{}", "{".repeat(100_000), "}".repeat(100_000));
        for body in ["a; if", "a; int nested() {}", &deep] {
            let outline = outline(&format!("f() {{ {body} }} g() {{ b; }}"));
            let expected = format!("f() {{ {body} }} g() {{ moonlander_probe(0);  b; }}");
            assert_eq!(outline.copies, [expected.into_bytes()]);
            assert_eq!((outline.statements.len(), outline.probes), (1, vec![0]));
        }
    }
}
