use super::*;

pub fn render(body: &str, inputs: &[(&str, &str)]) -> Rendered {
    load(&[("a.yml", &acme(body))]).unwrap().find("Acme", None).unwrap().render(&call(1, inputs)).unwrap()
}

pub fn code(step: &RenderedStep) -> &str {
    match &step.action {
        RenderedAction::Run { code, .. } | RenderedAction::Script { code, .. } => code,
        other => panic!("{other:?}"),
    }
}

/// Renders `value` with the input `x`. In both, `§` is a placeholder, `®` a rooted one and `»` the way to the sources.
fn value(value: &str, x: &str) -> String {
    let (open, rooted) = (placeholder(10), open_value(1, PathStart::Absolute, Content::Word));
    let body = format!("inputs: {{x: {{}}}}\nsteps:\n  - run: {}", serde_json::Value::from(value));
    let rendered = render(&body, &[("x", &x.replace('§', &open).replace('®', &rooted))]);
    rendered
        .steps
        .first()
        .map_or("", code)
        .replace(&open, "§")
        .replace(&rooted, "®")
        .replace(&Placeholder::ToSources.to_string(), "»")
}

fn assert_filter(filter: &str, cases: &[(&str, &str)]) {
    for (input, expected) in cases {
        assert_eq!(value(&format!("{{= x {filter} =}}"), input), *expected, "{input} {filter}");
    }
}

