//! Puts values into a script. A macro is pasted as text, as in Azure, unless someone other than the pipeline's author
//! can choose its text. That text reaches the script only through the environment, quoted for its place.

use super::pieces::{self, is_source_at};
use crate::actions::{self as gh, Context, Key};
use crate::azure::expr::text::with_holes;
use crate::azure::expr::{Expr, Function as F, HOLE, Trust, Type, logic, text};
use crate::base::collections::HashSet;
use crate::base::finding::Difference;
use crate::scripts::places::{Place, Script};
use crate::scripts::quoting::{Language, Quote, Quoting};
use crate::scripts::splice::{Filling, Piece, Read};
use crate::translate::bind::Binder;
use crate::translate::plan::Code;
use crate::translate::values::macros::without_unset_macros;
use crate::translate::values::{as_context, as_snippet, as_variable, env, exported_by_runner};

pub(super) struct Filler<'j, 'a> {
    pub binder: &'j mut Binder<'a>,
    pub language: Language,
    pub by_user: bool,
    /// The step's `env`, which values are added to.
    pub env: &'j mut gh::Values,
    /// The values, bound or not, that are words for a program even in a user's script.
    words: Vec<Expr>,
    /// The bound values that come from a macro which is never empty.
    never_empty: HashSet<Expr>,
    /// The script is for cmd and holds an outsider's text, which cmd must expand only after it has parsed the line.
    pub delays_expansion: bool,
    /// The author's script does not turn delayed expansion on, so a `!` in it is plain text.
    pub escapes_bangs: bool,
    /// The exported variables that are known to hold no `!`.
    pub without_bangs: HashSet<String>,
    /// Starts each name that is added to `env`.
    pub prefix: &'j str,
}

/// A part of a script, bound.
pub(super) struct Bound {
    /// The short form, in which an exported variable is read from `env` as a whole.
    pub whole: Expr,
    /// With the definitions of variables put in, where the shell may need to see the author's text in them.
    written_out: Option<Expr>,
}

/// The script with its values filled in. The result has no outsider's text left in it.
pub(super) fn fill(
    binder: &mut Binder<'_>,
    source: &Expr,
    language: Language,
    code: &Code,
    env: &mut gh::Values,
) -> Expr {
    let mut filler = Filler { by_user: code.by_user, words: code.words.clone(), ..Filler::new(binder, language, env) };
    let source = source.stringified();
    let mut parts: Vec<Bound> = source.operands(F::Concat).iter().map(|part| filler.bind(part)).collect();
    if language == Language::Cmd && parts.iter().any(|part| part.whole.trust() == Trust::Outsider) {
        filler.delay_expansion(source.operands(F::Concat), &mut parts);
    }
    if language == Language::Bash && filler.binder.plan.runner.windows.is_true() {
        continue_folders_with_slashes(&mut parts, &filler.words);
    }
    let script = filler.write_out_source(parts);
    let filled = filler.fill_after("", &script);
    if filler.delays_expansion {
        Expr::concat([Expr::text("setlocal EnableDelayedExpansion\n"), filled])
    } else {
        filled
    }
}

/// The same for a piece of a user's script, which stands where the source text `opening` leads. `None` if the piece
/// cannot be made safe without a change to the rest of the script.
pub fn fill_piece(
    binder: &mut Binder<'_>,
    piece: &Expr,
    (language, opening): (Language, &str),
    prefix: &str,
    env: &mut gh::Values,
) -> Option<Expr> {
    if language == Language::Python || (language == Language::Cmd && piece.trust() == Trust::Outsider) {
        return None;
    }
    let mut filler = Filler { prefix, ..Filler::new(binder, language, env) };
    let piece = pieces::with_functions_on_pieces(piece);
    // Reading a variable between single quotes may mean rewriting the whole literal.
    (language == Language::Bash || opening != "'").then(|| filler.fill_after(opening, &piece))
}

/// A folder among a program's arguments is written with `/` for bash. Where the word goes on as `'\Api'`, that becomes `/Api`.
fn continue_folders_with_slashes(parts: &mut [Bound], words: &[Expr]) {
    let mut follows_a_folder = false;
    for part in parts {
        let text = part.whole.constant().filter(|_| follows_a_folder).unwrap_or_default();
        let is_plain = |path: &str| path.chars().all(|c| c.is_ascii_alphanumeric() || "\\/._-".contains(c));
        if let Some((path, rest)) =
            text.strip_prefix("'\\").and_then(|text| text.split_once('\'')).filter(|(path, _)| is_plain(path))
        {
            part.whole = Expr::text(format!("/{}{rest}", path.replace('\\', "/")));
        }
        follows_a_folder =
            part.whole.operands(F::Concat).first().is_some_and(|first| is_folder(first) && words.contains(first));
    }
}

