//! Starts a job: its legs, and for each the variables, the agent and the folders.

use std::rc::Rc;

use super::predefined::{self, LegPlace, SourceFolders};
use super::scope::{Level, Outputs, Past, RunScope, bind, definitions, members};
use super::units::Unit;
use super::variables::JobVariables;
use super::{World, steps};
use crate::azure::expr::Expr;
use crate::azure::organisation::Os;
use crate::azure::pipeline::{Action, Pipeline, Strategy, Variable};
use crate::base::limits;
use crate::verify::model::probe::Probe;
use crate::verify::model::scenario::{REPOSITORY, TYPED_IN};
use crate::verify::model::symbols::{UNKNOWN, canonical};
use crate::verify::model::trace::{Ending, JobRun, LegRun, PipelineStep, System, Variables};

pub struct Start<'a> {
    pub pipeline: &'a Pipeline,
    pub world: &'a World<'a>,
    pub unit: &'a Unit<'a>,
    pub place: Option<usize>,
    pub past: Past<'a>,
}

/// A leg's name and variables.
type Leg = (String, Vec<(String, Expr)>);

impl<'a> Start<'a> {
    pub fn run(
        &self,
        of_the_run: &Rc<Variables>,
        run: &mut JobRun<PipelineStep>,
        outputs: &mut Outputs,
        probe: &mut Probe,
    ) {
        let legs = self.legs(of_the_run, probe).unwrap_or_else(|| {
            run.is_in_doubt = true;
            vec![(UNKNOWN.to_string(), Vec::new())]
        });
        let mut ran: Vec<LegRun<PipelineStep>> = Vec::new();
        for (at, (name, values)) in legs.iter().enumerate() {
            let mut predefined = Variables::clone(of_the_run);
            predefined::add_of_the_job(
                &mut predefined,
                self.unit,
                &LegPlace { name, position: at + 1, total: legs.len() },
            );
            let earlier =
                self.past.stages.all.iter().flat_map(|stage| &stage.jobs).chain(self.past.jobs.all.iter().copied());
            let changed_number = outputs
                .build_number
                .as_ref()
                .or(earlier.filter_map(|job| job.outputs.build_number.as_ref()).next_back());
            predefined.extend(changed_number.map(|number| ("BUILD_BUILDNUMBER".to_owned(), number.clone())));

            let mut variables = self.variables(Rc::new(predefined), values, probe);
            variables.sometimes_set.extend(legs.iter().flat_map(|(_, values)| values).map(|(name, _)| canonical(name)));
            variables.follows_a_step = run.is_in_doubt && name.contains(UNKNOWN);
            let mut leg: LegRun<PipelineStep> = LegRun::new(name.clone());
            leg.matrix_values = values.iter().map(|(_, value)| self.text(value, &variables, probe)).collect();
            leg.system = self.system(&variables, probe);
            let folders = self.source_folders(&variables, probe);
            predefined::add_of_the_agent(Rc::make_mut(&mut variables.predefined), leg.system, &folders);
            leg.environment =
                self.unit.deployment().map(|deployment| self.text(&deployment.environment, &variables, probe));
            leg.container = self.container(&variables, probe);
            let tolerates_failure =
                self.text(&self.unit.job.continue_on_error, &variables, probe).eq_ignore_ascii_case("true");

            steps::run(self, at == 0, variables, &mut leg, outputs, probe);
            if leg.ending == Ending::Failed && tolerates_failure {
                leg.ending = Ending::SucceededWithIssues;
            }
            run.ending = run.ending.max(leg.ending);
            ran.push(leg);
        }
        run.legs = ran.into();
    }

