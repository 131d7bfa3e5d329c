//! Splits an H.264 Annex B stream into NAL units. A unit is known to be complete only when the next one starts.

use h264_reader::nal::{Nal, RefNal};
use h264_reader::rbsp::BitRead;

const START_CODE: [u8; 3] = [0, 0, 1];
/// Level 5.2, the highest that the decoder takes.
const MAX_LEVEL: u8 = 52;
/// Far above a key frame of any phone.
const MAX_UNIT_BYTES: usize = 32_000_000;

/// The bytes are not a stream of whole units.
#[derive(Debug, PartialEq)]
pub(crate) struct Broken;

#[derive(Default)]
pub(crate) struct Splitter {
    pending: Vec<u8>,
}

impl Splitter {
    /// The units that `bytes` complete, each with its start code.
    pub(crate) fn push(&mut self, bytes: &[u8]) -> Result<Vec<Vec<u8>>, Broken> {
        let searched = self.pending.len().saturating_sub(START_CODE.len() - 1);
        self.pending.extend(bytes);
        // Only zeros may precede the first start code. Other bytes are an error message, or the tail of a unit flushed
        // too early.
        let Some(first) = self.pending.iter().position(|&byte| byte != 0) else {
            self.pending.truncate(START_CODE.len());
            return Ok(vec![]);
        };
        if first < 2 || self.pending[first] != 1 || self.pending.len() > MAX_UNIT_BYTES {
            return Err(Broken);
        }
        let (mut units, mut begin) = (Vec::new(), 0);
        for (at, window) in self.pending.windows(START_CODE.len()).enumerate().skip(searched.max(first)) {
            if window == START_CODE {
                units.push(self.pending[begin..at].to_vec());
                begin = at;
            }
        }
        self.pending.drain(..begin);
        Ok(units)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }

    /// The last unit, taken to be whole because nothing has followed for a while.
    pub(crate) fn flush(&mut self) -> Option<Vec<u8>> {
        Some(std::mem::take(&mut self.pending)).filter(|unit| !unit.is_empty())
    }
}

/// Whether a unit holds a slice of a picture, and not parameters.
pub(crate) fn is_picture(unit: &[u8]) -> bool {
    body_of_type(unit, &[1, 5]).is_some()
}

/// The unit without its start code, if it is a sequence parameter set.
pub(crate) fn parameters(unit: &[u8]) -> Option<&[u8]> {
    body_of_type(unit, &[7])
}

/// Whether a unit holds a slice of a B-frame, which is shown in another order than it is sent.
pub(crate) fn is_reordered(unit: &[u8]) -> bool {
    let slice_type = body_of_type(unit, &[1]).and_then(|body| {
        let slice = RefNal::new(body, &[], true);
        let mut bits = slice.rbsp_bits();
        bits.read_ue("first_mb_in_slice").and_then(|_| bits.read_ue("slice_type")).ok()
    });
    slice_type.is_some_and(|kind| kind % 5 == 1)
}

/// Encoders state a level by their size and frame rate, and a 120 Hz phone's is above what the decoder
/// takes. The level only promises how fast a decoder must be, so the pictures are the same under a lower one.
pub(crate) fn cap_level(unit: &mut [u8]) {
    if parameters(unit).is_some()
        && let Some(level) = unit.iter_mut().skip_while(|byte| **byte == 0).nth(4)
    {
        *level = MAX_LEVEL.min(*level);
    }
}

fn body_of_type<'a>(unit: &'a [u8], types: &[u8]) -> Option<&'a [u8]> {
    let body =
        &unit[unit.iter().position(|&byte| byte != 0)? + 1..=unit.iter().rposition(|&byte| byte != 0)?];
    types.contains(&(body.first()? & 0x1F)).then_some(body)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STREAM: [u8; 20] = [0, 0, 0, 1, 7, 7, 0, 0, 1, 8, 0, 0, 3, 1, 0, 0, 0, 1, 5, 5];

    #[test]
    fn the_units_are_the_same_wherever_the_stream_is_cut() {
        for size in 1..=STREAM.len() {
            let mut splitter = Splitter::default();
            let mut units: Vec<_> =
                STREAM.chunks(size).flat_map(|chunk| splitter.push(chunk).unwrap()).collect();
            units.extend(splitter.flush());
            assert_eq!(units, [&STREAM[..6], &STREAM[6..15], &STREAM[15..]]);
        }
    }

    #[test]
    fn text_and_the_rest_of_a_flushed_unit_are_noticed() {
        assert_eq!(Splitter::default().push(b"ERROR: no codec"), Err(Broken));
        let mut splitter = Splitter::default();
        splitter.push(&STREAM[..5]).unwrap();
        splitter.flush().unwrap();
        assert_eq!(splitter.push(&STREAM[5..]), Err(Broken));
    }

    #[test]
    fn fuzz_a_stream_loses_no_byte_of_a_unit() {
        mangle::bytes(5000, &[STREAM.repeat(3)], |stream| {
            let mut splitter = Splitter::default();
            let units: Result<Vec<_>, _> =
                stream.chunks(1 + stream.len() % 7).map(|chunk| splitter.push(chunk)).collect();
            let Ok(units) = units else { return };
            let units = Vec::from_iter(units.concat().into_iter().chain(splitter.flush()));
            let meaning = |bytes: &[u8]| Vec::from_iter(bytes.iter().copied().skip_while(|&byte| byte == 0));
            assert_eq!(meaning(&units.concat()), meaning(stream));
            let has_a_body = |unit: &&Vec<u8>| unit.iter().any(|&byte| byte != 0);
            assert!(
                !units.iter().filter(has_a_body).any(|unit| is_picture(unit) && parameters(unit).is_some())
            );
        });
    }
}
