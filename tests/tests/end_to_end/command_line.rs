//! The `tapsight` command, on good input and bad.

use std::path::Path;
use std::process::Command;

use image::{DynamicImage, ImageEncoder, RgbImage};
use mockup::{Demo, Theme};
use screen::{Class, Frame, Rect, Size};
use serde_json::{Value, json};
use tapsight_tests::daemon::Android;
use tapsight_tests::{free_port, program, run_in_peer, shared};

use crate::plugged::Plugged;

const SIZE: Size = Size::new(720, 1520);
const SHIPPED: &[u8] = include_bytes!("../../../models/yolov5-mgc-nano.safetensors");

pub(crate) struct Ran {
    pub status: i32,
    pub lines: Vec<Value>,
    pub errors: String,
}

pub(crate) fn tapsight(folder: &Path, arguments: &str) -> Ran {
    run(Command::new(program("tapsight")).current_dir(folder).args(arguments.split(' ')))
}

pub(crate) fn run(command: &mut Command) -> Ran {
    let output = command.arg("--json").output().unwrap();
    let lines: Vec<_> = String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    crate::promises::check_json(&command.get_args().next().unwrap().to_string_lossy(), &lines);
    Ran { status: output.status.code().unwrap(), lines, errors: String::from_utf8(output.stderr).unwrap() }
}

fn picture(demo: &Demo) -> DynamicImage {
    RgbImage::from_raw(demo.size().width, demo.size().height, demo.frame().rgb().into()).unwrap().into()
}

fn finds(line: &Value, demo: &Demo, class: Class, name: &str) -> bool {
    let truth = demo
        .widgets()
        .into_iter()
        .find(|widget| widget.label.class == class && widget.name == name)
        .unwrap()
        .label
        .bounds;
    line["elements"].as_array().unwrap().iter().any(|element| {
        let [x0, y0, x1, y1] = serde_json::from_value(element["box"].clone()).unwrap();
        element["class"] == class.name() && Rect::new(x0, y0, x1, y1).iou(&truth) > 0.6
    })
}

