//! Nodes that a game copies or regroups in the middle of a battle.

use tests::*;

type Id = Handle<Node>;

#[test]
fn a_copy_of_a_mortar_that_has_turned_hits_as_often_and_has_the_same_arc() {
    each_space(|like| {
        let [original, copied] = [false, true].map(|copies| {
            let mut w = like.with_assets();
            let mortar = w.place(&w.starter("turret_mortar"), w.at(3.0, 0.0));
            let at = if w.space == Space::TwoD { w.at(-5.0, 0.0) } else { w.at(-10.0, 20.0) };
            w.mortal(at, 1e6);
            w.run(2.0);
            if copies {
                w.copy(mortar);
                w.remove(mortar);
            }
            w.run(25.0);
            Vec::from_iter(w.outcomes().iter().map(|(time, outcome)| (*time, outcome.ending)))
        });
        assert!(original.iter().filter(|(_, ending)| matches!(ending, Ending::Hit(_))).count() > 4);
        assert_eq!(original.len(), copied.len());
        for ((then, first), (now, second)) in original.into_iter().zip(copied) {
            assert_eq!(first, second);
            assert_near(now, then, 1e-3);
        }
    });
}

#[test]
fn a_copy_of_a_corpse_goes_too() {
    each_space(|w| {
        let enemy = w.mortal(w.at(9.0, 0.0), 10.0);
        w.step();
        w.send(enemy, Damage::new(10.0));
        w.step();
        let copy = w.copy(enemy);
        w.run(0.1);
        assert_eq!([enemy, copy].map(|node| w.graph().is_valid_handle(node)), [false; 2]);
        assert_eq!(w.kills(), [enemy]);
    });
}

#[test]
fn each_rocket_ends_once_when_the_roots_children_are_regrouped_or_the_librarys_are_copied() {
    each_way(|like| {
        for copies in [false, true] {
            let w = &mut like.another();
            w.enemy(w.at(40.0, 0.0));
            let gun = w.launcher(Id::NONE, Vec3::zeros(), |launcher| *launcher.firing.salvo = 3);
            w.script::<Launcher>(gun).fire();
            w.run(0.5);
            let children = w.graph()[w.graph().get_root()].children().to_vec();
            let pivot = w.pivot(Id::NONE, Vec3::zeros());
            for child in children {
                if copies && w.graph()[child].name() == "Homing Upkeep" {
                    w.copy(child);
                }
                w.graph_mut().link_nodes(child, pivot);
            }
            w.run(11.0);
            assert_eq!((w.launches().len(), w.hits(), w.endings().len()), (3, 3, 3));
        }
    });
}
