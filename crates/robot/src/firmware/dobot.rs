//! The Dobot Magician, which takes binary frames and answers each with one of the same id.

use std::sync::Arc;
use std::time::Duration;

use super::Firmware;
use super::deadline::{Deadline, HOMING};
use super::link::SerialLink;
use crate::{Connection, Driver, Error, Move, Position};

pub(super) const DOBOT: Firmware =
    Firmware { id: "dobot", name: "Dobot Magician", baud: 115_200, dialect: None, connect };

const POSE: u8 = 10;
const ALARMS: u8 = 20;
const HOME: u8 = 31;
const LINE_SPEED: u8 = 81;
const SPEED_RATIO: u8 = 83;
const MOVE: u8 = 84;
const WAIT: u8 = 110;
const START_QUEUE: u8 = 240;
const FORCE_STOP: u8 = 242;
const CLEAR_QUEUE: u8 = 245;
const QUEUE_INDEX: u8 = 246;

const READ: u8 = 0;
const WRITE: u8 = 1;
const QUEUED: u8 = 3;

const HEADER: [u8; 2] = [0xAA; 2];
const STOP: &[u8] = [bare(FORCE_STOP, WRITE), bare(CLEAR_QUEUE, WRITE)].as_flattened();
const STRAIGHT_LINE: u8 = 2;
const ACCELERATION_MM_PER_S2: f32 = 400.0;
/// Two of these fit in the firmware's queue of 32.
const BATCH: u32 = 12;

struct Dobot {
    link: SerialLink,
    commands: Vec<(u8, Vec<u8>)>,
    /// The index that the last queued command was given.
    queued: Option<u32>,
    /// The wrist's angle, which every move has to name.
    wrist: f32,
}

fn connect(firmware: &'static Firmware, connection: &Connection) -> Result<Box<dyn Driver>, Error> {
    let link = SerialLink::open(firmware, connection, STOP)?;
    let mut dobot = Dobot { link, commands: Vec::new(), queued: None, wrist: 0.0 };
    dobot.identify()?;
    Ok(Box::new(dobot))
}

impl Dobot {
    fn identify(&mut self) -> Result<(), Error> {
        let has_pose = |received: &[u8]| received.windows(4).any(|start| start == [0xAA, 0xAA, 34, POSE]);
        self.link.identify(&[&bare(POSE, READ)], has_pose).map(drop)
    }

    /// Returns the parameters of the answer.
    fn request(&mut self, id: u8, control: u8, parameters: &[u8]) -> Result<Vec<u8>, Error> {
        let body = [&[id, control], parameters].concat();
        self.link.port.write(&[&HEADER[..], &[body.len() as u8], &body, &[checksum(&body)]].concat())?;
        let deadline = Deadline::for_answer();
        loop {
            match take_frame(&mut self.link.received)?.as_deref() {
                Some([answered, _, parameters @ ..]) if *answered == id => return Ok(parameters.into()),
                Some(_) => return Err(Error::Garbled),
                None => deadline.check().and_then(|()| self.link.listen())?,
            }
        }
    }

    /// The lower half of an index, which is enough for years of moves.
    fn index(&mut self, id: u8, control: u8, parameters: &[u8]) -> Result<u32, Error> {
        Ok(u32::from_le_bytes(*self.request(id, control, parameters)?.first_chunk().ok_or(Error::Garbled)?))
    }

    fn enqueue(&mut self, id: u8, parameters: &[u8]) -> Result<(), Error> {
        let index = self.index(id, QUEUED, parameters)?;
        if self.queued.replace(index).is_some_and(|last| index <= last) { Err(Error::Reset) } else { Ok(()) }
    }

    /// Waits until no more than `left` commands are still to be done.
    fn drain(&mut self, left: u32, deadline: &mut Deadline) -> Result<(), Error> {
        let mut before = None;
        loop {
            let done = self.index(QUEUE_INDEX, READ, &[])?;
            // After the index, so that an alarm from the last command is not missed.
            let now = Some((done, self.position()?));
            if self.queued.unwrap_or(0).saturating_sub(done) <= left {
                return Ok(());
            }
            if std::mem::replace(&mut before, now) != now {
                deadline.renew();
            }
            deadline.check()?;
            self.link.listen()?;
        }
    }

