//! What a job reads of earlier ones: their results, their output variables, and a run number that they changed.
//!
//! Azure has three forms, and anything else is empty there:
//!
//! | Who reads | Form |
//! | --- | --- |
//! | A job, of its own stage | `dependencies.JOB.outputs['KEY']` |
//! | A job, of an earlier stage | `stageDependencies.STAGE.JOB.outputs['KEY']` |
//! | A stage's condition | `dependencies.STAGE.outputs['JOB.KEY']`, or the same with `stageDependencies` |

use super::output_keys;
use super::{Binder, Reader};
use crate::actions::{Context, Key};
use crate::azure::expr::logic::select;
use crate::azure::expr::{Expr, Function as F, Trust, Type, logic};
use crate::base::collections::IndexSet;
use crate::base::finding::{Code, Difference, Finding};
use crate::translate::exports::{Exports, Output};
use crate::translate::graph::Member;
use crate::translate::names::{identifier, output_name};
use crate::translate::units::Unit;
use crate::translate::values::{env, host_from};

/// What the names at the start of a path stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    JobsOfThisStage,
    JobsByStage,
    Stages,
}

impl Scope {
    /// `None` if `context` is neither `dependencies` nor `stageDependencies`.
    pub(super) fn of(context: &str, reader: Reader) -> Option<Self> {
        match (context, reader) {
            ("dependencies" | "stagedependencies", Reader::StageCondition) => Some(Self::Stages),
            ("dependencies", _) => Some(Self::JobsOfThisStage),
            ("stagedependencies", _) => Some(Self::JobsByStage),
            _ => None,
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::JobsOfThisStage => {
                "in a job, `dependencies` holds the jobs of its own stage, and `stageDependencies.STAGE.JOB` the others"
            }
            Self::JobsByStage => {
                "in a job, `stageDependencies` is followed by the names of a stage and of one of its jobs"
            }
            Self::Stages => "a stage's condition reads `dependencies.STAGE.outputs['JOB.step.name']`",
        }
    }

    /// How many keys name a job or a stage.
    fn depth(self) -> usize {
        if self == Self::JobsByStage { 2 } else { 1 }
    }
}

