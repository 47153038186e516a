//! Tells macros from the other things that `$( )` can be, and makes symbols of them.

use super::variable;
use crate::azure::expr::text::{self, Part};
use crate::azure::expr::{Expr, Function as F, Source, Value, logic};
use crate::base::collections::IndexSet;
use crate::translate::tables::{VARIABLES, matches};

/// Makes a variable symbol of each macro and of each `variables.x`. `is_defined` knows the job's variables.
pub fn resolve(value: &Expr, is_defined: &dyn Fn(&str) -> bool) -> Expr {
    in_results(&references(value), is_defined)
}

/// Makes a variable symbol of each `variables.x`. A condition has no macros.
pub fn references(value: &Expr) -> Expr {
    if !value.holds().name {
        return value.folded();
    }
    value.rewrite(&mut |part| {
        let (_, keys) = path_of(part).filter(|(context, keys)| *context == "variables" && !keys.is_empty())?;
        let keys: Vec<Expr> = keys.into_iter().map(references).collect();
        if let [name] = keys.as_slice()
            && let Some(names) = logic::cases(name)
        {
            return Some(logic::select(names.into_iter().map(|(guard, name)| (guard, variable(&name.at_defaults())))));
        }
        // A name that only the run knows, or a property of a variable, is left for binding.
        Some(keys.into_iter().fold(Expr::Name("variables".into()), |base, key| Expr::call(F::Index, vec![base, key])))
    })
}

/// The context and the keys of `context.a['b']`.
pub fn path_of(value: &Expr) -> Option<(&str, Vec<&Expr>)> {
    match (value, value.args_of(F::Index)) {
        (Expr::Name(context), _) => Some((context, Vec::new())),
        (_, Some([base, key])) => path_of(base).map(|(context, keys)| (context, [keys, vec![key]].concat())),
        _ => None,
    }
}

/// Macros are replaced in the finished text, so only in the parts of an expression that can reach it.
fn in_results(value: &Expr, is_defined: &dyn Fn(&str) -> bool) -> Expr {
    let again = |part: &Expr| in_results(part, is_defined);
    match (value, value.as_call()) {
        (Expr::Value(Value::String(text)), _) if text.contains("$(") => in_text(text, is_defined),
        (Expr::Symbol(_), _) => {
            let with_macros = parameter_values_with_macros(value).into_iter().map(|(_, text)| text);
            with_macros.fold(value.clone(), |others, text| value.equals(&text).pick(again(&text), others))
        }
        (_, Some((F::Iif, [test, then, otherwise]))) => test.pick(again(then), again(otherwise)),
        (_, Some((F::Concat, parts))) => {
            spread(parts).map_or_else(|| Expr::concat(parts.iter().map(again)), |whole| again(&whole))
        }
        (_, Some((F::Coalesce, options))) => Expr::call(F::Coalesce, options.iter().map(again).collect()),
        (_, Some((F::Trim, [text]))) => Expr::call(F::Trim, vec![again(text)]),
        (_, Some((F::Format, [pattern, values @ ..]))) if !may_give_a_macro(pattern) => {
            Expr::call(F::Format, std::iter::once(pattern.clone()).chain(values.iter().map(again)).collect())
        }
        (_, Some((F::Format | F::Replace | F::Lower | F::Upper | F::Substring | F::Join | F::ConvertToJson, _))) => {
            in_a_call(value, is_defined)
        }
        (_, Some((F::Index, [list, _]))) if list.args_of(F::Split).is_some() => in_a_call(value, is_defined),
        _ => value.clone(),
    }
}

/// Each parameter in the value, with each of its listed values and its default that holds a macro.
fn parameter_values_with_macros(value: &Expr) -> IndexSet<(Expr, Expr)> {
    let mut found: IndexSet<(Expr, Expr)> = IndexSet::default();
    for symbol in value.symbols().filter(|symbol| symbol.source == Source::Parameter) {
        let texts = symbol.values.iter().chain(&symbol.default).map(|text| Expr::Value(text.clone()));
        let with_macros = texts.filter(|text| text::macros(text).next().is_some());
        found.extend(with_macros.map(|text| (Expr::Symbol(symbol.clone()), text)));
    }
    found
}

