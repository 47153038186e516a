//! Templates of steps as composite actions.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;

use super::bodies::{self, Body, Fragment};
use super::inputs::Callee;
use super::library::{Library, action_path};
use super::marks::{self, Reach};
use super::status::{self, Gate};
use super::templates::{self, Candidate, SharedIds, Template};
use super::{Caller, checkout};
use crate::limits;
use crate::source::TemplateUse;
use crate::translate::{LENIENT_BASH, PARAMETER_PREFIX, Unique};
use crate::workflow::{Action, Expr, Job, Step, Value, Values};

const NO_CHECKOUT: &str = "a local action needs the repository checked out at a known path, and left there";
const STATUS: &str = "a step's condition reads how the job has gone, which an action sees only for its own steps";

/// A use of the template in a job.
struct Use {
    user: (usize, usize),
    template: Arc<TemplateUse>,
    /// By the index of each of its steps, why it stays in the job; `None` once it has moved.
    staying: BTreeMap<usize, Option<&'static str>>,
    lines: usize,
}

/// Steps of a use that one call can replace.
struct Run {
    of_use: usize,
    range: Range<usize>,
    checkout: String,
    gate: Gate,
}

/// A run, made ready to merge.
struct Prepared {
    fragment: Fragment,
    condition: Option<Expr>,
    /// The paths through which the rest of the job reads its steps, each with the path inside the action.
    read: IndexMap<String, String>,
}

/// What changes in one job.
#[derive(Default)]
struct Changes {
    calls: BTreeMap<usize, (Range<usize>, Step)>,
    paths: HashMap<String, Expr>,
    ids: Option<Unique>,
}

