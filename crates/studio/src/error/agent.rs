//! Errors of an agent's call. Each names the tool to call next.

#[derive(Debug, thiserror::Error)]
pub enum AgentError {
    #[error("{0}. Call list_devices, and then use_device")]
    NoDevice(String),
    #[error("this server was started for {0} alone. Ask the user to start it with another --device")]
    OtherDevice(String),
    #[error(
        "an arm moves only if the server was started with its rig. Ask the user to start it with --device {0}"
    )]
    Rig(String),
    #[error("give exactly one step, such as `tap: Sign in`. Call step_reference for all kinds")]
    NotOneStep,
    #[error("{0}. Nothing was done. Call step_reference for the steps and their options")]
    BadStep(String),
    #[error("no step has been kept yet. Call run_step first")]
    NoSteps,
    #[error("there is no test {name:?}. The tests are: {known}")]
    NoSuchTest { name: String, known: String },
    #[error("no test matches, so none was run. Call save_test first, or leave out `tag`")]
    NoTests,
    #[error("the step failed, and was not kept. {0}")]
    Failed(String),
}