#[test]
fn detect_reads_an_image_however_it_was_saved() {
    let (folder, demo) = (tempfile::tempdir().unwrap(), Demo::new(SIZE, Theme::Light));
    let (image, at) = (picture(&demo), |name: &str| folder.path().join(name));
    for name in ["plain.png", "lossy.jpg", "lossless.webp"] {
        image.save(at(name)).unwrap();
    }
    image.to_luma8().save(at("grey.png")).unwrap();
    image.to_rgb16().save(at("deep.png")).unwrap();
    let mut see_through = image.to_rgba8();
    see_through.pixels_mut().filter(|pixel| pixel.0 == [255; 4]).for_each(|pixel| pixel.0 = [0; 4]);
    see_through.save(at("alpha.png")).unwrap();
    std::fs::copy(at("plain.png"), at("misnamed.jpg")).unwrap();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(std::fs::File::create(at("turned.jpg")).unwrap());
    // One entry: orientation 6, which says to turn it right.
    encoder
        .set_exif_metadata(b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".into())
        .unwrap();
    image.rotate270().write_with_encoder(encoder).unwrap();

    let names = "plain.png lossless.webp deep.png alpha.png misnamed.jpg lossy.jpg grey.png turned.jpg";
    let ran = tapsight(folder.path(), &format!("detect {names} --draw drawn"));
    assert_eq!((ran.status, ran.lines.len()), (0, 8), "{}", ran.errors);
    for (index, (line, name)) in ran.lines.iter().zip(names.split(' ')).enumerate() {
        assert_eq!(
            [&line["image"], &line["width"], &line["height"]],
            [&json!(name), &json!(720), &json!(1520)]
        );
        assert!(finds(line, &demo, Class::BUTTON, "Sign in"), "{name}");
        assert!(index > 4 || line["elements"] == ran.lines[0]["elements"], "{name} has the same pixels");
    }
    let drawn = Frame::open(&at("drawn/plain.boxes.png")).unwrap();
    assert!(drawn.size() == SIZE && drawn != demo.frame());
}

#[test]
fn detect_names_icons_in_either_theme() {
    let folder = tempfile::tempdir().unwrap();
    for theme in [Theme::Light, Theme::Dark] {
        let mut demo = Demo::new(SIZE, theme);
        assert!(demo.open_link("fernway://shop"));
        picture(&demo).save(folder.path().join("shop.png")).unwrap();
        let ran = tapsight(folder.path(), "detect shop.png");
        let elements = ran.lines[0]["elements"].as_array().unwrap();
        let mut names = Vec::from_iter(elements.iter().filter_map(|element| element["icon"].as_str()));
        names.sort();
        // The Shop tab's storefront has none of the names.
        assert_eq!(names, ["cart", "profile", "search"]);
    }
}

#[test]
fn detect_takes_any_shape() {
    let (folder, demo) = (tempfile::tempdir().unwrap(), Demo::new(SIZE.turned(), Theme::Dark));
    picture(&demo).save(folder.path().join("landscape.png")).unwrap();
    for (name, width, height) in [("dot.png", 1, 1), ("line.png", 9000, 1)] {
        RgbImage::new(width, height).save(folder.path().join(name)).unwrap();
    }
    let ran = tapsight(folder.path(), "detect landscape.png dot.png line.png");
    assert_eq!(ran.status, 0, "{}", ran.errors);
    assert!(finds(&ran.lines[0], &demo, Class::TEXT, "Plants for every room"));
}

#[test]
fn detect_names_each_bad_image_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let (image, at) = (picture(&Demo::new(SIZE, Theme::Light)), |name: &str| folder.path().join(name));
    for name in ["cut.png", "cut.jpg", "cut.webp", "good.jpg"] {
        image.save(at(name)).unwrap();
        let bytes = std::fs::read(at(name)).unwrap();
        std::fs::write(at(name), &bytes[..if name == "good.jpg" { bytes.len() } else { bytes.len() / 2 }])
            .unwrap();
    }
    std::fs::write(at("empty.png"), "").unwrap();
    std::fs::write(at("page.png"), "<html>Not found</html>").unwrap();
    std::fs::File::create(at("vast.png")).unwrap().set_len(1 << 32).unwrap();
    image::GrayImage::new(8000, 8000).save(at("huge.png")).unwrap();

    let cases = [
        ("missing.png", "Check that the path"),
        (".", "Check that the path"),
        ("empty.png", "is empty"),
        ("page.png", "not a PNG, JPEG or WebP"),
        ("cut.png", "cut short"),
        ("cut.jpg", "cut short"),
        ("cut.webp", "cut short"),
        ("vast.png", "limit of 100 MB"),
        ("huge.png", "8000x8000 is over the limit"),
    ];
    let ran = tapsight(folder.path(), &format!("detect {} good.jpg", cases.map(|case| case.0).join(" ")));
    assert_eq!(ran.status, 2);
    for (line, (name, cause)) in ran.lines.iter().zip(cases) {
        assert!(line["image"] == name && line["error"].as_str().unwrap().contains(cause), "{line}");
    }
    assert!(!ran.lines[cases.len()]["elements"].as_array().unwrap().is_empty());
}

