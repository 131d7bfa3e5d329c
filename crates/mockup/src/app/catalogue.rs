//! What the shop sells.

pub(super) struct Plant {
    pub name: &'static str,
    pub cents: u32,
    pub sunny: bool,
}

const fn plant(name: &'static str, cents: u32, sunny: bool) -> Plant {
    Plant { name, cents, sunny }
}

pub(super) const PLANTS: [Plant; 16] = [
    plant("Snake plant", 1800, false),
    plant("Monstera", 3400, false),
    plant("Aloe vera", 1200, true),
    plant("Boston fern", 1650, false),
    plant("Rubber plant", 2900, true),
    plant("Peace lily", 2100, false),
    plant("Jade plant", 1400, true),
    plant("Parlour palm", 2600, false),
    plant("Bird of paradise", 4800, true),
    plant("Spider plant", 950, false),
    plant("Olive tree", 5200, true),
    plant("Calathea", 2400, false),
    plant("Yucca", 3100, true),
    plant("Golden pothos", 1100, false),
    plant("Agave", 2250, true),
    plant("Zebra plant", 1350, true),
];

pub(super) fn price(cents: u32) -> String {
    format!("${}.{:02}", cents / 100, cents % 100)
}
