//! Names on GitHub belong to the whole repository, so they are settled once for all the pipelines of a run.
//!
//! A pipeline first takes the names that it would have alone. They change only where two pipelines would collide.

use std::collections::{BTreeMap, BTreeSet};

use super::Compiled;
use crate::actions as gh;
use crate::azure::organisation::Organisation;
use crate::base::collections::HashMap;
use crate::base::conversion::{Origin, Requirement, RequirementKind as Kind};
use crate::base::finding::{Difference, Finding};
use crate::base::source::{Span, stem};

/// GitHub's limits for one repository, and for one environment.
const MOST_SECRETS: usize = 100;
const MOST_VARIABLES: usize = 500;
const MOST_VARIABLES_OF_AN_ENVIRONMENT: usize = 100;

/// A pipeline's use of a secret or variable that may come from a variable group.
struct Claim<'a> {
    pipeline: usize,
    requirement: &'a Requirement,
    /// The name in Azure.
    variable: &'a str,
    groups: &'a [String],
}

fn requirements(compiled: &[Compiled]) -> impl Iterator<Item = (usize, &Requirement)> {
    let translated = compiled.iter().enumerate().filter_map(|(index, one)| Some((index, one.translated.as_ref()?)));
    translated
        .flat_map(|(index, translated)| translated.requirements.iter().map(move |requirement| (index, requirement)))
}

fn each_has_a_group_of_its_own(left: &Claim<'_>, right: &Claim<'_>) -> bool {
    let has_own_group = |one: &Claim<'_>, other: &Claim<'_>| {
        one.groups.iter().any(|own| !other.groups.iter().any(|group| group.eq_ignore_ascii_case(own)))
    };
    has_own_group(left, right) && has_own_group(right, left)
}

