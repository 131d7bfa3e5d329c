//! Cameras: where photos come from, and what is made of them.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use android::Adb;
use camera::{Error, Framing, SimulatedCamera, Source, find_display};
use device::{FeedStatus, Gesture, Phone};
use mockup::{Demo, Theme};
use rig::{CameraSetup, DemoOptions, Hardware, Lens, Rig};
use screen::{Class, Frame, Point, Rect, Size};
use tapsight_tests::daemon::{Android, Content};
use tapsight_tests::{Running, eventually, no_adb, shared, until};

use crate::command_line::tapsight;
use crate::plugged::Plugged;

const SIZE: Size = Size::new(544, 1152);

/// Levels by which a picture may differ from its screen. Any two of the pages here differ by far more.
const SAME_PAGE: f32 = 10.0;

fn welcome() -> Frame {
    Demo::new(SIZE, Theme::Light).frame()
}

fn photo(table: &SimulatedCamera, screen: &Frame) -> Frame {
    table.photo(&table.scene(screen), None, 1)
}

/// The mean difference of their pixels, in levels.
fn unlike(picture: &Frame, screen: &Frame) -> f32 {
    let [picture, screen] = [picture, screen].map(|frame| frame.resized(Size::new(128, 256)));
    picture.rgb().iter().zip(screen.rgb()).map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>()
        / picture.rgb().len() as f32
}

fn shifted(photo: &Frame, pixels: usize) -> Frame {
    let mut rgb = photo.rgb().to_vec();
    rgb.rotate_right(3 * pixels);
    Frame::new(photo.size(), rgb)
}

#[test]
fn the_display_is_straightened_and_evenly_lit_unless_it_cannot_be_trusted() {
    for seed in 0..4 {
        let table = SimulatedCamera::new(SIZE, seed);
        let first = photo(&table, &welcome());
        let mut framing = Framing::new(&first, table.corners()).unwrap();
        assert!((framing.shape() * SIZE.height as f32 / SIZE.width as f32 - 1.0).abs() < 0.01);
        let mut picture = |photo: &Frame| framing.picture(photo, 0, None);
        // A display that is off tells nothing of the light.
        let as_it_is = Framing::new(&photo(&table, &Frame::filled(SIZE, [0; 3])), table.corners()).unwrap();
        let [evened, uneven] = [picture(&first).unwrap(), as_it_is.straightened(&first, 0, None)]
            .map(|picture| unlike(&picture, &welcome()));
        assert!(evened < uneven / 2.0, "{evened} against {uneven}");
        let dark_theme = Demo::new(SIZE, Theme::Dark).frame();
        assert!(unlike(&picture(&photo(&table, &dark_theme)).unwrap(), &dark_theme) < 16.0);
        let dimmer = Frame::new(first.size(), first.rgb().iter().map(|value| value - value / 4).collect());
        assert!(picture(&dimmer).is_ok());

        assert_eq!(picture(&photo(&table, &Frame::filled(SIZE, [0; 3]))), Err(Error::Dark));
        let arm_over = |x| table.photo(&table.scene(&welcome()), Some((Point::new(x, 0.3), false)), 2);
        assert_eq!(picture(&arm_over(0.6)), Err(Error::Covered));
        assert!(picture(&arm_over(-0.35)).is_ok());
        // About a millimetre.
        assert_eq!(picture(&shifted(&first, 8)), Err(Error::Moved));
        assert_eq!(picture(&welcome()), Err(Error::OtherResolution(SIZE)));

        let [a, b, c, d] = table.corners();
        for corners in [[a, c, b, d], [a, d, c, b], [a, a.towards(c, 0.5), c, d], [a; 4]] {
            assert_eq!(Framing::new(&first, corners), Err(Error::CrossedCorners));
        }
    }
}