#[test]
fn a_word_is_quoted_only_if_need_be() {
    let both = [("a/b.sln", "a/b.sln"), ("", "''"), ("a $b", "'a $b'"), ("it's", "\"it's\""), ("$(pwd)", "'$(pwd)'")];
    let opaque = [("$(Agent.TempDirectory)/a", "\"$(Agent.TempDirectory)/a\""), ("${{ a['b'] }}", "\"${{ a['b'] }}\"")];
    for filter in ["| quote", "| quote_pwsh"] {
        assert_filter(filter, &both);
        assert_filter(filter, &opaque);
    }
    assert_filter("| quote", &[(r#"§ "$a\`"#, r#""§ \"\$a\\\`""#), ("~/a", "'~/a'")]);
    assert_filter("| quote_pwsh", &[(r#"§ "$a\"#, r#""§ `"`$a\""#), ("-a", "'-a'"), ("a,b", "'a,b'"), ("’", "\"’\"")]);
    assert_filter("| quote_pwsh(always=true)", &[("a", "'a'")]);
    assert_filter("| lines | quote", &[(" a \n\n*.b", "a '*.b'")]);
}

#[test]
fn arguments_are_split_without_a_shell() {
    let bash = [
        (r#"-c  "a b" /p:X="1;2" "" *"#, "-c 'a b' '/p:X=1;2' '' '*'"),
        (r#""a\"b" "c\\" d\e"#, r#"'a"b' 'c\\' 'd\e'"#),
        (r#"§ "§" -o=§/a;b "a §""#, r#"§ "§" -o=§'/a;b' "a §""#),
        ("${{ a || 'b c' }}", "${{ a || 'b c' }}"),
    ];
    assert_filter("| args", &bash);
    assert_filter("| args_cmd", &[(r#"a\b 1>2 5% § "c d\\" "e\"f""#, r#"a\b "1>2" "5%%" § "c d\\\\" "e""f""#)]);
    assert_filter("| args_pwsh", &[(r#"-Force -Da.b § /p:A=§;b "c d""#, r#"-Force '-Da.b' § "/p:A=§;b" 'c d'"#)]);
}

#[test]
fn only_relative_paths_get_a_prefix() {
    let absolute =
        ["/a", "C:/a", "~/a", "$(Agent.TempDirectory)/a", "${{ runner.temp }}", "®/a"].map(|path| (path, path));
    assert_filter("| rooted", &absolute);
    assert_filter("| action_path", &absolute);
    let sources = "$(System.DefaultWorkingDirectory)";
    assert_filter("| rooted", &[("", sources), (".", sources), ("./§", &format!("{sources}/§"))]);
    assert_filter("| rooted(from='.')", &[("a", "a")]);
    assert_filter("| rooted(from='b')", &[("a", &format!("{sources}/a"))]);
    assert_filter("| action_path", &[("", ""), (".", "»."), ("a\n!b\n!/c", "»a\n!»b\n!/c")]);
}

#[test]
fn filters_and_tests_keep_out_of_placeholders() {
    assert_filter("| folder", &[("a/b/c", "a/b"), ("/a", "/"), ("${{ 'a/b' }}", ".")]);
    assert_filter("| file_name", &[("a/b/c§", "c§"), ("a", "a")]);
    assert_filter("| env_name", &[("a-§.b", "A_§_B")]);
    assert_filter("| replace(from='0', to='x')", &[("1.0-§", "1.x-§")]);
    assert_filter("is glob", &[("a/*", "true"), ("!a", "true"), ("a\nb", "true"), ("§/${{ a[0] }}", "false")]);
    assert_filter("is open", &[("a§", "true"), ("®", "true"), ("$(pwd)", "false")]);
}

#[test]
fn tags_leave_no_gaps_but_the_users_text_is_kept() {
    let code = "a {= x =} {= x =} b {= x =}\n  {% if x %}\n  c\n  {% endif %}\n{% if x %}d{% endif %}\n\n  e\n";
    assert_eq!(value(code, ""), "a b\n\n  e");
    assert_eq!(value(code, "1"), "a 1 1 b 1\n  c\nd\n\n  e");
    assert_eq!(value("a {%- if x -%}\n b {%- endif %}\n  {%- if x %} c{% endif %}", "1"), "ab c");
    assert_eq!(value("{% set y %}{= x =} b\n{% endset %}{= y | trim | quote =} {= '' =} c", "a"), "'a b' c");
    let script = "a  \n\n\n  {= b =} {% c %}\n\t\n<d>";
    assert_eq!(value("{% if x %}\n{= x =}\n{% endif %}\n", script), script);
}

#[test]
fn the_first_variant_that_holds_is_used() {
    let body = "inputs:\n  mode: {options: [Sign, Verify]}\n  fast: {type: bool}\n  key: {}\nnote: always\nvariants:\n\
                - when: {mode: sign, fast: true, key: '*'}\n  steps: [{run: '{= mode =} {% if fast %}now{% endif %}'}]\n\
                - when: {key: '', os: [linux, macos]}\n  todo: [no key, '{% if fast %}fast{% endif %}']";
    let rendered = render(body, &[("mode", "SIGN"), ("fast", "True"), ("key", "k")]);
    assert_eq!((code(&rendered.steps[0]), &rendered.notes[0][..]), ("Sign now", "always"));
    assert_eq!(render(body, &[("fast", "yes")]).todos, ["no key"]);
    assert_eq!(
        render(body, &[("mode", "verify"), ("key", &placeholder(1))]).todos,
        ["The mapping of Acme has no variant for mode: 'Verify', fast: 'false', key: '$(...)', os: 'linux'."]
    );
}

#[test]
fn what_renders_as_empty_is_dropped() {
    let body = "inputs: {x: {}}\nsteps:\n- script: '{= x =}'\n- uses: a/b\n  with: {a: '{= x =}', b: 1.10}\n  \
                sets: {'{= step_name =}.out': o, plain: p}";
    let [step] = &render(body, &[]).steps[..] else { panic!() };
    assert_eq!(
        step.action,
        RenderedAction::Uses { action: "a/b".into(), with: [("b".into(), "1.10".into())].into_iter().collect() }
    );
    assert_eq!(step.sets.keys().collect::<Vec<_>>(), ["plain"]);
}

#[test]
fn an_include_hands_on_its_keys_and_brings_findings_and_permissions() {
    let snippet = "inputs: {loud: {type: bool}, who: {default: all}}\nsetup: a key\npermissions: {contents: read, id-token: write}\n\
                   steps:\n- {name: First, run: a, if: own}\n- run: '{% if loud %}{= who =} {= os =}{% endif %}'";
    let task = acme(
        "permissions: {contents: write}\n\
         steps: [{include: greet, with: {loud: 'TRUE', who: ''}, name: Greet, if: '${{ outer }}', timing: post}]",
    );
    let mappings = load(&[("m/shared/greet.yml", snippet), ("m/a.yml", &task)]).unwrap();
    let rendered = mappings.find("Acme", None).unwrap().render(&call(1, &[])).unwrap();
    let steps = rendered.steps.iter().map(|step| (code(step), step.name.as_deref(), step.condition.as_deref()));
    let expected = [("a", Some("First"), Some("(outer) && (own)")), ("all linux", Some("Greet"), Some("outer"))];
    assert_eq!(steps.collect::<Vec<_>>(), expected);
    assert!(rendered.steps.iter().all(|step| step.timing == Timing::Post));
    assert_eq!(rendered.setup, ["a key"]);
    let permissions: Vec<_> = rendered.permissions.iter().map(|(scope, level)| format!("{scope}: {level}")).collect();
    assert_eq!(permissions, ["contents: write", "contents: read", "id-token: write"]);
}

#[test]
fn a_value_that_cannot_be_rendered_names_its_line() {
    let mappings = load(&[("a.yml", &acme("steps:\n- run: a\n- run: b {= version | lines =}"))]).unwrap();
    let finding = mappings.find("Acme", None).unwrap().render(&call(1, &[])).unwrap_err();
    assert_eq!(finding.span.to_string(), "a.yml:5");
}
