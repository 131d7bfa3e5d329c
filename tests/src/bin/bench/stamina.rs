//! The window from its launch, and at ten times the usual size.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use studio::Request;
use tapsight_tests::{EXAMPLES, Tester, Window, no_adb, program};

use crate::usage::peak_megabytes;

pub(crate) const BOXES: &str = "canvas[data-settled=true]:not([data-boxes='0'])";

pub(crate) fn launch() {
    let once = |_| {
        let window = Window::without_adb(&[]);
        window.driver.place_of(BOXES, "");
        window.driver.opened.elapsed()
    };
    let mut times = Vec::from_iter((0..7).map(once));
    times.sort();
    println!("from launch to boxes on the demo phone: median {:.2?}, worst {:.2?}", times[3], times[6]);
}

pub(crate) fn scale() {
    for (steps, sessions) in [(200, 100), (2000, 1000)] {
        let workspace = tempfile::tempdir().unwrap();
        let folder = workspace.path().join("sessions");
        recorded(&folder.join("long"), steps);
        (0..sessions).for_each(|number| recorded(&folder.join(format!("many/{number}")), 5));
        std::fs::write(folder.join("many/0/flow.yaml"), "tags: [one]\nsteps:\n- key: back").unwrap();
        let timed = |what: String, work: &mut dyn FnMut() -> Option<f64>| {
            let (began, megabytes) = (Instant::now(), work());
            println!(
                "{what}: {:.0?}{}",
                began.elapsed(),
                megabytes.map_or(String::new(), |peak| format!(", {peak:.0} MB"))
            );
        };
        let command = |arguments: &str| {
            Some(peak_megabytes(
                Command::new(program("tapsight")).current_dir(&folder).args(arguments.split(' ')),
            ))
        };
        timed(format!("{steps} steps, exported"), &mut || command("export long --to robot"));
        timed(format!("{sessions} sessions, opened and one of them run"), &mut || {
            command("run many --tag one --device demo")
        });
        let tester = Tester::at(no_adb(), workspace.path());
        let ask = |request: Request| tester.ask(request).map(|()| None).unwrap();
        ask(Request::Open { name: "many/0".into() });
        timed(format!("{steps} steps, opened"), &mut || ask(Request::Open { name: "long".into() }));
        timed(format!("{steps} steps, one moved"), &mut || ask(Request::Reorder { from: 0, to: 9 }));

        let window = Window::without_adb(&["--workspace", workspace.path().to_str().unwrap()]);
        window.driver.place_of(BOXES, "");
        timed(format!("{steps} steps among {sessions} sessions, shown in the window"), &mut || {
            window.driver.click(window.driver.place_of("ul[aria-label=Tests] button", "long"));
            window.driver.place_of("li img", "");
            Some(window.family().megabytes())
        });
    }
}

/// A session of so many taps, each with a look of its own.
fn recorded(folder: &Path, steps: usize) {
    std::fs::create_dir_all(folder.join("targets")).unwrap();
    let step = |number: usize| {
        for kind in ["png", "json"] {
            let look = format!("{EXAMPLES}/buy-a-plant/targets/continue-1.{kind}");
            std::fs::copy(look, folder.join(format!("targets/look-{number}.{kind}"))).unwrap();
        }
        format!("- tap: {{ text: Continue, look: look-{number} }}\n")
    };
    std::fs::write(folder.join("flow.yaml"), String::from_iter((0..steps).map(step))).unwrap();
}
