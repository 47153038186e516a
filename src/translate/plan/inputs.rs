//! Prepares a task's inputs for its mapping, each by its type.

use super::holes::Holes;
use super::{Code as Script, Part, Work};
use crate::azure::expr::{Expr, Function as F, Source, Value, logic, text};
use crate::base::limits::ALTERNATIVES;
use crate::translate::mapping::{Input, InputKind, Shell};
use crate::translate::names::setting_name;
use crate::translate::paths::slashed;
use crate::translate::values::variables::{Variables, group_sets};
use crate::translate::values::{as_variable, escape_in_double_quotes, sketch, variables_in};

/// The most values of a free-text parameter for which a task is copied.
const MOST_GUESSED_OPTIONS: usize = 4;

pub struct Preparer<'a> {
    pub variables: &'a mut Variables,
    pub holes: Holes,
    /// The other variables, in lower case, that name the working directory in this job.
    pub working_directory_aliases: &'static [&'static str],
    /// The task is given a folder, from which a relative pattern may count.
    pub has_other_root: bool,
    /// The prefix for a service connection's name.
    pub connection: &'a mut dyn FnMut(&str) -> String,
}

/// The texts that an input can be, with their guards.
pub type Alternatives = Vec<(Expr, String)>;

impl Preparer<'_> {
    /// `Err` holds a value that has to be known before the run, and is not.
    pub fn prepare(&mut self, input: &Input, is_selector: bool, given: Option<&Expr>) -> Result<Alternatives, Expr> {
        // Most inputs of most tasks are not given, and have no default.
        if given.is_none() && input.default.is_empty() && input.kind != InputKind::Bool {
            return Ok(vec![(Expr::TRUE, String::new())]);
        }
        if given.is_none() && matches!(input.kind, InputKind::Bool | InputKind::Choice) && !input.default.contains('$')
        {
            return Ok(vec![(Expr::TRUE, input.default.trim().to_owned())]);
        }
        let default = || Expr::text(&input.default);
        let arms = given.map(logic::arms).filter(|arms| arms.len() <= ALTERNATIVES);
        let arms = arms.unwrap_or_else(|| vec![(Expr::TRUE, given.cloned().unwrap_or_else(default))]);
        let mut alternatives: Alternatives = Vec::new();
        for (guard, value) in arms {
            let is_absent = value == Expr::NULL || (value.is_empty() && matches!(input.kind, InputKind::Choice));
            let value = self.variables.resolve(&text::trimmed(&if is_absent { default() } else { value }));
            alternatives.extend(
                self.typed(input, is_selector, &value)?.into_iter().map(|(case, text)| (guard.and(&case), text)),
            );
        }
        Ok(alternatives)
    }

    fn typed(&mut self, input: &Input, is_selector: bool, value: &Expr) -> Result<Alternatives, Expr> {
        let expanded = self.variables.expand(value);
        let each_case = |value: &Expr| {
            Some(
                logic::cases(value)?
                    .into_iter()
                    .map(|(guard, text)| (guard, text.at_defaults()))
                    .collect::<Alternatives>(),
            )
        };
        let has = |characters: &[char]| {
            text::literals(&expanded).chain(listed_values(&expanded)).any(|text| text.contains(characters))
        };
        let chosen: Expr = match input.kind {
            InputKind::Bool => return each_case(&expanded.stringified().is("true")).ok_or(expanded),
            InputKind::Choice => return each_case(&expanded).or_else(|| by_option(&expanded, input)).ok_or(expanded),
            InputKind::Connection => {
                // A name that comes from a group is another connection under each group.
                let in_group = |(guard, groups): (Expr, Vec<String>)| {
                    (guard, [groups, vec![connection_name(&expanded)]].concat().join("_"))
                };
                let groups = if expanded.holds().variable { self.variables.varying_groups.as_slice() } else { &[] };
                let names =
                    each_case(&expanded).unwrap_or_else(|| group_sets(groups).into_iter().map(in_group).collect());
                let is_free = expanded.symbols().any(|symbol| {
                    symbol.source == Source::Parameter && symbol.values.is_empty() && symbol.default.is_some()
                });
                if is_free && logic::cases(&expanded).is_none() {
                    return Err(expanded);
                }
                return Ok(names
                    .into_iter()
                    .map(|(guard, name)| (guard, if name.is_empty() { name } else { (self.connection)(&name) }))
                    .collect());
            }
            _ if is_selector && let Some(cases) = logic::cases(&expanded) => {
                return Ok(cases.into_iter().map(|(guard, text)| (guard, self.encode(&text))).collect());
            }
            InputKind::Glob
                if has(&['*', '!', '\n'])
                    && let Some(cases) = logic::cases(&expanded) =>
            {
                return Ok(cases.into_iter().map(|(guard, text)| (guard, self.encode(&slashed(&text)))).collect());
            }
            InputKind::Glob if self.has_other_root => slashed(&expanded),
            InputKind::Glob => self.relative(&slashed(&expanded)),
            InputKind::Known => expanded,
            InputKind::Path if has(&['\\']) || self.relative(&expanded) != expanded => {
                self.relative(&slashed(&expanded))
            }
            InputKind::Path => self.relative(&slashed(value)),
            // The shell would read these in a macro's value, and the task does not.
            InputKind::Args
                if has(&[
                    '"', '\'', ';', '|', '&', '<', '>', '*', '(', '$', '\\', '`', '?', '[', '!', '{', ',', '\n',
                ]) =>
            {
                self.inline_special(value)
            }
            InputKind::Args | InputKind::Text => value.clone(),
        };
        Ok(vec![(Expr::TRUE, self.encode(&chosen))])
    }

    /// When an input that is one open value is empty, where the YAML shows that it can be.
    pub fn emptiness(&mut self, given: &Expr) -> Option<Expr> {
        // Most inputs are plain text, or a whole script.
        if given
            .value()
            .map(Value::to_text)
            .is_some_and(|text| !text.trim_start().starts_with("$(") || !text.trim_end().ends_with(')'))
        {
            return None;
        }
        let resolved = self.variables.resolve(&text::trimmed(given));
        if resolved.value().is_some() || resolved.as_call().is_some() {
            return None;
        }
        let expanded = self.variables.expand(&resolved);
        shows_emptiness(&expanded).then(|| expanded.is(""))
    }

    fn inline_special(&mut self, value: &Expr) -> Expr {
        value.rewrite(&mut |part| {
            let expanded = as_variable(part).map(|_| self.variables.expand(part))?;
            let is_plain = text::literals(&expanded)
                .all(|text| text.chars().all(|c| c.is_alphanumeric() || " -_./=:+@".contains(c)));
            (!is_plain).then_some(expanded)
        })
    }

    /// A path in the working directory, from there.
    fn relative(&self, path: &Expr) -> Expr {
        let is_working_directory = |name: &str| {
            let name = name.to_lowercase();
            name == "system.defaultworkingdirectory" || self.working_directory_aliases.contains(&name.as_str())
        };
        let is_one_line = text::literals(path).all(|text| !text.contains(['\n', ';']));
        match path.operands(F::Concat) {
            [first] if as_variable(first).is_some_and(is_working_directory) => Expr::text("."),
            [first, second, rest @ ..] if is_one_line && as_variable(first).is_some_and(is_working_directory) => {
                let Some(inside) = second
                    .constant()
                    .and_then(|text| text.strip_prefix('/').map(|inside| inside.trim_start_matches('/').to_owned()))
                else {
                    return path.clone();
                };
                let starts_open = inside.is_empty() && !rest.is_empty();
                let inside = if starts_open {
                    "./"
                } else if inside.is_empty() {
                    "."
                } else {
                    &inside
                };
                Expr::concat([&[Expr::text(inside)], rest].concat())
            }
            _ => path.clone(),
        }
    }

    fn encode(&mut self, value: &Expr) -> String {
        let variables = &mut *self.variables;
        self.holes.encode(value, &mut |part| variables.expand(part))
    }
}

