//! The values that a call of a workflow passes. It stands outside any job, and so knows no folder and no environment.

use std::collections::BTreeSet;

use crate::actions::{self as gh, Context, Key};
use crate::azure::expr::{Expr, Function as F, Source, Symbol, Type, logic, text};
use crate::translate::bind::Binder;
use crate::translate::names::{env_name, setting_name};
use crate::translate::signature::{Abilities, Call, FOLDERS, JobOutline, Refusal, StepOutline, VariableInput, mark};
use crate::translate::values::{as_context, as_variable, contexts_in, host, lower, variable};

pub fn as_boolean(test: gh::Expr) -> gh::Expr {
    fn is_boolean(test: &gh::Expr) -> bool {
        match test {
            gh::Expr::Not(_) | gh::Expr::Compare(..) | gh::Expr::Bare(_) => true,
            gh::Expr::Call(name, _) => ["contains", "startsWith", "endsWith"].contains(&name.as_str()),
            gh::Expr::And(items) | gh::Expr::Or(items) => items.iter().all(is_boolean),
            _ => false,
        }
    }
    if is_boolean(&test) { test } else { gh::Expr::Not(Box::new(gh::Expr::Not(Box::new(test)))) }
}

/// The argument with a mark for each variable that the called job has to read for itself, and the names of those: one
/// that the use's own steps set, and one that may be a secret and is only a part of the text.
pub fn with_own_variables_marked(
    binder: &mut Binder<'_>,
    argument: &Expr,
    inline: &[StepOutline],
) -> (Expr, Vec<String>) {
    let bound = binder.bind(argument, Key::JobSetting).stringified();
    let has_a_secret_part = binder.holds_secret(&bound) && split(binder, &bound).is_none();
    let mut names: Vec<String> = Vec::new();
    let marked = argument.rewrite(&mut |part| {
        let name = as_variable(part)?.to_lowercase();
        let is_set = inline.iter().flat_map(|step| &step.parts).any(|part| part.writes.contains(&name));
        let value = (has_a_secret_part && !is_set).then(|| binder.bind(part, Key::JobSetting));
        if !is_set && !value.is_some_and(|value| binder.holds_secret(&value)) {
            return None;
        }
        names.push(name.clone());
        Some(host(Context::Env(name)))
    });
    (marked, names)
}

/// `late` are the variables that are marked in the argument.
pub fn pass_parameter(
    binder: &mut Binder<'_>,
    (symbol, input): (&Symbol, &str),
    (argument, late): (&Expr, &[String]),
    call: &mut Call,
) -> Result<(), Refusal> {
    let name = &symbol.name;
    let bound = binder.bind(argument, Key::JobSetting);
    let refused = |why: &str| Refusal::from(format!("`{name}` is given {why}"));
    let too_late = "a value that only the running job knows";
    let signature = call.signature.clone();
    let Abilities { with_marks, marked_variables, with_secrets, .. } = &signature.callee.variant.abilities;
    if scoped_setting(binder, &bound).is_some() {
        return Err(refused("a value that only the job's environment has"));
    }
    // A file that does not replace marks may hand the text on to one that does.
    let hands_on = signature.workflow.jobs.iter().any(|job| !job.origin.templates.is_empty());
    if (with_marks.contains(name) || hands_on) && has_a_mark(&bound, marked_variables) {
        return Err(refused("text that its file would take for the mark of a folder").blaming([name.clone()]));
    }
    let handed_on = needs_of_own_inputs(binder, argument);
    if !handed_on.with_secrets.is_empty() || (symbol.ty != Type::String && !handed_on.with_marks.is_empty()) {
        return Err(refused("a parameter that only a job of the template around it can complete"));
    }
    let late: &[String] = &[late, &Vec::from_iter(handed_on.marked_variables)].concat();
    let value = match symbol.ty {
        Type::Bool | Type::Number
            if bound.ty() != symbol.ty || !lower::is_expressible(&bound) || binder.holds_secret(&bound) =>
        {
            None
        }
        Type::Bool => Some(as_boolean(binder.lowered(&bound)).into()),
        Type::Number => Some(binder.lowered(&bound).into()),
        _ if binder.holds_secret(&bound) && !handed_on.with_marks.is_empty() => None,
        _ if binder.holds_secret(&bound) => {
            let why = "what may be a secret, which the input of a workflow cannot hold";
            let (secret, public) = split(binder, &bound.stringified()).ok_or_else(|| refused(why))?;
            if !with_secrets.contains(name) {
                return Err(
                    refused(why).needing(Abilities { with_secrets: [name.clone()].into(), ..Abilities::default() })
                );
            }
            call.secrets.insert(setting_name(name), secret);
            lower::text_fit_for(&public, Key::JobSetting)
        }
        _ if contexts_in(&bound).any(is_a_folder) || !late.is_empty() || !handed_on.with_marks.is_empty() => {
            if !with_marks.contains(name) || !late.iter().all(|name| marked_variables.contains(name)) {
                let (with_marks, marked_variables) = ([name.clone()].into(), late.iter().cloned().collect());
                return Err(refused(too_late).needing(Abilities {
                    with_marks,
                    marked_variables,
                    ..Abilities::default()
                }));
            }
            fit_for_a_call(&marked(&bound.stringified(), late))
        }
        _ => fit_for_a_call(&bound.stringified()),
    };
    call.with.insert(input.to_owned(), value.ok_or_else(|| refused(too_late))?);
    Ok(())
}

