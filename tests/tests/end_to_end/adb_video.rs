//! The mirror's pictures, through a real adb server.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use android::Timings;
use device::FeedStatus;
use screen::{Class, Frame, Size};
use tapsight_tests::daemon::{Android, Content};
use tapsight_tests::{eventually, shared, until};

use crate::plugged::{Plugged, QUICK, comes_to, feed};

#[test]
fn the_last_frame_of_a_change_shows_and_recording_ends_with_the_mirror() {
    let plugged = Plugged::new(Android::default());
    let phone = plugged.phone();
    plugged.streaming(&phone);
    plugged.touch_by_hand(Class::BUTTON, "Browse as a guest");
    plugged.streaming(&phone);
    assert_eq!(*phone.frames.still().unwrap().frame, plugged.daemon.look(Android::screen));
    drop(phone);
    until("the recording to end", || plugged.daemon.look(|android| android.recordings_running == 0));
}

#[test]
fn a_recording_that_ends_is_started_again_with_no_gap() {
    let plugged =
        Plugged::new(Android { video_limit: Some(Duration::from_millis(300)), ..Android::default() });
    let phone = plugged.phone();
    plugged.streaming(&phone);
    until("new recordings", || {
        assert_eq!(feed(&phone).condition, FeedStatus::Live);
        plugged.daemon.look(|android| android.recordings_started >= 6)
    });
    plugged.touch_by_hand(Class::BUTTON, "Sign in");
    plugged.mirrored(&phone);
}

#[test]
fn the_next_recording_starts_before_the_last_ends() {
    let plugged =
        Plugged::with(Android::default(), Timings { renew_recording: Duration::from_millis(400), ..QUICK });
    let phone = plugged.phone();
    until("new recordings", || plugged.daemon.look(|android| android.recordings_started >= 4));
    assert!(plugged.daemon.look(|android| android.most_recordings_at_once >= 2));
    plugged.touch_by_hand(Class::BUTTON, "Sign in");
    plugged.mirrored(&phone);
}

#[test]
fn a_link_that_stutters_within_frames_still_gives_video() {
    let plugged = Plugged::new(Android { video_stutter: Duration::from_millis(200), ..Android::default() });
    let phone = plugged.phone();
    plugged.streaming(&phone);
    assert_eq!(feed(&phone).condition, FeedStatus::Live);
}

#[test]
fn stills_take_over_where_there_is_no_video_with_either_header() {
    for old in [false, true] {
        let plugged = Plugged::new(Android { no_video: true, old, ..Android::default() });
        let phone = plugged.phone();
        comes_to(&phone, FeedStatus::Stills);
        plugged.touch_by_hand(Class::BUTTON, "Sign in");
        assert_eq!(*plugged.mirrored(&phone).frame, plugged.daemon.look(Android::screen));
    }
}

#[test]
fn a_foldable_shows_its_lit_panel_despite_its_warning() {
    for old in [false, true] {
        let plugged = Plugged::new(Android { foldable: true, old, ..Android::default() });
        let phone = plugged.phone();
        plugged.streaming(&phone);
        assert_eq!(*phone.frames.still().unwrap().frame, plugged.daemon.look(Android::screen));
    }
}

#[test]
fn a_large_display_is_recorded_smaller_or_at_whatever_size_its_encoder_takes() {
    for (video_size, shown) in
        [(None, Size::new(1144, 2480)), (Some(Size::new(720, 1280)), Size::new(720, 1280))]
    {
        let plugged = Plugged::new(Android {
            content: Content::demo(Size::new(1440, 3120)),
            video_size,
            ..Android::default()
        });
        let phone = plugged.phone();
        until("video", || feed(&phone).picture.is_some_and(|picture| picture.frame.size() == shown));
    }
}

#[test]
fn a_secure_screen_is_named() {
    let plugged = Plugged::new(Android::default());
    let phone = plugged.phone();
    plugged.streaming(&phone);
    plugged.daemon.change(|android| android.secure = true);
    comes_to(&phone, FeedStatus::Black);
    plugged.daemon.change(|android| android.secure = false);
    comes_to(&phone, FeedStatus::Live);
}

