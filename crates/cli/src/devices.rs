//! `tapsight devices`, `connect` and `pair`

use serde_json::json;
use studio::{Adb, DeviceEntry};

use crate::output::Output;

pub(crate) fn list(output: Output) -> anyhow::Result<()> {
    let list = studio::list_devices(&Adb::from_environment());
    for device @ DeviceEntry { id, name, state, remedy } in list.devices.iter().chain(&studio::list_rigs()) {
        let remedy = remedy.as_ref().map(|remedy| format!(": {remedy}")).unwrap_or_default();
        output.print(device, || format!("{id:<28} {name:<22} {state}{remedy}"))?;
    }
    if let Some(problem) = list.problem {
        eprintln!("warning: {problem}");
    }
    Ok(())
}

pub(crate) fn connect(address: &str, output: Output) -> anyhow::Result<()> {
    let id = format!("adb:{}", Adb::from_environment().connect(address)?);
    output.print(&json!({ "id": id }), || format!("Connected {id}"))
}

pub(crate) fn pair(address: &str, code: &str, output: Output) -> anyhow::Result<()> {
    Adb::from_environment().pair(address, code)?;
    output.print(&json!({ "paired": address }), || {
        "Paired. If the phone is not listed soon, run `tapsight connect`".into()
    })
}
