//! The grammar of statements.

use super::lexer::Lexeme;
use super::parser::Parser;
use super::source::{Source, Span};
use super::tree::*;
use crate::aims::Fate;
use crate::error::Result;
use crate::letters::Alphabet;
use crate::text;
use crate::wording::{nearest, quoted};

/// At the start of a line, one of these always begins a statement.
pub const STATEMENT_KEYWORDS: [&str; 9] =
    ["param", "require", "heaps", "sum", "memory", "let", "move", "twist", "misere"];

/// These begin one only where the line before is complete, since a rule may have them as names.
const SOFT_KEYWORDS: [&str; 8] = ["letters", "assume", "win", "lose", "draw", "draws", "players", "payoff"];

pub fn parse(source: &Source) -> Result<RuleSyntax> {
    let mut parser = Parser::new(source)?;
    parser.claimed_words = parser.words_used_as_names();
    let mut rule = RuleSyntax::default();
    loop {
        while parser.eat(Lexeme::Newline) || parser.eat(Lexeme::Semicolon) {}
        if parser.peek() == Lexeme::End {
            break;
        }
        parser.statement(&mut rule)?;
        if !parser.at_statement_end() {
            let help = match parser.peek() {
                Lexeme::For => text!("syntax-help-one-for"),
                Lexeme::If | Lexeme::Comma => text!("syntax-help-and"),
                Lexeme::CloseRound | Lexeme::CloseSquare => text!("syntax-help-stray-bracket"),
                _ => text!("syntax-help-statements"),
            };
            return Err(parser.expected(text!("syntax-end-of-statement"), help));
        }
    }
    if rule.layout.is_none() {
        let span = rule.moves.first().map_or(parser.span(), |first| first.span);
        return Err(source.error(span, text!("syntax-no-heaps"), text!("syntax-help-layout")));
    }
    if rule.moves.is_empty() {
        return Err(source.error(parser.span(), text!("syntax-no-move"), text!("syntax-help-move")));
    }
    let first_quoted = parser.all_tokens().find(|&(token, _)| token == Lexeme::Quoted);
    rule.letters = rule.letters.or(first_quoted.map(|(_, sample)| Alphabet::latin_like(sample)));
    Ok(rule)
}

/// A text that is one expression.
pub fn parse_formula(source: &Source) -> Result<SyntaxNode> {
    let mut parser = Parser::new(source)?;
    while parser.eat(Lexeme::Newline) {}
    let formula = parser.expression()?;
    while parser.eat(Lexeme::Newline) {}
    parser.expect(Lexeme::End, text!("syntax-end-of-formula"), None).map(|_| formula)
}