fn job_of<'a>(callers: &'a [Caller<'_>], (caller, job): (usize, usize)) -> Option<&'a Job> {
    callers.get(caller)?.translated.workflow.jobs.get(job)
}

pub fn extract(template: &Template, callers: &mut [Caller<'_>], library: &mut Library) {
    let (mut uses, mut runs) = uses_and_runs(template, callers, library, true);
    // Passing the status costs an `if` on each step, and saves a call or more in each use.
    let joined: Vec<usize> = runs.iter().filter(|run| run.gate == Gate::Own).map(|run| run.range.len()).collect();
    if joined.len() == 1 || joined.iter().any(|steps| *steps > 3 * joined.len()) {
        (uses, runs) = uses_and_runs(template, callers, library, false);
    }
    let prepared = prepare_all(template, &uses, &runs, callers, library);
    let fragments: Vec<&Fragment> = prepared.iter().map(|one| &one.fragment).collect();
    let mut bodies = bodies::sort(&fragments);
    let size = |index: &usize| fragments.get(*index).map_or(0, |fragment| bodies::lines(&fragment.jobs));
    bodies.sort_by_cached_key(|body| std::cmp::Reverse(body.members.iter().map(size).sum::<usize>()));
    let mut extraction = Extraction { template, uses, runs: &runs, prepared: &prepared, changes: BTreeMap::new() };
    for body in &bodies {
        extraction.extract(body, &fragments, callers, library);
    }
    extraction.apply(callers);
}

/// With `joins_gates`, a run may hold steps that run at different times.
fn uses_and_runs(
    template: &Template,
    callers: &[Caller<'_>],
    library: &Library,
    joins_gates: bool,
) -> (Vec<Use>, Vec<Run>) {
    let (mut uses, mut runs): (Vec<Use>, Vec<Run>) = (Vec::new(), Vec::new());
    for (user, job) in template.users.iter().filter_map(|&user| Some((user, job_of(callers, user)?))) {
        find_runs(template, (user, job), library, joins_gates, &mut uses, &mut runs);
    }
    (uses, runs)
}

fn find_runs(
    template: &Template,
    (user, job): ((usize, usize), &Job),
    library: &Library,
    joins_gates: bool,
    uses: &mut Vec<Use>,
    runs: &mut Vec<Run>,
) {
    let folders = checkout::folders(&job.steps);
    for (index, (step, folder)) in job.steps.iter().zip(&folders).enumerate() {
        let Some(used) = template.use_of_step(step, job) else {
            continue;
        };
        if uses.last().is_none_or(|last| last.user != user || !Arc::ptr_eq(&last.template, used)) {
            uses.push(Use { user, template: used.clone(), staying: BTreeMap::new(), lines: 0 });
        }
        let has_varying_shell = job.shell.as_ref().is_some_and(|shell| shell.constant().is_none());
        // The runner reads the action again at the end of the job, for the clean-up of the actions in it.
        let loses_its_file = step.uses.is_some() && folders.last().is_some_and(|last| last != folder);
        let movable = match (folder, Gate::of(step).filter(|gate| joins_gates || *gate != Gate::Own)) {
            _ if templates::is_passed_in(&step.origin, used) => Err(templates::PASSED_IN),
            _ if checkout::is_checkout(step) => Err("a checkout has to come before a local action"),
            (None, _) => Err(NO_CHECKOUT),
            _ if loses_its_file => Err(NO_CHECKOUT),
            (_, None) => Err(STATUS),
            _ if step.timeout_minutes.is_some() => Err("a step of an action cannot have a timeout"),
            _ if step.run.is_some() && step.shell.is_none() && has_varying_shell => {
                Err("its shell depends on the runner, and an action does not get the job's default")
            }
            _ if library.depth(step.uses.as_deref()) + 1 >= limits::ACTION_DEPTH => Err(templates::TOO_DEEP),
            (Some(folder), Some(gate)) => Ok((folder, gate)),
        };
        let of_use = uses.len() - 1;
        if let Some(current) = uses.last_mut() {
            let why = movable
                .map_or_else(|why| why, |(_, gate)| if gate == Gate::Success { templates::UNLIKE } else { STATUS });
            current.staying.insert(index, Some(why));
            current.lines += bodies::step_lines(step);
        }
        let Ok((folder, gate)) = movable else { continue };
        match runs
            .last_mut()
            .filter(|run| (run.of_use, run.range.end) == (of_use, index) && (joins_gates || run.gate == gate))
        {
            Some(run) => (run.range.end, run.gate) = (index + 1, if run.gate == gate { gate } else { Gate::Own }),
            None => runs.push(Run { of_use, range: index..index + 1, checkout: folder.clone(), gate }),
        }
    }
}

/// The step that a path reads, in lower case, and the rest of the path.
fn step_read_by(path: &str) -> Option<(String, &str)> {
    path.strip_prefix("steps.")?.split_once('.').map(|(id, rest)| (id.to_lowercase(), rest))
}

/// By step id, the paths that read it, each with the index of the last step that does; past the end for the job itself.
type Readers = HashMap<String, IndexMap<String, usize>>;

fn readers(job: &Job) -> Readers {
    let mut readers = Readers::new();
    let mut job = job.clone();
    let mut steps = std::mem::take(&mut job.steps);
    let of_steps = steps.iter_mut().map(|step| step.exprs_mut().collect::<Vec<&mut Expr>>());
    for (index, exprs) in of_steps.chain([job.exprs_mut()]).enumerate() {
        for path in exprs.iter().flat_map(|expr| expr.paths()) {
            if let Some((id, _)) = step_read_by(path) {
                readers.entry(id).or_default().insert(path.to_owned(), index);
            }
        }
    }
    readers
}

fn prepare_all(
    template: &Template,
    uses: &[Use],
    runs: &[Run],
    callers: &[Caller<'_>],
    library: &Library,
) -> Vec<Prepared> {
    let located = || {
        runs.iter().filter_map(|run| {
            let used = uses.get(run.of_use)?;
            let job = job_of(callers, used.user)?;
            let steps = job.steps.get(run.range.clone())?;
            Some((run, used, job, steps, templates::places(steps.iter().map(|step| &step.origin))))
        })
    };
    let mut shared = SharedIds::default();
    for (.., steps, places) in located() {
        steps.iter().zip(&places).for_each(|(step, place)| step.id.iter().for_each(|id| shared.add(place, id)));
    }
    let shared = shared.finish("step");
    // A variable that one use sets is read in place by all, or else their steps would not be alike.
    let scripts = located().flat_map(|(.., steps, _)| steps).filter_map(|step| Some(step.run.as_ref()?.to_string()));
    let set: HashSet<String> = scripts.flat_map(|script| variables_set_by(&script)).collect();
    let mut all_readers: HashMap<(usize, usize), Readers> = HashMap::new();
    let prepare = |(run, used, job, steps, places): (&Run, &Use, &Job, &[Step], Vec<templates::Place>)| {
        let mut steps = steps.to_vec();
        let mut ids: IndexMap<String, &String> = IndexMap::new();
        for (step, id) in steps.iter_mut().zip(&places).filter_map(|(step, place)| Some((step, shared.get(place)?))) {
            ids.extend(step.id.replace(id.clone()).map(|own| (own.to_lowercase(), id)));
        }
        let inside =
            |path: &str| step_read_by(path).and_then(|(id, rest)| Some(format!("steps.{}.{rest}", ids.get(&id)?)));
        // Finding the readers walks the whole job, and only a step with an id can have any.
        let readers = (!ids.is_empty()).then(|| &*all_readers.entry(used.user).or_insert_with(|| readers(job)));
        let read = ids.keys().filter_map(|id| readers?.get(id)).flatten().filter(|(_, last)| **last >= run.range.end);
        let read = read.filter_map(|(path, _)| Some((path.clone(), inside(path)?))).collect();
        let condition = mark(&mut steps, job, &inside, (&set, library), run.gate != Gate::Success);
        let jobs = vec![Job { steps, ..Job::default() }];
        let of_workflow =
            callers.get(used.user.0).into_iter().flat_map(|caller| caller.translated.workflow.env.values.keys());
        let inherited = job
            .env
            .values
            .keys()
            .chain(of_workflow)
            .filter(|name| name.starts_with(PARAMETER_PREFIX))
            .cloned()
            .collect();
        Prepared {
            fragment: Fragment {
                jobs,
                template: Some(used.template.clone()),
                inherited,
                stands_for: (run.range.len() == used.staying.len() && !template.is_of_jobs).then(String::new),
            },
            condition,
            read,
        }
    };
    located().map(prepare).collect()
}

fn variables_set_by(script: &str) -> Vec<String> {
    let assignments = script.lines().filter(|line| line.contains("GITHUB_ENV")).filter_map(|line| line.split_once('='));
    assignments.filter_map(|(start, _)| start.rsplit(['"', '\'', ' ']).next()).map(str::to_owned).collect()
}

/// Whether a step may change an environment variable for those after it: any, if no name is given.
fn may_set(step: &Step, name: Option<&str>, library: &Library) -> bool {
    const SET_NONE: [&str; 4] = ["actions/upload-", "actions/download-", "actions/cache", "docker/login-action@"];
    let code: String = step.run.iter().chain(step.with.values()).map(|text| text.to_string().to_uppercase()).collect();
    let action_may = |uses: &String| match library.steps_of(uses) {
        // There the name may come from an input.
        Some(steps) => steps.iter().any(|inner| may_set(inner, None, library)),
        None => !SET_NONE.iter().any(|start| uses.starts_with(start)),
    };
    step.uses.as_ref().is_some_and(action_may)
        || step.shell.as_ref().is_some_and(|shell| shell.contains("ado2gha"))
        || (code.contains("GITHUB_ENV") && name.is_none_or(|name| code.contains(&name.to_uppercase())))
        || code.contains("ADO2GHA")
}

/// Spells out the job's defaults and marks the steps. Gives the call's condition, which takes over what all of them test.
fn mark(
    steps: &mut [Step],
    job: &Job,
    inside: &dyn Fn(&str) -> Option<String>,
    (set, library): (&HashSet<String>, &Library),
    is_always: bool,
) -> Option<Expr> {
    for step in steps.iter_mut().filter(|step| step.run.is_some()) {
        step.shell
            .get_or_insert_with(|| job.shell.as_ref().and_then(Value::constant).unwrap_or(LENIENT_BASH).to_owned());
        step.working_directory = step.working_directory.take().or_else(|| job.working_directory.clone());
    }
    let unmarked = steps.to_vec();
    let reach = |index: usize, path: &str| {
        let is_pinned = match path.split_once('.') {
            Some(("env", name)) => {
                set.contains(name)
                    || unmarked.get(index).is_some_and(|step| step.env.keys().any(|own| own.eq_ignore_ascii_case(name)))
                    || unmarked.iter().take(index).any(|earlier| may_set(earlier, Some(name), library))
            }
            Some(("steps", _)) => inside(path).is_some(),
            _ => path == "env",
        };
        if is_pinned { Reach::Pinned } else { Reach::Free }
    };
    let mut shared: Vec<Expr> = marks::conjuncts(unmarked.first()?.condition.as_ref()).to_vec();
    for (index, step) in unmarked.iter().enumerate() {
        let own = marks::conjuncts(step.condition.as_ref());
        shared.retain(|test| own.contains(test) && marks::is_free(test, &|path| reach(index, path)));
    }
    for (index, step) in steps.iter_mut().enumerate() {
        let own = marks::conjuncts(step.condition.as_ref()).iter().filter(|test| !shared.contains(test));
        step.condition = marks::conjunction(own.cloned());
        marks::step_slots(step).into_iter().for_each(|(_, slot)| slot.mark(&|path| reach(index, path)));
        step.exprs_mut().for_each(|expr| expr.replace_paths(&|path| inside(path).map(Expr::Path)));
    }
    let has_status = is_always || shared.contains(&Expr::bare(false));
    marks::conjunction(has_status.then(|| Expr::call("always", [])).into_iter().chain(shared))
}

struct Extraction<'a> {
    template: &'a Template,
    uses: Vec<Use>,
    runs: &'a [Run],
    prepared: &'a [Prepared],
    changes: BTreeMap<(usize, usize), Changes>,
}

impl Extraction<'_> {
    fn extract(&mut self, body: &Body, fragments: &[&Fragment], callers: &[Caller<'_>], library: &mut Library) {
        let members: Vec<(&Run, &Prepared)> =
            body.members.iter().filter_map(|&index| self.runs.get(index).zip(self.prepared.get(index))).collect();
        let mut merged = body.merge(fragments, Callee::Action, Unique::besides([status::INPUT]));
        let (inputs, _) = merged.inputs.declared();
        let is_whole = |run: &Run| self.uses.get(run.of_use).is_some_and(|used| used.staying.len() == run.range.len());
        let candidate = Candidate {
            callers: members.len(),
            uses: self.uses.len(),
            lines: bodies::lines(&merged.jobs),
            inputs: inputs.len(),
            passed: merged.inputs.count_passed(&inputs),
            is_whole: !self.template.is_of_jobs
                && members.iter().any(|(run, _)| is_whole(run) || self.is_most_of_its_use(run)),
        };
        if !candidate.is_worth_a_file() {
            return;
        }
        let mut names = Unique::default();
        let mut outputs: IndexMap<&String, String> = IndexMap::new();
        for path in members.iter().flat_map(|(_, prepared)| prepared.read.values()) {
            let name = path.split_once(".outputs.").map_or(path.trim_start_matches("steps."), |(_, name)| name);
            outputs.entry(path).or_insert_with(|| names.take(&name.replace('.', "-"), '-'));
        }
        let mut steps: Vec<Step> = merged.jobs.drain(..).flat_map(|job| job.steps).collect();
        let status = members.iter().any(|(run, _)| run.gate == Gate::Own).then(|| status::read_from_input(&mut steps));
        let action = Action {
            comments: self.template.header(),
            name: self.template.stem(),
            description: format!("Steps of the template {}", self.template.file.name()),
            inputs: inputs.iter().chain(&status).cloned().collect(),
            outputs: outputs.iter().map(|(path, name)| (name.clone(), Expr::path(*path).into())).collect::<Values>(),
            steps,
        };
        let name = library.add_action(
            action,
            members.iter().filter_map(|(run, _)| Some(self.uses.get(run.of_use)?.user.0)).collect(),
        );
        for (member, ((run, prepared), comments)) in members.into_iter().zip(merged.own_comments).enumerate() {
            let Some(used) = self.uses.get_mut(run.of_use) else { continue };
            let Some((job, first)) =
                job_of(callers, used.user).and_then(|job| Some((job, job.steps.get(run.range.start)?)))
            else {
                continue;
            };
            used.staying.extend(run.range.clone().map(|index| (index, None)));
            let changes = self.changes.entry(used.user).or_default();
            let id = (!prepared.read.is_empty()).then(|| changes.new_id(job, &name));
            for (outside, inside) in &prepared.read {
                let (Some(id), Some(output)) = (&id, outputs.get(inside)) else { continue };
                let read = Expr::path(format!("steps.{id}.outputs.{output}"));
                // A call that was skipped has no outputs.
                let read = if inside.contains(".outputs.") { read } else { Expr::any([read, Expr::text("skipped")]) };
                changes.paths.insert(outside.clone(), read);
            }
            let (mut with, _) = merged.inputs.passed(member, &inputs);
            with.extend(status.iter().map(|input| (input.name.clone(), Expr::path("job.status").into())));
            let call = Step {
                origin: templates::call_origin(&first.origin, &used.template),
                comments,
                id,
                condition: prepared.condition.clone(),
                uses: Some(action_path(&run.checkout, &name)),
                with,
                ..Step::default()
            };
            changes.calls.insert(run.range.start, (run.range.clone(), call));
        }
    }

    fn is_most_of_its_use(&self, run: &Run) -> bool {
        run.range.len() > 1 && self.uses.get(run.of_use).is_some_and(|used| 2 * run.range.len() >= used.staying.len())
    }

    fn apply(self, callers: &mut [Caller<'_>]) {
        for used in self
            .uses
            .iter()
            .filter(|used| !self.template.is_of_jobs && templates::is_expected(self.uses.len(), used.lines))
        {
            let staying = || used.staying.iter().filter_map(|(index, why)| Some((*index, (*why)?)));
            let Some((index, why)) = staying().min_by_key(|(_, why)| *why == templates::UNLIKE) else { continue };
            let Some(caller) = callers.get_mut(used.user.0) else { continue };
            let why = if why == templates::UNLIKE && self.uses.len() == 1 {
                "steps of the job's own come between its steps"
            } else {
                why
            };
            let note = templates::note_inlined(caller, &used.template, staying().count() == used.staying.len(), why);
            let step = caller.translated.workflow.jobs.get_mut(used.user.1).and_then(|job| job.steps.get_mut(index));
            step.into_iter().for_each(|step| step.comments.extend(note.iter().cloned()));
        }
        for ((caller, job), changes) in self.changes {
            let job = callers.get_mut(caller).and_then(|caller| caller.translated.workflow.jobs.get_mut(job));
            if let Some(job) = job {
                changes.apply(job);
            }
        }
    }
}

impl Changes {
    fn new_id(&mut self, job: &Job, wanted: &str) -> String {
        self.ids
            .get_or_insert_with(|| Unique::besides(job.steps.iter().filter_map(|step| step.id.as_deref())))
            .take(wanted, '-')
    }

    fn apply(mut self, job: &mut Job) {
        let mut replaced_until = 0;
        for (index, step) in std::mem::take(&mut job.steps).into_iter().enumerate() {
            if let Some((range, call)) = self.calls.remove(&index) {
                replaced_until = range.end;
                job.steps.push(call);
            } else if index >= replaced_until {
                job.steps.push(step);
            }
        }
        if !self.paths.is_empty() {
            job.exprs_mut().into_iter().for_each(|expr| expr.replace_paths(&|path| self.paths.get(path).cloned()));
        }
    }
}
