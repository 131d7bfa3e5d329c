//! Each message names the cause and the fix.

pub(crate) const START_IT: &str = "Start it as `tapsight doctor` says, and keep the phone unlocked";

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("{0:?} is neither a UDID nor WebDriverAgent's address. Write ios:UDID, or ios:http://HOST:8100")]
    BadAddress(String),
    /// No request has reached it.
    #[error("WebDriverAgent does not answer ({0}). {START_IT}")]
    Unreachable(String),
    /// The request may have been carried out.
    #[error("WebDriverAgent broke off before it answered ({0}). {START_IT}")]
    NoAnswer(String),
    #[error("WebDriverAgent says: {message}")]
    Refused { kind: String, message: String },
    #[error("that is not how WebDriverAgent answers ({0}). Check the address, and update WebDriverAgent")]
    Garbled(String),
    #[error(
        "the WebDriverAgent on port 8100 is not this simulator's. Give its own port, as in ios:http://127.0.0.1:8101"
    )]
    OtherSimulator,
    #[error(
        "{0} did not come to the front. Check that it is installed. A test names it by `app: {{ android: …, ios: … }}`"
    )]
    NotLaunched(String),
    #[error("{0}")]
    Cannot(&'static str),
    #[error("`simctl {command}` failed: {cause}")]
    Simctl { command: String, cause: String },
    #[error(transparent)]
    Device(#[from] device::Error),
}

impl Error {
    /// Whether WebDriverAgent refused with this error code of WebDriver's.
    pub(crate) fn is(&self, code: &str) -> bool {
        matches!(self, Self::Refused { kind, .. } if kind == code)
    }
}

impl From<Error> for device::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Device(error) => error,
            Error::Unreachable(_) => Self::Unreachable(error.to_string()),
            _ => Self::Backend(error.to_string()),
        }
    }
}