fn has_syntax(value: &Expr, also: &[char]) -> bool {
    let is_source = |text: &str| text.contains(['"', '\'', '$', '`', '\n']) || text.contains(also);
    value.walk().any(|part| match part {
        // The macros of a default are expanded in an arm of their own.
        Expr::Symbol(_) => text::literals(part)
            .flat_map(text::parts)
            .any(|piece| matches!(piece, text::Part::Literal(text) if is_source(text))),
        _ => part.value().is_some_and(|value| is_source(&value.to_text())),
    })
}

fn is_folder(value: &Expr) -> bool {
    as_context(value)
        .is_some_and(|read| [Context::WORKSPACE, Context::TEMP, Context::runner("tool_cache")].contains(read))
}

const BARE_SYNTAX: &[char] = &[';', '|', '&', '<', '>', '(', ')', '\\', '#', '~', '{'];

impl<'j, 'a> Filler<'j, 'a> {
    fn new(binder: &'j mut Binder<'a>, language: Language, env: &'j mut gh::Values) -> Self {
        Self {
            binder,
            language,
            by_user: true,
            env,
            words: Vec::new(),
            never_empty: HashSet::default(),
            delays_expansion: false,
            escapes_bangs: false,
            without_bangs: HashSet::default(),
            prefix: "",
        }
    }

    fn bind(&mut self, hole: &Expr) -> Bound {
        let bound = self.binder.bind(hole, Key::Step);
        let shorthand = as_variable(hole).and_then(|name| self.binder.environment.shorthand(name, &bound));
        let is_data = hole.value().is_none() && (!self.by_user || self.words.contains(hole));
        let bound = match (shorthand, bound.trust()) {
            (Some(whole), _) => Bound { whole, written_out: None },
            (None, Trust::Outsider) => {
                let inlined = self.binder.bind_inlined(hole, Key::Step);
                // A task splits its arguments at spaces, and gives nothing else in them to a shell.
                let written_out = (!is_data || !has_syntax(&inlined, BARE_SYNTAX)).then_some(inlined);
                Bound { whole: if is_data { self.as_data(bound) } else { bound }, written_out }
            }
            _ if is_data => Bound { whole: self.as_data(bound), written_out: None },
            (None, Trust::Operator) => Bound { whole: self.bind_typed_in(hole, bound), written_out: None },
            (None, _) => Bound { whole: bound, written_out: None },
        };
        if is_data {
            self.words.extend(bound.written_out.iter().flat_map(|value| value.operands(F::Concat)).cloned());
        }
        if bound.whole.trust() == Trust::Outsider && pieces::is_never_empty(&self.binder.plan.variables.expand(hole)) {
            self.never_empty.insert(bound.whole.clone());
        }
        bound
    }

    /// A value with a free-text input in it. Bash splits a variable into words just as it splits pasted text.
    fn bind_typed_in(&mut self, hole: &Expr, bound: Expr) -> Expr {
        let inlined = self.binder.bind_inlined(hole, Key::Step);
        let splits_alike = self.language == Language::Bash || !text::literals(&inlined).any(|text| text.contains(' '));
        let is_plain = splits_alike && !has_syntax(&inlined, BARE_SYNTAX);
        if as_variable(hole).is_some() && is_plain { bound } else { inlined }
    }

    /// A value that the task never gave to a shell. Only a plain path below a folder may stand in the code.
    fn as_data(&mut self, bound: Expr) -> Expr {
        let is_in_a_folder = bound.operands(F::Concat).first().is_some_and(is_folder);
        let value = match self.language {
            Language::Bash if is_in_a_folder => crate::translate::paths::slashed(&bound),
            _ => bound,
        };
        let has_text = value.value().is_some() || value.args_of(F::Concat).is_some();
        let is_unsafe = has_text
            && has_syntax(&value, if is_in_a_folder && self.language != Language::Bash { &[] } else { BARE_SYNTAX });
        let value = if is_unsafe { env(&self.name_of(&value), value.trust()) } else { value };
        self.words.extend(value.operands(F::Concat).iter().cloned());
        value
    }

