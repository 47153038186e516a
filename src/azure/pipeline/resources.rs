//! Reads `resources`, and containers wherever they are written.

use super::Filter;
use super::reader::{Reader, constant, flag, pairs_of, scalar, text, texts};
use super::{Container, PipelineResource, Repository, Resources, items};
use crate::azure::expr::{Expr, Function};
use crate::azure::template::Node;
use crate::base::finding::Difference;

const CONTAINER_KEYS: &[&str] = &[
    "container",
    "image",
    "type",
    "trigger",
    "endpoint",
    "env",
    "mapDockerSocket",
    "options",
    "ports",
    "volumes",
    "mountReadOnly",
    "azureSubscription",
    "resourceGroup",
    "registry",
    "repository",
    "localImage",
    "alias",
];

fn has_trigger(item: &Node) -> bool {
    let is_off = ["none", "false"].contains(&constant(item, "trigger").to_lowercase().as_str());
    item.get("trigger").is_some_and(|trigger| !is_off && flag(&trigger, "enabled", true))
}

impl Reader<'_> {
    pub(super) fn resources(&mut self, root: &Node) -> Resources {
        let mut resources = Resources::default();
        for block in root.all("resources") {
            self.check_keys(&block, &[&["repositories", "pipelines", "containers", "builds", "packages", "webhooks"]]);
            let listed = |kind: &str| if block.is_map() { items(&block, kind) } else { Vec::new() };
            let old_style = if block.is_map() { Vec::new() } else { block.items() };
            let kinds = ["repositories", "pipelines", "containers", "builds", "packages", "webhooks"];
            for item in kinds.into_iter().flat_map(listed).chain(old_style) {
                self.resource(&item, &mut resources);
            }
        }
        resources
    }

    fn resource(&mut self, item: &Node, resources: &mut Resources) {
        let kinds = ["container", "pipeline", "repository", "repo", "build", "package", "webhook"];
        let Some(kind) = kinds.into_iter().find(|kind| item.get(kind).is_some()) else {
            return self.report(
                Difference::ITEM_UNKNOWN,
                &item.span,
                "this resource is of no known kind, and is left out",
            );
        };
        let alias = constant(item, kind);
        match kind {
            "container" => resources.containers.push((alias.clone(), self.container(item))),
            "pipeline" => return resources.pipelines.push(self.pipeline_resource(item, alias)),
            "repository" => {
                self.check_keys(item, &[&["repository", "endpoint", "trigger", "name", "type", "ref", "clean"]]);
                let on_github = constant(item, "type").to_lowercase().starts_with("github");
                let (name, reference) = (text(item, "name"), self.runtime_text(item, "ref"));
                resources.repositories.push(Repository { alias: alias.clone(), on_github, name, reference });
            }
            "repo" => self.check_keys(item, &[&["repo", "clean"]]),
            _ => self.report(
                Difference::RESOURCE_LEFT_OUT,
                &item.span,
                format!("{kind} resource `{alias}` has no counterpart in Actions"),
            ),
        }
        if has_trigger(item) || kind == "webhook" {
            let message = format!(
                "{kind} `{alias}` no longer starts this workflow; have its source send a repository_dispatch event"
            );
            self.report(Difference::RESOURCE_TRIGGER_DROPPED, &item.span, message);
        }
    }

    fn pipeline_resource(&mut self, item: &Node, alias: String) -> PipelineResource {
        self.check_keys(item, &[&["pipeline", "project", "source", "version", "branch", "tags", "trigger"]]);
        let trigger = item.get("trigger").filter(|_| has_trigger(item));
        let trigger = trigger.filter(|trigger| {
            let needs_tags = trigger.get("tags").is_some();
            if needs_tags {
                let message = format!(
                    "runs have no tags in Actions, so `{alias}` no longer starts this workflow; start it by hand"
                );
                self.report(Difference::PIPELINE_TRIGGER_NEEDS_TAGS, &trigger.span, message);
            }
            !needs_tags
        });
        let in_trigger =
            ["stages"].into_iter().filter(|key| trigger.as_ref().is_some_and(|trigger| trigger.get(key).is_some()));
        for key in ["version", "tags"].into_iter().filter(|key| item.get(key).is_some()).chain(in_trigger) {
            let message =
                format!("`{key}` of pipeline resource `{alias}` has no counterpart: any successful run counts");
            self.report(Difference::PIPELINE_RESOURCE_FILTER_DROPPED, &item.span, message);
        }
        let source = constant(item, "source");
        PipelineResource {
            span: item.span.clone(),
            source: source.rsplit(['\\', '/']).next().filter(|name| !name.is_empty()).unwrap_or(&alias).to_owned(),
            alias,
            project: item.get("project").map(|_| constant(item, "project")),
            branch: text(item, "branch"),
            chosen_run: Expr::NULL,
            may_repeat_artifact_names: false,
            trigger: trigger.map(|trigger| match trigger.get("branches") {
                Some(_) => self.filter(&trigger, "branches"),
                None if trigger.expr().is_none() && !trigger.is_map() => self.filter(item, "trigger"),
                None => Filter::default(),
            }),
        }
    }

    pub(super) fn container(&mut self, node: &Node) -> Container {
        self.check_keys(node, &[CONTAINER_KEYS]);
        if node.get("mountReadOnly").is_some() {
            self.report(
                Difference::CONTAINER_MOUNTS_WRITABLE,
                &node.span,
                "`mountReadOnly` has no counterpart: the runner's folders are writable",
            );
        }
        let in_registry = match (text(node, "registry"), text(node, "repository")) {
            (registry, _) if registry.is_empty() => Expr::NULL,
            (registry, repository) => Expr::concat([registry, Expr::text(".azurecr.io/"), repository]),
        };
        let images = vec![
            self.runtime_text(node, "image"),
            self.runtime(&scalar(node), &node.span),
            self.runtime_text(node, "alias"),
            in_registry,
        ];
        Container {
            image: Expr::call(Function::Coalesce, images),
            is_an_image: node.is_map() && node.get("alias").is_none(),
            endpoint: Expr::call(Function::Coalesce, vec![text(node, "endpoint"), text(node, "registry")]),
            options: text(node, "options"),
            env: pairs_of(node, "env"),
            ports: texts(node, "ports"),
            volumes: texts(node, "volumes"),
            maps_docker_socket: flag(node, "mapDockerSocket", false),
        }
    }
}