    fn variables(&self, predefined: Rc<Variables>, of_leg: &[(String, Expr)], probe: &mut Probe) -> JobVariables<'a> {
        let layers: [&[Variable]; 3] = [&self.pipeline.variables, &self.unit.stage.variables, &self.unit.job.variables];
        let mut all = definitions(&layers, self.world);
        all.extend(of_leg.iter().map(|(name, value)| (name.as_str(), value)));
        bind((&all, &members(&layers, self.world)), self.world, predefined, (self.past, Level::Job), probe)
    }

    /// A setting of the job, with its macros replaced.
    fn text(&self, value: &Expr, variables: &JobVariables<'_>, probe: &mut Probe) -> String {
        let scope = RunScope { world: self.world, variables, past: self.past, level: Level::Job };
        variables.expand(scope.text(value, probe).trim())
    }

    /// `None` if only a real run can tell them.
    fn legs(&self, predefined: &Rc<Variables>, probe: &mut Probe) -> Option<Vec<Leg>> {
        let mut computed = |value: &Expr| {
            let variables = self.variables(predefined.clone(), &[], probe);
            self.text(value, &variables, probe)
        };
        let legs: Vec<Leg> = match &self.unit.job.strategy {
            Strategy::Single if self.unit.deployment().is_some_and(|deployment| deployment.on_machines) => return None,
            Strategy::Single => Vec::new(),
            Strategy::Matrix(legs) => legs.iter().map(|leg| (leg.name.clone(), leg.values.clone())).collect(),
            Strategy::Parallel(count) => {
                // Azure's docs do not say what a count of zero does.
                let count: usize =
                    computed(count).parse().ok().filter(|count| (1..=limits::SIMULATED_LEGS).contains(count))?;
                (1..=count).map(|slice| (format!("Job{slice}"), Vec::new())).collect()
            }
            Strategy::Computed(json) => legs_of_json(&computed(json))?,
        };
        Some(if legs.is_empty() { vec![(String::new(), Vec::new())] } else { legs })
    }

    fn system(&self, variables: &JobVariables<'_>, probe: &mut Probe) -> Option<System> {
        let pool = self.unit.pool;
        let (name, image) = (self.text(&pool.name, variables, probe), self.text(&pool.image, variables, probe));
        let configured = [&name, &image].into_iter().find_map(|name| self.world.organisation.pool(name)?.os);
        let configured = configured.map(|os| match os {
            Os::Linux => System::Linux,
            Os::Windows => System::Windows,
            Os::Macos => System::MacOs,
        });
        let demanded = pool.demands.iter().find_map(|demand| {
            let demand = self.text(demand, variables, probe).to_lowercase();
            System::of_labels([demand.strip_prefix("agent.os -equals ")?.trim()])
        });
        let is_private = !["", "Azure Pipelines"].contains(&name.as_str());
        let of_private_pool = demanded.or_else(|| self.world.settings.system_of_pool(&name)).filter(|_| is_private);
        // The YAML may not tell a private pool's system, and then it is that of the runners that were asked for.
        configured.or(of_private_pool).or_else(|| match (name.as_str(), image.as_str()) {
            ("" | "Azure Pipelines", "") => Some(System::Linux),
            ("" | "Azure Pipelines", image) if let Some(system) = System::of_labels([image]) => Some(system),
            ("" | "Azure Pipelines", image) if image.starts_with(TYPED_IN) => None,
            _ => self.world.systems_of_runners.get(&self.place?).copied(),
        })
    }

    fn container(&self, variables: &JobVariables<'_>, probe: &mut Probe) -> Option<String> {
        let container = self.unit.job.container.as_ref()?;
        let written = self.text(&container.image, variables, probe);
        let mut resources = self.pipeline.resources.containers.iter();
        let resource = resources.find(|(alias, _)| !container.is_an_image && alias.eq_ignore_ascii_case(&written));
        Some(resource.map_or(written.clone(), |(_, container)| self.text(&container.image, variables, probe)))
            .filter(|image| !image.is_empty())
    }

    fn source_folders(&self, variables: &JobVariables<'_>, probe: &mut Probe) -> SourceFolders {
        let enabled = self.unit.steps.iter().filter(|step| !step.enabled.is_false());
        let checkouts = enabled.filter_map(|step| match &step.action {
            Action::Checkout { repository, options } if !repository.eq_ignore_ascii_case("none") => {
                Some((repository, options))
            }
            _ => None,
        });
        let checkouts: Vec<(&String, &Vec<(String, Expr)>)> = checkouts.collect();
        let usual = || "s".to_owned();
        let mut folders = SourceFolders { sources: usual(), own_repository: usual(), working_directory: usual() };
        // A release has one folder, and checks repositories out below it.
        if self.pipeline.is_release {
            return folders;
        }
        let is_only = checkouts.len() == 1;
        for (repository, options) in checkouts {
            let mut option = |name: &str| {
                let value = options.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
                value.map(|(_, value)| self.text(value, variables, probe)).filter(|text| !text.is_empty())
            };
            let is_own = repository.eq_ignore_ascii_case("self");
            let custom = option("path").map(|path| path.trim_start_matches("./").trim_matches(['/', '\\']).to_owned());
            let mut resources = self.pipeline.resources.repositories.iter();
            let resource = resources.find(|resource| resource.alias.eq_ignore_ascii_case(repository));
            let name = resource.map_or(REPOSITORY.to_owned(), |resource| resource.name.at_defaults());
            let name = name.rsplit('/').next().unwrap_or_default();
            let path = custom.clone().unwrap_or(if is_only { usual() } else { format!("s/{name}") });
            if is_only || option("workspaceRepo").is_some_and(|flag| flag.eq_ignore_ascii_case("true")) {
                folders.working_directory = path.clone();
            }
            if is_only || (is_own && custom.is_some()) {
                folders.own_repository = path.clone();
            }
            if is_only {
                folders.sources = path;
            }
        }
        folders
    }
}

/// Azure also accepts single quotes in this JSON.
fn legs_of_json(text: &str) -> Option<Vec<Leg>> {
    let json = if text.contains('"') { text.to_owned() } else { text.replace('\'', "\"") };
    let legs: serde_json::Map<String, serde_json::Value> = serde_json::from_str(&json).ok()?;
    let leg = |(name, values): (String, serde_json::Value)| {
        let text = |value: &serde_json::Value| value.as_str().map_or(value.to_string(), str::to_owned);
        Some((name, values.as_object()?.iter().map(|(name, value)| (name.clone(), Expr::text(text(value)))).collect()))
    };
    legs.into_iter().take(limits::SIMULATED_LEGS).map(leg).collect()
}
