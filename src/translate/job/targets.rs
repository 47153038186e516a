//! Jobs whose steps do not all run in one place, because some have a `target`.
//!
//! A job's container in Actions takes every step. Such a job therefore runs on the host, starts its containers itself,
//! and enters one through the `shell` of each script that belongs there.

use super::container;
use crate::actions::{self as gh, Context};
use crate::azure::expr::Expr;
use crate::azure::pipeline::{Container, Step};
use crate::base::collections::IndexSet;
use crate::base::finding::{Code, Difference};
use crate::translate::bind::Binder;
use crate::translate::names::identifier;
use crate::translate::plan::Work;

const HOST: &str = "host";
/// What the helper calls the job's own container.
const OF_THE_JOB: &str = "job";
const DOCKER_SOCKET: &str = "/var/run/docker.sock:/var/run/docker.sock";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Target<'p> {
    Host,
    ContainerOfTheJob,
    /// The alias of a container resource.
    Resource(&'p str),
}

impl Target<'_> {
    fn name(self) -> Option<String> {
        match self {
            Self::Host => None,
            Self::ContainerOfTheJob => Some(OF_THE_JOB.to_owned()),
            Self::Resource(alias) => Some(format!("resource-{}", identifier(alias))),
        }
    }
}

fn target_of<'p>(binder: &Binder<'_>, step: &'p Step) -> Target<'p> {
    let of_the_job = binder.unit.job.container.as_ref();
    match step.target.as_deref() {
        Some(name) if name.eq_ignore_ascii_case(HOST) => Target::Host,
        Some(alias) if !of_the_job.is_some_and(|own| own.image.is(alias).is_true()) => Target::Resource(alias),
        _ if of_the_job.is_some() => Target::ContainerOfTheJob,
        _ => Target::Host,
    }
}

/// Whether some step runs elsewhere than the job says.
pub(super) fn are_mixed(binder: &Binder<'_>) -> bool {
    let usual = if binder.unit.job.container.is_some() { Target::ContainerOfTheJob } else { Target::Host };
    binder.unit.steps.iter().any(|step| step.target.is_some() && target_of(binder, step) != usual)
}

/// The container that the helper has to enter for this step, if any.
pub(super) fn container_to_enter(binder: &Binder<'_>, step: &Step) -> Option<String> {
    target_of(binder, step).name().filter(|_| are_mixed(binder))
}

/// Makes a script run in the container. The runner knows its named shells only as the first word, so they are spelt out.
pub(super) fn enter(step: &mut gh::Step, container: &str) {
    let shell = match step.shell.as_deref() {
        None => gh::LENIENT_BASH,
        Some("bash") => "bash -eo pipefail {0}",
        Some("python") => "python {0}",
        Some("pwsh") => {
            // PowerShell needs a file whose name ends in `.ps1`, which the helper makes.
            step.effects.helper_commands.insert("run".to_owned());
            "ado2gha-run pwsh {0}"
        }
        Some(spelt_out) => spelt_out,
    };
    step.shell = Some(format!("ado2gha-tool container exec {container} -- {shell}"));
    step.effects.helper_commands.insert("container".to_owned());
}

pub(super) fn note_action_on_the_host(binder: &mut Binder<'_>, work: &Work) {
    if let Work::Uses { action, .. } = work {
        binder
            .note(Difference::ACTION_ON_THE_HOST, format!("`{action}` runs on the host, not in the step's container"));
    }
}

/// The steps that start the job's containers, and those that remove them at its end.
pub(super) fn start_and_stop(binder: &mut Binder<'_>) -> (Vec<gh::Step>, Vec<gh::Step>) {
    let (mut starts, mut stops) = (Vec::new(), Vec::new());
    if !are_mixed(binder) {
        return (starts, stops);
    }
    let unit = binder.unit;
    let targets: IndexSet<Target<'_>> = unit.steps.iter().map(|step| target_of(binder, step)).collect();
    for target in targets {
        let (Some(name), Some(written)) = (target.name(), definition(binder, target)) else { continue };
        let mut settings = container::container(binder, &written, false);
        if written.maps_docker_socket {
            settings.volumes.push(DOCKER_SOCKET.into());
        }
        starts.extend(sign_in(&settings));
        starts.push(start(&name, settings, !unit.job.services.is_empty()));
        let stop = with_helper(format!("ado2gha-tool container stop {name}")).named("Remove the container");
        stops.push(gh::Step { condition: Some(gh::Expr::call("always", [])), ..stop });
    }
    (starts, stops)
}

fn definition(binder: &mut Binder<'_>, target: Target<'_>) -> Option<Container> {
    let alias = match target {
        Target::Host => return None,
        Target::ContainerOfTheJob => return binder.unit.job.container.clone(),
        Target::Resource(alias) => alias,
    };
    let mut resources = binder.facts.pipeline.resources.containers.iter();
    let found = resources.find(|(name, _)| Expr::text(name.as_str()).is(alias).is_true());
    if found.is_none() {
        binder.note(
            Code::UnsupportedFeature,
            format!("a step's target `{alias}` is no container resource of the pipeline"),
        );
    }
    found.map(|(_, resource)| resource.clone())
}

fn with_helper(command: String) -> gh::Step {
    let mut step = gh::Step::in_any_bash(command).for_set_up();
    step.effects.helper_commands.insert("container".to_owned());
    step
}

/// Docker takes the first part of an image's name for a registry only if it looks like a host.
fn sign_in(settings: &gh::Container) -> Option<gh::Step> {
    const SCRIPT: &str = "case ${IMAGE%%/*} in \"$IMAGE\") registry= ;; *[.:]*) registry=${IMAGE%%/*} ;; *) registry= ;; esac\n\
        docker login --username \"$USERNAME\" --password-stdin ${registry:+\"$registry\"} <<< \"$PASSWORD\"\n";
    if settings.credentials.is_empty() {
        return None;
    }
    let mut step = gh::Step::running(SCRIPT, "bash").named("Sign in to the container's registry").for_set_up();
    step.env.insert("IMAGE".to_owned(), settings.image.clone());
    step.env.extend(settings.credentials.iter().map(|(name, value)| (name.to_uppercase(), value.clone())));
    Some(step)
}

fn start(name: &str, settings: gh::Container, has_services: bool) -> gh::Step {
    let mut arguments: Vec<(&str, gh::Value)> = Vec::new();
    arguments.extend(settings.ports.into_iter().map(|port| ("--publish=", port)));
    arguments.extend(settings.volumes.into_iter().map(|volume| ("--volume=", volume)));
    if has_services {
        arguments.push(("--network=", gh::Expr::from(Context::Job("container".into())).property("network").into()));
    }
    let variables = settings.env.into_iter().map(|(name, value)| gh::Value::join([format!("{name}=").into(), value]));
    arguments.extend(variables.map(|variable| ("--env=", variable)));
    let lines = arguments.into_iter().flat_map(|(option, value)| [option.into(), value, "\n".into()]);

    let mut step = with_helper(format!("ado2gha-tool container start {name}")).named("Start the container");
    let env = [
        ("CONTAINER_IMAGE", settings.image),
        ("CONTAINER_OPTIONS", settings.options),
        ("CONTAINER_ARGUMENTS", gh::Value::join(lines)),
        ("WORKFLOW_ENV", gh::Expr::call("toJSON", [Context::All(gh::Root::Env).into()]).into()),
    ];
    step.env
        .extend(env.into_iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| (name.to_owned(), value)));
    step
}
