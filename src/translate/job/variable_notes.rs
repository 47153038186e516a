//! Says where the variables of a job reach its steps otherwise than in Azure.

use std::collections::BTreeSet;

use crate::azure::diagnostics::same_in_every_run;
use crate::azure::expr::Source;
use crate::base::collections::HashSet;
use crate::base::finding::Difference;
use crate::translate::bind::Binder;
use crate::translate::names::env_name;
use crate::translate::plan::{Part, Work};
use crate::translate::tables::{VARIABLES, matches};
use crate::translate::values::sketch;
use crate::translate::values::variables::Level as VariableLevel;

/// What differs in every workflow, with the texts which show that it may matter in this one.
const GENERAL_DIFFERENCES: [(&[&str], Difference, &str); 3] = [
    (
        &["npm run", "npm test", "yarn "],
        Difference::CI_IS_SET,
        "Actions sets `CI=true`, which Azure does not; some JavaScript tools then fail on warnings",
    ),
    (
        &[".$(build.buildid)"],
        Difference::BUILD_ID_IS_LARGE,
        "`Build.BuildId` is `github.run_id`, which is too large for a part of a .NET or Windows version; `github.run_number` fits",
    ),
    (
        &["***NO_CI***", "[skip azp", "[azp skip", "[skip azurepipelines"],
        Difference::SKIP_MARKER,
        "Actions obeys only `[skip ci]` in a commit message, and skips pull request runs for it too",
    ),
];

pub(super) fn note_variables(binder: &mut Binder<'_>) {
    let definitions = binder.plan.variables.definitions.values();
    let partial = definitions.filter(|definition| definition.is_partial && definition.level == VariableLevel::Matrix);
    let names: Vec<&str> =
        partial.map(|definition| definition.name.as_str()).filter(|name| !binder.plan.must_stay_unset(name)).collect();
    if !names.is_empty() {
        let message = format!(
            "a leg that lacks `{}` has it empty, where Azure leaves it unset and its macro as text",
            names.join("`, `")
        );
        binder.note(Difference::LEG_VARIABLE_IS_EMPTY, message);
    }
    let texts = binder
        .plan
        .parts()
        .flat_map(Part::texts)
        .chain(binder.plan.variables.definitions.values().map(|definition| &definition.value));
    let text = texts.map(sketch).collect::<Vec<String>>().join("\n");
    for (signs, difference, message) in GENERAL_DIFFERENCES {
        if signs.iter().any(|sign| text.contains(sign)) {
            binder.note_on_the_workflow(difference, message);
        }
    }
    note_groups_at_defaults(binder);
    let organisation = binder.facts.organisation();
    for (_, group) in
        binder.plan.variables.groups.clone().iter().filter(|(_, group)| organisation.group(group).is_none())
    {
        let follows_variables = binder.plan.variables.before_groups.iter().any(|(_, later)| later == group);
        let overriding = if follows_variables { ", and none overrides a variable above it" } else { "" };
        let is_open = binder.facts.pipeline.is_template
            && binder.plan.variables.groups_at_defaults.iter().any(|(name, _)| name.at_defaults() == *group);
        let group = if is_open {
            "the variable group that a parameter names".to_owned()
        } else {
            format!("variable group `{group}`")
        };
        let message = format!(
            "of {group}, only what the YAML names is passed on{overriding}; list its members under `groups` to change that"
        );
        binder.note_on_the_workflow(Difference::GROUP_MEMBERS_UNKNOWN, message);
    }
}

/// A group with a prefix has names of its own on GitHub, so the parameter that names it has to be fixed. The members of
/// any other can be given by environment, which a parameter can still choose.
fn note_groups_at_defaults(binder: &mut Binder<'_>) {
    const WHAT: &str = "which variable group is read";
    for (name, span) in binder.plan.variables.groups_at_defaults.clone() {
        if binder.facts.organisation().group(&name.at_defaults()).is_some_and(|group| group.prefix.is_some()) {
            binder.shared.findings.diagnostics.take_at_defaults(&name, &span, WHAT);
        } else if !binder.facts.pipeline.is_template && binder.facts.entry.role.callee.is_none() {
            for symbol in name.symbols().filter(|symbol| symbol.source == Source::Parameter) {
                if binder.plan.environment.symbols().all(|other| other != symbol) {
                    let remedy =
                        "List the parameter's `values`, so that each group gets secrets and variables of its own.";
                    binder.report(same_in_every_run(&symbol.name, &span, WHAT).with_remedy(remedy));
                }
            }
        }
    }
}

/// Says what scripts read from the environment, and nothing that the YAML shows puts there.
pub(super) fn note_environment(binder: &mut Binder<'_>) {
    for name in std::mem::take(&mut binder.plan.variables.cyclic) {
        let message = format!(
            "variable `{name}` refers to itself, or too deep; there it is taken for a value from outside the YAML"
        );
        binder.note(Difference::VARIABLE_REFERS_TO_ITSELF, message);
    }
    for (name, span) in std::mem::take(&mut binder.plan.variables.built_on_earlier) {
        let message = format!(
            "variable `{name}` holds its own macro, which Azure leaves as text with a warning; here that is its earlier value"
        );
        binder.at(&span, |binder| binder.note(Difference::VARIABLE_REFERS_TO_ITSELF, message));
    }
    if binder.environment.env.values.contains_key("TF_BUILD") {
        binder.note(
            Difference::TF_BUILD_IS_SET,
            "`TF_BUILD` is set because a script reads it, so other tools may take this for Azure too",
        );
    }
    if binder.plan.may_set_any_variable() {
        return;
    }
    let mut given: HashSet<String> =
        binder.plan.parts().flat_map(|part| part.env.keys()).map(|name| name.to_uppercase()).collect();
    given.extend(binder.plan.written_names().map(env_name));
    given.extend(binder.plan.variables.definitions.keys().map(|name| env_name(name)));
    given.extend(binder.facts.organisation().secrets().map(|name| env_name(name)));
    let inline = binder
        .plan
        .parts()
        .filter(|part| matches!(&part.work, Work::Code(code) if code.by_user))
        .filter_map(|part| part.scan.texts.first());
    let is_explained = |name: &str| {
        given.contains(name)
            || binder.plan.scans.iter().any(|scan| scan.assigned.contains(name))
            || binder.environment.names.contains(name)
            || binder.is_machine_variable(name)
            || VARIABLES.get(name).is_some()
            || VARIABLES.shell.iter().any(|pattern| matches(pattern, name))
    };
    let mut unknown: BTreeSet<&str> = inline.flat_map(|scan| &scan.surely_read).map(String::as_str).collect();
    unknown.retain(|name| !is_explained(name));
    if !unknown.is_empty() {
        let names = unknown.into_iter().collect::<Vec<&str>>().join("`, `");
        let organisation = binder.facts.organisation();
        let advice = if binder.plan.variables.groups.iter().any(|(_, group)| organisation.members(group).is_none()) {
            "if a variable group or Azure's settings do, list that under `groups` or `variables`"
        } else {
            "if Azure's settings do, list that under `variables`"
        };
        let message = format!("scripts read `{names}`, which the YAML does not define; {advice} in the config");
        binder.note(Difference::SCRIPT_READS_UNDEFINED_NAME, message);
    }
}
