//! What a touch or a key can do, and the parts of an app that it names.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Back,
    Home,
    Recents,
    Enter,
    Backspace,
    Tab,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Keys {
    #[default]
    Small,
    Capitals,
    Symbols,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Page {
    Welcome,
    SignIn,
    Shop,
    Search,
    Plant(usize),
    Cart,
    Delivery,
    Payment,
    Thanks,
    Account,
    Orders,
    Settings,
    Notifications,
    Help,
}

/// What is in front of the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cover {
    SignOutDialog,
    Offer,
    Launcher,
    Recents,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Field {
    Email,
    Password,
    Search,
    Street,
    Town,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Open(Page),
    /// Opens a page with nothing to go back to.
    Switch(Page),
    Cover(Option<Cover>),
    Focus(Field),
    ShowKeys(Keys),
    Type(char),
    ClearField,
    Press(Key),
    Submit,
    SignOut,
    Toggle(&'static str),
    /// Picks an option of a group.
    Choose(&'static str, usize),
    Change {
        plant: usize,
        by: i32,
    },
    /// A control of a generated app, by its number on the page.
    Use(usize),
}
