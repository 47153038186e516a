//! Reads jobs, their matrices, and deployments.

use super::reader::{Reader, constant, pairs, scalar, switch, text, texts, written};
use super::{Deployment, Hook, HookKind, Job, Leg, Pool, Setting, Strategy, Work, Written, items, succeeded};
use crate::azure::expr::{Expr, Function, logic};
use crate::azure::template::{Entry, Kind, Node, short_name};
use crate::base::finding::{Code, Difference, Finding};

/// What a pipeline of steps may have of a job.
pub const SINGLE_JOB_KEYS: &[&str] =
    &["steps", "strategy", "continueOnError", "container", "services", "workspace", "timeoutInMinutes"];
const JOB_KEYS: &[&str] = &[
    "job",
    "deployment",
    "phase",
    "displayName",
    "dependsOn",
    "condition",
    "cancelTimeoutInMinutes",
    "variables",
    "pool",
    "queue",
    "uses",
    "environment",
    "templateContext",
];
const HOOKS: [HookKind; 6] = [
    HookKind::PreDeploy,
    HookKind::Deploy,
    HookKind::RouteTraffic,
    HookKind::PostRouteTraffic,
    HookKind::Failure,
    HookKind::Success,
];

impl Reader<'_> {
    pub(super) fn jobs(&mut self, holder: &Node, pool: &Pool) -> Vec<Job> {
        let listed = items(holder, "jobs").into_iter().chain(items(holder, "phases"));
        let mut jobs: Vec<Job> = listed.flat_map(by_kind).map(|item| self.job(&item, pool)).collect();
        if jobs.is_empty() {
            // An empty job keeps the stage's place in the order.
            let no_steps = Entry::new("steps", Node::list(Vec::new(), &holder.span));
            jobs.push(self.job(&Node::map(vec![no_steps], &holder.span), pool));
        }
        jobs
    }

    pub(super) fn single_job(&mut self, root: &Node, pool: &Pool) -> Job {
        let is_own = |key: &str| SINGLE_JOB_KEYS.iter().chain(&["queue"]).any(|own| own.eq_ignore_ascii_case(key));
        let unnamed = Entry::new("job", Node::scalar(Expr::NULL, &root.span));
        let own = root.entries().iter().filter(|entry| is_own(&entry.key)).cloned().chain([unnamed]).collect();
        let mut job = self.job(&Node::map(own, &root.span), pool);
        job.written.comments.clear();
        job.setting_comments.clear();
        job
    }

    pub(super) fn job(&mut self, item: &Node, pool: &Pool) -> Job {
        let is_job = ["job", "deployment", "phase", "steps"].iter().any(|key| item.get(key).is_some());
        if !is_job {
            return self.stand_in(item, pool);
        }
        self.check_keys(item, &[JOB_KEYS, SINGLE_JOB_KEYS]);
        self.check_alone(item, "job", &["environment"]);
        if let Some(workspace) = item.get("workspace") {
            self.check_keys(&workspace, &[&["clean"]]);
        }
        let grace = constant(item, "cancelTimeoutInMinutes");
        if grace.parse::<u32>().is_ok_and(|minutes| minutes > 5) {
            self.report(
                Difference::CANCEL_TIMEOUT,
                &item.span,
                format!("a cancelled job has 5 minutes to end, not {grace}"),
            );
        }
        if item.get("uses").is_some() {
            self.report(
                Difference::JOB_TOKEN_SCOPE,
                &item.span,
                "`uses` only widens Azure's job token, which Actions does not have",
            );
        }
        // The old `queue` holds a pool, a timeout and a matrix in one.
        let queue = item.get("queue").filter(Node::is_map);
        let strategy = item.get("strategy").or(queue.clone()).unwrap_or_else(|| Node::map(Vec::new(), &item.span));
        let pool = self.pool(item, pool);
        let is_deployment = item.get("deployment").is_some();
        let services = item.get("services").map(|services| services.entries().into_owned()).unwrap_or_default();
        let (written, setting_comments) = written_with_settings(item);
        let name_in_the_run = Expr::concat(["job", "deployment", "phase"].map(|key| text(item, key)));
        self.open_names.add_name(&name_in_the_run);
        Job {
            written,
            setting_comments,
            name: ["job", "deployment", "phase"].iter().map(|key| constant(item, key)).collect(),
            name_in_the_run,
            display_name: text(item, "displayName"),
            depends_on: self.dependencies(item),
            condition: self.condition(item),
            continue_on_error: switch(self.runtime_text(item, "continueOnError")),
            timeout_minutes: self.runtime_text(queue.as_ref().unwrap_or(item), "timeoutInMinutes"),
            variables: self.variables(item),
            container: item
                .get("container")
                .map(|node| self.container(&node))
                .filter(|container| !container.image.is_empty()),
            services: services.iter().map(|entry| (entry.key.to_string(), self.container(&entry.value))).collect(),
            exported_secrets: Vec::new(),
            cleans_workspace: item.get("workspace").is_some_and(|workspace| !constant(&workspace, "clean").is_empty()),
            strategy: if is_deployment { Strategy::Single } else { self.strategy(&strategy, queue.is_some()) },
            max_parallel: self.runtime_text(
                &strategy.get("rolling").unwrap_or(strategy.clone()),
                if queue.is_some() { "parallel" } else { "maxParallel" },
            ),
            work: if is_deployment {
                Work::Deployment(self.deployment(item, &strategy, &pool))
            } else {
                Work::Steps(self.job_steps(item))
            },
            pool,
        }
    }

    /// The job in the place of a template that is missing or replaced, or of an item that is no job.
    fn stand_in(&mut self, item: &Node, pool: &Pool) -> Job {
        let missing = match &item.kind {
            Kind::Missing(_) | Kind::Replaced(_) => item.clone(),
            _ => Node::missing(Finding::new(Code::UnsupportedFeature, &item.span, "this is no job"), Some(item)),
        };
        let (name, work) = match &missing.kind {
            Kind::Replaced(replaced) => (Some(replaced.name.clone()), Work::Replaced(replaced.clone())),
            Kind::Missing(inner) => {
                let bare = Node::new(missing.kind.clone(), missing.span.clone());
                (inner.todo.subject.as_deref().map(|path| short_name(path).to_owned()), Work::Steps(self.step(&bare)))
            }
            _ => (None, Work::Steps(Vec::new())),
        };
        Job {
            written: Written { templates: item.templates.clone(), ..written(item) },
            setting_comments: Vec::new(),
            name_in_the_run: Expr::text(name.as_deref().unwrap_or_default()),
            name: name.unwrap_or_default(),
            display_name: Expr::NULL,
            depends_on: Vec::new(),
            condition: succeeded(),
            continue_on_error: Expr::NULL,
            timeout_minutes: Expr::NULL,
            variables: Vec::new(),
            pool: pool.clone(),
            container: None,
            services: Vec::new(),
            exported_secrets: Vec::new(),
            cleans_workspace: false,
            strategy: Strategy::Single,
            max_parallel: Expr::NULL,
            work,
        }
    }

    fn strategy(&mut self, strategy: &Node, is_queue: bool) -> Strategy {
        if !is_queue {
            self.check_keys(strategy, &[&["matrix", "maxParallel", "parallel"]]);
            self.check_alone(strategy, "matrix", &["parallel"]);
        }
        let Some(matrix) = strategy.get("matrix").filter(|matrix| !matrix.is_blank()) else {
            let slices = self.runtime_text(strategy, "parallel");
            return if slices.is_empty() { Strategy::Single } else { Strategy::Parallel(slices) };
        };
        if matrix.expr().is_some() {
            return Strategy::Computed(self.runtime(&scalar(&matrix), &matrix.span));
        }
        let mut legs: Vec<Leg> = Vec::new();
        for entry in matrix.entries().iter() {
            if &*entry.key == "maxParallel" && entry.value.expr().is_some() {
                self.report(
                    Difference::KEY_UNKNOWN,
                    &entry.key_span,
                    "`maxParallel` belongs beside `matrix`, and is left out",
                );
                continue;
            }
            self.check_is_mapping(entry);
            self.check_pairs(&entry.value);
            let values = pairs(&entry.value)
                .into_iter()
                .filter(|(_, value)| *value != Expr::NULL)
                .map(|(name, value)| (name, self.runtime(&value, &entry.value.span)))
                .collect();
            legs.push(Leg { written: written(&entry.value), name: entry.key.to_string(), values });
        }
        if legs.is_empty() { Strategy::Single } else { Strategy::Matrix(legs) }
    }

    fn deployment(&mut self, job: &Node, strategy: &Node, pool: &Pool) -> Deployment {
        const STRATEGIES: [&str; 3] = ["runOnce", "rolling", "canary"];
        self.check_keys(strategy, &[&STRATEGIES]);
        let found = STRATEGIES.into_iter().find_map(|name| Some((name, strategy.get(name)?)));
        let (name, body) = found.unwrap_or_else(|| ("runOnce", Node::map(Vec::new(), &job.span)));
        self.check_keys(
            &body,
            &[&["preDeploy", "deploy", "routeTraffic", "postRouteTraffic", "on", "increments", "maxParallel"]],
        );
        for entry in strategy
            .entries()
            .iter()
            .filter(|entry| STRATEGIES.iter().any(|other| *other != name && other.eq_ignore_ascii_case(&entry.key)))
        {
            let message = format!("a deployment has one strategy, here `{name}`, so `{}` is left out", entry.key);
            self.report(Difference::KEY_CONFLICTS, &entry.key_span, message);
        }
        if let Some(outcomes) = body.get("on") {
            self.check_keys(&outcomes, &[&["success", "failure"]]);
        }
        let mut hooks: Vec<Hook> = Vec::new();
        for kind in HOOKS {
            let holder =
                if matches!(kind, HookKind::Failure | HookKind::Success) { body.get("on") } else { Some(body.clone()) };
            let Some(hook) = holder.and_then(|holder| holder.get(kind.key())) else { continue };
            self.check_keys(&hook, &[&["steps", "pool"]]);
            hooks.push(Hook { kind, pool: self.pool(&hook, pool), steps: self.steps(&hook) });
        }
        if job.get("steps").is_some() {
            self.report(
                Difference::DEPLOYMENT_STEPS_MOVED,
                &job.span,
                "a deployment's `steps` belong in its strategy, and are taken as its `deploy` hook",
            );
            hooks.push(Hook { kind: HookKind::Deploy, pool: pool.clone(), steps: self.steps(job) });
        }
        hooks.retain(|hook| !hook.steps.is_empty() || hook.kind == HookKind::Deploy);
        let (environment, resource) = self.environment(job);
        let increments = texts(&body, "increments").iter().map(Expr::at_defaults).collect();
        let resource_type = job.get("environment").map(|node| constant(&node, "resourceType")).unwrap_or_default();
        let on_machines = name == "rolling" || resource_type.eq_ignore_ascii_case("VirtualMachine");
        Deployment { environment, resource, on_machines, machine_group: None, strategy: name, increments, hooks }
    }

    fn environment(&mut self, job: &Node) -> (Expr, Option<String>) {
        let Some(node) = job.get("environment") else { return (Expr::NULL, None) };
        self.check_keys(&node, &[&["name", "resourceName", "resourceId", "resourceType", "tags"]]);
        let full = Expr::call(Function::Coalesce, vec![text(&node, "name"), scalar(&node)]);
        let parts = full.operands(Function::Concat);
        // The dot of `environment.resource`, and not one inside a macro.
        let dot = |part: &Expr| {
            let literal = part.constant()?;
            let outside = |at: &usize| {
                literal.get(..*at).is_some_and(|before| before.matches("$(").count() == before.matches(')').count())
            };
            let (name, resource) = literal.split_at(literal.match_indices('.').map(|(at, _)| at).find(outside)?);
            Some((name.to_owned(), resource.trim_start_matches('.').to_owned()))
        };
        if let Some((at, (name, resource))) = parts.iter().enumerate().find_map(|(at, part)| Some((at, dot(part)?))) {
            return (Expr::concat(parts.iter().take(at).cloned().chain([Expr::text(name)])), Some(resource));
        }
        self.open_names.add_resource(&text(&node, "resourceName"));
        let resource = ["resourceName", "resourceType", "resourceId"]
            .iter()
            .map(|key| constant(&node, key))
            .find(|text| !text.is_empty());
        (full, resource)
    }
}

