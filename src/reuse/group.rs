//! The jobs that one call of a reusable workflow replaces, and what is left to check once the workflow is finished.

use std::sync::Arc;

use super::calls::{self, Replacement};
use super::catalogue::Catalogue;
use super::conditions::outlives_cancelling;
use super::graph::Graph;
use super::matching::{self, worked_out};
use super::placing::{Host, Placer, leave_out_the_missing};
use super::workflow::{self, WorkflowFile};
use super::{inputs, notes, passing};
use crate::actions::{self as gh, Context, Expr, Field, Job, Piece, Step, StepKind, Value, Values, Workflow};
use crate::azure::template::view::repeated_for;
use crate::base::collections::{HashMap, HashSet, IndexSet};
use crate::base::source::{TemplateUse, stem};
use crate::translate::signature::{Call, JobOutline, RUNNER_INPUT, STARTS_TOGETHER, Signature, is_implied_download};
use crate::translate::{identifier, setting_name};

/// A job of a use, with its counterpart in the callee.
struct Member<'g> {
    inline: &'g Job,
    call: &'g Call,
    callee: &'g Job,
    outline: &'g JobOutline,
}

impl Member<'_> {
    /// The names under which the job reports, of those that `by_job` has for each job of the callee.
    fn checks(&self, by_job: &HashMap<String, Vec<String>>) -> Vec<String> {
        let names = by_job.get(&self.callee.id).cloned().unwrap_or_default();
        let (Some(pattern), Some(_)) = (&self.callee.name, repeated_for(&self.outline.guard)) else { return names };
        // A leg of a loop is named as the use's job is, without the stage if that is the caller's.
        let (pattern, own) =
            (pattern.to_string(), self.inline.name.as_ref().map_or(self.inline.id.clone(), Value::to_string));
        let callers_parts = own.matches(" / ").count().saturating_sub(pattern.matches(" / ").count());
        let own = own.splitn(callers_parts + 1, " / ").last().unwrap_or_default();
        names.iter().map(|name| name.replace(&pattern, own)).collect()
    }
}

/// The jobs of one use.
pub struct Group<'g> {
    workflow: &'g Workflow,
    graph: &'g Graph<'g>,
    template: &'g Arc<TemplateUse>,
    indexes: Vec<usize>,
    members: Vec<Member<'g>>,
    /// The call whose signature serves all the jobs.
    chief: &'g Call,
    signature: &'g Arc<Signature>,
    file: &'g WorkflowFile,
}

/// Whether the signature has the call's job just as the one has that the call was checked against.
fn is_served_by(call: &Call, signature: &Arc<Signature>) -> bool {
    let text_of_the_job = |signature: &Signature| {
        let Workflow { env, shell, jobs, .. } = &signature.workflow;
        let jobs = jobs.iter().filter(|job| job.id == call.callee_job).cloned().collect();
        gh::write(&Workflow { env: env.clone(), shell: shell.clone(), jobs, ..Workflow::default() }).0
    };
    let (own, other) = (&call.signature.callee.variant, &signature.callee.variant);
    let has_own_pool = call.signature.interface.jobs.iter().any(|job| job.id == call.callee_job && !job.inherits_pool);
    let is_for_the_same_runner =
        has_own_pool || (own.is_windows, own.is_private) == (other.is_windows, other.is_private);
    Arc::ptr_eq(&call.signature, signature)
        || (is_for_the_same_runner
            && own.fixed == other.fixed
            && own.abilities.and(&other.abilities) == other.abilities
            && text_of_the_job(&call.signature) == text_of_the_job(signature))
}

