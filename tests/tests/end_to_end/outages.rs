//! A run on a phone that drops, freezes or turns.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use screen::Class;
use tapsight_tests::daemon::Android;
use tapsight_tests::until;

use crate::command_line::run;
use crate::plugged::Plugged;
use crate::running::sessions;
use crate::verdicts::on;

const STEPS: &str = "- tap: Sign in\n- type: ada\n  into: Email\n- key: back\n- key: back\n- tap: Browse as a guest\n- assert_visible: Monstera";

#[test]
fn a_run_rides_out_a_drop_or_a_freeze_before_every_input_and_gives_each_once() {
    let faults: [fn(&mut Android); 2] =
        [|android| android.unplugged ^= true, |android| android.stalled ^= true];
    crate::arms::each(faults, |fault| {
        let (plugged, folder) = (Plugged::new(Android::default()), sessions(&[("a", STEPS)]));
        plugged.daemon.change(|android| android.before_input = Some(fault));
        let is_over = AtomicBool::new(false);
        let ran = std::thread::scope(|scope| {
            scope.spawn(|| {
                let is_away = || plugged.daemon.look(|android| android.unplugged || android.stalled);
                while !is_over.load(Ordering::Relaxed) {
                    until("a fault", || is_away() || is_over.load(Ordering::Relaxed));
                    if is_away() {
                        std::thread::sleep(Duration::from_secs(2));
                        plugged.daemon.change(fault);
                    }
                }
            });
            let ran = run(&mut on(&plugged, folder.path(), "run a"));
            is_over.store(true, Ordering::Relaxed);
            ran
        });
        assert_eq!(ran.status, 0, "{:?}", ran.lines);
        let inputs = plugged.inputs().into_iter().filter(|input| !input.ends_with("UNKNOWN"));
        assert_eq!(inputs.count(), 6, "{:?}", plugged.inputs());
    });
}

#[test]
fn a_tap_that_may_have_arrived_is_not_given_again() {
    let (plugged, folder) =
        (Plugged::new(Android { drops_on_input: true, ..Android::default() }), sessions(&[("a", STEPS)]));
    let ran = std::thread::scope(|scope| {
        let running = scope.spawn(|| run(&mut on(&plugged, folder.path(), "run a")));
        plugged.drawn(Class::TEXT_FIELD, "Email");
        std::thread::sleep(Duration::from_secs(1));
        plugged.daemon.change(|android| android.unplugged = false);
        running.join().unwrap()
    });
    assert!(ran.lines[0]["failure"]["message"].as_str().unwrap().contains("may or may not have arrived"));
    assert_eq!(plugged.inputs().iter().filter(|input| input.starts_with("tap")).count(), 1);
}
