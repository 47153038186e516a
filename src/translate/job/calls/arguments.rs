//! What a call passes: the use's arguments and the caller's variables, bound where the call stands.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::compare::{Comparison, Pasting};
use super::workflow_inputs::{self, as_boolean};
use super::{artifacts, pasting, structures};
use crate::actions::{self as gh, Context, Key};
use crate::azure::expr::{Expr, Function as F, Source, Symbol, Trust, Type, logic};
use crate::azure::pipeline::Trigger;
use crate::azure::template::view::View;
use crate::base::collections::{HashMap, HashSet};
use crate::translate::bind::Binder;
use crate::translate::names::env_name;
use crate::translate::signature::{
    Abilities, BATCHED_INPUT, Call, Form, JobOutline, PartOutline, Refusal, Signature, StepOutline,
};
use crate::translate::tables::VARIABLES;
use crate::translate::values::{as_context, as_env, as_variable, event_is, github, host, variable, variables_in};

const ARGUMENT: &str = "a value that it is given holds";

/// `inline` are the steps of the use, and `tag` tells the call from all others in the run.
pub(super) fn call(
    mut compared: Comparison<'_, '_>,
    signature: &Arc<Signature>,
    (callee, inline): (&JobOutline, &[StepOutline]),
    tag: &Expr,
) -> Result<Call, Refusal> {
    let mut refusals: Vec<Refusal> = compared.passes_code.take().into_iter().collect();
    let pastings: HashMap<String, Vec<Pasting>> = compared
        .used_parameters
        .iter()
        .filter_map(|name| Some((name.clone(), compared.only_pasted_at(name)?.to_vec())))
        .collect();
    let (binder, form) = (compared.binder, signature.callee.form);
    let exported = binder.environment.names.clone();
    // Only the use tells which scripts run, and so which variables they can read.
    let is_needed = |name: &str| match env_name(name) {
        name if compared.used_variables.contains(&name) => true,
        name if compared.mentioned_variables.contains(&name) => exported.contains(&name),
        name => !compared.unused_variables.contains(&name) || (form == Form::Workflow && exported.contains(&name)),
    };
    check_earlier_values(binder, signature, &compared.used_variables, inline)?;
    check_names_in_the_environment(binder, callee, inline)?;
    let mut call = Call {
        signature: signature.clone(),
        asked_for: Abilities::default(),
        callee_job: callee.id.clone(),
        with: artifacts::suffixes(binder, &compared.suffixes, &signature.interface.suffix_inputs, tag),
        shown: gh::Values::default(),
        unread: HashSet::default(),
        secrets: gh::Values::default(),
        settings: compared.settings,
        inherits_secrets: false,
        condition: None,
        is_unconditional: false,
        temporary: HashSet::default(),
        exported: exported.clone(),
        other_variables: gh::Values::default(),
        why_fixed: None,
        passes_unknown_text: compared.passes_unknown_text,
        unsplit: compared.unsplit,
        read_once: BTreeSet::new(),
        may_be_empty: BTreeSet::new(),
        would_paste: compared.would_paste,
        env: gh::Values::default(),
        reference: None,
    };
    for assumed in callee.assumed.iter().filter(|(name, ..)| is_needed(name)) {
        let takes_runner = callee.pool.symbols().any(|symbol| symbol.source == Source::Parameter);
        let needs = Abilities { takes_runner, ..Abilities::default() };
        check_assumed(binder, assumed, &mut call).map_err(|why| Refusal::from(why).needing(needs))?;
    }

    for (parameter, input) in signature.parameters.iter().zip(&signature.workflow.on.inputs) {
        let (symbol, key) = (&parameter.symbol, parameter.symbol.name.to_lowercase());
        let Some(argument) = compared.arguments.get(&key) else { continue };
        if argument.value().is_some() && argument.value() == symbol.default.as_ref() {
            continue;
        }
        if View::of(symbol).is_some() {
            let passed = pass_json(binder, (symbol, &input.name), argument, inline, &mut call);
            refusals.extend(passed.err().map(|refusal| refusal.blaming([key])));
            continue;
        }
        if !compared.used_parameters.contains(&key) && symbol.ty == Type::String {
            call.shown.insert(input.name.clone(), binder.label(argument, Key::JobSetting).unwrap_or_default());
            continue;
        }
        if !compared.used_parameters.contains(&key) {
            call.unread.insert(input.name.clone());
        }
        if compared.in_place_of_a_default.contains(&key) && may_be_empty(&binder.plan.variables.expand(argument)) {
            call.may_be_empty.insert(symbol.name.clone());
        }
        if symbol.ty == Type::Number && argument.ty() != Type::Number {
            let why = format!("`{}` takes a number, and is given text", symbol.name);
            refusals.push(Refusal::from(why).blaming([key]));
            continue;
        }
        let is_a_text = form == Form::Workflow && symbol.ty == Type::String;
        let (argument, late) = if is_a_text {
            workflow_inputs::with_own_variables_marked(binder, argument, inline)
        } else {
            (argument.clone(), Vec::new())
        };
        let passed = check_steady(binder, (ARGUMENT, std::slice::from_ref(&argument)), inline, &mut call)
            .map_err(Refusal::from)
            .and_then(|()| {
                let argument = match check_trust(binder, &call, (&symbol.name, &input.name), &argument) {
                    Ok(()) => argument,
                    Err(refusal) => {
                        let places = pastings.get(&key).map(Vec::as_slice).unwrap_or_default();
                        pasting::with_data_read_from_the_environment(binder, &argument, places, &mut call)
                            .ok_or(refusal)?
                    }
                };
                match form {
                    Form::Action => {
                        drop(call.with.insert(input.name.clone(), for_an_action(binder, symbol, &argument)))
                    }
                    Form::Workflow => {
                        workflow_inputs::pass_parameter(binder, (symbol, &input.name), (&argument, &late), &mut call)?
                    }
                }
                Ok(())
            });
        refusals.extend(passed.err().map(|refusal| refusal.blaming([key])));
    }

    for read in signature
        .interface
        .variables
        .values()
        .filter(|read| read.readers.contains(&callee.id) && is_needed(&read.variable))
    {
        let name = read.variable.to_lowercase();
        // A callee cannot know whether its own caller has a value.
        let may_have_a_value = binder.facts.entry.role.callee.is_some() || had_a_value(binder, &name);
        if !read.is_predefined && !may_have_a_value && is_set_before_it_is_read(&name, inline) {
            continue;
        }
        if !compared.used_variables.contains(&env_name(&name)) && !exported.contains(&env_name(&name)) {
            call.unread.insert(read.input.clone());
        }
        let built = compared.built.get(&read.variable.to_lowercase()).cloned();
        let definition = binder.plan.variables.get(&read.variable).map(|definition| definition.value.clone());
        let holder = match built {
            Some(_) => "a parameter completes the name of".to_owned(),
            None => format!("it reads the variable `{}`, and that holds", read.variable),
        };
        check_steady(binder, (&holder, built.clone().or(definition).as_slice()), inline, &mut call)?;
        let value = built.unwrap_or_else(|| variable(&read.variable));
        refusals.extend(check_trust(binder, &call, (&read.input, &read.input), &value).err());
        // The callee looks for a variable that it sets in the environment first. If the input held the same, it would
        // count again once a step has emptied the variable.
        let sets_it =
            |steps: &[StepOutline]| steps.iter().flat_map(|step| &step.parts).any(|part| part.writes.contains(&name));
        let is_set = !read.is_predefined && sets_it(inline) && sets_it(&callee.steps);
        let is_read_by_the_job = callee.values().flat_map(variables_in).any(|other| other.eq_ignore_ascii_case(&name));
        if form == Form::Action {
            let value = if is_set { beside_the_environment(binder, &name) } else { value };
            call.with.insert(read.input.clone(), binder.value(&value, Key::Step));
        } else if !is_set || is_read_by_the_job || !binder.environment.exported.contains_key(&name) {
            workflow_inputs::pass_variable(binder, read, &value, &mut call)?;
        }
    }
    let needs = refusals.iter().fold(Abilities::default(), |all, refusal| all.and(&refusal.needs));
    if let Some(first) = refusals.into_iter().next() {
        return Err(first.needing(needs));
    }
    if form == Form::Workflow {
        call.other_variables = workflow_inputs::other_variables(binder, callee)?;
        call.other_variables.extend(std::mem::take(&mut call.env));
    }
    Ok(call)
}