    /// Joins the parts, each in its short form unless the author's text in it means something to the shell there.
    fn write_out_source(&self, mut parts: Vec<Bound>) -> Expr {
        for part in &mut parts {
            if let Some(source) = part.written_out.take_if(|value| pieces::may_change_quoting(value)) {
                part.whole = pieces::with_functions_on_pieces(&source);
            }
        }
        if parts.iter().any(|part| part.written_out.is_some()) {
            let mut text = String::new();
            let mut offsets: Vec<usize> = Vec::new();
            for part in &parts {
                offsets.push(text.len());
                text.push_str(&if part.written_out.is_some() { HOLE.to_string() } else { with_holes(&part.whole).0 });
            }
            let quoting = Quoting::new(self.language, &text);
            for (part, offset) in parts.iter_mut().zip(offsets) {
                if let Some(source) =
                    part.written_out.take_if(|value| is_source_at(value, self.language, quoting.at(offset)))
                {
                    part.whole = pieces::with_functions_on_pieces(&source);
                }
            }
        }
        Expr::concat(parts.into_iter().map(|part| part.whole))
    }

    /// `opening` is source text that leads to the quoting in which the script starts.
    fn fill_after(&mut self, opening: &str, script: &Expr) -> Expr {
        let (text, holes) = with_holes(script);
        if holes.is_empty() && !self.escapes_bangs {
            return script.clone();
        }
        let text = [opening, &text].concat();
        let script = Script::new(self.language, &text);
        self.note_second_parse(&text, &holes);
        let places = || script.places.iter().zip(&holes);
        let opened: Vec<Quote> = places()
            .filter(|(place, hole)| matches!(place.quote, Quote::Rigid(_)) && self.goes_by_env(hole, place.quote))
            .map(|(place, _)| place.quote)
            .collect();
        let (fillings, values): (Vec<Filling>, Vec<Expr>) =
            places().map(|(place, hole)| self.filling(hole, place, opened.contains(&place.quote))).unzip();
        let value = |index: usize| values.get(index).cloned().unwrap_or(Expr::NULL);
        let pieces = script.splice(opening.len(), &fillings, self.escapes_bangs).into_iter().map(|piece| match piece {
            Piece::Text(text) if self.escapes_bangs => Expr::text(self.with_step_env_delayed(text)),
            Piece::Text(text) => Expr::text(text),
            Piece::Hole(index) => value(index),
            Piece::UnlessEmpty(index, text) => value(index).truthy().pick(Expr::text(text), Expr::text("")),
        });
        Expr::concat(pieces)
    }

    fn goes_by_env(&self, value: &Expr, quote: Quote) -> bool {
        let is_given_by_bash = as_snippet(value).is_some() && self.language == Language::Bash;
        // Only bash splits a variable into words, so elsewhere a bare value has to stay textual.
        let is_data_for_a_mapping = self.words.contains(value)
            && value.value().is_none()
            && (quote != Quote::None || self.language == Language::Bash);
        value.trust() > Trust::Maintainer
            || (self.comes_from_the_trigger(value) && (self.language, quote) != (Language::Python, Quote::None))
            || is_data_for_a_mapping
            || (value.value().is_none() && self.may_hold_a_bang(value))
            || (is_given_by_bash && !matches!(quote, Quote::Rigid(_)))
    }

    /// Plain words from whoever starts or calls the workflow. A call does not check an input against its choices.
    fn comes_from_the_trigger(&self, value: &Expr) -> bool {
        let is_word =
            |text: String| !text.starts_with('-') && text.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
        let flows_in = |part: &Expr| match (part, as_context(part)) {
            (_, Some(Context::Github(name))) => {
                ["workflow", "actor_id", "event.workflow_run.head_sha"].contains(&&**name)
            }
            (Expr::Symbol(symbol), Some(Context::Input(_))) if symbol.ty == Type::String => {
                self.binder.facts.pipeline.is_template
                    && !symbol.values.is_empty()
                    && symbol.values.iter().all(|choice| is_word(choice.to_string()))
            }
            _ => false,
        };
        let is_text_of = |arm: &Expr| arm.operands(F::Coalesce).iter().any(flows_in);
        value.walk().any(flows_in)
            && !has_syntax(value, BARE_SYNTAX)
            && logic::arms(value).iter().any(|(_, arm)| is_text_of(arm))
    }