/// In a template's own file, what it does to those of its inputs that are in the value. A call reads them before that.
fn needs_of_own_inputs(binder: &mut Binder<'_>, value: &Expr) -> Abilities {
    let Some(callee) = binder.facts.entry.role.callee else { return Abilities::default() };
    let (own, value) = (&callee.variant.abilities, binder.plan.variables.expand(value));
    let among = |names: &BTreeSet<String>| -> BTreeSet<String> {
        let parameters = value.symbols().filter(|symbol| symbol.source == Source::Parameter);
        parameters.map(|symbol| symbol.name.clone()).filter(|name| names.contains(name)).collect()
    };
    let (with_marks, with_secrets) = (among(&own.with_marks), among(&own.with_secrets));
    let marked_variables = if with_marks.is_empty() { BTreeSet::new() } else { own.marked_variables.clone() };
    Abilities { with_marks, marked_variables, with_secrets, ..Abilities::default() }
}

/// Whether a text, default or choice in the value holds the mark of a folder, or of one of the `variables`.
fn has_a_mark(value: &Expr, variables: &BTreeSet<String>) -> bool {
    let names = FOLDERS.into_iter().map(|(_, name)| name.to_owned()).chain(variables.iter().map(|name| env_name(name)));
    let marks: Vec<String> = names.map(|name| mark(&name)).collect();
    let choices = value.symbols().flat_map(|symbol| &symbol.values).map(ToString::to_string);
    text::literals(value).map(str::to_owned).chain(choices).any(|text| marks.iter().any(|mark| text.contains(mark)))
}

fn is_a_folder(read: &Context) -> bool {
    FOLDERS.iter().any(|(folder, _)| folder == read)
}

fn fit_for_a_call(value: &Expr) -> Option<gh::Value> {
    lower::text_fit_for(value, Key::JobSetting).filter(|_| !contexts_in(value).any(is_a_folder))
}

/// The text with a mark for each folder in it, and for each of the `variables`.
fn marked(value: &Expr, variables: &[String]) -> Expr {
    match (value.as_call(), as_context(value)) {
        (Some((F::Concat, parts)), _) => Expr::concat(parts.iter().map(|part| marked(part, variables))),
        (Some((F::Iif, [test, then, otherwise])), _) => {
            test.pick(marked(then, variables), marked(otherwise, variables))
        }
        (_, Some(Context::Env(name))) if variables.contains(name) => Expr::text(mark(&env_name(name))),
        (_, Some(read)) if let Some((_, name)) = FOLDERS.iter().find(|(folder, _)| folder == read) => {
            Expr::text(mark(name))
        }
        _ => value.clone(),
    }
}

/// The name of a secret or variable in the value that only a job in its environment can read.
fn scoped_setting(binder: &Binder<'_>, bound: &Expr) -> Option<String> {
    let mut names = contexts_in(bound).filter_map(setting_of);
    names.find(|name| is_scoped(binder, name)).cloned()
}

fn setting_of(read: &Context) -> Option<&String> {
    if let Context::Secret(name) | Context::Variable(name) = read { Some(name) } else { None }
}

fn is_scoped(binder: &Binder<'_>, setting: &str) -> bool {
    binder.shared.checklist.scoped_settings.contains_key(&(binder.unit.id.clone(), setting.to_owned()))
}

/// The value as a secret, and as what holds where that is empty. `None` if a secret is only a part of a text.
fn split(binder: &Binder<'_>, bound: &Expr) -> Option<(gh::Value, Expr)> {
    let (mut secrets, mut others) = (Vec::new(), Vec::new());
    let first_of =
        |options: &[Expr]| if options.is_empty() { Expr::text("") } else { Expr::call(F::Coalesce, options.to_vec()) };
    for (guard, arm) in logic::arms(bound) {
        let options = arm.operands(F::Coalesce);
        let (secret, public) =
            options.split_at_checked(options.iter().take_while(|option| binder.holds_secret(option)).count())?;
        let is_whole = secret.iter().all(|option| binder.public(option) == *option);
        if !is_whole || public.iter().chain([&guard]).any(|part| binder.holds_secret(part)) {
            return None;
        }
        secrets.push((guard.clone(), first_of(secret)));
        others.push((guard, first_of(public)));
    }
    let [secret, public] = [secrets, others].map(|arms| logic::simplify(&logic::select(arms.into_iter()), &Expr::TRUE));
    Some((lower::text_fit_for(&secret, Key::JobEnv)?, public))
}

