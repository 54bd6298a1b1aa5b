//! A game that uses the whole API from its reloadable library. `run` raises `VERSION` while it plays.
//! Each version says that it works once it has seen all that it expects, and then plays on.
//!
//! `CASE` is `battle` for all of it. Any other case is a scene's only use of the library.

use fyrox::{
    asset::Resource,
    core::{
        algebra::Vector3, futures::future::try_join_all, pool::Handle, reflect::prelude::*,
        type_traits::prelude::*, visitor::prelude::*,
    },
    graph::{NodeMapping, SceneGraph},
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder, Scene},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use fyrox_homing::prelude::*;
use std::collections::BTreeSet;

pub use fyrox;

const VERSION: u32 = 1;
/// The second version sets no closures, to show that those of the first have gone.
const SETS_CLOSURES: bool = VERSION != 2;
const MAX_TICKS: u32 = 1200;

/// The payloads of the starter rockets that the game launches.
const ON_A_NODE: u64 = 1;
const BATCHED: u64 = 2;
/// The payload of the slow rockets that the first version launches, which must outlast it.
const VETERAN: u64 = 3;

/// Where the director is. It is also what most things shoot at.
const CENTRE: Vector3<f32> = Vector3::new(0.0, 5.0, 20.0);

#[derive(Default, Visit, Reflect, Debug)]
#[reflect(non_cloneable)]
pub struct Game {}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        scripts.add::<Director>("Director").add::<RailGun>("Rail Gun");
        Ok(())
    }

    fn init(&mut self, _: Option<&str>, mut context: PluginContext) -> GameResult {
        context.load_scene("data/scene.rgs", false, |loaded, _: &mut Self, context| {
            let case = std::env::var("CASE").expect("CASE is set");
            // Only the battle is drawn, because drawing is slow here.
            let mut scene = if case == "battle" { loaded?.payload } else { Scene::new() };
            let prefabs = ["turret", "enemy", "rocket", "rocket_batched"].map(|name| {
                context.resource_manager.request::<Model>(format!("data/homing/{name}_3d.rgs"))
            });
            context.task_pool.spawn_plugin_task(
                try_join_all(prefabs),
                move |prefabs, _: &mut Self, context| {
                    let prefabs = prefabs.expect("the starter prefabs are installed");
                    let director = Director { case, prefabs, ..Director::default() };
                    add_node(&mut scene.graph, Vector3::zeros(), director);
                    context.scenes.add(scene);
                    Ok(())
                },
            );
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        // An engine that is not optimised cannot catch up with the clock.
        *context.lag = context.lag.min(10.0 * context.dt);
        Ok(())
    }
}

/// Adds a node at an offset from the centre.
fn add_node(graph: &mut Graph, offset: Vector3<f32>, script: impl ScriptTrait) -> Handle<Node> {
    let base = BaseBuilder::new().with_script(script);
    let node: Handle<Node> = PivotBuilder::new(base).build(graph).to_base();
    graph[node].set_position(CENTRE + offset);
    node
}

fn prefab_of(base: BaseBuilder) -> ModelResource {
    let mut scene = Scene::new();
    PivotBuilder::new(base).build(&mut scene.graph);
    Resource::new_embedded(Model::new(NodeMapping::UseHandles, scene))
}

/// A rocket prefab with no file, whose hits have `name` as their damage type.
fn build_rocket(name: &str, is_batched: bool) -> ModelResource {
    let mut rocket = Rocket::default();
    *rocket.warhead.damage_type = name.to_owned();
    *rocket.steering.guidance = Guidance::Custom;
    *rocket.steering.custom_law = "direct".to_owned();
    *rocket.motor.lifetime = 3600.0;
    let puff = BaseBuilder::new().with_lifetime(0.1).with_script(Puff::default());
    *rocket.effects.hit = Some(prefab_of(puff));
    let base = BaseBuilder::new().with_script(rocket).with_script(Trail::default());
    prefab_of(if is_batched { base.with_script(Batched::default()) } else { base })
}

#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "91c7e2b8-3f50-4a6d-b1e9-08d4c6a27f02")]
struct RailGun {
    until_ready: f32,
}

impl ScriptTrait for RailGun {}
provide_weapon!(RailGun);

impl Weapon for RailGun {
    fn stats(&self) -> WeaponStats {
        WeaponStats::new(30.0).damage(1.0).ready_in(Some(self.until_ready))
    }

    fn tick(&mut self, context: &mut WeaponContext) -> bool {
        self.until_ready = (self.until_ready - context.dt).max(0.0);
        let (Some(target), 1..) = (context.target(), context.shots_wanted()) else {
            return false;
        };
        self.until_ready = 0.2;
        context.deal_damage(target, &Attack::new(1.0).damage_type(&format!("rail {VERSION}")));
        true
    }
}

/// What a reload does not keep.
#[derive(Debug, Default, Clone)]
struct Unsaved {
    ticks: u32,
    awaited: BTreeSet<String>,
    has_passed: bool,
    reader: EventReader,
    /// One on a node and one batched.
    built: Vec<ModelResource>,
    victim: Handle<Node>,
}

#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "91c7e2b8-3f50-4a6d-b1e9-08d4c6a27f03")]
struct Director {
    case: String,
    /// The starter turret, enemy, rocket and batched rocket.
    prefabs: Vec<ModelResource>,
    turret: Handle<Node>,
    launcher: Handle<Node>,
    beam: Handle<Node>,
    lock_on: Handle<Node>,
    /// A launcher whose rockets the game removes at once.
    waster: Handle<Node>,
    /// A turret with three enemies. The filter spares the nearest, and the score favours the farthest.
    chooser: Handle<Node>,
    choices: Vec<Handle<Node>>,
    /// How many veterans there are, and how far they had flown in all on the last tick.
    veterans: u32,
    distance: f32,
    /// The director's own, on the last tick.
    health: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    now: Unsaved,
}

impl Director {
    fn expect(&mut self, things: &[&str]) {
        self.now.awaited.extend(things.iter().map(|thing| thing.to_string()));
    }

    fn saw(&mut self, thing: &str, is_seen: bool) {
        if is_seen {
            self.now.awaited.remove(thing);
        }
    }

    fn launch_veteran(&mut self, scene: &mut Scene, prefab: &ModelResource) -> GameResult {
        self.veterans += 1;
        let start = Vector3::new(-200.0 * self.veterans as f32, 100.0, 0.0);
        let rocket = RocketLaunch::new(start, Vector3::z()).turn_rate(0.0).speed(1.0);
        let id = launch(scene, prefab, &rocket.payload(VETERAN))?;
        assert!(id.snapshot(&scene.graph).is_some());
        Ok(())
    }

    /// A starter rocket with no file, and time enough to be a veteran.
    fn long_lived(&self, index: usize) -> ModelResource {
        let (mut scene, _) = self.prefabs[index].data_ref().get_scene().clone_one_to_one();
        for node in scene.graph.linear_iter_mut() {
            if let Some(rocket) = node.try_get_script_mut::<Rocket>() {
                *rocket.motor.lifetime = 3600.0;
            }
        }
        Resource::new_embedded(Model::new(NodeMapping::UseHandles, scene))
    }

    fn watch_veterans(&mut self, scene: &mut Scene) {
        let (mut count, mut distance) = (0, 0.0);
        for_each_rocket(scene, |rocket| {
            if rocket.payload() == VETERAN {
                count += 1;
                distance += rocket.position().z;
            }
        });
        assert_eq!(count, self.veterans, "a rocket in flight was lost");
        assert!(distance >= self.distance, "a rocket in flight went back");
        self.saw("veterans", distance > self.distance && self.now.ticks > 5);
        self.distance = distance;
    }

    fn set_closures(&self, plugin: &mut HomingPlugin) {
        let (chooser, choices) = (self.chooser, self.choices.clone());
        plugin.set_target_filter(move |choice| choices.first() != Some(&choice.target));
        plugin.set_target_score(move |it| if it.chooser == chooser { it.distance } else { 0.0 });
    }

    fn build_battle(&mut self, ctx: &mut ScriptContext) -> GameResult {
        for prefab in [self.long_lived(3), self.long_lived(2)] {
            self.launch_veteran(ctx.scene, &prefab)?;
        }
        for prefab in self.now.built.clone() {
            self.launch_veteran(ctx.scene, &prefab)?;
        }

        self.turret = self.prefabs[0].instantiate(ctx.scene);
        let graph = &mut ctx.scene.graph;
        graph[self.turret].set_position(CENTRE + Vector3::new(-15.0, 0.0, 0.0));

        let mut health = Health::default();
        *health.max = 1e7;
        self.health = health.current();
        graph[ctx.handle].add_script(Target::default());
        graph[ctx.handle].add_script(health);

        let behind = Vector3::new(0.0, 0.0, -8.0);
        let gun = add_node(graph, behind, Turret::default());
        graph[gun].add_script(RailGun::default());
        self.beam = add_node(graph, behind, Beam::default());
        let [launcher, lock_on] =
            [("launcher", true), ("lock-on", false)].map(|(name, batched)| {
                let mut launcher = Launcher::default();
                *launcher.rocket = Some(build_rocket(name, batched));
                add_node(graph, behind, launcher)
            });
        (self.launcher, self.lock_on) = (launcher, lock_on);
        graph[lock_on].add_script(LockOn::default());

        let away = |z| Vector3::new(500.0, 0.0, z);
        self.chooser = add_node(graph, away(0.0), Turret::default());
        graph[self.chooser].add_script(RailGun::default());
        self.choices =
            [5.0, 10.0, 15.0].map(|z| add_node(graph, away(z), Target::default())).into();
        Ok(())
    }

    fn start_battle(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if ctx.scene.graph.is_valid_handle(self.waster) {
            ctx.scene.graph.remove_node(self.waster);
        }
        self.now.built = vec![build_rocket("built", false), build_rocket("built batched", true)];
        if VERSION == 1 {
            self.build_battle(ctx)?;
            ctx.plugins.get_mut::<HomingPlugin>().set_stance(7, 8, Stance::Allied);
        }
        let plugin = ctx.plugins.get_mut::<HomingPlugin>();
        assert_eq!(plugin.stance(7, 8), Stance::Allied);
        let is_bullet = |event: &Event| match event.kind {
            EventKind::Damaged(damage) => damage.payload.damage_type == "bullet",
            _ => false,
        };
        let old_bullets = plugin.events(&mut EventReader::default()).filter(|it| is_bullet(it));
        assert_eq!(old_bullets.count() > 0, VERSION > 1, "the events outlast a reload");
        plugin.set_time_scale(ctx.scene_handle, 1.0);
        self.now.reader = plugin.reader_from_now();
        if SETS_CLOSURES {
            self.set_closures(plugin);
        }

        let mut waster = Launcher::default();
        *waster.rocket = Some(self.now.built[0].clone());
        *waster.firing.interval = 0.01;
        waster.set_trigger(true);
        self.waster = add_node(&mut ctx.scene.graph, Vector3::x() * 1000.0, waster);
        // Only a node with a script of the game's is sent messages.
        ctx.scene.graph[self.waster].add_script(RailGun::default());

        self.now.victim = self.prefabs[1].instantiate(ctx.scene);
        ctx.scene.graph[self.now.victim].set_position(CENTRE + Vector3::new(-15.0, 0.0, 15.0));
        ctx.message_sender.send_to_target(self.turret, TurretCommand::Attack(self.now.victim));
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);

        self.expect(&["veterans", "choice", "kill", "targets", "cast_line", "inbound", "path"]);
        self.expect(&["on a node", "batched", "built", "built batched", "launcher", "lock-on"]);
        self.expect(&["beam", "bullet", "blast", "message", "health", "record", "detonated"]);
        self.expect(&[&format!("rail {VERSION}"), "removed"]);
        Ok(())
    }

    /// Some of this happens on every tick, so that a reload cannot miss it.
    fn attack(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let shot = RocketLaunch::new(CENTRE + Vector3::y() * 5.0, -Vector3::y());
        let shot = shot.target(ctx.handle).team(0).damage(1.0);
        for prefab in &self.now.built {
            launch(ctx.scene, prefab, &shot)?;
        }
        // The messages about a removed rocket wait for the next tick.
        let mut doomed = Vec::new();
        for_each_rocket(ctx.scene, |rocket| {
            if rocket.shooter() == self.waster {
                doomed.push(rocket.id().node());
            }
        });
        self.saw("removed", !doomed.is_empty());
        doomed.into_iter().for_each(|rocket| ctx.scene.graph.remove_node(rocket));
        // So do the scripts of a rocket that a message removes.
        let stray = RocketLaunch::new(CENTRE + Vector3::y() * 200.0, Vector3::y());
        if VERSION % 2 == 1 && self.now.ticks % 10 != 0 {
            let rocket = launch(ctx.scene, &self.now.built[0], &stray)?.node();
            ctx.message_sender.send_to_target(rocket, RocketCommand::Remove);
        }

        ctx.message_sender.send_to_target(self.launcher, LauncherCommand::FireAt(ctx.handle));
        ctx.message_sender.send_to_target(self.beam, BeamCommand::Trigger(true));
        ctx.message_sender.send_to_target(ctx.handle, Damage::new(1.0));
        deal_damage(ctx.scene, ctx.handle, &Attack::new(1.0).damage_type("bullet"));
        explode(ctx.scene, CENTRE, 2.0, &Attack::new(1.0).damage_type("blast"));

        if self.now.ticks % 60 == 1 {
            launch(ctx.scene, &self.prefabs[2], &shot.clone().payload(ON_A_NODE))?;
            launch(ctx.scene, &self.prefabs[3], &shot.payload(BATCHED))?;
            let id = launch(ctx.scene, &self.prefabs[3], &stray)?;
            id.command(&mut ctx.scene.graph, RocketCommand::Detonate);
        }
        let lock_on = ctx.scene.graph[self.lock_on].try_get_script_mut::<LockOn>().unwrap();
        let has_lock = lock_on.locks().len() > 0;
        lock_on.set_trigger(!has_lock);
        Ok(())
    }

    fn watch_battle(&mut self, ctx: &mut ScriptContext) {
        self.watch_veterans(ctx.scene);
        let found = targets(ctx.scene, &TargetQuery::within(CENTRE, 1.0).enemies_of(0));
        self.saw("targets", found.len() == 1);
        let hit = cast_line(ctx.scene, CENTRE - Vector3::x() * 3.0, CENTRE, &Attack::new(1.0));
        self.saw("cast_line", hit.is_some_and(|hit| hit.victim == ctx.handle));

        let graph = &ctx.scene.graph;
        let health = graph[ctx.handle].try_get_script::<Health>().unwrap().current();
        assert!(health <= self.health, "damage was forgotten");
        self.saw("health", health < self.health);
        self.health = health;
        let choice = graph[self.chooser].try_get_script::<Turret>().unwrap().target();
        let wanted = self.choices[if SETS_CLOSURES { 2 } else { 0 }];
        self.saw("choice", choice == Some(wanted));

        let (plugin, scene) = (ctx.plugins.get_mut::<HomingPlugin>(), ctx.scene_handle);
        self.saw("inbound", !plugin.inbound(scene, graph, ctx.handle).is_empty());
        if self.now.awaited.contains("path") {
            let path = plugin.predicted_path(scene, graph, self.launcher, ctx.handle, 1.0);
            self.saw("path", path.is_some());
        }
        self.saw("record", !plugin.take_launches(scene).is_empty());
        for event in plugin.events(&mut self.now.reader) {
            match event.kind {
                // An earlier hit may be from a rocket that the last version launched.
                EventKind::Damaged(damage) if self.now.ticks > 60 => {
                    self.saw(damage.payload.damage_type, true);
                    self.saw("on a node", damage.payload.value == ON_A_NODE);
                    // A rocket that flew as another prefab would have that one's damage type.
                    if damage.payload.value == BATCHED {
                        self.saw("batched", damage.payload.damage_type.is_empty());
                    }
                    self.saw("beam", damage.launcher == self.beam);
                }
                EventKind::Killed(death) => self.saw("kill", death.victim == self.now.victim),
                EventKind::Ended(outcome) => {
                    self.saw("detonated", outcome.ending == Ending::Exploded(Cause::Commanded))
                }
                _ => {}
            }
        }
    }
}

