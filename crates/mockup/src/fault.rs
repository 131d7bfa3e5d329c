//! Ways to break the demo app on purpose, so that a test can be seen to fail.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The total on the payment page is too high.
    WrongTotal,
    /// The cart has no Check out.
    MissingButton,
    /// The app dies on Place order.
    Crash,
    /// The app stops reacting on signing in.
    Freeze,
    /// The switches in Settings do nothing.
    DeadSwitch,
    /// Help in Account does nothing.
    DeadLink,
    /// Orders in Account opens Help.
    WrongLink,
    /// The page of notifications stays empty.
    BlankPage,
    /// No bug: an offer covers the shop on the first arrival after each launch.
    PopUp,
}

impl Fault {
    pub const ALL: [Self; 9] = [
        Self::WrongTotal,
        Self::MissingButton,
        Self::Crash,
        Self::Freeze,
        Self::DeadSwitch,
        Self::DeadLink,
        Self::WrongLink,
        Self::BlankPage,
        Self::PopUp,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::WrongTotal => "wrong-total",
            Self::MissingButton => "missing-button",
            Self::Crash => "crash",
            Self::Freeze => "freeze",
            Self::DeadSwitch => "dead-switch",
            Self::DeadLink => "dead-link",
            Self::WrongLink => "wrong-link",
            Self::BlankPage => "blank-page",
            Self::PopUp => "pop-up",
        }
    }
}