#[test]
#[ignore = "skipped: it needs the real screens in ../shared"]
fn on_a_real_rig_the_arm_is_noticed_and_a_display_that_is_off_is_dark() {
    let shared = shared("this test").expect("the real screens");
    let open = |number: u8| Frame::open(&shared.join(format!("data/camera/photo_{number}.jpg"))).unwrap();
    let mut framing = Framing::new(&open(20), find_display(&open(20)).unwrap().map(Point::from)).unwrap();
    assert!((framing.shape() - 9.0 / 16.0).abs() < 0.01);
    assert_eq!(
        [21, 22].map(|number| framing.picture(&open(number), 0, None).err()),
        [Some(Error::Covered), None]
    );
    for (number, corners) in [
        (26, [[90.0, 110.0], [1010.0, 140.0], [1000.0, 560.0], [80.0, 520.0]]),
        (29, [[290.0, 170.0], [520.0, 170.0], [520.0, 660.0], [290.0, 660.0]]),
    ] {
        let mut framing = Framing::new(&open(number), corners.map(Point::from)).unwrap();
        assert_eq!(framing.picture(&open(number), 0, None), Err(Error::Dark));
    }
}

#[test]
fn find_screen_gives_corners_or_null() {
    let (folder, table) = (tempfile::tempdir().unwrap(), SimulatedCamera::new(SIZE, 5));
    for (name, screen) in [("lit.jpg", welcome()), ("off.jpg", Frame::filled(SIZE, [0; 3]))] {
        std::fs::write(folder.path().join(name), photo(&table, &screen).to_jpeg(Size::new(4000, 4000), 85))
            .unwrap();
    }
    let lit = tapsight(folder.path(), "find-screen lit.jpg");
    let found: [Point<_>; 4] = serde_json::from_value(lit.lines[0]["corners"].clone()).unwrap();
    assert!(
        lit.status == 0 && table.corners().iter().all(|own| found.iter().any(|at| at.distance(*own) < 3.0))
    );
    let off = tapsight(folder.path(), "find-screen off.jpg");
    assert!(off.status == 1 && off.lines[0]["corners"].is_null());
    assert_eq!(tapsight(folder.path(), "find-screen none.jpg").status, 2);
}

/// Serves whatever is put in it as MJPEG on loopback, and hangs up while that is nothing.
fn serve(kind: &'static str) -> (Source, Arc<Mutex<Option<Frame>>>) {
    let (listener, shown) =
        (TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap(), Arc::new(Mutex::new(None::<Frame>)));
    let (url, serving) = (format!("{}/video", listener.local_addr().unwrap()), Arc::downgrade(&shown));
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten().take_while(|_| serving.strong_count() > 0) {
            BufReader::new(&client).lines().map_while(Result::ok).find(String::is_empty);
            let mut sent = write!(client, "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n");
            while let (Ok(()), Some(photo)) =
                (&sent, serving.upgrade().and_then(|shown| shown.lock().unwrap().clone()))
            {
                let part = [
                    b"--frame\r\nContent-Type: image/jpeg\r\n\r\n",
                    &photo.to_jpeg(photo.size(), 90)[..],
                    b"\r\n",
                ];
                sent = client.write_all(&part.concat());
                std::thread::sleep(Duration::from_millis(150));
            }
        }
    });
    (Source::Mjpeg { url }, shown)
}

fn watching(adb: Adb, source: Source, table: &SimulatedCamera, cable: Option<String>) -> Phone {
    let framing = Framing::new(&photo(table, &welcome()), table.corners()).ok();
    let mut hardware = Hardware::new(adb, DemoOptions::default());
    hardware.fit(Rig {
        camera: Some(CameraSetup { framing, ..CameraSetup::new(Lens::Real(source)) }),
        cable,
        ..Rig::default()
    });
    hardware.phone()
}

#[track_caller]
fn shows(phone: &Phone, screen: &Frame) {
    until("the picture", || {
        phone.frames.feed().borrow().current().is_ok_and(|picture| unlike(&picture.frame, screen) < SAME_PAGE)
    });
}

#[track_caller]
fn reports(phone: &Phone, words: &str) {
    until(
        words,
        || matches!(&phone.frames.feed().borrow().condition, FeedStatus::Lost(error) if error.to_string().contains(words)),
    );
}

