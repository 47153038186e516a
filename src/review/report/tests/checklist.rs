use RequirementKind::{Environment, Federation, Runner, Secret, SecretOrVariable, Variable};
use serde_json::json;

use super::*;

fn checklist(needs: Vec<Vec<Requirement>>) -> Vec<Value> {
    let with_needs = |(at, requirements)| Converted { requirements, ..pipeline(&format!("p{at}.yml")) };
    let report = parsed(needs.into_iter().enumerate().map(with_needs).collect(), Format::Json);
    report["repositories"][0]["checklist"].as_array().unwrap().clone()
}

fn outside(name: &str, groups: &[&str], environment: Option<&str>) -> Requirement {
    let origin = Origin::Variable { name: name.into(), groups: groups.iter().map(|group| group.to_string()).collect() };
    Requirement { origin, ..need(SecretOrVariable, "API_KEY", environment) }
}

fn words(item: &Value) -> Vec<String> {
    shlex::split(item["command"].as_str().unwrap()).unwrap()
}

#[test]
fn items_come_in_the_order_of_the_work_with_their_commands() {
    let name = "Bob's $(prod)/eu";
    let items = checklist(vec![vec![
        need(Runner, "self-hosted, big pool", None),
        need(Variable, "REGION", None),
        need(Secret, "TOKEN", Some(name)),
        need(Environment, name, None),
    ]]);
    let environment = "repos/{owner}/{repo}/environments/Bob%27s%20%24%28prod%29%2Feu";
    assert_eq!(words(&items[0]), ["gh", "api", "--method", "PUT", environment]);
    assert_eq!(words(&items[1]), ["gh", "secret", "set", "TOKEN", "--env", name]);
    assert_eq!(items[2]["command"], "gh variable set REGION");
    assert!(items[3]["note"].as_str().unwrap().contains("--labels 'self-hosted,big pool'"), "{}", items[3]);
}

#[test]
fn a_federation_trusts_its_environment_and_reads_the_client_id() {
    let items =
        checklist(vec![vec![need(Federation, "PROD", Some("it's:live")), need(Variable, "PROD_CLIENT_ID", None)]]);
    let command = items[1]["command"].as_str().unwrap();
    assert!(command.contains(r#"--id "$(gh variable get PROD_CLIENT_ID)""#), "{command}");
    assert!(command.contains(r#".sub_claim_prefix + ":environment:it'\''s%3Alive""#), "{command}");

    let items = checklist(vec![vec![need(Federation, "PROD", None)]]);
    let command = items[0]["command"].as_str().unwrap();
    assert!(command.contains("${CLIENT_ID:?}") && command.contains(":ref:refs/heads/"), "{command}");
}

#[test]
fn a_name_that_only_a_run_knows_gets_no_command() {
    let items = checklist(vec![vec![need(Environment, "${{ inputs.target }}", None)]]);
    assert_eq!(items[0]["command"], Value::Null);
    assert!(items[0]["note"].as_str().unwrap().contains("run time"));
}

#[test]
fn one_item_lists_all_who_use_it() {
    let items = checklist(vec![vec![need(SecretOrVariable, "token", None)], vec![need(Secret, "TOKEN", None)]]);
    assert_eq!((items.len(), &items[0]["kind"]), (1, &json!("secret")));
    let users = json!([{"pipeline": "p0.yml", "jobs": ["deploy"]}, {"pipeline": "p1.yml", "jobs": ["deploy"]}]);
    assert_eq!(items[0]["usedBy"], users);
}

#[test]
fn one_name_for_several_values_is_a_warning() {
    let warning = |first, second| checklist(vec![vec![first], vec![second]])[0]["warning"].as_str().map(String::from);
    let test = || outside("apiKey", &["test"], None);
    assert!(warning(test(), outside("apiKey", &["production"], None)).unwrap().contains("different variable groups"));
    assert!(warning(test(), outside("api.key", &["test"], None)).unwrap().contains("Different names"));
    assert!(warning(outside("apiKey", &[], None), outside("apiKey", &[], None)).unwrap().contains("own value"));
    assert_eq!(warning(test(), outside("APIKEY", &["Test"], None)), None);
    assert_eq!(warning(test(), outside("apiKey", &["production"], Some("production"))), None);
}

#[test]
fn checks_say_which_can_be_required() {
    let mut nightly = Converted { jobs: vec![job("lint", &["Lint"])], ..pipeline("nightly.yml") };
    nightly.workflow.as_mut().unwrap().text = "on:\n  workflow_dispatch:\n".into();
    let report = parsed(
        vec![
            Converted { jobs: vec![job("build", &["Build"]), job("lint", &["Lint"])], ..pipeline("a.yml") },
            Converted { jobs: vec![job("build", &["Build"]), job("legs", &[])], ..pipeline("b.yml") },
            nightly,
        ],
        Format::Json,
    );
    let checks = &report["repositories"][0]["checks"];
    assert_eq!(checks[0]["names"], json!(["Build", "Lint"]));
    assert_eq!(
        checks[0]["warnings"],
        json!(["Another workflow also reports `Build`: rename the job before you require it."])
    );
    assert!(checks[1]["warnings"][0].as_str().unwrap().contains("`legs`"));
    assert_eq!((&checks[0]["onPullRequests"], &checks[2]["onPullRequests"]), (&json!(true), &json!(false)));
}