impl<'g> Group<'g> {
    /// `calls` has the index of each job, in order.
    pub fn new(
        workflow: &'g Workflow,
        graph: &'g Graph<'g>,
        template: &'g Arc<TemplateUse>,
        calls: &[(usize, &'g Call)],
        catalogue: &'g Catalogue<'_>,
    ) -> Result<Self, String> {
        // A later job asks for all that the earlier ones did. Only the jobs that take the caller's pool know its system.
        let mut latest_first: Vec<&Call> = calls.iter().map(|(_, call)| *call).collect();
        latest_first.reverse();
        let serves_all = |chief: &&Call| calls.iter().all(|(_, call)| is_served_by(call, &chief.signature));
        let chief = latest_first.into_iter().find(serves_all).ok_or("its jobs need different forms of its file")?;
        let signature = &chief.signature;
        let file = catalogue.workflow(signature)?;
        let member = |&(index, call): &(usize, &'g Call)| {
            let callee = file.workflow.jobs.iter().find(|job| job.id == call.callee_job)?;
            let outline = signature.interface.jobs.iter().find(|job| job.id == call.callee_job)?;
            let mut as_checked = call.signature.interface.jobs.iter();
            as_checked.find(|job| job.id == outline.id && job.is_windows == outline.is_windows)?;
            Some(Member { inline: workflow.jobs.get(index)?, call, callee, outline })
        };
        let members = calls.iter().map(member).collect::<Option<_>>().ok_or("its jobs differ")?;
        let indexes = calls.iter().map(|(index, _)| *index).collect();
        Ok(Self { workflow, graph, template, indexes, members, chief, signature, file })
    }

    pub fn replacement(&self, placer: &mut Placer<'_, '_>) -> Result<Replacement, String> {
        let Some(first) = self.members.first() else { return Err("it has no jobs".to_owned()) };
        let goes_on = |job: &Job| job.condition.as_ref().is_some_and(outlives_cancelling);
        // GitHub asks a called job's own condition too, whatever the call's says.
        if let Some(member) = self.members.iter().find(|member| goes_on(member.inline) && !goes_on(member.callee)) {
            let id = &member.inline.id;
            return Err(format!("its caller has job `{id}` run after a cancel, and the template alone does not"));
        }
        if self.signature.callee.variant.only_job.is_some() && goes_on(first.inline) != goes_on(first.callee) {
            return Err("its job would be stopped differently when the run is cancelled".to_owned());
        }
        let start = self.graph.start(&self.indexes);
        let start = start.ok_or(STARTS_TOGETHER)?;
        if start.keeps_conditions && !self.members.iter().all(|member| member.call.is_unconditional) {
            return Err("its first jobs have different conditions, and the caller adds one".to_owned());
        }
        self.check_order(&start.needs)?;
        let (mut with, mut secrets) = (Values::default(), Values::default());
        for member in &self.members {
            let (own, own_secrets) = self.arguments(member)?;
            passing::join(&mut with, own)?;
            passing::join(&mut secrets, own_secrets)?;
        }
        for (name, value) in self
            .members
            .iter()
            .flat_map(|member| inputs::shown(&member.call.shown, &self.file.workflow.on.inputs, &self.file.reads))
        {
            with.entry(name.clone()).or_insert_with(|| value.clone());
        }
        with.insert(self.file.variables_input.clone(), self.variables(placer.host)?);
        let declared = &self.file.workflow.on;
        with.retain(|name, _| declared.inputs.iter().any(|input| input.name == *name));
        secrets.retain(|name, _| declared.call.iter().any(|call| call.secrets.contains(name)));
        // A job gives only the outputs that are read, and a gate also those that a call may need.
        let read_inline: HashSet<&Context> = self.members.iter().flat_map(|member| member.inline.reads()).collect();
        let is_of_a_gate = |id: &String, name: &String| {
            self.workflow
                .jobs
                .iter()
                .any(|job| job.id == *id && job.origin.span.is_none() && job.outputs.contains_key(name))
        };
        let is_missing = |read: &Context| match read {
            Context::Need(id, Field::Output(name)) if is_of_a_gate(id, name) => false,
            Context::Need(..) => !read_inline.contains(read),
            _ => placer.host.lacks(read),
        };
        let is_unread = |name: &String| {
            let is_unread_by = |call: &Call| call.unread.contains(name) || !call.with.contains_key(name);
            *name != self.file.variables_input && self.members.iter().all(|member| is_unread_by(member.call))
        };
        leave_out_the_missing(&mut with, &is_unread, &is_missing)?;
        leave_out_the_missing(&mut secrets, &|_| false, &is_missing)?;
        secrets.retain(|_, value| !value.is_empty());
        let with = passing::typed(inputs::passed(with, &declared.inputs), &declared.inputs, &placer.host.text_inputs());
        let mut needs = start.needs;
        let of_the_triggers = first.call.condition.clone().filter(|_| start.keeps_conditions).map(Value::from);
        passing::check_at_the_call(
            with.values().chain(secrets.values()).chain(&of_the_triggers),
            &mut needs,
            &self.workflow.jobs,
        )?;
        let inherits_secrets = self.members.iter().any(|member| member.call.inherits_secrets);
        if inherits_secrets && secrets.iter().any(|(name, value)| *value != Context::Secret(name.clone()).into()) {
            return Err("it needs both a secret under another name and those of its environment".to_owned());
        }
        for member in self.members.iter().filter(|_| !inherits_secrets) {
            matching::check_secrets(&member.inline.steps, &secrets, &member.call.signature.interface)?;
        }
        let outputs = self.outputs()?;

        self.check_host(placer.host, inherits_secrets)?;
        let uses = placer.link(self.chief, &|| Ok(String::new()))?;
        self.members.iter().for_each(|member| placer.called(self.template, member.call));
        let is_alone = self.members.len() == 1;
        let inside = self.file.workflow.jobs.iter().flat_map(|job| &job.comments).chain(&self.file.workflow.comments);
        let inline: Vec<&Job> = self.members.iter().map(|member| member.inline).collect();
        let job = Job {
            id: if is_alone { first.inline.id.clone() } else { identifier(stem(&self.template.file.path)) },
            origin: notes::origin_of_call(&first.inline.origin, self.template),
            comments: notes::own_comments(&first.inline.comments, inside),
            name: first.inline.name.clone().filter(|_| is_alone && first.inline.strategy.is_none()),
            needs,
            condition: if start.keeps_conditions { first.call.condition.clone() } else { start.condition },
            permissions: calls::permissions(&inline, self.workflow, self.file.permissions.as_ref()),
            call: Some(gh::Call { uses, with, secrets: (!inherits_secrets).then_some(secrets) }),
            ..Job::default()
        };
        let own = workflow::summaries(self.file, self.signature).into_iter().map(|job| (job.id, job.checks));
        let by_job: HashMap<String, Vec<String>> = placer.checks(self.chief).unwrap_or_else(|| own.collect());
        let checks: IndexSet<String> = self.members.iter().flat_map(|member| member.checks(&by_job)).collect();
        Ok(Replacement { jobs: self.indexes.clone(), call: job, outputs, checks: checks.into_iter().collect() })
    }

    /// A workflow that is called in turn can hand on no more than it gets.
    fn check_host(&self, host: Host<'_>, inherits_secrets: bool) -> Result<(), String> {
        let Host::Workflow(outer) = host else { return Ok(()) };
        let is_granted = |(scope, access): (&String, &String)| {
            outer.permissions.iter().filter_map(|all| all.get(scope)).any(|own| own == access || own == "write")
        };
        if inherits_secrets || !self.file.permissions.iter().flatten().all(is_granted) {
            return Err("it needs secrets or permissions that the template around it does not get".to_owned());
        }
        Ok(())
    }

    /// The callee's jobs must wait for each other as the use's do, and cannot see the jobs before the call.
    fn check_order(&self, outside: &[String]) -> Result<(), String> {
        let callee_graph = Graph::new(&self.file.workflow.jobs);
        let is_inside = |id: &String| self.members.iter().any(|member| member.inline.id == *id);
        for member in &self.members {
            let (before, before_callee) =
                (self.graph.with_ancestors(&member.inline.needs), callee_graph.with_ancestors(&member.callee.needs));
            let agrees =
                |other: &Member<'_>| before.contains(&other.inline.id) == before_callee.contains(&other.callee.id);
            if !self.members.iter().all(agrees) {
                return Err("its arguments decide the order of its jobs".to_owned());
            }
            let tests_an_outside_job = member
                .inline
                .condition
                .iter()
                .flat_map(Expr::contexts)
                .any(|read| matches!(read, Context::Need(id, Field::Result) if !is_inside(id)));
            let is_later = member.inline.needs.iter().any(is_inside);
            if (member.outline.looks_at_other_jobs && !outside.is_empty()) || (is_later && tests_an_outside_job) {
                return Err(format!("job `{}` may read the results or outputs of jobs outside it", member.inline.id));
            }
        }
        Ok(())
    }

    /// The inputs and the secrets that one job needs.
    fn arguments(&self, Member { inline, call, callee, outline }: &Member<'_>) -> Result<(Values, Values), String> {
        let differs = |what: &str| Err(format!("the {what} of job `{}` depends on its caller", inline.id));
        let permissions =
            |job: &Job, workflow: &Workflow| job.permissions.clone().unwrap_or_else(|| workflow.permissions.clone());
        let granted = permissions(callee, &self.file.workflow);
        let is_granted =
            |(scope, access): (&String, &String)| granted.get(scope).is_some_and(|own| own == access || own == "write");
        if inline.concurrency.is_some() || callee.concurrency.is_some() {
            return Err("a lock is named after the calling workflow's job".to_owned());
        } else if inline.environment.is_some() != callee.environment.is_some() {
            return differs("approval");
        } else if matches!(callee.timeout_minutes, Some(Expr::Bare(_)))
            && callee.timeout_minutes != inline.timeout_minutes
        {
            return differs("timeout");
        } else if self.file.permissions.is_some() && !permissions(inline, self.workflow).iter().all(is_granted) {
            return differs("token");
        }
        let (mut with, mut secrets) = (call.with.clone(), call.secrets.clone());
        let takes_downloads = self.signature.interface.take_downloads.contains(&callee.id);
        let steps: Vec<&Step> =
            inline.steps.iter().filter(|step| !(takes_downloads && is_implied_download(step))).collect();
        let added = |steps: &[&Step]| {
            steps.iter().filter(|step| step.origin.span.is_none() && matches!(step.kind, StepKind::Work)).count()
        };
        if added(&steps) > added(&callee.steps.iter().collect::<Vec<&Step>>()) {
            return differs("download of artifacts");
        }
        with.extend(matching::check_steps(&steps, &callee.steps, &self.file.surroundings)?);
        for step in &inline.steps {
            let is_needed = |name: &String| {
                call.exported.contains(name) || step.reads().any(|read| matches!(read, Context::Step(..)))
            };
            let is_set = |name: &String| {
                (step.origin.span.is_none()
                    && (outline.exported.contains(name) || call.other_variables.contains_key(name)))
                    || callee.steps.iter().any(|own| own.effects.sets.contains(name))
            };
            if let Some(name) = worked_out([step]).find(|name| is_needed(name) && !is_set(name)) {
                return Err(format!("the caller's variable `{name}` has a value that only the running job knows"));
            }
        }
        let read_inline = inline.reads();
        for read in callee.reads() {
            let own = self.file.settings.iter().find(|(_, input)| *read == Context::Input((*input).clone()));
            let setting = own.map_or(read, |(setting, _)| setting);
            let Some(given) = call.settings.get(setting).or(Some(setting).filter(|_| read_inline.contains(setting)))
            else {
                continue;
            };
            match (setting, own) {
                (_, Some((_, input))) => drop(with.insert(input.clone(), given.clone().into())),
                (Context::Secret(name), _) if !self.holds_a_variable(name) => {
                    drop(secrets.insert(name.clone(), given.clone().into()))
                }
                (Context::Variable(_), _) if given != setting => return differs("service connection"),
                _ => {}
            }
        }
        if outline.inherits_pool {
            with.insert(RUNNER_INPUT.to_owned(), passing::labels_as_json(&inline.runs_on));
        }
        Ok((with, secrets))
    }

    fn holds_a_variable(&self, secret: &String) -> bool {
        let mut parameters = self.signature.callee.variant.abilities.with_secrets.iter().map(|name| setting_name(name));
        parameters.any(|name| name == *secret)
            || self.signature.interface.variables.values().any(|read| read.secret.as_ref() == Some(secret))
    }

    /// The variables that the use's jobs export and the callee's do not, as lines for `GITHUB_ENV`.
    fn variables(&self, host: Host<'_>) -> Result<Value, String> {
        let mut variables = Values::default();
        for member in &self.members {
            passing::join(&mut variables, member.call.other_variables.clone())?;
        }
        let handed_on = match host {
            Host::Workflow(outer) => Some(Context::Input(outer.variables_input.clone()).into()),
            _ => None,
        };
        let own: HashSet<&String> = self.members.iter().flat_map(|member| &member.outline.exported).collect();
        let is_refused = |name: &&String| {
            own.contains(name)
                || *name == "NODE_OPTIONS"
                || name.starts_with("GITHUB_")
                || name.contains(['=', '<', '\n'])
        };
        match variables.keys().find(is_refused) {
            Some(name) => Err(format!("the caller's variable `{name}` cannot be handed to just the jobs that need it")),
            None => Ok(Value::join(
                handed_on.into_iter().chain(variables.into_iter().map(|(name, value)| passing::line(&name, value))),
            )),
        }
    }

    /// The name of the call's output for each output of its jobs that other jobs read.
    fn outputs(&self) -> Result<HashMap<Context, String>, String> {
        let mut outputs: HashMap<Context, String> = HashMap::default();
        let declared = self.workflow.on.call.iter().flat_map(|call| call.outputs.values());
        let of_the_file = declared.flat_map(Value::exprs).flat_map(Expr::contexts).filter_map(|read| match read {
            Context::CalledJob(id, field) if self.members.iter().any(|member| member.inline.id == *id) => {
                Some(Context::Need(id.clone(), field.clone()))
            }
            _ => None,
        });
        for ref read in self.graph.read_from_outside(&self.indexes).map(|(_, read)| read.clone()).chain(of_the_file) {
            let name = match read {
                Context::Need(_, Field::Result) => continue,
                Context::Need(id, Field::Output(name)) => {
                    self.members.iter().find(|member| member.inline.id == *id).and_then(|member| {
                        let [Piece::Expr(only)] = member.inline.outputs.get(name)?.pieces() else { return None };
                        matching::output_for(
                            only.as_context()?,
                            &member.inline.steps,
                            &member.callee.id,
                            &self.file.outputs,
                        )
                    })
                }
                _ => None,
            };
            let output =
                name.ok_or_else(|| format!("another job reads `{read}`, which is no output of the template"))?;
            outputs.insert(read.clone(), output.name.clone());
        }
        Ok(outputs)
    }
}