fn pass_json(
    binder: &mut Binder<'_>,
    (symbol, input): (&Symbol, &str),
    json: &Expr,
    inline: &[StepOutline],
    call: &mut Call,
) -> Result<(), Refusal> {
    check_steady(binder, (ARGUMENT, std::slice::from_ref(json)), inline, call)?;
    check_trust(binder, call, (&symbol.name, input), json)?;
    match call.signature.callee.form {
        Form::Action => drop(call.with.insert(input.to_owned(), binder.value(json, Key::Step))),
        // No variant of a workflow can take a secret or a folder inside JSON.
        Form::Workflow => workflow_inputs::pass_parameter(binder, (symbol, input), (json, &[]), call)
            .map_err(|refusal| refusal.why)?,
    }
    call.with.get_mut(input).into_iter().for_each(|json| structures::allow_nulls(json, symbol, &call.signature));
    Ok(())
}

/// Whether nothing in the text is sure to give a character.
fn may_be_empty(text: &Expr) -> bool {
    match text.as_call() {
        Some((F::Concat | F::Coalesce, parts)) => parts.iter().all(may_be_empty),
        Some((F::Iif, [_, then, otherwise])) => may_be_empty(then) || may_be_empty(otherwise),
        _ if let Some(name) = as_variable(text) => VARIABLES.get(name).is_none(),
        _ => text.constant().is_none_or(|text| text.is_empty()),
    }
}

