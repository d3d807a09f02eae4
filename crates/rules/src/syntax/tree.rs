//! The syntax tree.

use super::source::Span;
use crate::aims::Fate;
use crate::letters::Alphabet;
use crate::operator::Binary;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct SyntaxNode {
    pub kind: NodeKind,
    pub span: Span,
    pub height: usize,
}

#[derive(Debug)]
pub enum NodeKind {
    Number(i64),
    Name(String),
    /// What stands between quotes.
    Letters(String),
    List(Vec<SyntaxNode>),
    /// `(a, b)`: a part of several heaps.
    Tuple(Vec<SyntaxNode>),
    Negate(Box<SyntaxNode>),
    Not(Box<SyntaxNode>),
    Binary(Binary, Box<[SyntaxNode; 2]>),
    /// `a <= b < c`: one operand more than there are operators.
    Chain(Vec<SyntaxNode>, Vec<Binary>),
    In(Box<[SyntaxNode; 2]>),
    Index(Box<[SyntaxNode; 2]>),
    Choice(Box<[SyntaxNode; 3]>),
    Call(Name, Vec<SyntaxNode>),
    Generator(Box<SyntaxNode>, Box<Clauses>),
}

/// `for BINDINGS if CONDITION`, of a move or a generator.
#[derive(Debug, Default)]
pub struct Clauses {
    pub bindings: Vec<BindingSyntax>,
    pub condition: Option<SyntaxNode>,
}

#[derive(Debug)]
pub struct BindingSyntax {
    pub quantifier: Option<Quantifier>,
    /// The name in `name = value`. Otherwise `node` is a comparison or an `in` that holds the name.
    pub name: Option<Name>,
    pub node: SyntaxNode,
}

#[derive(Debug)]
pub enum Quantifier {
    Each,
    Some,
    UpTo(SyntaxNode),
    Exactly(SyntaxNode),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssignmentSign {
    Set,
    Take,
    Add,
    /// `*=`, `/=` or `%=`.
    Apply(Binary),
}

#[derive(Debug)]
pub enum EffectSyntax {
    Assign(SyntaxNode, AssignmentSign, SyntaxNode),
    Split(SplitSyntax),
    Remove(SyntaxNode),
    Gain(SyntaxNode),
}

#[derive(Debug)]
pub struct SplitSyntax {
    pub keyword: Span,
    /// The heap in `split h[i] into`.
    pub target: Option<SyntaxNode>,
    /// Each part's size, and its number of copies if it has one.
    pub parts: Vec<(SyntaxNode, Option<SyntaxNode>)>,
}

/// `win if C`, `Ann wins if C` and their kin.
#[derive(Debug)]
pub struct EndingSyntax {
    pub player: Option<Name>,
    pub fate: Fate,
    pub test: SyntaxNode,
    pub span: Span,
}

#[derive(Debug)]
pub struct MoveSyntax {
    pub effects: Vec<EffectSyntax>,
    pub clauses: Clauses,
    /// The name after `by`.
    pub player: Option<Name>,
    pub span: Span,
}

#[derive(Debug)]
pub enum LayoutSyntax {
    Named(Vec<Name>),
    List(Name),
    Sum(Vec<Name>),
    /// `sum of h[]`
    Rows(Name),
}

#[derive(Debug)]
pub struct Helper {
    pub name: Name,
    pub arguments: Vec<Name>,
    pub body: SyntaxNode,
}

/// A whole rule, its statements grouped by kind.
#[derive(Debug, Default)]
pub struct RuleSyntax {
    pub params: Vec<(Name, Option<SyntaxNode>)>,
    pub requirements: Vec<SyntaxNode>,
    pub layout: Option<LayoutSyntax>,
    pub memories: Vec<(Name, SyntaxNode)>,
    pub helpers: Vec<Helper>,
    pub moves: Vec<MoveSyntax>,
    pub twists: Vec<Span>,
    pub assumptions: Vec<SyntaxNode>,
    /// Each `where`: an assumption that is written as a guess is, and so sees the whole position.
    pub regions: Vec<SyntaxNode>,
    pub endings: Vec<EndingSyntax>,
    pub players: Option<[Name; 2]>,
    pub payoffs: Vec<SyntaxNode>,
    /// Those that the rule declares, or a to z if it only uses some.
    pub letters: Option<Alphabet>,
}

impl RuleSyntax {
    pub fn has_list_of_heaps(&self) -> bool {
        matches!(self.layout, Some(LayoutSyntax::List(_) | LayoutSyntax::Rows(_)))
    }

    /// True if some move removes or splits a heap of `heaps h[]`.
    pub fn edits_row(&self) -> bool {
        let mut effects = self.moves.iter().flat_map(|statement| &statement.effects);
        matches!(self.layout, Some(LayoutSyntax::List(_)))
            && effects.any(|effect| matches!(effect, EffectSyntax::Remove(_) | EffectSyntax::Split(_)))
    }

    /// The name of the memory that says whose turn it is. The rule may have its own use for `mover`.
    pub fn mover_name(&self) -> String {
        let declared =
            self.params.iter().map(|(name, _)| name).chain(self.memories.iter().map(|(name, _)| name));
        let is_taken = |name: &String| declared.clone().any(|own| own.text == *name);
        let mut names = std::iter::successors(Some("mover".to_string()), |name| Some(format!("{name}_")));
        names.find(|name| !is_taken(name)).unwrap_or_default()
    }
}
