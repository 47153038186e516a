//! Differences in variables, outputs and run numbers.

differences! {
    CI_IS_SET "ci-is-set" VariableDiffers
        "Actions sets `CI=true`, which Azure does not."
    LEG_VARIABLE_IS_EMPTY "leg-variable-is-empty" VariableDiffers
        "A matrix leg that lacks a variable has it empty, where Azure leaves it unset."
    GROUP_VALUE_NOT_EXPANDED "group-value-not-expanded" VariableDiffers
        "A member of a variable group holds an expression or a macro, which a variable on GitHub keeps as text."
    GROUP_MEMBERS_UNKNOWN "group-members-unknown" VariableDiffers
        "The members of a variable group are not known, so only those that the YAML names are passed on."
    VARIABLE_REFERS_TO_ITSELF "variable-refers-to-itself" VariableDiffers
        "A variable refers to itself, which Azure leaves as text. The workflow reads its earlier value, or one from outside the YAML."
    OUTPUT_MAY_HOLD_SECRET "output-may-hold-secret" VariableDiffers
        "A job's output comes from a step that has a secret, and GitHub drops an output that holds one."
    NAME_SHARED_BY_GROUPS "name-shared-by-groups" OutsideValue
        "Two pipelines or jobs read one name on GitHub, but may have taken it from different variable groups."
    TOO_MANY_SETTINGS "too-many-settings" OutsideValue
        "The workflows need more secrets or variables than one repository or environment can hold."
    PIPELINE_NAME_GUESSED "pipeline-name-guessed" AzureOnlyVariable
        "A step reads the pipeline's name, which is not in the YAML, and gets the workflow's name."
    COMMIT_ONLY_ON_PUSH "commit-only-on-push" VariableDiffers
        "Before a checkout, the commit's message and author come from the event, and only a push has them."
    TF_BUILD_IS_SET "tf-build-is-set" VariableDiffers
        "`TF_BUILD` is set because a script reads it, so other tools may take the runner for an Azure agent."
    SCRIPT_READS_UNDEFINED_NAME "script-reads-undefined-name" VariableDiffers
        "A script reads an environment variable that the YAML does not define."
    VARIABLE_NOT_EXPORTED "variable-not-exported" VariableDiffers
        "A variable is not exported, because its name in the environment is taken or it holds a secret in some runs."
    PLAIN_VALUE_OUTLIVES_SECRET "plain-value-outlives-secret" VariableDiffers
        "A script makes a plain variable secret, and its earlier value stays in the environment."
    KEY_IS_ALWAYS_EMPTY "key-is-always-empty" UnknownDependency
        "An expression reads a key that Azure never has, so it is always empty; its author probably meant another."
    DOTTED_NAME_IS_EMPTY "dotted-name-is-empty" UnknownDependency
        "An expression reads a variable with a dot in its name as `variables.a.b`, which is always empty."
    OUTPUT_KEY_IN_DOUBT "output-key-in-doubt" VariableDiffers
        "A deployment's output is read across stages under a key that only some of Azure's docs show."
    RESULT_OF_INDIRECT_DEPENDENCY "result-of-indirect-dependency" VariableDiffers
        "The result of a job or stage that is not in `dependsOn` is read, which Azure may give as empty."
    DEPENDENCIES_AS_JSON "dependencies-as-json" VariableDiffers
        "The JSON of `dependencies` holds only results and the outputs that the YAML shows."
    COMPUTED_VARIABLE_NAME "computed-variable-name" VariableDiffers
        "A variable whose name is put together at run time is found only among the known ones."
    FORK_HAS_NO_VARIABLES "fork-has-no-variables" VariableDiffers
        "A pull request from a fork gets no configuration variables, as it gets no secrets."
    CONDITION_READS_OWN_VARIABLE "condition-reads-own-variable" VariableDiffers
        "A job's condition reads one of the job's own `$[ ]` variables, which is still empty there."
    STEP_ENV_OVERRIDDEN "step-env-overridden" VariableDiffers
        "A step's `env` sets a name that a variable overrides in Azure, so the entry is left out."
    STEP_ENV_NAME_INVALID "step-env-name-invalid" VariableDiffers
        "A name in a step's `env` is not allowed in Actions, and is left out."
    STEP_ENV_IS_EMPTY "step-env-is-empty" VariableDiffers
        "An entry of a step's `env` that only some runs have is empty in the others, not unset."
    CMD_PARSES_TWICE "cmd-parses-twice" VariableDiffers
        "cmd parses this line twice, so text from an outsider can still run as code."
    ARGUMENT_READ_ONCE "argument-read-once" VariableDiffers
        "A call works an argument out once, so it misses what a script that is not at hand may set in the meantime."
    INPUT_IS_ONE_WORD "input-is-one-word" VariableDiffers
        "A value that a script has set reaches a shared file's script as one word, where Azure splits it at spaces."
    INPUT_IS_DATA "input-is-data" VariableDiffers
        "A free-text input reaches a script through the environment, so quotes typed in it are plain text."
    PARAMETER_DECIDES_NOTHING "parameter-decides-nothing" VariableDiffers
        "A parameter names a variable group, a job or the like, and the workflow uses the same one for all its values."
    EMPTY_INPUT_IS_DEFAULT "empty-input-is-default" VariableDiffers
        "A shared file takes a parameter's default if its input is empty, since GitHub cannot give the input that default."
    SOURCE_TEXT_IS_DATA "source-text-is-data" VariableDiffers
        "A value that may hold an outsider's text reaches a script as data, where Azure pastes it as source text."
    SCRIPTS_NOT_SEARCHED "scripts-not-searched" VariableDiffers
        "Some of what a step may run could not be searched for the predefined variables that it reads."
    UNSET_MACRO_IS_EMPTY "unset-macro-is-empty" VariableDiffers
        "A variable that no step has set in this run is empty, where Azure leaves its macro as text."
    VARIABLES_SHARE_A_NAME "variables-share-a-name" VariableDiffers
        "A script sets a variable that has the same name in the environment as another."
    VARIABLE_FIXED_IN_A_TASK "variable-fixed-in-a-task" VariableDiffers
        "A task was converted for a variable's value in the YAML, which a script may replace."
    NUMBER_ORDERED_AS_TEXT "number-ordered-as-text" VariableDiffers
        "A variable is compared with a number as text, as in Azure, so 10 comes before 9."
    BUILD_ID_IS_LARGE "build-id-is-large" RunNumber
        "`Build.BuildId` becomes `github.run_id`, which is too large for a part of a .NET or Windows version."
    RUN_TITLE_DIFFERS "run-title-differs" RunNumber
        "The pipeline's `name:` cannot be worked out when the run starts, so it is not the run's title."
    COUNTER_NEVER_RESTARTS "counter-never-restarts" RunNumber
        "`counter` follows `github.run_number`, and does not restart when its prefix changes."
    BUILD_NUMBER_NEVER_RESTARTS "build-number-never-restarts" RunNumber
        "The revision in `Build.BuildNumber` follows `github.run_number`, and does not restart."
    RESOURCE_RUN_NAME "resource-run-name" RunNumber
        "The run name of a pipeline resource becomes the other workflow's run number."
    OUTPUT_NEVER_SET "output-never-set" UnknownDependency
        "An expression reads an output that no earlier job sets, so it is empty."
    RESULT_OF_UNRELATED_JOB "result-of-unrelated-job" UnknownDependency
        "An expression reads the result of a job or stage that does not come before it, so it is empty."
}
