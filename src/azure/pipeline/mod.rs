//! The reader: the expanded tree to a typed Azure model. Knows nothing of Actions.

mod jobs;
mod model;
mod open_names;
mod reader;
mod resources;
mod shapes;
mod steps;
mod triggers;

pub use model::*;

use crate::azure::diagnostics::Diagnostics;
use crate::azure::expr::{Expr, Function};
use crate::azure::template::{Expanded, Kind, Node};
use crate::base::finding::{Code, Finding};
use reader::{Reader, constant, text, written};

const ROOT_KEYS: &[&str] = &[
    "name",
    "appendCommitMessageToRunName",
    "trigger",
    "pr",
    "schedules",
    "resources",
    "variables",
    "lockBehavior",
    "pool",
    "queue",
    "stages",
    "jobs",
    "phases",
];
const STAGE_KEYS: &[&str] = &[
    "stage",
    "displayName",
    "pool",
    "dependsOn",
    "condition",
    "variables",
    "jobs",
    "lockBehavior",
    "trigger",
    "isSkippable",
    "templateContext",
];

pub fn read(expanded: Expanded, diagnostics: &mut Diagnostics) -> Result<Pipeline, Finding> {
    let Expanded { root, parameters, is_template, mut header, uses } = expanded;
    let (mut trigger_comments, mut variable_comments) = (Vec::new(), Vec::new());
    for (index, entry) in root.entries().iter().enumerate() {
        let beside = reader::comment_beside(entry).filter(|_| index == 0);
        let from_the_header = header.pop_if(|last| Some(last.as_str()) == beside);
        let comments =
            [reader::with_subject(entry, Vec::from_iter(from_the_header)), reader::comments_in(entry)].concat();
        match entry.key.to_lowercase().as_str() {
            "trigger" | "pr" => trigger_comments.extend(comments),
            "resources" if entry.value.get("pipelines").is_some() => trigger_comments.extend(comments),
            "variables" => variable_comments.extend(comments),
            _ => header.extend(comments),
        }
    }
    let mut reader = Reader::new(diagnostics);
    let is_one_job = ["stages", "jobs", "phases"].iter().all(|key| root.get(key).is_none());
    reader.check_keys(&root, &[ROOT_KEYS, if is_one_job { jobs::SINGLE_JOB_KEYS } else { &[] }]);
    let pool =
        reader.pool(&root, &Pool { span: root.span.clone(), name: Expr::NULL, image: Expr::NULL, demands: Vec::new() });
    let lock = lock(&root);
    let mut stages: Vec<Stage> = items(&root, "stages").iter().map(|item| reader.stage(item, &pool, lock)).collect();
    if stages.is_empty() || !items(&root, "jobs").is_empty() {
        let jobs = if is_one_job { vec![reader.single_job(&root, &pool)] } else { reader.jobs(&root, &pool) };
        stages.push(Stage { lock, ..unnamed_stage(Written { comments: Vec::new(), ..written(&root) }, jobs) });
    }
    let mut pipeline = Pipeline {
        span: root.span.clone(),
        header,
        trigger_comments,
        is_template,
        run_number: Some(text(&root, "name")).filter(|name| !name.is_empty()),
        parameters,
        push: reader.trigger(&root, "trigger"),
        pull_request: reader.trigger(&root, "pr"),
        schedules: reader.schedules(&root),
        resources: reader.resources(&root),
        variables: reader.variables(&root),
        stages,
        is_release: false,
        secret_groups: Vec::new(),
        uses,
    };
    match pipeline.variables.first_mut().filter(|first| matches!(first.kind, VariableKind::Value { .. })) {
        Some(first) => drop(first.written.comments.splice(0..0, variable_comments)),
        None => pipeline.header.extend(variable_comments),
    }
    reader.finish().map(|()| pipeline)
}

fn items(map: &Node, key: &str) -> Vec<Node> {
    map.get(key).map(|list| list.items()).unwrap_or_default()
}

fn succeeded() -> Expr {
    Expr::call(Function::Succeeded, Vec::new())
}

fn lock(map: &Node) -> Option<Lock> {
    match constant(map, "lockBehavior").to_lowercase().as_str() {
        "sequential" => Some(Lock::Sequential),
        "runlatest" => Some(Lock::RunLatest),
        _ => None,
    }
}

fn unnamed_stage(written: Written, jobs: Vec<Job>) -> Stage {
    Stage {
        written,
        name: String::new(),
        name_in_the_run: Expr::NULL,
        display_name: Expr::NULL,
        depends_on: Vec::new(),
        follows_previous: Expr::TRUE,
        condition: succeeded(),
        variables: Vec::new(),
        predefined: Vec::new(),
        is_manual: false,
        lock: None,
        is_locked: false,
        jobs,
    }
}

impl Reader<'_> {
    fn stage(&mut self, item: &Node, pool: &Pool, outer_lock: Option<Lock>) -> Stage {
        if !item.is_map() {
            let name = if let Kind::Replaced(replaced) = &item.kind { replaced.name.clone() } else { String::new() };
            return Stage { name, ..unnamed_stage(written(item), vec![self.job(&item.clone().unguarded(), pool)]) };
        }
        self.check_keys(item, &[STAGE_KEYS]);
        if item.get("stage").is_none() && item.get("jobs").is_none() {
            let todo = Finding::new(Code::UnsupportedFeature, &item.span, "this item of `stages` is no stage");
            return self.stage(&item.with_kind(Node::missing(todo, Some(item)).kind), pool, outer_lock);
        }
        let pool = self.pool(item, pool);
        self.open_names.add_name(&text(item, "stage"));
        Stage {
            written: written(item),
            name: constant(item, "stage"),
            name_in_the_run: text(item, "stage"),
            display_name: text(item, "displayName"),
            depends_on: self.dependencies(item),
            follows_previous: Expr::any(item.all("dependsOn").into_iter().map(|value| value.guard)).negated(),
            condition: self.condition(item),
            variables: self.variables(item),
            predefined: Vec::new(),
            is_manual: constant(item, "trigger").eq_ignore_ascii_case("manual"),
            lock: lock(item).or(outer_lock),
            is_locked: lock(item).is_some(),
            jobs: self.jobs(item, &pool),
        }
    }
}
