//! The space shooter's boss, its bullets, and the bomb that clears them.

use crate::{
    asset_writer::AssetWriter, effects, palette::*, rockets, scene_builder::*, sprites,
    starter::enemy_with_health, waves::Group,
};
use fyrox::resource::model::ModelResource;
use fyrox_homing::*;
use fyrox_homing_tools::{parts, Space};

const SPACE: Space = Space::TwoD;

/// `speed` is as for 3D.
fn bullet(
    assets: &mut AssetWriter,
    color: &str,
    paint: Paint,
    speed: f32,
) -> Option<ModelResource> {
    let file = format!("orb_{color}");
    let root = assets.sprite_node(at("Bullet", ORIGIN), &file, sprites::orb(paint), 0.5);
    let rocket = rockets::script(assets, SPACE, ["spark_batched"; 2], |it| {
        (*it.motor.speed, *it.motor.lifetime, *it.steering.turn_rate) = (speed, 12.0, 0.0);
        (*it.shape.dimension, *it.shape.radius) = (SPACE.into(), Some(0.15));
        (*it.side.team, *it.effects.expiry) = (1, None);
    });
    let builder = SceneBuilder::rooted_at(root).with(rocket).with(Batched::default());
    assets.save_scene(&format!("prefabs/bullet_{color}"), builder)
}

fn prefab(assets: &mut AssetWriter) -> Option<ModelResource> {
    let sprite = at("Sprite", [0.0, 0.0, layer::BODY]);
    let sprite = assets.sprite_node(sprite, "boss", sprites::boss(), 4.6);
    let mut builder = enemy_with_health(assets, SPACE, "Boss", sprite, 1.8);
    let blast = effects::boss_explosion(assets);
    builder.scene.graph[builder.root].set_tag("Boss".into());
    let health = builder.script::<Health>(builder.root);
    (*health.max, *health.death_effect) = (4000.0, blast);

    // A turret that cannot turn fires for as long as the ship is in range.
    let turret = tuned(|it: &mut Turret| {
        (*it.side.team, *it.range, *it.traverse.yaw_rate) = (1, 40.0, 0.0);
        (*it.targeting.aim_tolerance, *it.targeting.line_of_sight) = (180.0, false);
        *it.targeting.avoid_overkill = false;
    });
    let guns = builder.add_script_node(builder.root, "Guns", turret);
    // The two spirals turn opposite ways, and each rests while it reloads.
    for (name, rocket, arms, interval, spin, salvos) in [
        ("Fast Spiral", bullet(assets, "ember", EMBER, 15.0), 4, 0.11, 7.0, 45),
        ("Slow Spiral", bullet(assets, "violet", VIOLET, 10.0), 3, 0.18, -10.0, 20),
    ] {
        let launcher = tuned(|it: &mut Launcher| {
            (*it.rocket, *it.side.team) = (rocket, 1);
            (*it.firing.salvo, *it.firing.salvo_gap, *it.firing.interval) = (arms, 0.0, interval);
            (*it.firing.magazine, *it.firing.reload_time) = (Some(arms * salvos), Some(2.0));
            (*it.formation.pattern, *it.formation.spin) = (Pattern::Ring, spin);
        });
        builder.add_to(guns, parts::pivot(at(name, ORIGIN).with_script(launcher)));
    }
    assets.save_scene("prefabs/boss", builder)
}

/// Adds the spawner of a boss that comes in, sweeps up and down, and leaves if it is still alive.
pub fn add(assets: &mut AssetWriter, builder: &mut SceneBuilder) {
    let door = [-18.5, 0.0, 0.0];
    let sweeps = [[-8.0, 3.0, 0.0], [-8.0, -3.0, 0.0]].repeat(7);
    let points = [vec![door, [-8.0, 0.0, 0.0]], sweeps, vec![door]].concat();
    prefab(assets);
    let route = builder.route("Boss Route", &points);
    let mut spawner =
        Group { delay: 5.0, keeps_facing: true, ..Group::new("prefabs/boss", route, 2.2, 70.0) }
            .spawner(assets);
    *spawner.max_alive = Some(1);
    builder.add_script_node(builder.root, "Bosses", spawner);
}