/// The macros in the value's own constants, as they are written.
fn written_macros(value: &Expr) -> IndexSet<String> {
    let constants = value.walk().filter(|part| part.value().is_some());
    constants.flat_map(text::macros).map(|name| format!("$({name})")).collect()
}

fn may_give_a_macro(value: &Expr) -> bool {
    !written_macros(value).is_empty() || !parameter_values_with_macros(value).is_empty()
}

/// The test and the two arms of an `iif` or a `coalesce` that has a macro in an arm.
fn choice_of_macros(value: &Expr) -> Option<[Expr; 3]> {
    let [test, then, otherwise] = match value.as_call()? {
        (F::Iif, [test, then, otherwise]) => [test.clone(), then.clone(), otherwise.clone()],
        (F::Coalesce, [first, others @ ..]) if !others.is_empty() => {
            [first.stringified().is(""), Expr::call(F::Coalesce, others.to_vec()), first.clone()]
        }
        _ => return None,
    };
    let has_macros = !written_macros(&then).is_empty() || !written_macros(&otherwise).is_empty();
    has_macros.then_some([test, then, otherwise])
}

/// A function sees a macro as text, and must not work on its value. So it is worked out first wherever that is possible.
fn in_a_call(call: &Expr, is_defined: &dyn Fn(&str) -> bool) -> Expr {
    if !may_give_a_macro(call) {
        return call.clone();
    }
    if let Some(cases) = logic::cases(call) {
        return logic::select(cases.into_iter().map(|(guard, result)| (guard, in_results(&result, is_defined))));
    }
    if let Some((choice, [test, then, otherwise])) = call.walk().find_map(|part| Some((part, choice_of_macros(part)?)))
    {
        let with =
            |arm: &Expr| in_results(&call.rewrite(&mut |part| (part == choice).then(|| arm.clone())), is_defined);
        return test.pick(with(&then), with(&otherwise));
    }
    let mut result = replaced_in_the_result(call, is_defined);
    for (parameter, text) in parameter_values_with_macros(call) {
        let at_that_value = call.rewrite(&mut |part| (*part == parameter).then(|| text.clone()));
        result = parameter.equals(&text).pick(in_results(&at_that_value, is_defined), result);
    }
    result
}

/// Has the run put the value of each written macro into the function's result.
fn replaced_in_the_result(call: &Expr, is_defined: &dyn Fn(&str) -> bool) -> Expr {
    let calls = |function: F| call.walk().any(|part| part.args_of(function).is_some());
    let mut spellings: IndexSet<String> = IndexSet::default();
    for text in written_macros(call) {
        spellings.extend(calls(F::Lower).then(|| text.to_lowercase()));
        spellings.extend(calls(F::Upper).then(|| text.to_uppercase()));
        spellings.extend((call.args_of(F::Lower).or(call.args_of(F::Upper)).is_none()).then_some(text));
    }
    let mut result = call.clone();
    for spelling in spellings {
        let (text, value) = (Expr::text(&spelling), in_text(&spelling, is_defined));
        if value != text {
            result = Expr::call(F::Replace, vec![result, text, value]);
        }
    }
    result
}

/// The residual in a macro's name, as in `$(${{ parameters.stage }}Url)`, with its place among the parts.
pub fn open_name(parts: &[Expr]) -> Option<(usize, &Expr)> {
    let is_in_a_name = |c: char| c.is_alphanumeric() || matches!(c, '.' | '_' | '-');
    let mut windows = parts.windows(3).enumerate();
    windows.find_map(|(at, window)| {
        let [Expr::Value(before), open, Expr::Value(after)] = window else { return None };
        let opens = before.to_text().trim_end_matches(is_in_a_name).ends_with("$(");
        let closes = || after.to_text().chars().find(|c| !is_in_a_name(*c)).is_none_or(|c| c == ')');
        (opens && closes()).then_some((at + 1, open))
    })
}

