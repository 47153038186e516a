//! A job's container and its services.

use crate::actions::{self as gh, Context, Key};
use crate::azure::expr::{Expr, Function as F, logic};
use crate::azure::pipeline::Container;
use crate::base::conversion::Origin;
use crate::base::finding::{Code, Difference};
use crate::base::limits::ALTERNATIVES;
use crate::translate::bind::Binder;

const DOCKER_SOCKET: &str = "/var/run/docker.sock:/var/run/docker.sock";

pub(super) fn container(binder: &mut Binder<'_>, written: &Container, is_service: bool) -> gh::Container {
    let resolved = binder.plan.variables.resolve(&written.image);
    let named = binder.plan.variables.expand(&resolved);
    let resources = if written.is_an_image { &[] } else { binder.facts.pipeline.resources.containers.as_slice() };
    let resource =
        |name: &Expr| resources.iter().find(|(alias, _)| name.is(alias).is_true()).map(|(_, resource)| resource);
    let cases = logic::cases(&named).or_else(|| cases_of_an_open_name(binder, &named, written, resources));
    let cases = cases.filter(|cases| cases.iter().any(|(_, name)| resource(name).is_some()));
    let choices: Vec<(Expr, Container)> = match cases {
        Some(cases) => cases
            .into_iter()
            .map(|(guard, name)| {
                (guard, resource(&name).cloned().unwrap_or(Container { image: name, ..written.clone() }))
            })
            .collect(),
        None => vec![(Expr::TRUE, written.clone())],
    };
    let chosen = |field: &dyn Fn(&Container) -> Expr| {
        logic::select(choices.iter().map(|(guard, container)| (guard.clone(), field(container))))
    };
    let Some((_, first)) = choices.first() else { return gh::Container::default() };
    if choices.iter().any(|(_, other)| !can_be_one_choice(first, other)) {
        binder.note(
            Code::UnsupportedFeature,
            "the containers that this job chooses from differ in more than their image and options",
        );
    }
    if binder.plan.runner.os_name() == "windows" {
        binder.note(Code::UnsupportedFeature, "Actions runs containers on Linux only");
    } else if !is_service {
        binder.note(
            Difference::CONTAINER_USER,
            "steps in the container run as the image's user, where Azure adds a user with sudo",
        );
    }
    let options = chosen(&|container| container.options.clone());
    if let Some(refused) =
        ["--network", "--net ", "--net=", "--entrypoint"].into_iter().find(|flag| options.at_defaults().contains(flag))
    {
        binder.note(
            Difference::CONTAINER_OPTION,
            format!("GitHub does not support `{}` among a container's options", refused.trim_end_matches([' ', '='])),
        );
    }
    let mut list = |items: &[Expr]| {
        items
            .iter()
            .map(|item| binder.text(item, Key::JobSetting))
            .filter(|item| !item.is_empty())
            .collect::<Vec<gh::Value>>()
    };
    let (ports, mut volumes) = (list(&first.ports), list(&first.volumes));
    if first.maps_docker_socket && is_service {
        volumes.push(DOCKER_SOCKET.into());
    }
    gh::Container {
        image: binder.text(&chosen(&|container| container.image.clone()), Key::JobSetting),
        credentials: registry_credentials(binder, &first.endpoint),
        env: first.env.iter().map(|(name, value)| (name.clone(), binder.text(value, Key::JobEnv))).collect(),
        ports,
        volumes,
        options: binder.text(&options, Key::JobSetting),
    }
}

fn can_be_one_choice(one: &Container, other: &Container) -> bool {
    (&one.env, &one.ports, &one.volumes, &one.endpoint) == (&other.env, &other.ports, &other.volumes, &other.endpoint)
}

/// Text that only the run knows is an image, unless it turns out to be the alias of a resource.
fn cases_of_an_open_name(
    binder: &mut Binder<'_>,
    name: &Expr,
    written: &Container,
    resources: &[(String, Container)],
) -> Option<Vec<(Expr, Expr)>> {
    let fixed_parts = || name.operands(F::Concat).iter().filter_map(Expr::constant);
    let may_be = |alias: &str| fixed_parts().all(|part| alias.to_lowercase().contains(&part.to_lowercase()));
    let (alike, others): (Vec<_>, Vec<_>) = resources
        .iter()
        .filter(|(alias, _)| may_be(alias))
        .partition(|(_, resource)| can_be_one_choice(written, resource));
    let is_the_default = |(alias, _): &&(String, Container)| alias.eq_ignore_ascii_case(&name.at_defaults());
    if alike.len() > ALTERNATIVES || others.iter().any(is_the_default) {
        let span = binder.span().clone();
        binder.shared.findings.diagnostics.take_at_defaults(name, &span, "which container is used");
        return None;
    }
    // A resource with ports is a service, and no job would choose it.
    if let Some((alias, _)) = others.iter().find(|(_, resource)| resource.ports == written.ports) {
        let message =
            format!("only the run knows this container, and it is taken for an image even if it is `{alias}`");
        binder.note(Difference::CONTAINER_ALIAS_NOT_LOOKED_UP, message);
    }
    let aliases = alike.iter().map(|(alias, _)| (name.is(alias), Expr::text(alias)));
    Some(aliases.chain([(Expr::TRUE, name.clone())]).collect())
}

/// Azure runs steps as a user who owns the workspace. The image's user does not, and git then refuses to work there.
pub(super) fn trust_the_workspace(binder: &Binder<'_>) -> Option<gh::Step> {
    binder.unit.job.container.as_ref()?;
    let step =
        gh::Step::in_any_bash("if command -v git > /dev/null; then git config --global --add safe.directory '*'; fi");
    let working_directory = binder.plan.layout.workspace_as_working_directory();
    Some(gh::Step { working_directory, ..step }.named("Let git work in the container").for_set_up())
}

fn registry_credentials(binder: &mut Binder<'_>, endpoint: &Expr) -> gh::Values {
    let resolved = binder.plan.variables.resolve(endpoint);
    let (expanded, span) = (binder.plan.variables.expand(&resolved), binder.span().clone());
    binder.shared.findings.diagnostics.take_at_defaults(&expanded, &span, "which connection pulls a container");
    let name = expanded.at_defaults();
    if name.is_empty() {
        return gh::Values::default();
    }
    let prefix = binder.shared.checklist.connection_prefix(binder.facts.organisation(), &name);
    let mut field = |key: &str| {
        let secret = binder.setting(
            Context::Secret,
            &format!("{prefix}_{}", key.to_uppercase()),
            Origin::Connection(name.clone()),
        );
        binder.lowered_text(&secret)
    };
    ["username", "password"].into_iter().map(|key| (key.to_owned(), field(key))).collect()
}
