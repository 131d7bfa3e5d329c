//! Phones coming, going and being in the wrong state.

use std::time::Duration;

use android::{Adb, DeviceState, Error, Timings};
use device::{FeedStatus, Gesture};
use screen::{Class, Point};
use tapsight_tests::daemon::{Android, Daemon};
use tapsight_tests::{Server, free_port, until};

use crate::plugged::{Plugged, QUICK, comes_to, feed, touch};

#[test]
fn an_unauthorised_phone_is_listed_with_its_remedy_and_breaks_nothing() {
    let plugged = Plugged::new(Android::default());
    let wary = Daemon::start(Android { unauthorised: true, ..Android::default() }, 0);
    assert!(matches!(plugged.adb.connect(&wary.address), Err(Error::CannotConnect(_))));
    let listed = |serial: &str| {
        plugged.adb.devices().unwrap().into_iter().find(|device| device.serial == serial).unwrap()
    };
    until("the state", || listed(&wary.address).state == DeviceState::Unauthorised);
    let ready = listed(&plugged.daemon.address);
    assert_eq!((ready.state, ready.model.unwrap().as_str()), (DeviceState::Ready, "Stand in phone"));

    let phone = plugged.adb.phone(&wary.address);
    let refusal = Error::NotReady(DeviceState::Unauthorised);
    assert!(refusal.to_string().contains("Allow USB debugging"));
    comes_to(&phone, FeedStatus::Lost(refusal.into()));
    wary.change(|android| android.unauthorised = false);
    comes_to(&phone, FeedStatus::Live);
}

#[test]
fn a_phone_that_is_unplugged_and_returns_is_picked_up_again() {
    let plugged = Plugged::new(Android::default());
    let phone = plugged.phone();
    let picture = plugged.streaming(&phone);
    plugged.daemon.change(|android| android.unplugged = true);
    until("its loss", || matches!(feed(&phone).condition, FeedStatus::Lost(device::Error::Unreachable(_))));
    assert!(touch(&phone, Gesture::Tap(Point::new(9.0, 9.0)), &picture).is_err());

    plugged.touch_by_hand(Class::BUTTON, "Sign in");
    plugged.daemon.change(|android| android.unplugged = false);
    plugged.streaming(&phone);
    assert!(plugged.inputs().is_empty());
}

#[test]
fn a_frozen_phone_is_named_and_gets_no_late_tap() {
    let plugged = Plugged::with(Android::default(), Timings { deadline: Duration::from_secs(2), ..QUICK });
    let phone = plugged.phone();
    let picture = plugged.streaming(&phone);
    plugged.daemon.change(|android| android.stalled = true);
    assert_eq!(touch(&phone, Gesture::Tap(Point::new(9.0, 9.0)), &picture), Err(Error::Frozen.into()));
    comes_to(&phone, FeedStatus::Lost(Error::Frozen.into()));
    assert_eq!(phone.frames.still(), Err(Error::Frozen.into()));

    plugged.daemon.change(|android| android.stalled = false);
    plugged.touch_by_hand(Class::BUTTON, "Sign in");
    plugged.streaming(&phone);
    assert!(plugged.inputs().is_empty());
}

#[test]
fn a_sleeping_phone_is_woken_and_kept_awake_and_a_locked_one_is_named() {
    for samsung in [false, true] {
        let android = Android { asleep: true, locked: true, samsung, had_anr: true, ..Android::default() };
        let plugged = Plugged::with(android, Timings { keep_awake: Duration::from_millis(200), ..QUICK });
        let phone = plugged.phone();
        comes_to(&phone, FeedStatus::Locked);
        until("signs of life", || {
            plugged.inputs().iter().filter(|input| input.ends_with("UNKNOWN")).count() >= 2
        });
        assert_eq!(plugged.inputs()[0], "keyevent KEYCODE_WAKEUP");
        plugged.daemon.change(|android| android.locked = false);
        comes_to(&phone, FeedStatus::Live);
        plugged.mirrored(&phone);
    }
}

#[test]
fn the_port_of_a_server_that_has_stopped_is_not_taken_unasked() {
    let server = Server::start();
    let adb = server.client(QUICK);
    adb.devices().unwrap();
    drop(server);
    assert_eq!(adb.devices(), Err(Error::ServerStopped));
    comes_to(&adb.phone("127.0.0.1:1"), FeedStatus::Lost(Error::ServerStopped.into()));
    // The test's program is none, so this is an attempt to start one.
    assert_eq!(adb.connect("127.0.0.1:1"), Err(Error::NoAdb));
}

#[test]
fn a_serial_that_is_not_there_is_waited_for() {
    let server = Server::start();
    comes_to(&server.client(QUICK).phone("R5CT1234"), FeedStatus::Lost(Error::Gone.into()));
}

#[test]
fn a_missing_adb_is_named() {
    assert_eq!(Adb::new(free_port(), "no-such-adb", QUICK).devices(), Err(Error::NoAdb));
}

#[test]
fn connecting_and_pairing_say_what_was_wrong() {
    let server = Server::start();
    let (adb, closed) = (server.client(QUICK), format!("127.0.0.1:{}", free_port()));
    assert_eq!(adb.connect("my phone"), Err(Error::BadAddress("my phone".into())));
    assert!(matches!(adb.connect(&closed), Err(Error::CannotConnect(said)) if said.contains("refused")));
    assert!(
        matches!(adb.pair(&closed, "12345"), Err(Error::CannotPair(said)) if said.contains("six digits"))
    );
    assert!(
        matches!(adb.pair(&closed, "123 456"), Err(Error::CannotPair(said)) if !said.contains("six digits"))
    );
}

/// Debian 12's adb is older than pairing, so a server's side of this one exchange is played here.
#[test]
fn pairing_sends_the_code_and_the_address_to_the_server() {
    use std::io::{Read, Write};

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let adb = Adb::new(listener.local_addr().unwrap().port(), "no-such-adb", QUICK);
    let server = std::thread::spawn(move || {
        let mut request = [0; 36];
        let mut sockets = listener.incoming().flatten();
        let mut socket = sockets.find(|socket| (&mut &*socket).read_exact(&mut request).is_ok()).unwrap();
        let reply = "Successfully paired to 127.0.0.1:37215 [guid=adb-1]";
        write!(socket, "OKAY{:04x}{reply}", reply.len()).unwrap();
        request
    });
    adb.pair(" 127.0.0.1:37215 ", "123 456").unwrap();
    assert_eq!(&server.join().unwrap(), b"0020host:pair:123456:127.0.0.1:37215");
}