impl Parser<'_> {
    fn statement(&mut self, rule: &mut RuleSyntax) -> Result<()> {
        let all_keywords = || [&STATEMENT_KEYWORDS[..], &SOFT_KEYWORDS].concat();
        let keywords = || all_keywords().join(", ");
        let keyword =
            self.name(text!("syntax-a-statement"), text!("syntax-help-keywords", keywords = keywords()))?;
        match keyword.text.as_str() {
            "param" => rule.params.extend(self.separated(Self::param)?),
            "require" => rule.requirements.extend(self.separated(Self::expression)?),
            "heaps" | "sum" if rule.layout.is_some() => {
                let help = text!("syntax-help-heaps-twice");
                return Err(self.source.error(keyword.span, text!("syntax-heaps-twice"), help));
            }
            "heaps" => rule.layout = Some(self.heaps()?),
            "sum" => rule.layout = Some(self.sum()?),
            "memory" => rule.memories.extend(self.separated(Self::memory)?),
            "let" => rule.helpers.push(self.helper()?),
            "move" => rule.moves.push(self.move_statement(keyword.span)?),
            "twist" => {
                if self.peek() != Lexeme::Name {
                    return Err(self.expected(text!("syntax-a-twist"), text!("syntax-help-twist")));
                }
                let start = self.span();
                while !self.at_statement_end() {
                    self.advance();
                }
                rule.twists.push(start.to(self.previous_span()));
            }
            _ if ["wins", "loses"].contains(&self.text_ahead(0)) && self.peek_ahead(1) == Lexeme::If => {
                let fate = if self.text_ahead(0) == "wins" { Fate::Win } else { Fate::Loss };
                self.advance();
                rule.endings.push(self.ending(keyword.span, Some(keyword), fate)?);
            }
            "draws" if self.peek() == Lexeme::If => {
                return Err(self.expected(text!("syntax-end-of-statement"), text!("syntax-help-ending")));
            }
            "misere" | "misère" | "draws" => rule.twists.push(keyword.span),
            "assume" => rule.assumptions.extend(self.separated(Self::expression)?),
            "where" => rule.regions.push(self.expression()?),
            "win" => rule.endings.push(self.ending(keyword.span, None, Fate::Win)?),
            "lose" => rule.endings.push(self.ending(keyword.span, None, Fate::Loss)?),
            "draw" => rule.endings.push(self.ending(keyword.span, None, Fate::Draw)?),
            "players" => rule.players = Some(self.players(keyword.span, rule)?),
            "letters" => rule.letters = Some(self.letters(keyword.span, rule)?),
            "payoff" => rule.payoffs.push(self.expression()?),
            unknown => {
                let help = match nearest(unknown, all_keywords()) {
                    _ if ["gain", "remove"].contains(&unknown) => text!("syntax-help-effect", word = unknown),
                    _ if self.text_ahead(0) == "move" || unknown == "by" => text!("syntax-help-by"),
                    _ if ["wins", "loses", "draws"].contains(&self.text_ahead(0)) => {
                        text!("syntax-help-ending")
                    }
                    Some(meant) => text!("error-did-you-mean", meant = quoted(meant)),
                    None if self.at_statement_end() => {
                        text!("syntax-help-twist-or-keywords", keywords = keywords())
                    }
                    None => text!("syntax-help-keywords", keywords = keywords()),
                };
                return Err(self.source.error(
                    keyword.span,
                    text!("syntax-unknown-statement", word = quoted(unknown)),
                    help,
                ));
            }
        }
        Ok(())
    }

    fn param(&mut self) -> Result<(Name, Option<SyntaxNode>)> {
        let name = self.name(text!("syntax-a-parameter-name"), text!("syntax-help-param"))?;
        Ok((name, if self.eat(Lexeme::Assign) { Some(self.expression()?) } else { None }))
    }

    fn heap_names(&mut self) -> Result<Vec<Name>> {
        let names =
            self.separated(|parser| parser.name(text!("syntax-a-heap-name"), text!("syntax-help-layout")))?;
        if self.peek() == Lexeme::Name && !STATEMENT_KEYWORDS.contains(&self.text_ahead(0)) {
            return Err(self.expected("`,`".into(), text!("syntax-help-heap-names")));
        }
        Ok(names)
    }

    fn heaps(&mut self) -> Result<LayoutSyntax> {
        self.names_or_list(LayoutSyntax::Named, LayoutSyntax::List)
    }

    /// `x, y` or `h[]`
    fn names_or_list(
        &mut self,
        named: fn(Vec<Name>) -> LayoutSyntax,
        list: fn(Name) -> LayoutSyntax,
    ) -> Result<LayoutSyntax> {
        let mut names = self.heap_names()?;
        if names.len() == 1 && self.eat(Lexeme::OpenSquare) {
            self.expect(Lexeme::CloseSquare, "`]`".into(), text!("syntax-help-heap-list"))?;
            return Ok(list(names.remove(0)));
        }
        Ok(named(names))
    }

    fn sum(&mut self) -> Result<LayoutSyntax> {
        if !self.eat_word("of") {
            return Err(self.expected("`of`".into(), text!("syntax-help-layout")));
        }
        self.names_or_list(LayoutSyntax::Sum, LayoutSyntax::Rows)
    }

    fn memory(&mut self) -> Result<(Name, SyntaxNode)> {
        let help = || text!("syntax-help-memory");
        let name = self.name(text!("syntax-a-memory-name"), help())?;
        self.expect(Lexeme::Assign, "`=`".into(), help())?;
        Ok((name, self.expression()?))
    }

    fn helper(&mut self) -> Result<Helper> {
        let help = || text!("syntax-help-let");
        let name = self.name(text!("syntax-a-name"), help())?;
        let mut arguments = Vec::new();
        if self.eat(Lexeme::OpenRound) {
            arguments = self.separated(|parser| parser.name(text!("syntax-an-argument-name"), help()))?;
            self.expect(Lexeme::CloseRound, "`)`".into(), help())?;
        }
        self.expect(Lexeme::Assign, "`=`".into(), help())?;
        Ok(Helper { name, arguments, body: self.expression()? })
    }

    fn players(&mut self, keyword: Span, rule: &RuleSyntax) -> Result<[Name; 2]> {
        let names =
            self.separated(|parser| parser.name(text!("syntax-a-player"), text!("syntax-help-players")))?;
        let two = names.try_into().ok().filter(|_| rule.players.is_none());
        let span = keyword.to(self.previous_span());
        two.ok_or_else(|| self.source.error(span, text!("syntax-two-players"), text!("syntax-help-players")))
    }

    fn letters(&mut self, keyword: Span, rule: &RuleSyntax) -> Result<Alphabet> {
        if rule.letters.is_some() {
            return Err(self.source.error(keyword, text!("letters-twice"), text!("letters-help")));
        }
        if self.peek() != Lexeme::Quoted {
            return Err(self.expected(text!("letters-in-quotes"), text!("letters-help")));
        }
        let alphabet = Alphabet::new(self.between_quotes());
        alphabet.map_err(|fault| self.source.error(self.previous_span(), fault, text!("letters-help")))
    }

    /// From `if` on.
    fn ending(&mut self, start: Span, player: Option<Name>, fate: Fate) -> Result<EndingSyntax> {
        self.expect(Lexeme::If, "`if`".into(), text!("syntax-help-ending"))?;
        let test = self.expression()?;
        Ok(EndingSyntax { player, fate, span: start.to(test.span), test })
    }
}