/// Whether the YAML shows that the value can be empty: by an arm, a choice or a default.
pub fn shows_emptiness(value: &Expr) -> bool {
    logic::arms(value).iter().any(|(_, arm)| match arm {
        Expr::Symbol(symbol) => symbol.values.iter().chain(&symbol.default).any(|value| value.is_empty()),
        other => other.is_empty(),
    })
}

fn listed_values(value: &Expr) -> impl Iterator<Item = &str> {
    value
        .symbols()
        .flat_map(|symbol| &symbol.values)
        .filter_map(|listed| if let Value::String(text) = listed { Some(&**text) } else { None })
}

/// A step that fails if a choice that only the run knows is none of its options, for each of which the task has steps.
pub fn check_of_choice(variables: &mut Variables, name: &str, input: &Input, given: &Expr) -> Option<Part> {
    if input.kind != InputKind::Choice || !input.used {
        return None;
    }
    let unlisted = logic::arms(given).into_iter().filter_map(|(guard, value)| {
        let resolved = variables.resolve(&text::trimmed(&value));
        let expanded = variables.expand(&resolved);
        let is_open = expanded.value().is_none() && logic::cases(&expanded).is_none();
        let options = is_open.then(|| by_option(&expanded, input))??;
        Some(guard.and(&Expr::any(options.into_iter().map(|(guard, _)| guard)).negated()))
    });
    let guard = Expr::any(unlisted.collect::<Vec<_>>());
    if guard.is_false() {
        return None;
    }
    let message = escape_in_double_quotes(&format!("{name} must be one of: {}", input.options.join(", ")));
    let code = Script::ours(Expr::text(format!("echo \"::error::{message}\"; exit 1")), Shell::Bash);
    Some(Part {
        guard,
        name: Expr::text(format!("Refuse an unknown {name}")),
        is_main: false,
        ..Part::new(Work::Code(code))
    })
}

/// For a choice that only the run knows: each option, when the value is that.
fn by_option(value: &Expr, input: &Input) -> Option<Alternatives> {
    let can_be_fixed = value.symbols().any(|symbol| symbol.source == Source::Parameter && symbol.default.is_some());
    let is_default = |option: &String| option.eq_ignore_ascii_case(&input.default);
    let guard = |option: &String| value.is(option).or(&value.is("").and(&is_default(option).into()));
    (!can_be_fixed || input.options.len() <= MOST_GUESSED_OPTIONS)
        .then(|| input.options.iter().map(|option| (guard(option), option.clone())).collect())
}

/// A connection whose name is kept outside the YAML goes by the name of that variable.
fn connection_name(value: &Expr) -> String {
    let first = value.operands(F::Coalesce).first().unwrap_or(value);
    match variables_in(first).next() {
        Some(_) if first.args_of(F::Concat).is_some() => setting_name(&sketch(first).replace(['$', '(', ')'], "")),
        Some(name) => name.to_owned(),
        None => first.at_defaults(),
    }
}