#[test]
fn x264s_video_plays_to_its_last_frame_at_the_sizes_and_levels_of_todays_phones() {
    for (width, height, level) in
        [(720, 1600, "4.0"), (1080, 2400, "5.1"), (1440, 3120, "6.0"), (1080, 2400, "6.2")]
    {
        let source = format!("color=white:s={width}x{height}:r=120:d=0.05,fade=in:0:8");
        let encoder =
            ["-c:v", "libx264", "-preset", "superfast", "-profile:v", "high", "-bf", "0", "-level", level];
        plays_to_its_end(&[&["-f", "lavfi", "-i", &source][..], &encoder].concat(), Size::new(width, height));
    }
}

#[test]
fn video_outlasts_a_pause_after_every_frame_and_with_b_frames_ends_on_a_still() {
    for b_frames in ["0", "2"] {
        let folder = tempfile::tempdir().unwrap();
        let source = ["-f", "lavfi", "-i", "testsrc=s=320x640:r=30:d=1", "-pix_fmt", "yuv420p"];
        let encoder = ["-c:v", "libx264", "-bf", b_frames, "-b_strategy", "0", "-f", "image2"];
        ffmpeg(&[&source[..], &encoder].concat(), &folder.path().join("%d.h264"));
        let clip =
            Vec::from_iter((1..=30).map(|n| std::fs::read(folder.path().join(format!("{n}.h264"))).unwrap()));
        let plugged =
            Plugged::new(Android { clip, clip_pause: Duration::from_millis(120), ..Android::default() });
        let phone = plugged.phone();
        until("the clip's end", || {
            // Only its first B-frame tells that a stream has them, and by then it may be broken.
            let started = plugged.daemon.look(|android| android.recordings_started);
            assert!(started <= if b_frames == "0" { 1 } else { 2 }, "{b_frames}");
            plugged.daemon.look(|android| android.clip_sent.last().is_some_and(|(index, _)| *index == 29))
        });
        let last = if b_frames == "0" { Size::new(320, 640) } else { plugged.daemon.look(Android::size) };
        until("its last frame", || feed(&phone).picture.is_some_and(|picture| picture.frame.size() == last));
    }
}

#[test]
fn colours_are_read_as_the_stream_states_them() {
    for (matrix, range) in [("bt470bg", "tv"), ("bt709", "tv"), ("bt709", "pc")] {
        let source = ["-f", "lavfi", "-i", "color=black:s=320x640:d=0.2,geq=lum=140:cb=70:cr=90", "-bf", "0"];
        plays_to_its_end(
            &[&source[..], &["-colorspace", matrix, "-color_range", range]].concat(),
            Size::new(320, 640),
        );
    }
}

#[test]
#[ignore = "skipped: it needs the real screens in ../shared"]
fn a_real_phones_recording_plays_to_its_last_frame() {
    let shared = shared("this test").expect("the real screens");
    let recording = shared.join("data/android/screenrecord.mp4");
    plays_to_its_end(&["-i", recording.to_str().unwrap(), "-c", "copy"], Size::new(1920, 1080));
}

fn ffmpeg(arguments: &[&str], output: &Path) {
    let done = Command::new("ffmpeg").args(["-v", "error", "-nostdin"]).args(arguments).arg(output).status();
    assert!(done.unwrap().success());
}

/// Serves the stream that ffmpeg makes from `input`, and compares the end with ffmpeg's own.
fn plays_to_its_end(input: &[&str], size: Size) {
    let folder = tempfile::tempdir().unwrap();
    let (stream, last) = (folder.path().join("stream.h264"), folder.path().join("last.rgb"));
    ffmpeg(input, &stream);
    ffmpeg(
        &[
            "-i",
            stream.to_str().unwrap(),
            "-f",
            "image2",
            "-update",
            "1",
            "-c:v",
            "rawvideo",
            "-pix_fmt",
            "rgb24",
        ],
        &last,
    );
    let last = Frame::new(size, std::fs::read(last).unwrap());

    let plugged = Plugged::new(Android { clip: vec![std::fs::read(stream).unwrap()], ..Android::default() });
    let phone = plugged.phone();
    let distance = |frame: &Frame| {
        frame.rgb().iter().zip(last.rgb()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
    };
    let is_last = |frame: &Frame| frame.size() == size && distance(frame) / (last.rgb().len() as f64) < 3.0;
    eventually("the last frame", || feed(&phone).picture.filter(|picture| is_last(&picture.frame)));
}