/// An item that is a job in some runs and a deployment in others, as one item for each.
fn by_kind(item: Node) -> Vec<Node> {
    let kinds = ["job", "deployment"].map(|key| Expr::any(item.all(key).into_iter().map(|value| value.guard)));
    if kinds.iter().any(Expr::is_false) {
        return vec![item];
    }
    let narrowed = |guard: &Expr| {
        let entries = item.entries();
        let possible = entries.iter().filter(|entry| logic::can_hold(&guard.and(&entry.value.guard)));
        item.with_kind(Kind::Map(possible.cloned().collect())).under(guard)
    };
    kinds.iter().map(narrowed).collect()
}

/// The comments of a job, apart from those of its settings.
fn written_with_settings(job: &Node) -> (Written, Vec<(Setting, Vec<String>)>) {
    let (mut comments, mut settings) = (job.comments.clone(), Vec::new());
    for entry in job.entries().iter() {
        let own = super::reader::comments_in(entry);
        if own.is_empty() {
            continue;
        }
        let setting = match entry.key.to_lowercase().as_str() {
            "dependson" => Setting::Dependencies,
            "condition" => Setting::Condition,
            "strategy" if job.get("deployment").is_none() => Setting::Strategy,
            "pool" => Setting::Pool,
            "container" => Setting::Container,
            "environment" => Setting::Environment,
            "timeoutinminutes" => Setting::Timeout,
            "variables" => Setting::Variables,
            _ => {
                comments.extend(own);
                continue;
            }
        };
        // Above its own key, a comment need not say what it stood beside.
        settings.push((setting, if entry.value.expr().is_some() { entry.value.comments.clone() } else { own }));
    }
    (Written { guard: job.guard.clone(), span: job.span.clone(), comments, templates: job.templates.clone() }, settings)
}