    /// How a hole is filled, and the text to paste there. For a read, that is the variable that it reads.
    fn filling(&mut self, value: &Expr, place: &Place, is_in_an_opened_literal: bool) -> (Filling, Expr) {
        let (language, quote) = (self.language, place.quote);
        let may_be_empty =
            value.trust() == Trust::Outsider && !self.never_empty.contains(value) && !pieces::is_never_empty(value);
        // Bash takes a macro that stays for a command, which is not found and prints nothing.
        let runs_macros = language == Language::Bash
            && self.by_user
            && matches!(quote, Quote::None | Quote::Double | Quote::HereText);
        // A template's file takes its caller's variables as data, in which bash would not run the macro.
        let is_the_callers = self.binder.facts.entry.role.callee.is_some() && value.trust() == Trust::Operator;
        let value = &if runs_macros { without_unset_macros(value, is_the_callers) } else { value.clone() };
        if !is_in_an_opened_literal && !self.goes_by_env(value, quote) {
            return (Filling::Pasted, self.binder.expressible(value, Key::Step));
        }
        let holds_source = match value.trust() {
            Trust::Outsider => {
                is_source_at(value, language, quote) && (self.by_user || !has_syntax(value, BARE_SYNTAX))
            }
            _ => self.by_user && value.args_of(F::Iif).is_some() && has_syntax(value, &[' ']),
        };
        if let (true, Some((test, then, otherwise)), Some(opening)) =
            (holds_source, pieces::as_choice(value), place.opening(language))
        {
            let test = self.binder.expressible(&test, Key::Step);
            let [then, otherwise] =
                [then, otherwise].map(|arm| self.fill_after(opening, &pieces::with_functions_on_pieces(&arm)));
            return (Filling::Choice, test.pick(then, otherwise));
        }
        let name = self.name_of(value);
        let variable = env(&name, Trust::Maintainer);
        if value.trust() == Trust::Operator
            && !self.escapes_bangs
            && (quote == Quote::None || !self.words.contains(value))
        {
            if self.is_typed_as_source(value, place) {
                return (Filling::Pasted, variable);
            }
            if quote == Quote::None && language != Language::Cmd {
                let message =
                    "free-text inputs reach scripts through the environment, so quotes typed in them are text";
                self.binder.note_on_the_workflow(Difference::INPUT_IS_DATA, message);
            }
        }
        let is_set_by_a_step = self.binder.writes.values.values().any(|written| written == value);
        if value.trust() == Trust::Outsider {
            self.note_lost_source(place, holds_source && !is_set_by_a_step, is_set_by_a_step);
        }
        let is_one_word = match language {
            Language::Cmd => self.delays_expansion,
            _ => (value.trust() == Trust::Outsider && !holds_source || is_folder(value)) && !is_set_by_a_step,
        };
        // What the runner exports is not in the `env` context.
        let variable = if exported_by_runner(value).is_some() { value.clone() } else { variable };
        (Filling::Read(Read { name, is_one_word, may_be_empty }), variable)
    }

    /// Whoever starts a run may write code, so an input stays source text where its default or its place shows it to be.
    fn is_typed_as_source(&self, value: &Expr, place: &Place) -> bool {
        let is_no_plain_word = |default: &str| {
            default.is_empty()
                || default.starts_with('-')
                || default.contains([' ', ',', '$', '@', '\'', '"', '(', ';', '|', '*'])
        };
        place.takes_no_variable
            || match (self.language, place.quote) {
                (Language::Bash, Quote::None) => has_syntax(value, BARE_SYNTAX),
                (Language::PowerShell, Quote::None) => {
                    !place.is_argument || text::literals(value).next().is_none_or(is_no_plain_word)
                }
                (Language::Python, Quote::None) => true,
                (_, Quote::Double | Quote::HereText) => has_syntax(value, &[]),
                _ => false,
            }
    }

    /// Says where the pasted text could have meant more to the shell than the variable that takes its place.
    fn note_lost_source(&mut self, place: &Place, holds_source: bool, is_set_by_a_step: bool) {
        let is_bare = place.quote == Quote::None;
        if holds_source || place.takes_no_variable || (is_bare && self.language == Language::Python) {
            let message = "a value here holds text that an outsider can choose, so the script gets all of it as data; Azure pastes it as source text";
            self.binder.note(Difference::SOURCE_TEXT_IS_DATA, message);
        } else if is_set_by_a_step && place.is_whole_word && place.is_argument && self.language == Language::PowerShell
        {
            let message = "a variable that a script has set may hold an outsider's text, so it is passed as one argument; if it holds several, pass them one by one";
            self.binder.note(Difference::SOURCE_TEXT_IS_DATA, message);
        } else if is_set_by_a_step && place.is_whole_word && self.language == Language::Bash && self.by_user {
            let message = "variables that scripts set may hold an outsider's text, so bash splits them into words, but quotes in them are text";
            self.binder.note_on_the_workflow(Difference::SOURCE_TEXT_IS_DATA, message);
        }
    }
}
