//! The window's TypeScript types, made from the Rust ones.

use ts_rs::{Config, TS};

/// The text of `ui/src/bindings.ts`.
pub fn typescript() -> String {
    macro_rules! declarations {
        ($($name:ident)*) => { [$(format!("export {}\n", crate::$name::decl(&Config::new()))),*] };
    }
    let types = declarations! {
        UiState Check ClassColour Command DeviceEntry DeviceList FailedStep Failure Mark Mode SessionView PhoneKey
        Press Request RunEnd Scene SceneElement Seen Settings Source Status StepView Touch
        Connection Equipment Fit KeyRow Landmark Lens ArmView RigView PageName PlannedTouch PlanRequest Preview Reply
        RigRequest Stylus
        Annotation TransferSummary DetectorMistake MistakeKind Labels OpenFrame Queue QueueEntry Reason Stage LabelStatus Suggestion
        Change ClassChange FrameChange JobProgress Judgement ModelEntry Report SessionChange
        Chart ChartFinding ChartLink ChartScreen ChartTransition Difference Ending ExploreTask Explorations
        ExploreOptions ExploreProgress FindingKind Phase Region Rules
        Diagnosis Format Health
    };
    format!(
        "// Made from the Rust types. To renew it: UPDATE_BINDINGS=1 cargo xtask test\n\n{}",
        types.join("\n")
    )
}