pub fn pass_variable(
    binder: &mut Binder<'_>,
    read: &VariableInput,
    value: &Expr,
    call: &mut Call,
) -> Result<(), String> {
    let name = as_variable(value).unwrap_or(&read.variable);
    if needs_of_own_inputs(binder, value) != Abilities::default() {
        return Err(format!("it reads `{name}`, which only a job of the template around it can complete"));
    }
    let mut bound = binder.bind_inlined(value, Key::JobSetting).stringified();
    if let Some(setting) = scoped_setting(binder, &bound) {
        let is_only_that =
            bound.operands(F::Coalesce).iter().all(|option| as_context(option).and_then(setting_of) == Some(&setting));
        match &read.name_input {
            Some(input) if is_only_that => {
                call.with.insert(input.clone(), setting.into());
                call.inherits_secrets = true;
            }
            None if is_only_that && read.secret.as_ref() == Some(&setting) => {
                call.secrets.insert(setting.clone(), Context::Secret(setting).into());
            }
            _ => {
                return Err(format!("it reads `{name}`, which is made of a value that only the job's environment has"));
            }
        }
        return Ok(());
    }
    if binder.holds_secret(&bound) {
        let parts = read.secret.clone().zip(split(binder, &bound));
        let (secret_name, (secret, public)) =
            parts.ok_or_else(|| format!("it reads `{name}`, which is put together from what may be a secret"))?;
        call.secrets.insert(secret_name, secret);
        bound = public;
    }
    let text =
        fit_for_a_call(&bound).ok_or_else(|| format!("it reads `{name}`, whose value only the running job knows"))?;
    call.with.insert(read.input.clone(), text);
    Ok(())
}

/// The variables that the use exports and the callee does not, by their names in the environment.
pub fn other_variables(binder: &mut Binder<'_>, callee: &JobOutline) -> Result<gh::Values, String> {
    let is_missing =
        |exported: &String| binder.environment.names.contains(exported) && !callee.exported.contains(exported);
    let in_env = binder.environment.env.values.iter().filter(|(exported, _)| is_missing(exported));
    let in_env: gh::Values = in_env.map(|(exported, value)| (exported.clone(), value.clone())).collect();
    let defined = binder.plan.variables.definitions.values().map(|one| one.name.clone());
    let mut by_steps: Vec<String> = defined.chain(binder.plan.mentioned_variables(binder.facts)).collect();
    by_steps.retain(|name| is_missing(&env_name(name)) && !in_env.contains_key(&env_name(name)));

    let defined = binder.plan.variables.definitions.values().map(|one| one.name.clone());
    for name in defined.filter(|name| is_missing(&env_name(name))).collect::<Vec<String>>() {
        if has_a_mark(&binder.plan.variables.expand(&variable(&name)), &BTreeSet::new()) {
            return Err(format!(
                "the caller's variable `{name}` has text that its file would take for the mark of a folder"
            ));
        }
    }

    let mut values = gh::Values::default();
    for (exported, value) in in_env {
        let reads = || value.exprs().flat_map(gh::Expr::contexts);
        if reads().filter_map(setting_of).any(|setting| is_scoped(binder, setting)) {
            return Err(format!("the caller's variable `{exported}` has a value that only the job's environment has"));
        }
        if reads().any(|read| read.root() == gh::Root::Secrets) {
            return Err(format!("the caller's variable `{exported}` depends on a secret, which an input cannot read"));
        }
        let with_a_mark = |piece: &gh::Piece| match piece {
            gh::Piece::Expr(read)
                if let Some((_, name)) = FOLDERS.iter().find(|(folder, _)| read.as_context() == Some(folder)) =>
            {
                gh::Piece::Text(mark(name))
            }
            other => other.clone(),
        };
        values.insert(exported, value.pieces().iter().map(with_a_mark).collect());
    }
    for name in by_steps {
        let bound = binder.bind_inlined(&variable(&name), Key::JobSetting).stringified();
        // In a container the folders are not where the runner says.
        let can_be_given = !binder.plan.must_stay_unset(&name)
            && binder.unit.job.container.is_none()
            && !binder.holds_secret(&bound)
            && scoped_setting(binder, &bound).is_none();
        let text = fit_for_a_call(&marked(&bound, &[])).filter(|_| can_be_given);
        values.extend(text.map(|text| (env_name(&name), text)));
    }
    let mut missing: Vec<&String> =
        binder.environment.names.iter().filter(|name| !callee.exported.contains(*name)).collect();
    missing.sort();
    match missing.into_iter().find(|name| !values.contains_key(*name)) {
        Some(name) => Err(format!("the caller's variable `{name}` has a value that only the running job knows")),
        None => Ok(values),
    }
}
