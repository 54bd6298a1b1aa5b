//! The points of a turret's gizmos that can be dragged, and what a drag does to the turret.

use crate::{
    gizmos::{self, Ink},
    survey::Survey,
    turret_model::TurretModel,
};
use fyrox::{core::math::ray::Ray, scene::graph::Graph};
use fyrox_homing::{
    internal::{unit, Angles, NodeHandle, TraverseSpec, Vec3},
    Turret,
};

/// The field that a handle changes.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, strum_macros::EnumIter, strum_macros::IntoStaticStr,
)]
#[strum(serialize_all = "title_case")]
pub enum Dragged {
    Range,
    MinRange,
    YawMin,
    YawMax,
    PitchMin,
    PitchMax,
}

impl Dragged {
    /// That of the gizmo which the handle is on.
    pub fn ink(self) -> Ink {
        match self {
            Self::Range | Self::MinRange => gizmos::RANGE,
            Self::YawMin | Self::YawMax => gizmos::YAW,
            Self::PitchMin | Self::PitchMax => gizmos::PITCH,
        }
    }

    pub fn field(self, turret: &mut Turret) -> &mut f32 {
        match self {
            Self::Range => &mut turret.range,
            Self::MinRange => &mut turret.min_range,
            Self::YawMin => &mut turret.traverse.yaw_min,
            Self::YawMax => &mut turret.traverse.yaw_max,
            Self::PitchMin => &mut turret.traverse.pitch_min,
            Self::PitchMax => &mut turret.traverse.pitch_max,
        }
    }
}

/// A turret as it was when its handles were placed.
#[derive(Clone)]
pub struct Handles {
    pub turret: NodeHandle,
    model: TurretModel,
}

impl Handles {
    pub fn of(graph: &Graph, survey: &Survey, turret: NodeHandle) -> Option<Self> {
        Some(Self { turret, model: TurretModel::read(graph, &survey.battlefield, turret)? })
    }

    fn direction(&self, yaw: f32, pitch: f32) -> Vec3 {
        unit(self.model.rest_pose().at(Angles { yaw, pitch }).direction()).unwrap_or_default()
    }

    /// The yaw at which the pitch arc is drawn.
    fn rest_yaw(&self) -> f32 {
        let [min, max] = TraverseSpec::from(&self.model.turret.traverse).yaw_limits();
        0f32.clamp(min, max)
    }

    /// Each handle with the places where it may be shown, the best first. The view takes the first that it can see.
    pub fn places(&self) -> Vec<(Dragged, Vec<Vec3>)> {
        let turret = &self.model.turret;
        let pose = self.model.rest_pose();
        let traverse = &turret.traverse;
        let range = *turret.range;
        let pivot = pose.pivot();
        let circle = |radius: f32| {
            let yaws = (1..12).flat_map(|step| [15.0, -15.0].map(|degrees| degrees * step as f32));
            yaws.map(|yaw| pivot + self.direction(yaw, 0.0) * radius).collect()
        };
        // The two ends of a whole circle meet, so their handles are at different distances.
        let spoke = |direction: Vec3, share: f32| {
            (0..8).map(|step| pivot + direction * (share * range * 0.7f32.powi(step))).collect()
        };

        let mut places = vec![
            (Dragged::Range, circle(range)),
            (Dragged::YawMin, spoke(self.direction(*traverse.yaw_min, 0.0), 0.7)),
            (Dragged::YawMax, spoke(self.direction(*traverse.yaw_max, 0.0), 0.58)),
        ];
        if *turret.min_range > 0.0 {
            places.push((Dragged::MinRange, circle(*turret.min_range)));
        }
        if pose.rig.can_pitch() {
            places.push((
                Dragged::PitchMin,
                spoke(self.direction(self.rest_yaw(), *traverse.pitch_min), 0.25),
            ));
            places.push((
                Dragged::PitchMax,
                spoke(self.direction(self.rest_yaw(), *traverse.pitch_max), 0.25),
            ));
        }
        places
    }

    /// The field's value with its handle under a pointer. `now` is its value so far in this drag.
    pub fn value_under(&self, dragged: Dragged, pointer: &Ray, now: f32) -> Option<f32> {
        let pivot = self.model.rest_pose().pivot();
        let yaw = self.rest_yaw();
        let is_pitch = matches!(dragged, Dragged::PitchMin | Dragged::PitchMax);
        let [first, second] = if is_pitch {
            [self.direction(yaw, 0.0), self.direction(yaw, 90.0)]
        } else {
            [self.direction(0.0, 0.0), self.direction(90.0, 0.0)]
        };
        let normal = first.cross(&second);
        let along = Some((pivot - pointer.origin).dot(&normal) / pointer.dir.dot(&normal))
            .filter(|distance| distance.is_finite() && *distance > 0.0)?;
        let offset = pointer.get_point(along) - pivot;
        let degrees = offset.dot(&second).atan2(offset.dot(&first)).to_degrees();

        // A yaw goes on from where it was, so it can pass 180.
        let yaw =
            (now + (degrees - now + 180.0).rem_euclid(360.0) - 180.0).round().clamp(-360.0, 360.0);
        let pitch = degrees.round().clamp(-90.0, 90.0);
        let distance = (10.0 * offset.norm()).round() / 10.0;
        let turret = &self.model.turret;
        let traverse = &self.model.turret.traverse;
        Some(match dragged {
            Dragged::Range => distance.max(*turret.min_range).min(1e6),
            Dragged::MinRange => distance.min(*turret.range),
            Dragged::YawMin => yaw.max(*traverse.yaw_max - 360.0).min(*traverse.yaw_max),
            Dragged::YawMax => yaw.max(*traverse.yaw_min).min(*traverse.yaw_min + 360.0),
            Dragged::PitchMin => pitch.min(*traverse.pitch_max),
            Dragged::PitchMax => pitch.max(*traverse.pitch_min),
        })
    }
}
