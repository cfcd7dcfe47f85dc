//! Finds the statements of a C program, and makes a copy with a *probe* before each: a call that
//! notes that it was reached. It reads only brackets and keywords, so a macro can mislead it. Then
//! it gives up, or the copy does not compile.

use super::Span;
use crate::check::tokens::{Token, is_in_word, tokens};

/// Statements may nest this deep, which keeps the recursion within the stack.
const MOST_DEPTH: usize = 200;
const OPERATORS: [&str; 9] = ["<", ">", "+", "-", "*", "/", "%", "&&", "||"];

/// A simple statement, a declaration, a `#define`, or the head of an `if`, a loop or a `switch`.
pub struct Statement {
    pub span: Span,
    pub tokens: Vec<String>,
    /// The `if`, loop or `switch` that it is directly inside, by its place in the list.
    pub parent: Option<usize>,
}

impl Statement {
    pub fn has(&self, token: &str) -> bool {
        self.tokens.iter().any(|own| own == token)
    }

    /// Its string literals, without their quotes.
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().filter_map(|token| token.strip_prefix('"')?.strip_suffix('"'))
    }

    pub fn calculates(&self) -> bool {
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
    pub fn of<'a>(files: impl Iterator<Item = &'a [u8]>) -> Option<Outline> {
        let mut outline = Outline::default();
        for (file, source) in files.enumerate() {
            let (directives, code): (Vec<_>, Vec<_>) =
                tokens(source).into_iter().partition(|token| token.text.starts_with('#'));
            outline.statements.extend(directives.iter().filter_map(|line| definition(file, line)));
            let mut parser = Parser {
                outline: &mut outline,
                file,
                tokens: &code,
                next: 0,
                function: None,
                insertions: Vec::new(),
            };
            while parser.peek().is_some() {
                parser.top_level()?;
            }
            let copy = with_insertions(source, &parser.insertions);
            outline.copies.push(copy);
        }
        Some(outline)
    }
}

/// `None` unless the directive is a `#define`.
fn definition(file: usize, directive: &Token) -> Option<Statement> {
    let words = tokens(&directive.text.as_bytes()[1..]);
    let span = Span { file, first: directive.line, last: directive.line, function: None };
    let tokens: Vec<_> = words.into_iter().map(|token| token.text).collect();
    (tokens.first()? == "define").then_some(Statement { span, tokens, parent: None })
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
                self.function = name.map(str::to_owned);
                self.block(None, 0)?;
                self.function = None;
                return Some(());
            }
            self.skip_one()?;
        }
        self.next += 1;
        if name.is_none() {
            self.record(start, None);
        }
        Some(())
    }

    fn block(&mut self, parent: Option<usize>, depth: usize) -> Option<()> {
        self.next += 1;
        // Only a probe can stop an endless loop, so even an empty one needs one.
        if let (Some(parent), "}") = (parent, self.peek()?) {
            self.probe(parent);
        }
        while self.peek()? != "}" {
            self.statement(parent, depth + 1)?;
        }
        self.next += 1;
        Some(())
    }

    fn statement(&mut self, parent: Option<usize>, depth: usize) -> Option<()> {
        let start = self.next;
        let keyword = self.peek().filter(|_| depth < MOST_DEPTH)?;
        let is_label = is_in_word(keyword.as_bytes()[0]) && self.tokens.get(start + 1)?.text == ":";
        match keyword {
            "{" => self.block(parent, depth)?,
            _ if is_label || keyword == "case" => {
                self.skip_through(":")?;
                let label = self.record(start, parent);
                self.probe(label);
            }
            "do" => {
                self.next += 1;
                self.body(parent, depth)?;
                self.skip_through(";")?;
            }
            "if" | "while" | "for" | "switch" => {
                self.probe(self.outline.statements.len());
                self.next += 1;
                self.skip_one()?;
                let head = self.record(start, parent);
                self.body(Some(head), depth)?;
                if keyword == "if" {
                    self.else_branch(head, depth)?;
                }
            }
            _ => {
                self.probe(self.outline.statements.len());
                self.skip_through(";")?;
                self.record(start, parent);
            }
        }
        Some(())
    }

    /// Adds braces, so that a lone statement and its probe stay together.
    fn body(&mut self, parent: Option<usize>, depth: usize) -> Option<()> {
        self.insert("{");
        self.statement(parent, depth + 1)?;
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
            self.statement(Some(head), depth + 1)?;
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
    fn record(&mut self, start: usize, parent: Option<usize>) -> usize {
        let span = Span {
            file: self.file,
            first: self.tokens[start].line,
            last: self.tokens[self.next - 1].line,
            function: self.function.clone(),
        };
        let tokens = self.tokens[start..self.next].iter().map(|token| token.text.clone()).collect();
        self.outline.statements.push(Statement { span, tokens, parent });
        self.outline.statements.len() - 1
    }

    fn probe(&mut self, statement: usize) {
        self.insert(&format!("moonlander_probe({});", self.outline.probes.len()));
        self.outline.probes.push(statement);
    }

    /// Puts text into the copy, after the last token that was read.
    fn insert(&mut self, text: &str) {
        self.insertions.push((self.tokens[self.next - 1].bytes.end, format!(" {text} ")));
    }
}

#[cfg(test)]
mod tests {
    use super::Outline;

    fn outline(source: &str) -> Option<Outline> {
        Outline::of([source.as_bytes()].into_iter())
    }

    fn copy(body: &str) -> String {
        let copy = outline(&format!("f(){{{body}}}")).unwrap().copies.remove(0);
        String::from_utf8(copy).unwrap().replace(' ', "").replace("moonlander_probe", "P")
    }

    #[test]
    fn an_else_stays_with_its_own_if() {
        let expected = "f(){P(0);if(a){P(1);if(b){P(2);c;}else{P(3);P(4);d;}}else{P(5);}}";
        assert_eq!(copy("if (a) if (b) c; else d;"), expected);
    }

    #[test]
    fn no_probe_splits_a_loop_a_label_or_an_initialiser() {
        assert_eq!(copy("do a; while (b);"), "f(){do{P(0);a;}while(b);}");
        assert_eq!(copy("for (;;) x = (T){1};"), "f(){P(0);for(;;){P(1);x=(T){1};}}");
        assert_eq!(
            copy("switch (a) {case ':': b;}"),
            "f(){P(0);switch(a){{case':':P(1);P(2);b;}}}"
        );
    }

    #[test]
    fn statements_know_their_lines_and_functions() {
        let outline = outline("#define A 1\nint b;\nint c(void);\nint d() {\ne(\n);\n}").unwrap();
        let spans = outline.statements.iter().map(|statement| &statement.span);
        let found: Vec<_> = spans.map(|it| (it.first, it.last, it.function.as_deref())).collect();
        assert_eq!(found, [(1, 1, None), (2, 2, None), (5, 6, Some("d"))]);
    }

    #[test]
    fn unbalanced_or_endlessly_nested_code_has_no_outline() {
        let deep = format!("f() {}{}", "{".repeat(100_000), "}".repeat(100_000));
        for source in ["f() {", "}", "f() { if }", "f() { a) ; }", &deep] {
            assert!(outline(source).is_none());
        }
    }
}
