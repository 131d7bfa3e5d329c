//! Stills, by `screencap`.

use std::time::Duration;

use screen::{Frame, Size};

use crate::Error;
use crate::shell::Shell;
use crate::status::Display;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
/// The longest warning that may precede the picture.
const MAX_WARNING: usize = 2048;

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    /// Small, but slow for the phone to make.
    Png,
    Raw,
}

pub(crate) fn take(shell: &Shell, display: Display, encoding: Encoding) -> Result<Frame, Error> {
    let panel = display.panel.map(|panel| format!(" -d {panel}")).unwrap_or_default();
    let run = |flag: &str| shell.run(&format!("screencap{panel}{flag}"), Duration::from_secs(2));
    let frame = match encoding {
        Encoding::Png => png(&run(" -p")?),
        Encoding::Raw => raw(&run("")?),
    };
    frame.ok_or_else(|| Error::Failed {
        program: "screencap".into(),
        server_message: "it gave no picture".into(),
    })
}

/// Where a picture may begin: at once, or after a line of the warning that foldables print.
fn beginnings(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    (0..bytes.len().min(MAX_WARNING)).filter(|&at| at == 0 || bytes[at - 1] == b'\n').map(|at| &bytes[at..])
}

fn png(bytes: &[u8]) -> Option<Frame> {
    Frame::decode(beginnings(bytes).find(|rest| rest.starts_with(PNG_SIGNATURE))?).ok()
}

/// Width, height and pixel format; from Android 9 on, a colour space; then four bytes a pixel.
fn raw(bytes: &[u8]) -> Option<Frame> {
    beginnings(bytes).find_map(|bytes| {
        let &[width, height, format] = bytes.as_chunks().0.first_chunk()?;
        let [width, height, format] = [width, height, format].map(u32::from_le_bytes);
        let length = (width as usize * height as usize).checked_mul(4).filter(|&length| length > 0)?;
        let header = bytes.len().checked_sub(length).filter(|header| [12, 16].contains(header))?;
        let order = match format {
            1 | 2 => [0, 1, 2], // RGBA, RGBX
            5 => [2, 1, 0],     // BGRA
            _ => return None,
        };
        let rgb: Vec<_> =
            bytes[header..].as_chunks::<4>().0.iter().map(|pixel| order.map(|at| pixel[at])).collect();
        Some(Frame::new(Size::new(width, height), rgb.into_flattened()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn raw_stills_with_either_header_and_any_warning() {
        for (words, pixel) in
            [(&[1u32, 1, 1][..], [1, 2, 3, 9]), (&[1, 1, 2, 0], [1, 2, 3, 9]), (&[1, 1, 5, 1], [3, 2, 1, 9])]
        {
            for warning in ["", "[Warning] Multiple displays were found\nDefaulting to the first\n"] {
                let header: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
                let bytes = [warning.as_bytes(), &header, &pixel].concat();
                assert_eq!(raw(&bytes).unwrap().rgb(), [1, 2, 3]);
                assert_eq!(raw(&bytes[..bytes.len() - 1]), None);
            }
        }
        assert_eq!(raw(&[0xFF; 64]), None);
    }

    #[test]
    fn fuzz_a_raw_still_is_never_larger_than_its_bytes() {
        let still = [b"warning\n", &[2u32, 3, 1, 0].map(u32::to_le_bytes).concat()[..], &[7; 24]].concat();
        mangle::bytes(5000, &[still], |bytes| {
            assert!(raw(bytes).is_none_or(|frame| frame.rgb().len() < bytes.len()))
        });
    }
}
