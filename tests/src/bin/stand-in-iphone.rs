//! The stand-in for WebDriverAgent as a program, for trying Tapsight by hand.

use clap::Parser;
use tapsight_tests::iphone::Iphone;

/// WebDriverAgent on loopback, in front of the demo phone or of a phone on ADB. It runs until its input ends.
#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value_t = 8100)]
    port: u16,
    /// Show this phone of the adb server, not the demo
    #[arg(long, value_name = "SERIAL")]
    adb: Option<String>,
    /// Pixels in a point
    #[arg(long, default_value_t = 3.0)]
    scale: f32,
    /// The phone's apps. Each has its package as its bundle identifier
    #[arg(long, default_value = mockup::DEMO_APP)]
    app: Vec<String>,
}

fn main() {
    let Arguments { port, adb, scale, app } = Arguments::parse();
    let phone = match adb {
        Some(serial) => android::Adb::from_environment().phone(&serial),
        None => demo::phone(screen::Size::new(1170, 2532), mockup::Theme::Light, Default::default()),
    };
    let iphone =
        Iphone::start(phone, &Vec::from_iter(app.iter().map(|app| (&app[..], &app[..]))), Some(port));
    iphone.state().scale = scale;
    println!("Run: tapsight doctor --device ios:http://127.0.0.1:{port}");
    std::io::stdin().lines().for_each(drop);
}
