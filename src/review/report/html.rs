//! The report as one page. Its scripts draw it from JSON blocks, each parsed only when it is first shown.
//!
//! `page/data.js` describes the blocks from the reading side.

use serde::Serialize;
use serde_json::json;

use super::Input;
use super::detail::{Detail, Texts};
use super::model::{Counts, Report, Repository, output_path};
use crate::base::collections::IndexMap;

const SHELL: &str = include_str!("page/shell.html");
const STYLES: [&str; 2] = [include_str!("page/base.css"), include_str!("page/pipeline.css")];
const SCRIPTS: &[&str] = &[
    include_str!("page/data.js"),
    include_str!("page/dom.js"),
    include_str!("page/address.js"),
    include_str!("page/overview.js"),
    include_str!("page/checklist.js"),
    include_str!("page/graph.js"),
    include_str!("page/pane.js"),
    include_str!("page/compare.js"),
    include_str!("page/events.js"),
    include_str!("page/pipeline.js"),
    include_str!("page/main.js"),
];

pub fn render(report: &Report<'_>, inputs: &[Input]) -> serde_json::Result<String> {
    let mut page = Page::default();
    let mut repositories = Vec::new();
    for (repository, input) in report.repositories.iter().zip(inputs) {
        repositories.push(page.repository(repository, input)?);
    }
    let index = json!({"repositories": repositories, "unknownTasks": report.open_unknown_tasks});
    let index = json_block("index", &index)?;
    let mut blocks = page.blocks.concat();
    for (number, text) in page.texts.iter().enumerate() {
        blocks += &json_block(&format!("text-{number}"), text)?;
    }
    let (styles, scripts) = (STYLES.concat(), SCRIPTS.concat());
    let shell = SHELL.replacen("<!-- styles -->", &format!("<style>\n{styles}</style>"), 1);
    Ok(shell.replacen("<!-- scripts -->", &format!("{index}{blocks}<script type=\"module\">\n{scripts}</script>"), 1))
}

/// Without a `<`, nothing in the data can end its element or open a comment.
fn json_block(id: &str, value: &impl Serialize) -> serde_json::Result<String> {
    let json = serde_json::to_string(value)?.replace('<', r"\u003c");
    Ok(format!("<script type=\"application/json\" id=\"{id}\">{json}</script>\n"))
}

#[derive(Default)]
struct Page<'a> {
    texts: Texts<'a>,
    /// One for each pipeline.
    blocks: Vec<String>,
}

impl<'a> Page<'a> {
    /// Adds the blocks of a repository's pipelines, and gives its entry in the index.
    fn repository(&mut self, repository: &Repository<'a>, input: &'a Input) -> serde_json::Result<serde_json::Value> {
        let shared: IndexMap<_, _> =
            input.conversion.shared.iter().map(|each| (output_path(&each.file.path), &each.file)).collect();
        let mut pipelines = Vec::new();
        for (pipeline, converted) in repository.pipelines.iter().zip(&input.conversion.pipelines) {
            let shared = pipeline.shared_files.iter().filter_map(|path| shared.get(path).copied());
            let files: Vec<_> = converted.workflow.iter().chain(shared).collect();
            let detail = Detail::new(pipeline, converted, &files, &input.progress, &mut self.texts);
            let number = self.blocks.len();
            let events = input.events.get(&converted.source).map_or(&[][..], Vec::as_slice);
            self.blocks.push(
                json_block(&format!("pipeline-{number}"), &detail)?
                    + &json_block(&format!("events-{number}"), &events)?,
            );
            let open = pipeline.findings.iter().filter(|finding| !finding.done);
            let codes: IndexMap<_, _> = open.map(|finding| (finding.code.name(), finding.level)).collect();
            let Counts { error, todo, setup, differs } = pipeline.open_counts;
            let done = pipeline.counts.todo - todo;
            pipelines.push(json!({
                "number": number,
                "source": pipeline.source,
                "workflow": pipeline.workflow,
                "status": pipeline.open_status,
                "counts": {"error": error, "todo": todo, "setup": setup, "differs": differs, "done": done},
                "codes": codes,
            }));
        }
        Ok(json!({
            "name": repository.name,
            "pipelines": pipelines,
            "checklist": repository.checklist,
            "checks": repository.checks,
            "passedOver": repository.passed_over,
        }))
    }
}
