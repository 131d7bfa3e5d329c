//! What the demo phone's system notes of its app. None of it holds anything that was typed.

pub const DEMO_APP: &str = "app.tapsight.fernway";

/// `Opened` has the title of a page.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Started,
    Stopped,
    DataCleared,
    Opened(&'static str),
    Crashed { exception: &'static str, message: &'static str },
    NotResponding,
}

impl Event {
    /// As `logcat` has it from the priority on.
    pub fn lines(&self) -> Vec<String> {
        match self {
            Self::Started => vec![format!("I ActivityManager: Start proc {DEMO_APP}")],
            Self::Stopped => vec![format!("I ActivityManager: Force stopping {DEMO_APP}")],
            Self::DataCleared => vec![format!("I ActivityManager: Cleared the data of {DEMO_APP}")],
            Self::Opened(page) => vec![format!("D Fernway : Showing {page}")],
            Self::Crashed { exception, message } => vec![
                "E AndroidRuntime: FATAL EXCEPTION: main".into(),
                format!("E AndroidRuntime: Process: {DEMO_APP}, PID: 4242"),
                format!("E AndroidRuntime: {exception}: {message}"),
                format!("E AndroidRuntime: \tat {DEMO_APP}.Payment.placeOrder(Payment.kt:58)"),
            ],
            Self::NotResponding => vec![
                format!("E ActivityManager: ANR in {DEMO_APP}"),
                "E ActivityManager: Reason: Input dispatching timed out".into(),
            ],
        }
    }
}