/// Each claim with one of another pipeline that has the same name on GitHub, and whose value `may_differ`.
fn rivals(compiled: &[Compiled], may_differ: impl Fn(&Claim<'_>, &Claim<'_>) -> bool) -> Vec<(Claim<'_>, usize)> {
    let mut by_name: BTreeMap<&str, Vec<Claim<'_>>> = BTreeMap::new();
    for (pipeline, requirement) in requirements(compiled) {
        if let Origin::Variable { name, groups } = &requirement.origin
            && !groups.is_empty()
        {
            by_name.entry(&requirement.name).or_default().push(Claim { pipeline, requirement, variable: name, groups });
        }
    }
    let collide = |left: &Claim<'_>, right: &Claim<'_>| {
        let is_apart = matches!((&left.requirement.environment, &right.requirement.environment), (Some(one), Some(other)) if one != other);
        left.pipeline != right.pipeline && !is_apart && may_differ(left, right)
    };
    let mut rivals: Vec<(Claim<'_>, usize)> = Vec::new();
    for claims in by_name.into_values() {
        for claim in &claims {
            if let Some(rival) = claims.iter().find(|other| collide(claim, other)) {
                rivals.push((Claim { ..*claim }, rival.pipeline));
            }
        }
    }
    rivals
}

/// By pipeline, the names whose group is known and collides with another. It has to be compiled again with them.
pub fn contested_settings(compiled: &[Compiled], organisation: &Organisation) -> BTreeMap<usize, BTreeSet<String>> {
    let mut contested: BTreeMap<usize, BTreeSet<String>> = BTreeMap::new();
    // With a snapshot, a claim lists only the groups that hold the name, and the last of them gives the value.
    let may_differ = |left: &Claim<'_>, right: &Claim<'_>| {
        let [one, other] = [left, right].map(|claim| claim.groups.last().map(|group| group.to_lowercase()));
        each_has_a_group_of_its_own(left, right) || (organisation.has_snapshot() && one != other)
    };
    for (claim, _) in rivals(compiled, may_differ) {
        if organisation.has_snapshot()
            || claim.groups.iter().any(|group| organisation.member(group, claim.variable).is_some())
        {
            contested.entry(claim.pipeline).or_default().insert(claim.requirement.name.clone());
        }
    }
    contested
}

/// Where a pipeline's checklist names a secret or variable.
fn place_of(compiled: &Compiled, name: &str) -> Option<Span> {
    let findings = &compiled.diagnostics.findings;
    findings.iter().find(|finding| finding.subject.as_deref() == Some(name)).map(|finding| finding.span.clone())
}

/// Reports the collisions that only the user can settle, and a checklist that GitHub has no room for.
pub fn note_settings(compiled: &mut [Compiled]) {
    let mut findings: Vec<(usize, Finding)> = Vec::new();
    for (Claim { pipeline, requirement, groups, .. }, rival) in rivals(compiled, each_has_a_group_of_its_own) {
        let (Some(own), Some(rival)) = (compiled.get(pipeline), compiled.get(rival)) else { continue };
        let Some(span) = place_of(own, &requirement.name) else { continue };
        let (name, groups) = (&requirement.name, groups.join("`, `"));
        let message = format!(
            "{} reads `{name}` too, with other groups than `{groups}`; on GitHub both get one value",
            rival.source
        );
        let remedy = "If the values differ, list the groups' members or give a group a `prefix` in `ado2gha.yml`.";
        findings.push((pipeline, Finding::new(Difference::NAME_SHARED_BY_GROUPS, &span, message).with_remedy(remedy)));
    }
    findings.extend(past_the_limits(compiled));
    for (pipeline, finding) in findings {
        if let Some(own) = compiled.get_mut(pipeline) {
            own.diagnostics.findings.push(finding);
        }
    }
}

/// A finding at the first secret or variable that does not fit. What may be either counts as a secret.
fn past_the_limits(compiled: &[Compiled]) -> Vec<(usize, Finding)> {
    let mut stores: HashMap<(&str, Option<&str>), BTreeSet<&str>> = HashMap::default();
    let mut findings: Vec<(usize, Finding)> = Vec::new();
    for (pipeline, Requirement { kind, name, environment, .. }) in requirements(compiled) {
        let (what, most) = match (kind, environment) {
            (Kind::Secret | Kind::SecretOrVariable, _) => ("secrets", MOST_SECRETS),
            (Kind::Variable, None) => ("variables", MOST_VARIABLES),
            (Kind::Variable, Some(_)) => ("variables", MOST_VARIABLES_OF_AN_ENVIRONMENT),
            _ => continue,
        };
        let store = stores.entry((what, environment.as_deref())).or_default();
        if store.insert(name)
            && store.len() == most + 1
            && let Some(span) = compiled.get(pipeline).and_then(|own| place_of(own, name))
        {
            let holder = environment.as_ref().map_or("a repository".to_owned(), |name| format!("environment `{name}`"));
            let message = format!("the workflows may need over {most} {what}, which is all that {holder} can hold");
            let remedy = "Say in `ado2gha.yml` which values are no secrets, and keep others in the organisation or in environments.";
            findings.push((pipeline, Finding::new(Difference::TOO_MANY_SETTINGS, &span, message).with_remedy(remedy)));
        }
    }
    findings
}

/// Keeps workflows apart that would have one name, and so would share concurrency groups and cancel each other.
pub fn separate_workflows(compiled: &mut [Compiled], files: &[String], organisation: &Organisation) {
    let shared = shared_names(compiled);
    for (one, file) in compiled.iter_mut().zip(files) {
        let is_given = organisation.pipeline(&one.source).name.is_some();
        if let Some(translated) = &mut one.translated
            && !is_given
            && translated.workflow.name == stem(&one.source)
            && shared.contains(&translated.workflow.name.to_lowercase())
        {
            stem(file).clone_into(&mut translated.workflow.name);
        }
    }
    // A name from Azure stays, because steps and other pipelines refer to it.
    let shared = shared_names(compiled);
    for (one, file) in compiled.iter_mut().zip(files) {
        let Some(workflow) = one.translated.as_mut().map(|translated| &mut translated.workflow) else { continue };
        if let Some(concurrency) = &mut workflow.concurrency
            && shared.contains(&workflow.name.to_lowercase())
        {
            concurrency.group = gh::Value::join([format!("{}-", stem(file)).into(), concurrency.group.clone()]);
        }
    }
}

/// The names, in lower case, that several workflows have.
fn shared_names(compiled: &[Compiled]) -> BTreeSet<String> {
    let mut seen: BTreeSet<String> = BTreeSet::new();
    let names = compiled.iter().filter_map(|one| Some(one.translated.as_ref()?.workflow.name.to_lowercase()));
    names.filter(|name| !seen.insert(name.clone())).collect()
}
