//! The games that the menu lists.

pub struct Game {
    pub title: &'static str,
    pub about: &'static str,
    pub path: &'static str,
    pub is_2d: bool,
}

impl Game {
    /// The file of its picture in the menu.
    pub fn picture(&self) -> String {
        self.path.replace("demo/", "demo/menu/").replace(".rgs", ".png")
    }
}

pub const GAMES: [Game; 8] = [
    Game {
        title: "Arena",
        about: "Watch the turrets, or take one over",
        path: "data/demo/arena.rgs",
        is_2d: false,
    },
    Game {
        title: "Tower defence",
        about: "Nine turrets to build, upgrade and sell",
        path: "data/demo/tower_defence.rgs",
        is_2d: false,
    },
    Game {
        title: "Space shooter",
        about: "Homing missiles, perks and a boss, in 2D",
        path: "data/demo/shooter.rgs",
        is_2d: true,
    },
    Game {
        title: "Cursor chase",
        about: "Feel each guidance law",
        path: "data/demo/chase.rgs",
        is_2d: true,
    },
    Game {
        title: "Tactics",
        about: "Flares, point defence and avoidance",
        path: "data/demo/tactics.rgs",
        is_2d: false,
    },
    Game {
        title: "Swarm",
        about: "Up to 100,000 batched rockets",
        path: "data/demo/swarm.rgs",
        is_2d: false,
    },
    Game {
        title: "Lock-on",
        about: "Paint targets, let go, and dodge the reply",
        path: "data/demo/lock_on.rgs",
        is_2d: false,
    },
    Game {
        title: "Swarm in 2D",
        about: "The same batched rockets, as sprites",
        path: "data/demo/swarm_2d.rgs",
        is_2d: true,
    },
];