/// The variables that the values are made of, through all the job's definitions.
fn variables_behind(binder: &Binder<'_>, values: &[Expr]) -> HashSet<String> {
    let mut pending: Vec<String> = values.iter().flat_map(variables_in).map(str::to_lowercase).collect();
    let mut names: HashSet<String> = HashSet::default();
    while let Some(name) = pending.pop() {
        let definition = binder.plan.variables.get(&name).filter(|definition| !definition.is_computed);
        if names.insert(name) {
            pending.extend(definition.into_iter().flat_map(|one| variables_in(&one.value)).map(str::to_lowercase));
        }
    }
    names
}

/// A call works its inputs out once, and Azure expands a macro again for each step. `holder` starts the reason.
fn check_steady(
    binder: &Binder<'_>,
    (holder, values): (&str, &[Expr]),
    inline: &[StepOutline],
    call: &mut Call,
) -> Result<(), String> {
    // A library has no file for just this use, and nothing shows that the script sets any of these.
    let is_only_noted = |part: &PartOutline| part.is_open_for_an_absent_script && call.signature.callee.is_published;
    let mut names: Vec<String> = variables_behind(binder, values).into_iter().collect();
    names.sort();
    let before_the_last = inline.split_last().map_or(inline, |(_, earlier)| earlier);
    for step in before_the_last {
        let is_set = |name: &&String| {
            let own = name.strip_prefix(&format!("{}.", step.name)).unwrap_or(name);
            let may_be_any = VARIABLES.get(name).is_none();
            let is_open = |part: &PartOutline| part.is_open_writer && may_be_any && !is_only_noted(part);
            step.parts.iter().any(|part| part.writes.contains(own) || is_open(part))
        };
        if let Some(name) = names.iter().find(is_set) {
            return Err(format!("{holder} `$({name})`, which one of its own steps may set"));
        }
    }
    if before_the_last.iter().flat_map(|step| &step.parts).any(|part| part.is_open_writer) {
        call.read_once.extend(names.into_iter().filter(|name| VARIABLES.get(name).is_none()));
    }
    Ok(())
}

fn had_a_value(binder: &Binder<'_>, name: &str) -> bool {
    let is_read = match binder.facts.entry.role.callee {
        Some(_) => binder.shared.interface.variables.contains_key(name),
        None => binder.writes.read_outside.contains(name),
    };
    is_read
        || binder.plan.variables.is_known(name)
        || binder.is_kept_outside(name)
        || binder.writes.values.contains_key(name)
}

/// What is left of a variable's value beside what the job's environment holds under its name.
fn beside_the_environment(binder: &mut Binder<'_>, name: &str) -> Expr {
    let (value, exported_name) = (binder.bind_variable(name), env_name(name));
    let others = value.operands(F::Coalesce).iter().skip_while(|option| as_env(option) == Some(&exported_name));
    Expr::call(F::Coalesce, others.cloned().chain([Expr::text("")]).collect())
}

/// Whether the use reads the variable only after it has set it. The callee then needs no value from the caller.
fn is_set_before_it_is_read(name: &str, inline: &[StepOutline]) -> bool {
    let reads = |step: &StepOutline| step.values().flat_map(variables_in).any(|read| read.eq_ignore_ascii_case(name));
    let mut until_read = inline.iter().take_while(|step| !reads(step));
    until_read.any(|step| step.parts.iter().any(|part| part.writes.contains(name)))
}

