//! What has happened in a world so far.

use crate::*;

type Id = Handle<Node>;

impl World {
    pub fn pick<T>(&self, pick: impl Fn(f32, &EventKind) -> Option<T>) -> Vec<T> {
        self.events.iter().filter_map(|(time, kind)| pick(*time, kind)).collect()
    }

    pub fn launches(&self) -> Vec<(f32, Launch)> {
        self.pick(
            |time, kind| if let EventKind::Launched(it) = kind { Some((time, *it)) } else { None },
        )
    }

    pub fn outcomes(&self) -> Vec<(f32, Outcome)> {
        self.pick(
            |time, kind| if let EventKind::Ended(it) = kind { Some((time, *it)) } else { None },
        )
    }

    pub fn endings(&self) -> Vec<Ending> {
        self.outcomes().iter().map(|(_, outcome)| outcome.ending).collect()
    }

    pub fn hits(&self) -> usize {
        self.endings().iter().filter(|ending| matches!(ending, Ending::Hit(_))).count()
    }

    /// The time of the one ending so far, which must be this one.
    #[track_caller]
    pub fn ended(&self, ending: Ending) -> f32 {
        assert_eq!(self.endings(), [ending]);
        self.outcomes()[0].0
    }

    pub fn locks(&self) -> Vec<Id> {
        self.pick(
            |_, kind| {
                if let EventKind::Locked { target, .. } = kind {
                    Some(*target)
                } else {
                    None
                }
            },
        )
    }

    pub fn damage(&self) -> Vec<Damage> {
        self.pick(|_, kind| if let EventKind::Damaged(it) = kind { Some(*it) } else { None })
    }

    pub fn damage_to(&self, victim: Id) -> f32 {
        self.damage().iter().filter(|it| it.victim == victim).map(|it| it.amount).sum()
    }

    pub fn kills(&self) -> Vec<Id> {
        self.pick(|_, kind| if let EventKind::Killed(it) = kind { Some(it.victim) } else { None })
    }

    /// The time of the last kill so far.
    #[track_caller]
    pub fn last_kill(&self) -> f32 {
        let times = self.pick(|time, kind| matches!(kind, EventKind::Killed(_)).then_some(time));
        *times.last().expect("something has been killed")
    }

    /// How many patrols have got to the end of their routes.
    pub fn leaks(&self) -> usize {
        self.pick(|_, kind| matches!(kind, EventKind::ReachedEnd { .. }).then_some(())).len()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.headless.plugin().warnings(self.scene).map(str::to_owned).collect()
    }

    /// Exactly one line with these words has been logged since this world was made, and the scene
    /// has no other problem. The test must run inside `with_own_log`.
    #[track_caller]
    pub fn assert_one_warning(&mut self, words: &[&str]) {
        let warnings = self.warnings();
        let lines = self.log.containing(words);
        assert_eq!(lines.len(), 1, "logged: {lines:#?}\nproblems: {warnings:#?}");
        assert!(warnings.len() == 1 && lines[0].contains(&warnings[0]), "{warnings:#?}");
    }

    #[track_caller]
    pub fn assert_finite(&self) {
        for (_, node) in self.graph().pair_iter() {
            let matrix = node.global_transform() + node.local_transform().matrix();
            assert!(matrix.iter().all(|it| it.is_finite()), "{} is at {matrix}", node.name());
        }
    }
}
