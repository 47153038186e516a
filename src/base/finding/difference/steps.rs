//! Differences in steps, tasks, artifacts and caches.

differences! {
    STEP_RESTRICTIONS "step-restrictions" JobDiffers
        "Actions cannot restrict which commands and variables a step may use."
    STEP_DISABLED "step-disabled" LeftOut
        "A step is disabled."
    STEP_NEVER_RUNS "step-never-runs" LeftOut
        "A step's condition never holds."
    TASK_DOES_NOTHING "task-does-nothing" LeftOut
        "A task does nothing in any run that has it."
    TASK_NOT_NEEDED "task-not-needed" LeftOut
        "A task's mapping writes no step, because Actions has no need of one."
    TASK_NOTE "task-note" TaskDiffers
        "A task's mapping states a difference."
    TASK_INPUT_DIFFERS "task-input-differs" TaskDiffers
        "One input of a task has a different effect, or none."
    ONLY_MATCH_IS_NAMED "only-match-is-named" TaskDiffers
        "A file pattern matches one file of the repository, so the step names that file and would miss a second."
    ACTION_ON_THE_HOST "action-on-the-host" TaskDiffers
        "In a job whose steps have different targets, an action runs on the host and not in its step's container."
    CALLS_AZURE_ABOUT_THE_RUN "calls-azure-about-the-run" TaskDiffers
        "A step asks Azure DevOps' API about its own run, such as for a lease or a tag, and that cannot work."
    STEP_NOT_RETRIED "step-not-retried" TaskDiffers
        "A step is not retried, because other steps read its outputs."
    SCRIPT_CODE_PAGE "script-code-page" TaskDiffers
        "Windows PowerShell reads a script's non-ASCII characters in the system's code page."
    SCRIPT_SPLIT "script-split" WorkflowSplit
        "A script is over GitHub's limit on length, and is put together from `env`."
    RELEASE_USES_CACHE "release-uses-cache" ArtifactDiffers
        "A release may be built from a cache that another run has written."
    ARTIFACT_NAME_SLASH "artifact-name-slash" ArtifactDiffers
        "An artifact's name cannot hold a slash, so it is written another way."
    ARTIFACT_NAME_SUFFIX "artifact-name-suffix" ArtifactDiffers
        "Uploads cannot share a name, so each gets a suffix and downloads merge them."
    ARTIFACT_NAMES_MAY_MEET "artifact-names-may-meet" ArtifactDiffers
        "Two build artifacts are not merged if they get one name from a value that someone types in or that a script sets."
    DOWNLOAD_LOOKS_TWICE "download-looks-twice" ArtifactDiffers
        "Only the run knows whether a download is of a merged artifact, so two steps look for it, and neither fails if it is missing."
    LOGGED_UPLOADS_MERGED "logged-uploads-merged" ArtifactDiffers
        "The files that logging commands upload become one artifact at the end of the job."
    CACHE_KEY_OUTSIDE_WORKSPACE "cache-key-outside-workspace" ArtifactDiffers
        "Files outside the workspace do not count in a cache's key."
    CACHE_KEY_IS_ONE_SEGMENT "cache-key-is-one-segment" ArtifactDiffers
        "A cache's key that only the run knows is not split at `|`, so it can name only one pattern of files."
    SINGLE_ARTIFACT_FOLDER "single-artifact-folder" ArtifactDiffers
        "When a run has one artifact, a download of all artifacts adds no folder for it."
}