/// After a step that may set a variable, the callee finds the earlier value only in the environment.
fn check_earlier_values(
    binder: &Binder<'_>,
    signature: &Signature,
    read: &HashSet<String>,
    inline: &[StepOutline],
) -> Result<(), String> {
    let written = inline.iter().flat_map(|step| &step.parts).flat_map(|part| &part.writes);
    for name in written.filter(|name| read.contains(&env_name(name))) {
        let earlier = binder.writes.values.get(name);
        let is_exported = match earlier {
            Some(value) => as_context(value) == Some(&Context::Env(env_name(name))),
            None => binder.environment.names.contains(&env_name(name)),
        };
        if had_a_value(binder, name) && !is_exported && !signature.interface.variables.contains_key(name) {
            return Err(format!("it sets and reads `{name}`, whose earlier value only the caller knows"));
        }
    }
    Ok(())
}

/// A callee reads a variable that its steps may set from the environment, where `m.n` and `m_n` are both `M_N`.
fn check_names_in_the_environment(
    binder: &Binder<'_>,
    callee: &JobOutline,
    inline: &[StepOutline],
) -> Result<(), String> {
    let parts = || callee.steps.iter().flat_map(|step| &step.parts);
    for name in inline.iter().flat_map(StepOutline::values).flat_map(variables_in) {
        if let Some(twin) = binder.plan.twins_of(name).min()
            && parts().any(|part| part.is_open_writer || part.writes.contains(&name.to_lowercase()))
        {
            return Err(format!("it would take `{twin}` for `{name}`, since both have one name in the environment"));
        }
    }
    Ok(())
}

fn for_an_action(binder: &mut Binder<'_>, symbol: &Symbol, argument: &Expr) -> gh::Value {
    let bound = binder.bind(argument, Key::Step);
    match (symbol.ty, bound.constant()) {
        (Type::Bool, Some(word)) => word.to_lowercase().into(),
        (Type::Bool, None) => match binder.expr_at(&bound, Key::Step) {
            flag @ gh::Expr::Context(Context::Input(_)) => flag.into(),
            test => as_boolean(test).into(),
        },
        _ => binder.value(argument, Key::Step),
    }
}

/// What the callee pastes into a script must be text that the use would have pasted too.
fn check_trust(binder: &mut Binder<'_>, call: &Call, (name, input): (&str, &str), value: &Expr) -> Result<(), Refusal> {
    if !call.signature.pasted.contains(input) {
        return Ok(());
    }
    let key = if call.signature.callee.form == Form::Action { Key::Step } else { Key::JobSetting };
    match binder.bind(value, key).trust() {
        Trust::Maintainer => Ok(()),
        // Whoever starts a run may write code where the callee takes their text as the use does.
        Trust::Operator if call.signature.callee.variant.abilities.distrusted.contains_key(name) => Ok(()),
        trust => {
            let needs = Abilities { distrusted: [(name.to_owned(), trust)].into(), ..Abilities::default() };
            Err(Refusal::from(format!("`{name}` is pasted into a script, and is given text that someone else chooses"))
                .needing(needs))
        }
    }
}

/// The callee works some predefined variables out for itself. They must come out as they do in the use.
fn check_assumed(
    binder: &mut Binder<'_>,
    (name, key, value): &(String, Key, Expr),
    call: &mut Call,
) -> Result<(), String> {
    let input = Context::Input(BATCHED_INPUT.to_owned());
    let is_batched = match (binder.facts.entry.role.callee, &binder.facts.pipeline.push) {
        (Some(_), _) => host(input.clone()),
        (None, Trigger::On(filters)) if filters.batch => Expr::text("true"),
        _ => Expr::text(""),
    };
    let mut value = value.rewrite(&mut |part| (as_context(part) == Some(&input)).then(|| is_batched.clone()));
    if call.signature.callee.variant.abilities.follows_a_run
        && !binder.facts.has_pipeline_trigger()
        && name != "Build.Reason"
    {
        // The callee is ready for an event that this workflow never has.
        let without_the_run =
            value.rewrite(&mut |part| (*part == github("event.workflow_run.head_sha")).then(|| Expr::text("")));
        value = logic::simplify(&without_the_run, &event_is("workflow_run").negated());
    }
    call.with.insert(BATCHED_INPUT.to_owned(), binder.lowered_text(&is_batched));
    // To compare a folder's name is no reason to make that folder.
    let folders = binder.folders.clone();
    let inline = binder.bind_inlined(&variable(name), *key);
    binder.folders = folders;
    if inline == logic::simplify(&value, &Expr::TRUE) {
        Ok(())
    } else {
        Err(format!("`{name}` has another value in this job than in the template by itself"))
    }
}
