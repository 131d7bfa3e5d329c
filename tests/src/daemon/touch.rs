//! `getevent`, for a panel that counts more finely than the display has pixels.

use std::io;
use std::time::Duration;

use super::Shared;
use super::shell::Outcome;
use super::transport::Stream;

const DEVICE: &str = "/dev/input/event3";
const STEPS: f32 = 4096.0;
const LISTING: &str = r#"add device 1: /dev/input/event0
  name:     "gpio_keys"
  events:
    KEY (0001): 0072  0073  0074 
  input props:
    <none>
add device 2: /dev/input/event3
  name:     "fts"
  events:
    KEY (0001): 0145  014a 
    ABS (0003): 002f  : value 0, min 0, max 9, fuzz 0, flat 0, resolution 0
                0035  : value 0, min 0, max 4095, fuzz 0, flat 0, resolution 0
                0036  : value 0, min 0, max 4095, fuzz 0, flat 0, resolution 0
                0039  : value 0, min 0, max 65535, fuzz 0, flat 0, resolution 0
  input props:
    INPUT_PROP_DIRECT
"#;

pub(super) fn getevent(options: &[&str], shared: &Shared, stream: &Stream) -> io::Result<Option<Outcome>> {
    match options {
        ["-p"] => return Ok(Some(Outcome::printing(LISTING))),
        [DEVICE] => {}
        _ => return Ok(None),
    }
    let (mut told, mut last) = (shared.lock().fingers.len(), [0; 2]);
    while !stream.is_closed() {
        let Some(finger) = shared.lock().fingers.get(told).copied() else {
            std::thread::sleep(Duration::from_millis(5));
            continue;
        };
        let mut events = format!("0003 0039 {told:08x}\n0001 014a 00000001\n");
        for (axis, code) in ["0035", "0036"].into_iter().enumerate() {
            let value = (finger[axis] * STEPS) as u32;
            if std::mem::replace(&mut last[axis], value) != value {
                events += &format!("0003 {code} {value:08x}\n");
            }
        }
        events += "0000 0000 00000000\n0003 0039 ffffffff\n0001 014a 00000000\n0000 0000 00000000\n";
        stream.write(Stream::OUT, events.as_bytes())?;
        told += 1;
    }
    Ok(Some(Outcome::default()))
}
