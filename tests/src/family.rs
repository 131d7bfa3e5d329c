//! What a process and all its descendants use, as Linux reports it.

use std::collections::HashSet;
use std::fs::read_to_string;

pub struct Family(Vec<u32>);

impl Family {
    pub fn of(process: u32) -> Self {
        let all = std::fs::read_dir("/proc").unwrap().flatten();
        let all = all.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        let parents = Vec::from_iter(all.filter_map(|id| Some((id, statistic(id, 1)? as u32))));
        let (mut waiting, mut members) = (vec![process], vec![]);
        while let Some(member) = waiting.pop() {
            members.push(member);
            waiting.extend(parents.iter().filter(|(_, parent)| *parent == member).map(|(id, _)| id));
        }
        Self(members)
    }

    pub(crate) fn without_its_head(mut self) -> Self {
        self.0.remove(0);
        self
    }

    /// Each process on its own, with its program's name.
    pub fn members(&self) -> Vec<(String, Self)> {
        let named =
            |&id| Some((read_to_string(format!("/proc/{id}/comm")).ok()?.trim().into(), Self(vec![id])));
        self.0.iter().filter_map(named).collect()
    }

    /// The sum of each one's peak.
    pub fn peak_megabytes(&self) -> f64 {
        self.sum("status", "VmHWM:") * 1024.0 / 1e6
    }

    /// Resident now, with a page that several processes share counted once among them.
    pub fn megabytes(&self) -> f64 {
        self.sum("smaps_rollup", "Pss:") * 1024.0 / 1e6
    }

    /// Without the pages of programs and libraries, which Linux drops and shares as it likes.
    pub fn anonymous_megabytes(&self) -> f64 {
        self.sum("smaps_rollup", "Pss_Anon:") * 1024.0 / 1e6
    }

    pub fn threads(&self) -> usize {
        self.sum("status", "Threads:") as usize
    }

    pub fn processor_seconds(&self) -> f64 {
        const TICKS_PER_SECOND: f64 = 100.0;
        self.0.iter().filter_map(|&id| Some(statistic(id, 11)? + statistic(id, 12)?)).sum::<f64>()
            / TICKS_PER_SECOND
    }

    pub fn open_files(&self) -> Vec<String> {
        let entries =
            self.0.iter().flat_map(|id| std::fs::read_dir(format!("/proc/{id}/fd"))).flatten().flatten();
        entries.filter_map(|entry| Some(entry.path().read_link().ok()?.to_str()?.into())).collect()
    }

    pub fn listening_ports(&self) -> usize {
        const LISTENING: [&str; 2] = ["0A", "07"];
        let own: HashSet<_> = self.open_files().into_iter().collect();
        let tables = ["tcp", "tcp6", "udp", "udp6"]
            .map(|table| read_to_string(format!("/proc/net/{table}")).unwrap_or_default());
        let rows =
            tables.iter().flat_map(|table| table.lines()).map(|row| Vec::from_iter(row.split_whitespace()));
        rows.filter(|row| LISTENING.contains(&row[3]) && own.contains(&format!("socket:[{}]", row[9])))
            .count()
    }

    fn sum(&self, file: &str, name: &str) -> f64 {
        let of = |id: &u32| {
            let text = read_to_string(format!("/proc/{id}/{file}")).ok()?;
            text.lines()
                .find_map(|line| line.strip_prefix(name)?.split_whitespace().next())?
                .parse::<f64>()
                .ok()
        };
        self.0.iter().filter_map(of).sum()
    }
}

/// A field of `stat`, counted from the one after the program's name.
fn statistic(process: u32, field: usize) -> Option<f64> {
    read_to_string(format!("/proc/{process}/stat"))
        .ok()?
        .rsplit_once(") ")?
        .1
        .split(' ')
        .nth(field)?
        .parse()
        .ok()
}