impl ScriptTrait for Director {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        match self.case.as_str() {
            "battle" => self.start_battle(ctx)?,
            "closures" if SETS_CLOSURES => self.set_closures(ctx.plugins.get_mut()),
            "node" if VERSION == 1 => {
                add_node(&mut ctx.scene.graph, Vector3::zeros(), Target::default());
            }
            "batched" => {
                self.launch_veteran(ctx.scene, &self.long_lived(3))?;
                self.expect(&["veterans"]);
            }
            _ => {}
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.now.ticks += 1;
        match self.case.as_str() {
            "battle" => {
                self.attack(ctx)?;
                self.watch_battle(ctx);
            }
            "node" if VERSION > 1 && self.now.ticks > 1 => {
                assert_eq!(targets(ctx.scene, &TargetQuery::within(CENTRE, 1.0)).len(), 1)
            }
            "batched" => self.watch_veterans(ctx.scene),
            _ => {}
        }

        let plugin = ctx.plugins.get::<HomingPlugin>();
        assert_eq!(plugin.warnings(ctx.scene_handle).collect::<Vec<_>>(), [""; 0]);
        let now = &mut self.now;
        assert!(now.has_passed || now.ticks < MAX_TICKS, "never seen: {:?}", now.awaited);
        if !now.has_passed && now.awaited.is_empty() && now.ticks >= 60 {
            now.has_passed = true;
            println!("Version {VERSION} works, after {} ticks.", now.ticks);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(damage) = message.downcast_ref::<Damage>() {
            self.saw("message", damage.payload.damage_type == "built");
        }
        Ok(())
    }
}