/// The same text with that macro written out for each value of the residual, if they are few.
fn spread(parts: &[Expr]) -> Option<Expr> {
    let (at, open) = open_name(parts)?;
    let (before, after) = (parts.get(at - 1)?.constant()?, parts.get(at + 1)?.constant()?);
    let ((outside_before, start), (end, outside_after)) = (before.rsplit_once("$(")?, after.split_once(')')?);
    let written = |(guard, value): (Expr, Expr)| (guard, Expr::text(format!("$({start}{}{end})", value.at_defaults())));
    let middle = [
        Expr::text(outside_before),
        logic::select(logic::cases(open)?.into_iter().map(written)),
        Expr::text(outside_after),
    ];
    Some(Expr::concat([parts.get(..at - 1)?, &middle, parts.get(at + 2..)?].concat()))
}

fn in_text(text: &str, is_defined: &dyn Fn(&str) -> bool) -> Expr {
    let literal = |name: &str| Expr::text(format!("$({name})"));
    Expr::concat(text::parts(text).into_iter().map(|part| match part {
        Part::Literal(text) => Expr::text(text),
        Part::Macro(name) if !is_defined(name) && is_only_for_pull_requests(name) => {
            Expr::call(F::Coalesce, vec![variable(name), literal(name)])
        }
        Part::Macro(name) if is_defined(name) || VARIABLES.get(name).is_some() => variable(name),
        Part::Macro(name) if is_for_the_script(name, text) => literal(name),
        // It may be a command after all. Then no such value is set, and Azure too leaves it as it is.
        Part::Macro(name) if may_be_a_command(name) => Expr::call(F::Coalesce, vec![variable(name), literal(name)]),
        Part::Macro(name) => variable(name),
    }))
}

/// Programs have names in lower case. One that is named for a secret or a place also says what it does with it.
pub fn may_be_a_command(name: &str) -> bool {
    let (first, last) = (name.split('-').next().unwrap_or(name), name.rsplit('-').next().unwrap_or(name));
    let mut verbs = VARIABLES.powershell_verbs.iter().chain(&VARIABLES.command_verbs);
    let names_a_value = VARIABLES.value_nouns.contains(&last) && !verbs.any(|verb| verb.eq_ignore_ascii_case(first));
    name.chars().all(|c| c.is_ascii_lowercase() || c == '-') && !names_a_value
}

pub fn is_only_for_pull_requests(name: &str) -> bool {
    VARIABLES.get(name).is_some_and(|(name, _)| name.starts_with("System.PullRequest.") && !name.ends_with("IsFork"))
}

/// The value with nothing for a pull request's variable in other runs, instead of its macro as text. With `of_any_name`,
/// also for every other variable that is not set.
pub fn without_unset_macros(value: &Expr, of_any_name: bool) -> Expr {
    let is_dropped = |name: &str| of_any_name || is_only_for_pull_requests(name);
    let is_unset_macro = |last: &Expr| text::macros(last).next().is_some_and(is_dropped) && last.value().is_some();
    value.rewrite(&mut |part| {
        let (_, others) = part.args_of(F::Coalesce)?.split_last().filter(|(last, _)| is_unset_macro(last))?;
        Some(Expr::call(F::Coalesce, others.to_vec()))
    })
}

/// Whether `$(name)` is a command, a function of the script, or a property of a build tool.
fn is_for_the_script(name: &str, script: &str) -> bool {
    let is_cmdlet =
        |(verb, _): (&str, &str)| VARIABLES.powershell_verbs.iter().any(|known| known.eq_ignore_ascii_case(verb));
    name.contains([' ', '/', ':'])
        || name.starts_with(['.', '-'])
        || name.chars().all(|c| c.is_ascii_digit() || c == '.')
        || name.ends_with(".exe")
        || VARIABLES.commands.contains(&name)
        || name.split_once('-').is_some_and(is_cmdlet) && name.matches('-').count() == 1
        || VARIABLES.build_properties.iter().any(|pattern| matches(pattern, name))
        || !crate::base::work::spend(script.len() / 256)
        || [format!("{name}()"), format!("{name} ()"), format!("function {name}")]
            .iter()
            .any(|definition| script.contains(definition))
}