#[test]
fn a_stream_is_followed_through_a_break_and_a_wrong_one_is_named() {
    let (table, (source, shown)) =
        (SimulatedCamera::new(SIZE, 1), serve("multipart/x-mixed-replace; boundary=frame"));
    let phone = watching(Adb::from_environment(), source, &table, None);
    assert!(phone.touch.is_none() && phone.keys.is_none());
    for _ in 0..2 {
        reports(&phone, "does not answer");
        *shown.lock().unwrap() = Some(photo(&table, &welcome()));
        shows(&phone, &welcome());
        *shown.lock().unwrap() = None;
    }
    let (page, _serving) = serve("text/html");
    reports(&watching(Adb::from_environment(), page, &table, None), "gives text/html, not MJPEG");
    let absent = Source::Usb { name: "No such camera".into(), resolution: None };
    reports(&watching(Adb::from_environment(), absent, &table, None), "is not connected");
}

#[test]
fn a_real_mjpeg_server_is_followed() {
    let (table, folder) = (SimulatedCamera::new(SIZE, 1), tempfile::tempdir().unwrap());
    let (seen, file) = (photo(&table, &welcome()), folder.path().join("photo.jpg"));
    std::fs::write(&file, seen.to_jpeg(seen.size(), 90)).unwrap();
    // With no camera, it streams the picture that it is given.
    let (_server, port) = Running::serve(|port| {
        let mut server = Command::new("ustreamer");
        server
            .args(["--host", "127.0.0.1", "--port", &port.to_string(), "--device"])
            .arg(folder.path().join("none"));
        server.arg("--blank").arg(&file).stderr(Stdio::null());
        server
    });
    let at = |path: &str| Source::Mjpeg { url: format!("127.0.0.1:{port}/{path}") };
    shows(&watching(no_adb(), at("stream"), &table, None), &welcome());
    reports(&watching(no_adb(), at(""), &table, None), "gives text/html, not MJPEG");
}

#[test]
fn a_camera_shows_while_adb_touches_however_the_screen_is_turned() {
    let (table, folder) = (SimulatedCamera::new(SIZE, 2), tempfile::tempdir().unwrap());
    let plugged = Plugged::new(Android { content: Content::demo(SIZE), ..Android::default() });
    let source = Source::Folder { path: folder.path().into() };
    let phone = watching(plugged.adb.clone(), source, &table, Some(plugged.daemon.address.clone()));
    reports(&phone, "no PNG, JPEG or WebP photo");
    std::fs::write(folder.path().join("IMG_1.PNG"), photo(&table, &welcome()).to_png()).unwrap();
    shows(&phone, &welcome());

    let geometry = phone.frames.feed().borrow().current().unwrap().geometry;
    let button: Rect = plugged.drawn(Class::BUTTON, "Sign in").bounds;
    let seen = screen::Scaling::new(geometry.frame.rect(), SIZE.rect()).point(button.centre());
    phone.touch.as_ref().unwrap().touch(Gesture::Tap(seen), geometry).unwrap();
    plugged.drawn(Class::TEXT_FIELD, "Email");
    // The only photo is from before the tap.
    assert_eq!(phone.frames.still(), Err(rig::Error::from(Error::Silent).into()));

    // Android's first quarter turn puts the top of the page along the glass's right edge.
    let sideways = plugged.daemon.change(|android| (android.rotate(), android.screen()).1);
    let image = image::RgbImage::from_raw(SIZE.height, SIZE.width, sideways.rgb().into()).unwrap();
    let on_glass = Frame::new(SIZE, image::imageops::rotate90(&image).into_raw());
    std::fs::write(folder.path().join("IMG_2.png"), photo(&table, &on_glass).to_png()).unwrap();
    eventually("a turned picture", || {
        phone
            .frames
            .feed()
            .borrow()
            .current()
            .ok()
            .map(|picture| picture.frame)
            .filter(|picture| picture.size().width > picture.size().height)
    });
    shows(&phone, &sideways);
}