impl Binder<'_> {
    /// The value at a path, in which `*` stands for each name. `None` for an object, which is no value by itself.
    pub(super) fn dependency(&mut self, scope: Scope, keys: &[String]) -> Option<Expr> {
        if let Some(star) = keys.iter().position(|key| key == "*") {
            let mut items: Vec<Expr> = Vec::new();
            for name in self.names_below(scope, keys.get(..star)?)? {
                let mut keys = keys.to_vec();
                *keys.get_mut(star)? = name;
                items.extend_from_slice(self.dependency(scope, &keys)?.operands(F::Array));
            }
            return Some(Expr::call(F::Array, items));
        }
        let (names, field) = keys.split_at_checked(scope.depth())?;
        let members = self.members_named(scope, names);
        let is = |key: &String, word: &str| key.eq_ignore_ascii_case(word);
        match field {
            [result] if is(result, "result") => Some(self.result_of(&members, &names.join("."))),
            _ if members.is_empty() => Some(self.always_empty(&keys.join("."), scope.advice())),
            [] => None,
            [outputs] if is(outputs, "outputs") => None,
            [outputs, key] if is(outputs, "outputs") => Some(self.output(&members, key, &keys.join("."))),
            _ if scope == Scope::Stages => Some(self.always_empty(&keys.join("."), scope.advice())),
            _ => Some(self.always_empty(&keys.join("."), "write an output's whole key as `outputs['step.name']`")),
        }
    }

    /// What `convertToJson` gives for the object at a path. `None` if the path leads to no object.
    pub(super) fn dependencies_as_json(&mut self, scope: Scope, keys: &[String]) -> Option<Expr> {
        let mut parts: Vec<Expr> = Vec::new();
        for name in self.names_below(scope, keys)? {
            let path = [keys, std::slice::from_ref(&name)].concat();
            let value = match self.dependencies_as_json(scope, &path) {
                Some(object) => object,
                None => Expr::call(F::ConvertToJson, vec![self.dependency(scope, &path)?.stringified()]),
            };
            parts.extend([
                Expr::text(", "),
                Expr::call(F::ConvertToJson, vec![Expr::text(name)]),
                Expr::text(": "),
                value,
            ]);
        }
        self.note(
            Difference::DEPENDENCIES_AS_JSON,
            "the JSON of `dependencies` is one line, and holds each `result` and the outputs that the YAML shows, empty where unset",
        );
        Some(Expr::concat([Expr::text("{")].into_iter().chain(parts.into_iter().skip(1)).chain([Expr::text("}")])))
    }

    /// The keys of the object at a path.
    fn names_below(&self, scope: Scope, keys: &[String]) -> Option<Vec<String>> {
        let graph = self.facts.graph;
        let own = if scope == Scope::JobsOfThisStage {
            graph.job_of(self.unit.index)
        } else {
            Member::Stage(self.unit.stage)
        };
        let names = |members: Vec<Member>| members.into_iter().map(|member| self.name_of(member).to_owned()).collect();
        let below_a_member = keys.get(scope.depth()..).filter(|_| !keys.iter().any(|key| key == "*"));
        let found: IndexSet<String> = match (keys, below_a_member) {
            ([], _) => names(graph.dependencies(own).map(|(_, other)| other).collect()),
            ([stage], None) => names(
                self.members_named(Scope::Stages, std::slice::from_ref(stage))
                    .into_iter()
                    .flat_map(|stage| graph.jobs_of(stage))
                    .collect(),
            ),
            (_, Some([])) => ["result", "outputs"].into_iter().map(str::to_owned).collect(),
            (_, Some([outputs])) if outputs.eq_ignore_ascii_case("outputs") => {
                let members = self.members_named(scope, keys.get(..scope.depth())?);
                members.into_iter().flat_map(|member| self.known_keys(member)).collect()
            }
            _ => return None,
        };
        Some(found.into_iter().filter(|name| !name.is_empty()).collect())
    }

    fn name_of(&self, member: Member) -> &str {
        let Some(unit) = self.facts.graph.units.get(self.facts.graph.units_of(member).start) else { return "" };
        if matches!(member, Member::Stage(_)) { &unit.stage(self.facts.pipeline).name } else { &unit.job.name }
    }

    /// The keys of the outputs that the YAML shows a job or a stage to set, secrets aside.
    fn known_keys(&self, member: Member) -> Vec<String> {
        let mut keys: Vec<String> = Vec::new();
        for unit in self.facts.graph.units_of(member).filter_map(|unit| self.facts.graph.units.get(unit)) {
            let of_job = if matches!(member, Member::Stage(_)) { format!("{}.", unit.job.name) } else { String::new() };
            for name in self.shared.exports.get(&unit.index).into_iter().flat_map(Exports::public_names) {
                keys.extend(output_keys::prefixes(unit).iter().map(|prefix| format!("{of_job}{prefix}{name}")));
            }
        }
        keys
    }

    /// Several may have the name, of which a run has at most one.
    fn members_named(&self, scope: Scope, names: &[String]) -> Vec<Member> {
        let graph = self.facts.graph;
        match (scope, names) {
            (Scope::JobsOfThisStage, [job]) => graph.jobs_named(self.unit.stage, job),
            (Scope::Stages, [stage]) => graph.stages_named(stage).into_iter().map(Member::Stage).collect(),
            (_, [stage, job]) => {
                graph.stages_named(stage).into_iter().flat_map(|at| graph.jobs_named(at, job)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// When this job names the other in `dependsOn`, or its stage waits directly for the other's stage.
    fn depends_directly(&self, other: Member) -> Expr {
        let (graph, own_stage) = (self.facts.graph, Member::Stage(self.unit.stage));
        let (own, other) = if graph.stage_of(other) == own_stage {
            (graph.job_of(self.unit.index), other)
        } else {
            (own_stage, graph.stage_of(other))
        };
        let guard = graph
            .dependencies(own)
            .find(|(_, member)| *member == other)
            .map_or(Expr::FALSE, |(guard, _)| guard.clone());
        // One that is not in the run gives nothing anyway.
        if !guard.is_false() && logic::implies(&graph.guard(other), &guard) { Expr::TRUE } else { guard }
    }

    fn always_empty(&mut self, path: &str, advice: &str) -> Expr {
        self.note(Difference::KEY_IS_ALWAYS_EMPTY, format!("`{path}` is always empty, as in Azure; {advice}"));
        Expr::NULL
    }

    fn result_of(&mut self, members: &[Member], name: &str) -> Expr {
        let graph = self.facts.graph;
        let mut result = Expr::text("");
        for &member in members.iter().filter(|member| graph.precedes(**member, self.unit)) {
            if self.depends_directly(member).is_false() {
                let message = format!(
                    "`{name}` is not in `dependsOn`, so Azure may give no result for it; here it has its real one"
                );
                self.note(Difference::RESULT_OF_INDIRECT_DEPENDENCY, message);
            }
            let issues = Expr::any(graph.units_of(member).map(|unit| {
                let issues = self.shared.exports.get(&unit).map_or(Expr::FALSE, Exports::has_issues);
                if issues.is_false() { issues } else { self.job_output(unit, "issues", &issues).is("true") }
            }));
            let outcomes = [
                (graph.succeeded(member), issues.pick(Expr::text("SucceededWithIssues"), Expr::text("Succeeded"))),
                (graph.has_result(member, "failure"), Expr::text("Failed")),
                (graph.has_result(member, "cancelled"), Expr::text("Canceled")),
                (Expr::TRUE, Expr::text("Skipped")),
            ];
            let guard = self.bind(&graph.guard(member), Key::JobCondition);
            let outcome = self.bind(&select(outcomes.into_iter()), Key::JobCondition);
            result = guard.pick(outcome, result);
        }
        if result.is_empty() {
            self.note(
                Difference::RESULT_OF_UNRELATED_JOB,
                format!("`{name}` does not come before this, so its result is empty, as in Azure"),
            );
        }
        result
    }

    /// `path` is all that was written, for a finding.
    fn output(&mut self, members: &[Member], key: &str, path: &str) -> Expr {
        let graph = self.facts.graph;
        let mut jobs: Vec<(Member, &str)> = Vec::new();
        for &member in members {
            match (member, key.split_once('.')) {
                (Member::Stage(stage), Some((job, key))) => {
                    jobs.extend(graph.jobs_named(stage, job).into_iter().map(|job| (job, key)))
                }
                (Member::Stage(_), None) => {}
                (Member::Job(_), _) => jobs.push((member, key)),
            }
        }
        let mut found: Vec<Expr> = Vec::new();
        let mut advice: Option<String> = None;
        for (job, key) in jobs.into_iter().filter(|(job, _)| graph.precedes(*job, self.unit)) {
            let is_direct = self.depends_directly(job);
            if is_direct.is_false() {
                advice = Some("outputs reach only those who name their job or stage in `dependsOn`".to_owned());
                continue;
            }
            let is_direct = self.bind(&is_direct, Key::JobCondition);
            for unit in graph.units_of(job).filter_map(|unit| graph.units.get(unit)) {
                found.extend(self.output_of(unit, job, key).map(|value| is_direct.pick(value, Expr::text(""))));
                let meant =
                    self.shared.exports.get(&unit.index).and_then(|exports| output_keys::meant(unit, exports, key));
                advice = advice.or(meant.map(|meant| format!("that output's key is `{meant}`")));
            }
        }
        match advice {
            _ if !found.is_empty() => Expr::call(F::Coalesce, found),
            Some(advice) => self.always_empty(path, &advice),
            None => {
                let message = format!("no named step of an earlier job sets `{path}`, so it is empty");
                self.note(Difference::OUTPUT_NEVER_SET, message);
                Expr::NULL
            }
        }
    }

    fn output_of(&mut self, unit: &Unit<'_>, job: Member, key: &str) -> Option<Expr> {
        let exports = self.shared.exports.get(&unit.index)?;
        let is_across_stages = unit.stage != self.unit.stage;
        let parts = output_keys::take_apart(unit, exports, key, is_across_stages)?;
        let Output { mut value, is_secret } = exports.read(parts.step, parts.variable)?;
        let mut name = format!("{}-{}", identifier(parts.step), output_name(&parts.variable.replace('.', "_")));
        if let (Some(leg), Some(leg_name)) = (parts.leg, &exports.leg_name) {
            // The legs share one map of outputs, where an empty value does not replace another.
            value = leg_name.is(leg).pick(value, Expr::text(""));
            name = format!("{leg}-{name}");
        }
        if parts.is_in_doubt {
            let message = format!(
                "Azure's docs disagree on whether `{key}` finds a deployment's output without `{}.` before it; here it does",
                unit.job.name
            );
            self.note(Difference::OUTPUT_KEY_IN_DOUBT, message);
        }
        if is_secret {
            let message =
                format!("`{}.{}` is a secret, which Actions does not pass between jobs", parts.step, parts.variable);
            let todo = Finding::new(Code::UnsupportedFeature, self.span(), message);
            self.report(todo.with_remedy("Fetch the secret again in this job."));
        }
        let output = self.job_output(unit.index, &identifier(&name).to_lowercase(), &value);
        if self.facts.graph.surely_ran(job, self.unit) {
            return Some(output);
        }
        // act gives a skipped job's outputs as their source text.
        Some(self.facts.graph.result(unit.index).is("skipped").pick(Expr::text(""), output))
    }

    /// Has an earlier job declare an output, and reads it.
    fn job_output(&mut self, unit: usize, name: &str, value: &Expr) -> Expr {
        let text = if value.ty() == Type::Bool { self.lowered(value).into() } else { self.lowered_text(value) };
        let name = self.shared.exports.entry(unit).or_default().declare(name, text);
        host_from(Context::job_output(self.facts.graph.id(unit), &name), value.trust())
    }

    /// The run numbers that earlier jobs set, the latest first.
    pub(super) fn updated_build_numbers(&mut self) -> Vec<Expr> {
        let graph = self.facts.graph;
        let setters = self
            .shared
            .build_number_setters
            .iter()
            .rev()
            .filter(|unit| graph.precedes(graph.job_of(**unit), self.unit));
        setters
            .copied()
            .collect::<Vec<usize>>()
            .into_iter()
            .map(|unit| self.job_output(unit, "build-number", &env("BUILD_BUILDNUMBER", Trust::Maintainer)))
            .collect()
    }
}