#[test]
fn a_bad_model_is_named_with_its_mend() {
    let folder = tempfile::tempdir().unwrap();
    let with = |at: usize, change: fn(u8) -> u8| {
        [&SHIPPED[..at], &[change(SHIPPED[at])], &SHIPPED[at + 1..]].concat()
    };
    let after = |text: &str| {
        SHIPPED.windows(text.len()).position(|window| window == text.as_bytes()).unwrap() + text.len()
    };
    let cases = [
        (vec![], "damaged"),
        (SHIPPED[..SHIPPED.len() / 2].to_vec(), "damaged"),
        (b"version https://git-lfs.github.com/spec/v1\n".to_vec(), "git lfs pull"),
        (with(SHIPPED.len() - 100, |byte| byte ^ 1), "checksum"),
        (with(after(r#"format\":"#), |_| b'9'), "format 9, and this Tapsight reads up to format 2. Update"),
        (with(after(r#"width\":"#), |_| b'9'), "damaged"),
        (with(after(r#"{"tapsig"#), |_| b'x'), "not a Tapsight model"),
    ];
    for (bytes, cause) in cases {
        std::fs::write(folder.path().join("model"), bytes).unwrap();
        let ran = tapsight(folder.path(), "detect any.png --model model");
        assert!(
            ran.status == 2 && ran.lines.is_empty() && ran.errors.contains(cause),
            "{cause}: {}",
            ran.errors
        );
    }
}

#[test]
fn onnx_runtime_gets_our_outputs_from_the_export() {
    let difference = run_in_peer("ONNX Runtime", 1, &[]).largest_difference;
    assert!(difference < 0.002, "{difference}");
}

#[test]
fn bench_gives_its_three_figures() {
    let ran = tapsight(Path::new("."), "bench --f32");
    assert!(
        ["network_ms", "frame_ms", "train_images_per_s"]
            .iter()
            .all(|name| ran.lines[0][name].as_f64().unwrap() > 0.0)
    );
}

#[test]
fn the_layers_of_the_benchmark_count_each_operation_once() {
    let ran = tapsight(Path::new("."), "bench --layers");
    let flop: u64 =
        ran.lines[0]["layers"].as_array().unwrap().iter().map(|layer| layer["flop"].as_u64().unwrap()).sum();
    assert_eq!(flop / 1_000_000, 2216);
}

#[test]
fn the_engine_and_the_instruction_set_can_be_chosen() {
    let (folder, demo) = (tempfile::tempdir().unwrap(), Demo::new(SIZE, Theme::Light));
    picture(&demo).save(folder.path().join("a.png")).unwrap();
    let detect = |name: &str, value: &str| {
        run(Command::new(program("tapsight")).current_dir(&folder).args(["detect", "a.png"]).env(name, value))
    };
    let avx2 = cfg!(target_arch = "x86_64").then_some(("TAPSIGHT_ISA", "avx2"));
    let choices = [
        ("TAPSIGHT_ENGINE", "f32"),
        ("TAPSIGHT_ENGINE", "BF16 "),
        ("TAPSIGHT_ENGINE", "int8"),
        ("TAPSIGHT_ISA", "scalar"),
    ];
    for (name, value) in choices.into_iter().chain(avx2) {
        assert!(finds(&detect(name, value).lines[0], &demo, Class::BUTTON, "Sign in"), "{value}");
    }
    // Both take the same whole-numbered sums, by different instructions.
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avxvnni") {
        assert_eq!(detect("TAPSIGHT_ISA", "avx-vnni").lines, detect("TAPSIGHT_ISA", "avx2").lines);
    }
    for (name, value, fix) in [
        ("TAPSIGHT_ENGINE", "int4", "f32, bf16, int8"),
        ("TAPSIGHT_ISA", "mmx", "scalar"),
        ("TAPSIGHT_ENGINE", "gpu", "`cuda`"),
    ] {
        let ran = detect(name, value);
        assert!(ran.status == 2 && ran.errors.contains(name) && ran.errors.contains(fix), "{}", ran.errors);
    }
}

#[test]
#[ignore = "skipped: it needs the real screens in ../shared"]
fn the_shipped_model_scores_on_real_screens() {
    let shared = shared("this test").expect("the real screens");
    let scores = &tapsight(&shared, "eval data/gui8/data.yaml").lines[0];
    assert!(scores["map50"].as_f64().unwrap() >= 0.88, "{scores}");
    assert_eq!(scores["classes"].as_array().unwrap().len(), 8);
}

#[test]
fn devices_lists_the_phones_and_the_demo_even_without_adb() {
    let plugged = Plugged::new(Android::default());
    let ids =
        |ran: &Ran| ran.lines.iter().map(|line| line["id"].as_str().unwrap().to_owned()).collect::<Vec<_>>();
    let command = |arguments: &[&str]| {
        run(Command::new(program("tapsight")).args(arguments).envs(plugged.server.variables()))
    };
    let id = format!("adb:{}", plugged.daemon.address);
    assert_eq!(ids(&command(&["connect", &plugged.daemon.address])), [id.as_str()]);
    assert_eq!(ids(&command(&["devices"])), [id.as_str(), "demo", "rig:demo"]);

    let nowhere = [("ANDROID_ADB_SERVER_PORT", free_port().to_string()), ("ADB", "no-such-adb".into())];
    let ran = run(Command::new(program("tapsight")).arg("devices").envs(nowhere));
    assert!(ran.status == 0 && ids(&ran) == ["demo", "rig:demo"] && ran.errors.contains("adb was not found"));
}
