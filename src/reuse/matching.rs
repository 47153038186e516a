//! Checks the finished steps of a use against those of the callee, for what depends on the rest of the pipeline.

use crate::actions::{Context, Expr, Field, Piece, Step, StepKind, Value, Values};
use crate::base::collections::HashSet;
use crate::translate::setting_name;
use crate::translate::signature::{Interface, Place, place_of};

pub fn place(step: &Step) -> Place {
    place_of(step.origin.span.as_ref())
}

/// An output of a template's file.
pub struct Output {
    pub name: String,
    /// The id of the job, and the place of the step, that gives it.
    pub job: String,
    pub place: Place,
    pub field: Field,
}

/// The output for what is read of one of the `inline` steps.
pub fn output_for<'o>(read: &Context, inline: &[Step], job: &str, outputs: &'o [Output]) -> Option<&'o Output> {
    let Context::Step(id, field) = read else { return None };
    let step = inline.iter().find(|step| step.id.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(id)))?;
    let mut found =
        outputs.iter().filter(|output| output.job == job && output.place == place(step) && output.field == *field);
    found.next().filter(|_| found.next().is_none())
}

/// Some tasks are given secrets that their inputs do not name. The callee must get each that the use reads.
pub fn check_secrets(inline: &[Step], passed: &Values, callee: &Interface) -> Result<(), String> {
    // A callee that sets a variable, and has no input for it, never reads it before it is set.
    let parts = callee.jobs.iter().flat_map(|job| &job.steps).flat_map(|step| &step.parts);
    let written = parts.flat_map(|part| &part.writes).filter(|name| !callee.variables.contains_key(*name));
    let always_set: HashSet<Context> = written.map(|name| Context::Secret(setting_name(name))).collect();
    let passed: HashSet<&Context> = passed.values().flat_map(Value::exprs).flat_map(Expr::contexts).collect();
    let of_the_pipeline = inline.iter().filter(|step| step.origin.span.is_some()).flat_map(Step::reads);
    let mut missing = of_the_pipeline.filter(|read| matches!(read, Context::Secret(name) if name != "GITHUB_TOKEN"));
    match missing.find(|read| !passed.contains(read) && !always_set.contains(*read)) {
        Some(read) => Err(format!("its steps get `{read}` here, which the template alone does not show")),
        None => Ok(()),
    }
}

/// The variables that the converter's own steps set.
pub fn worked_out<'s>(steps: impl IntoIterator<Item = &'s Step>) -> impl Iterator<Item = &'s String> {
    let setters = steps.into_iter().filter(|step| matches!(step.kind, StepKind::SetVariables(_)));
    setters.flat_map(|step| &step.effects.sets)
}

pub fn moves_artifacts(step: &Step) -> bool {
    let actions = ["actions/download-artifact@", "actions/upload-artifact@"];
    step.uses.as_ref().is_some_and(|uses| actions.iter().any(|action| uses.starts_with(action)))
}

/// `surroundings` names the inputs whose values are taken from the inline steps. Gives those values.
pub fn check_steps(inline: &[&Step], callee: &[Step], surroundings: &[String]) -> Result<Values, String> {
    let mut learned = Values::default();
    let mut candidates = callee.iter();
    for step in inline {
        let at =
            step.origin.span.as_ref().map_or("a step that Azure adds".to_owned(), |span| format!("the step at {span}"));
        let is_helped = |step: &Step| step.effects.helper_commands.contains("run");
        let needs_the_helper = step.shell.as_ref().is_some_and(|shell| shell.starts_with("ado2gha-run"));
        // The callee leaves out a step that is for another system.
        let own = || callee.iter().filter(|own| place(own) == place(step));
        if needs_the_helper && is_helped(step) && own().next().is_some() && !own().any(is_helped) {
            return Err(format!("{at} runs a script with logging commands, which the template alone does not show"));
        }
        if matches!(step.kind, StepKind::Checkout) || moves_artifacts(step) {
            let same = |own: &Step| {
                let fits = own.uses == step.uses && place(own) == place(step);
                fits.then(|| same_inputs(&own.with, &step.with, surroundings)).flatten()
            };
            let found = candidates.find_map(same);
            learned.extend(found.ok_or_else(|| format!("{at} depends on the pipeline's repositories or artifacts"))?);
        }
    }
    Ok(learned)
}

/// The plans have shown that the arguments agree, so only the keys and the constants are left to compare.
fn same_inputs(callee: &Values, inline: &Values, surroundings: &[String]) -> Option<Values> {
    inline.keys().all(|key| callee.contains_key(key)).then_some(())?;
    let mut learned = Values::default();
    for (key, own) in callee {
        let given = inline.get(key).cloned().unwrap_or_default();
        match own.pieces() {
            [Piece::Expr(first), rest @ ..]
                if let Some(Context::Input(name)) = first.as_context()
                    && surroundings.contains(name) =>
            {
                learned
                    .insert(name.clone(), without_ending(&given, rest.iter().cloned().collect::<Value>().constant()?)?);
            }
            _ if own.constant().is_some() && *own != given => return None,
            _ => {}
        }
    }
    Some(learned)
}

fn without_ending(value: &Value, ending: &str) -> Option<Value> {
    match value.pieces() {
        _ if ending.is_empty() => Some(value.clone()),
        [start @ .., Piece::Text(last)] => {
            Some(start.iter().cloned().chain([Piece::Text(last.strip_suffix(ending)?.to_owned())]).collect())
        }
        _ => None,
    }
}
