//! A turret's statuses and reasons, and a rocket's ends, in a designer's words.

use fyrox_homing::{
    internal::{Ineligible, Reason},
    Cause, TurretStatus,
};

/// Follows the turret's name.
pub fn doing(status: TurretStatus, target: &str) -> String {
    match status {
        TurretStatus::Firing => format!("was firing at {target}"),
        TurretStatus::Turning => format!("was still turning towards {target}"),
        TurretStatus::Locking => format!("was waiting out its Lock Time on {target}"),
        TurretStatus::Reloading => {
            format!("was lined up on {target}, and waiting for its next shot")
        }
        TurretStatus::OutOfAmmo => {
            "was out of ammunition, and waiting for the game to reload it".into()
        }
        TurretStatus::HoldingFire => "was told by the game to hold fire".into(),
        TurretStatus::Unarmed => "had no weapon with anything to fire".into(),
        TurretStatus::Stunned => "was stunned".into(),
        TurretStatus::Manned => "was waiting for its player's trigger".into(),
        TurretStatus::NoTarget => "had no enemy in range".into(),
        refusal => {
            format!("held its fire, as {target} {}", why_not(Reason::Refused(refusal), None))
        }
    }
}

/// Follows the target's name. `obstacle` is the name of what was in the way.
pub fn why_not(reason: Reason, obstacle: Option<&str>) -> String {
    let words = match reason {
        Reason::Outranked => "could have been attacked, but was not its choice",
        Reason::Ineligible(Ineligible::NoEnemy) => "was not on a team that is its enemy",
        Reason::Ineligible(Ineligible::OtherSpace) => "was 2D for a 3D turret, or 3D for a 2D one",
        Reason::Ineligible(Ineligible::WrongKind) => {
            "was of a kind that is not ticked in its Kinds"
        }
        Reason::Ineligible(Ineligible::Cloaked) => "was not Targetable",
        Reason::Ineligible(Ineligible::Filtered) => "was ruled out by the game's target filter",
        Reason::Refused(status) => match (status, obstacle) {
            (TurretStatus::NoLineOfSight, Some(obstacle)) => {
                return format!("was hidden behind {obstacle}")
            }
            (TurretStatus::NoLineOfSight, None) => "was hidden behind scenery",
            (TurretStatus::OutOfRange, _) => "was beyond its Range",
            (TurretStatus::OutOfArc, _) => "was outside the arc that it can turn through",
            (TurretStatus::FriendInTheWay, _) => "was behind a friend",
            (TurretStatus::HullInTheWay, _) => "was behind the turret's own vehicle",
            (TurretStatus::AllCovered, _) => "had enough shots on their way to it",
            (TurretStatus::TooClose, _) => "was too close",
            (TurretStatus::OutOfReach, _) => "was further than its shots can get",
            (TurretStatus::CannotHurt, _) => "had armour or a shield that it cannot get through",
            _ => "could not be fired at by any of its weapons",
        },
    };
    words.to_owned()
}

/// Follows "It". `struck` is the name of what it touched.
pub fn explosion(cause: Cause, struck: Option<&str>) -> String {
    let struck = struck.unwrap_or("scenery");
    match cause {
        Cause::Environment => format!("struck {struck}"),
        Cause::Friend => format!("struck {struck}, which is a friend"),
        Cause::Unarmed => format!("struck {struck} before it was armed"),
        Cause::Overshot => "burst as it passed its target".into(),
        Cause::Arrived => "burst at the point that it was sent to".into(),
        Cause::TargetLost => "burst because it had lost its target".into(),
        Cause::ShotDown => "was shot down".into(),
        Cause::Decoy => "burst on a decoy".into(),
        Cause::Split => "opened and released its rockets".into(),
        Cause::Commanded => "was set off by the game".into(),
        Cause::TimedFuse => "was set off by its fuse".into(),
        _ => "burst".into(),
    }
}