    /// A move that is refused is acknowledged all the same, and only sets a bit here.
    fn check_alarms(&mut self) -> Result<(), Error> {
        let bits = self.request(ALARMS, READ, &[])?;
        match (0..bits.len() * 8).find(|bit| bits[bit / 8] >> (bit % 8) & 1 == 1) {
            None => Ok(()),
            Some(0) => Err(Error::Reset),
            Some(code @ 0x10..0x30) => Err(Error::Refused(format!("alarm {code:#04x}, out of its reach"))),
            Some(code) => Err(Error::Alarm(format!("number {code:#04x}"))),
        }
    }
}

impl Driver for Dobot {
    fn brake(&self) -> Arc<dyn Fn() + Send + Sync> {
        self.link.port.brake()
    }

    fn recover(&mut self) -> Result<(), Error> {
        self.link.resume()?;
        self.identify()?;
        self.commands.clear();
        self.queued = None;
        // The queue is emptied before it is started, or it would finish what was stopped.
        for id in [FORCE_STOP, CLEAR_QUEUE, ALARMS, START_QUEUE] {
            self.request(id, WRITE, &[])?;
        }
        self.enqueue(SPEED_RATIO, &floats(&[100.0, 100.0]))?;
        self.drain(0, &mut Deadline::for_answer())
    }

    fn home(&mut self) -> Result<(), Error> {
        self.enqueue(HOME, &[0; 4])?;
        self.drain(0, &mut Deadline::for_work(HOMING))
    }

    fn queue(&mut self, step: &Move) -> Result<(), Error> {
        match *step {
            Move::To { to, mm_per_s } => self.commands.extend([
                (LINE_SPEED, floats(&[mm_per_s, mm_per_s, ACCELERATION_MM_PER_S2, ACCELERATION_MM_PER_S2])),
                (MOVE, [vec![STRAIGHT_LINE], floats(&[to.x, to.y, to.z, self.wrist])].concat()),
            ]),
            Move::Dwell(time) => self.commands.push((WAIT, (time.as_millis() as u32).to_le_bytes().into())),
        }
        Ok(())
    }

    fn wait(&mut self, expected: Duration) -> Result<(), Error> {
        let mut deadline = Deadline::for_work(expected);
        for batch in std::mem::take(&mut self.commands).chunks(BATCH as usize) {
            self.drain(BATCH, &mut deadline)?;
            batch.iter().try_for_each(|(id, parameters)| self.enqueue(*id, parameters))?;
        }
        self.drain(0, &mut deadline)
    }

    fn position(&mut self) -> Result<Position, Error> {
        self.check_alarms()?;
        let pose = self.request(POSE, READ, &[])?;
        let numbers = pose.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
        let [x, y, z, wrist, ..] = numbers.take_while(|number| number.is_finite()).collect::<Vec<_>>()[..]
        else {
            return Err(Error::Garbled);
        };
        self.wrist = wrist;
        Ok(Position::new(x, y, z))
    }
}

/// A frame with no parameters.
const fn bare(id: u8, control: u8) -> [u8; 6] {
    [HEADER[0], HEADER[1], 2, id, control, id.wrapping_add(control).wrapping_neg()]
}

fn checksum(body: &[u8]) -> u8 {
    body.iter().fold(0, |sum: u8, &byte| sum.wrapping_sub(byte))
}

fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// Removes the first frame from `received` if it is whole, and returns its body.
fn take_frame(received: &mut Vec<u8>) -> Result<Option<Vec<u8>>, Error> {
    let Some((&[first, second, length], rest)) = received.split_first_chunk() else { return Ok(None) };
    if [first, second] != HEADER {
        return Err(Error::Garbled);
    }
    let Some((body, [sum, ..])) = rest.split_at_checked(length.into()) else { return Ok(None) };
    if checksum(body) != *sum {
        return Err(Error::Garbled);
    }
    let body = body.to_vec();
    received.drain(..body.len() + 4);
    Ok(Some(body))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fuzz_a_frame_is_taken_whole_or_left() {
        mangle::bytes(5000, &[[bare(10, 0), bare(246, 1), bare(20, 0)].concat()], |bytes| {
            let (mut received, mut taken) = (bytes.to_vec(), vec![]);
            while let Ok(Some(body)) = take_frame(&mut received) {
                taken.extend([&HEADER[..], &[body.len() as u8], &body, &[checksum(&body)]].concat());
            }
            assert_eq!([taken, received].concat(), bytes);
        });
    }
}
