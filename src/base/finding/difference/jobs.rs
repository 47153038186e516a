//! Differences in jobs, deployments, runners and containers.

differences! {
    APPROVAL_TIMEOUT "approval-timeout" JobDiffers
        "An approval waits for 30 days whatever its timeout, and shows no instructions."
    APPROVAL_COMES_FIRST "approval-comes-first" JobDiffers
        "An approval in the middle of a job is asked before the job's first step."
    MANUAL_STAGE_IS_APPROVAL "manual-stage-is-approval" JobDiffers
        "A stage that is started by hand becomes one that waits for an approval."
    HOOKS_ARE_JOBS "hooks-are-jobs" JobDiffers
        "Each hook of a deployment is a job in the environment, and waits for its approval."
    ENVIRONMENT_RESOURCE "environment-resource" JobDiffers
        "An environment's resource gives the steps no connection or namespace."
    LOCK_COVERS_JOB "lock-covers-job" JobDiffers
        "A lock covers one job, not its whole stage."
    MACHINES_ARE_RUNNERS "machines-are-runners" JobDiffers
        "A deployment to virtual machines runs on a list of runners, one hook at a time."
    CANCEL_TIMEOUT "cancel-timeout" JobDiffers
        "A cancelled job has five minutes to end, whatever the pipeline asks for."
    DEPENDS_ON_UNKNOWN "depends-on-unknown" UnknownDependency
        "`dependsOn` names a job or stage that does not exist."
    JOB_NEVER_RUNS "job-never-runs" LeftOut
        "A job's condition never holds."
    JOB_TOKEN_SCOPE "job-token-scope" LeftOut
        "A job's `uses` only widens Azure's job token, which Actions does not have."
    RESOURCE_LEFT_OUT "resource-left-out" LeftOut
        "A build, package or webhook resource has no counterpart."
    RUNNER_IMAGE "runner-image" AgentDiffers
        "The runner's image is not the one that the pipeline names."
    AGENT_FOLDER "agent-folder" AgentDiffers
        "The pipeline names a folder that only Azure's hosted agents have, such as `/home/vsts`."
    CONTAINER_IMAGE_UNPINNED "container-image-unpinned" AgentDiffers
        "A container's image is not pinned to a version."
    CONTAINER_USER "container-user" AgentDiffers
        "Steps in a container run as the image's user, where Azure adds a user with sudo."
    CONTAINER_OPTION "container-option" AgentDiffers
        "GitHub does not support one of a container's options."
    CONTAINER_ALIAS_NOT_LOOKED_UP "container-alias-not-looked-up" AgentDiffers
        "A container that only the run knows is taken for an image, though it may name a resource with settings of its own."
    CONTAINER_MOUNTS_WRITABLE "container-mounts-writable" AgentDiffers
        "`mountReadOnly` has no counterpart, so the runner's folders are writable."
    JOBS_MOVED_OUT "jobs-moved-out" WorkflowSplit
        "Jobs are moved to other files, to keep the workflow under 500 KB."
}
