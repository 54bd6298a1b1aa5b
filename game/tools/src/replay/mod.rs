//! Looks through a flight recording: what to draw at a moment, and why a turret or a rocket did what it did.

pub mod words;

use crate::gizmos::{self, Stroke};
use fyrox::core::color::Color;
use fyrox_homing::internal::{
    recording::{
        Happening, Id, Moment, Named, Note, PassedOver, Recording, SeenTurret, MOMENTS_PER_VERDICT,
    },
    Vec3,
};
use words::{doing, explosion, why_not};

/// A rocket is drawn with its path over this many moments.
const TAIL_MOMENTS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkKind {
    Turret,
    Target,
    Rocket,
    Death,
    Leak,
}

impl MarkKind {
    /// Its name in the legend, its colour and its radius in pixels.
    pub fn look(self) -> (&'static str, Color, f32) {
        match self {
            Self::Turret => ("Turret", Color::opaque(60, 170, 255), 7.0),
            Self::Target => ("Target", Color::opaque(255, 150, 40), 6.0),
            Self::Rocket => ("Rocket", Color::WHITE, 3.5),
            Self::Death => ("Died here", Color::opaque(130, 255, 200), 3.0),
            Self::Leak => ("Leaked here", Color::opaque(255, 50, 90), 5.0),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Mark {
    pub kind: MarkKind,
    pub id: Id,
    pub position: Vec3,
}

/// What is drawn over the scene, and said beside it.
#[derive(Debug, Default, Clone)]
pub struct ReplayView {
    pub marks: Vec<Mark>,
    pub lines: Vec<Stroke>,
    pub labels: Vec<(Vec3, String)>,
    pub story: Vec<String>,
}

pub struct Replay {
    pub recording: Recording,
}

impl Replay {
    /// The times of the first moment and the last.
    pub fn span(&self) -> [f32; 2] {
        let moments = &self.recording.moments;
        [moments.front(), moments.back()].map(|moment| moment.map_or(0.0, |moment| moment.time))
    }

    fn notes(&self) -> impl Iterator<Item = (f32, &Note)> {
        self.recording
            .moments
            .iter()
            .flat_map(|moment| moment.notes.iter().map(|note| (moment.time, note)))
    }

    /// The moment at a time, and those before it, the latest first.
    fn back_from(&self, time: f32) -> impl Iterator<Item = &Moment> + Clone {
        let moments = &self.recording.moments;
        let count = moments.partition_point(|moment| moment.time <= time + 1e-3).max(1);
        moments.iter().take(count).rev().map(|moment| &**moment)
    }

    /// `picked` is the turret or rocket to explain, if any.
    pub fn view(&self, time: f32, picked: Id) -> ReplayView {
        let mut view = ReplayView::default();
        let Some(now) = self.back_from(time).next() else {
            return view;
        };
        let mut mark = |kind, id, position| view.marks.push(Mark { kind, id, position });
        for (_, note) in self.notes().take_while(|(when, _)| *when <= now.time) {
            match note.what {
                Happening::Killed => mark(MarkKind::Death, note.subject, note.position),
                Happening::Leaked => mark(MarkKind::Leak, note.subject, note.position),
                _ => {}
            }
        }
        now.targets.iter().for_each(|it| mark(MarkKind::Target, it.who.id, it.position));
        now.turrets.iter().for_each(|it| mark(MarkKind::Turret, it.who.id, it.position));
        now.rockets.iter().for_each(|it| mark(MarkKind::Rocket, it.id, it.position));
        for rocket in &now.rockets {
            let tail = self
                .back_from(time)
                .take(TAIL_MOMENTS)
                .map_while(|moment| moment.rockets.iter().find(|it| it.id == rocket.id));
            view.lines
                .push(Stroke { points: tail.map(|it| it.position).collect(), ink: gizmos::FLIGHT });
        }
        match now.turrets.iter().find(|turret| turret.who.id == picked) {
            Some(turret) => self.explain_turret(turret, now, &mut view),
            None => self.explain_rocket(picked, &mut view),
        }
        view
    }

    fn explain_turret(&self, turret: &SeenTurret, now: &Moment, view: &mut ReplayView) {
        let name = |index| self.recording.name(index);
        let place_of = |id: Id| {
            now.targets.iter().find(|target| target.who.id == id).map(|target| target.position)
        };
        let target = turret
            .target
            .map_or(if turret.is_ordered { "a point" } else { "the best enemy" }, |target| {
                name(target.name)
            });
        let order = if turret.is_ordered { " The game chose its target." } else { "" };
        view.story.push(format!(
            "{} {}.{order}",
            name(turret.who.name),
            doing(turret.status, target)
        ));
        view.labels.push((turret.position, name(turret.who.name).to_owned()));
        if let Some(aim) = turret.target.and_then(|target| place_of(target.id)) {
            view.lines.push(Stroke { points: vec![turret.position, aim], ink: gizmos::AIM });
        }

        let recent = self.back_from(now.time).take(MOMENTS_PER_VERDICT as usize);
        let mut recent =
            recent.filter_map(|moment| moment.turrets.iter().find(|it| it.who.id == turret.who.id));
        let passed_over =
            recent.find_map(|turret| turret.passed_over.as_ref()).into_iter().flatten();
        let passed_over =
            passed_over.filter(|it| turret.target.is_none_or(|target| target.id != it.target.id));
        let passed_over = passed_over.filter_map(|it| Some((it, place_of(it.target.id)?)));
        for (number, (PassedOver { target, reason, obstacle, outline }, place)) in
            (1..).zip(passed_over)
        {
            let obstacle = obstacle.map(name);
            view.story.push(format!(
                "{number}. {} {}.",
                name(target.name),
                why_not(*reason, obstacle)
            ));
            view.labels.push((place, number.to_string()));
            view.lines.push(Stroke {
                points: outline.clone(),
                ink: if obstacle.is_some() { gizmos::BLOCKED } else { gizmos::ARC_LIMIT },
            });
            let label =
                obstacle.filter(|obstacle| view.labels.iter().all(|(_, other)| other != obstacle));
            view.labels.extend(outline.last().copied().zip(label.map(str::to_owned)));
        }
    }

    fn explain_rocket(&self, rocket: Id, view: &mut ReplayView) {
        let name = |index| self.recording.name(index);
        let (mut path, mut chased) = (Vec::new(), None);
        for moment in &self.recording.moments {
            let mut say = |place: Vec3, words: String| {
                view.story.push(format!(
                    "{}. At {:.1} s it {words}.",
                    view.story.len() + 1,
                    moment.time
                ));
                view.labels.push((place, view.story.len().to_string()));
            };
            let loss = |target: Named| {
                let fate = self.notes().find(|(time, note)| {
                    note.subject == target.id
                        && *time <= moment.time + 0.11
                        && matches!(note.what, Happening::Killed | Happening::Leaked)
                });
                let why = match fate.map(|(_, note)| note.what) {
                    Some(Happening::Killed) => ", which had died",
                    Some(_) => ", which had left",
                    None => "",
                };
                format!("lost {}{why}", name(target.name))
            };
            for note in moment.notes.iter().filter(|note| note.subject == rocket) {
                let words = match note.what {
                    Happening::Launched { by } => {
                        format!("was fired by {}", by.map_or("the game", name))
                    }
                    Happening::Locked { target, is_decoy } => {
                        let lost = chased
                            .replace(target)
                            .map(|former| format!("{}, and ", loss(former)))
                            .unwrap_or_default();
                        format!(
                            "{lost}{} {}",
                            if is_decoy { "was fooled by" } else { "went for" },
                            name(target.name)
                        )
                    }
                    Happening::Pierced(victim) => format!("went through {}", name(victim)),
                    Happening::Hit(victim) => format!("hit {}", name(victim)),
                    Happening::Exploded { cause, on } => explosion(cause, on.map(name)),
                    Happening::Expired => {
                        "came to the end of its Lifetime, or was removed".to_owned()
                    }
                    Happening::Killed | Happening::Leaked => continue,
                };
                say(note.position, words);
                path.extend(
                    (!matches!(note.what, Happening::Locked { .. })).then_some(note.position),
                );
            }
            if let Some(seen) = moment.rockets.iter().find(|seen| seen.id == rocket) {
                path.push(seen.position);
                if let Some(target) = chased.take_if(|_| seen.target == Id::default()) {
                    say(seen.position, loss(target));
                }
            }
        }
        view.lines.push(Stroke { points: path, ink: gizmos::PICKED_FLIGHT });
    }
}
