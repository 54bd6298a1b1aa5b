//! What the designer asks of the tools.
#![allow(missing_docs)]

use fyrox_homing::internal::recording::Id;
use fyrox_homing_tools::{coverage::MapView, handles::Dragged, tune::Knob, Space, Vec3};

#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, strum_macros::EnumIter, strum_macros::IntoStaticStr,
)]
pub enum Page {
    #[default]
    Preview,
    Tune,
    Coverage,
    Check,
    Create,
    Play,
}

/// Which turrets the coverage map shows.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum CoverageScope {
    #[default]
    Nothing,
    Selected,
    All,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum GoalKind {
    #[default]
    Dodgeable,
    Kills,
}

/// A number that is typed into the panel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Number {
    /// Seconds into the previewed shot.
    Time,
    /// Seconds into the recording.
    Moment,
    Height,
    WalkerSpeed,
    Distance,
    Health,
    Reaction,
    DodgeSpeed,
    KillSeconds,
}

/// A prefab field of the selected node: its script's slot, and its place among that script's shown fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PrefabSlot {
    pub slot: usize,
    pub field: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    Open,
    ShowPage(Page),
    Set(Number, f32),
    DragDummy,
    RemoveDummy,
    MoveDummy(Vec3),
    SetDummyVelocity(Vec3),
    PlayShot,
    GrabHandle(Dragged),
    /// The pointer, as a line from the camera.
    DragHandle {
        from: Vec3,
        along: Vec3,
    },
    DropHandle,
    /// A point of the selected route, by its place.
    GrabPoint(usize),
    /// Puts a new point in at a place, and grabs it.
    InsertPoint(usize),
    RemovePoint(usize),
    RunLevel,
    CancelRun,
    PlayRecording,
    /// The turret or rocket of the recording that is to be explained.
    Explain(Id),
    /// Turns on or off the recording of games that are started from the editor.
    RecordGame,
    OpenGameRecording,
    ChooseRecording,
    Map(CoverageScope),
    View(MapView),
    ChooseGoal(GoalKind),
    /// Allows the tuner to change a field, or forbids it.
    Toggle(Knob),
    Tune,
    ApplyTuning,
    /// A finding, by its place in the list.
    Select(usize),
    Fix(usize),
    OtherFix(usize),
    /// Chooses between the 2D and the 3D starters.
    CreateIn(Space),
    Create(&'static str),
    Rig,
    Install,
    OpenPrefab(PrefabSlot),
    CopyPrefab(PrefabSlot),
}
