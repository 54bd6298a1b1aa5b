//! One test for each file in `game/src/workarounds`, which shows its fault in the bare engine.
//!
//! When one of these fails after an upgrade, the engine is fixed and the workaround can go.

use fyrox::{
    asset::Resource,
    core::{
        algebra::{Isometry3, Vector2},
        log::Log,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    renderer::cache::DynamicSurfaceCache,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        collider::QueryFilterFlags,
        dim2::rectangle::RectangleVertex,
        graph::{physics::QueryFilter, Graph},
        mesh::buffer::VertexTrait,
        sound::{DataSource, SoundBuffer, SoundBuilder, Status},
        Scene,
    },
    script::{
        constructor::ScriptConstructorContainer, RoutingStrategy, ScriptContext,
        ScriptMessagePayload, ScriptTrait,
    },
};
use fyrox_homing_cli::headless::Headless;
use std::panic::{catch_unwind, AssertUnwindSafe};
use tests::{
    assert_near, parts, project_root, with_own_log, Form, Handle, LogLines, Node, Project,
    RigidBodyType, Rotation, SceneGraph, Space, Vec3,
};

const DT: f32 = 1.0 / 60.0;

#[derive(Debug)]
struct Ping;

impl ScriptMessagePayload for Ping {}

/// A game's script, which has one setting and listens for `Ping`.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e5c1d7a2-93b4-4c06-b8f1-5a2d6e0c4b11")]
#[visit(optional)]
struct Plain {
    setting: InheritableVariable<u32>,
}

impl ScriptTrait for Plain {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Ping>(ctx.handle);
        Ok(())
    }
}

fn bare_engine(project: Option<&Project>) -> Headless {
    Log::enable_writing_to_stdout(false);
    let bare = Headless::without_plugins(project.map(|it| it.root().to_owned()));
    bare.engine.serialization_context.script_constructors.add::<Plain>("Plain");
    bare
}

fn panics(action: impl FnOnce()) -> bool {
    catch_unwind(AssertUnwindSafe(action)).is_err()
}

fn step(graph: &mut Graph) {
    graph.update(Vector2::repeat(100.0), DT, Default::default());
}

fn ball(graph: &mut Graph, base: BaseBuilder, space: Space, kind: RigidBodyType) -> Handle<Node> {
    let body = graph.add_node(parts::body(base, space, kind));
    parts::add_collider(graph, body, space, Form::Ball(0.5));
    graph.update_hierarchical_data();
    body
}

/// The instance of a prefab whose `Plain` has the setting 7, once its level is saved and loaded.
fn reloaded_instance(place: impl FnOnce(&ModelResource, &mut Scene) -> Handle<Node>) -> Node {
    let project = Project::empty();
    let base = BaseBuilder::new().with_script(Plain { setting: 7.into() });
    project.save("data/prefab.rgs", &mut parts::scene_rooted_at(parts::pivot(base)).0);
    let bare = bare_engine(Some(&project));
    let prefab = bare.resources().request::<Model>("data/prefab.rgs");
    let prefab = fyrox::core::futures::executor::block_on(prefab).unwrap();

    let mut level = Scene::new();
    let instance = place(&prefab, &mut level);
    bare.load(&project.save("data/level.rgs", &mut level)).unwrap().graph[instance].clone_box()
}

#[test]
fn cast_filters() {
    let graph = &mut Graph::new();
    let wall =
        ball(graph, parts::named("Wall", Vec3::z() * 5.0), Space::ThreeD, RigidBodyType::Static);
    step(graph);
    let hits = |filter| {
        let (probe, start) = (parry3d::shape::Ball::new(0.1), Isometry3::identity());
        graph.physics.cast_shape(graph, &probe, &start, &Vec3::z(), 9.0, true, filter).is_some()
    };
    assert!(hits(QueryFilter::default()));
    assert!(!hits(QueryFilter { flags: QueryFilterFlags::EXCLUDE_SENSORS, ..Default::default() }));
    assert!(hits(QueryFilter { exclude_rigid_body: Some(wall), ..Default::default() }));
}

#[test]
fn dead_zone() {
    let after_moving_to = |x: f32| {
        let graph = &mut Graph::new();
        let base = parts::named("Body", Vec3::zeros());
        let body = ball(graph, base, Space::ThreeD, RigidBodyType::Dynamic);
        graph[body].as_rigid_body_mut().set_lin_vel(Vec3::x() * 60.0);
        step(graph);
        graph[body].as_rigid_body_mut().set_lin_vel(Vec3::zeros());
        graph[body].set_position(Vec3::x() * x);
        step(graph);
        graph[body].local_transform().position().x
    };
    assert_near(after_moving_to(0.002), 0.002, 1e-4);
    assert_near(after_moving_to(0.0), 1.0, 0.01);
}

#[test]
fn downward_message_panic() {
    for is_removed in [false, true] {
        let (mut bare, mut scene) = (bare_engine(None), Scene::new());
        let [root, _] = [(); 2].map(|()| {
            scene.graph.add_node(parts::pivot(BaseBuilder::new().with_script(Plain::default())))
        });
        let scene = bare.start(scene);
        bare.step(DT);
        let sender = &bare.engine.script_processor.scripted_scenes[0].message_sender;
        sender.send_hierarchical(root, RoutingStrategy::Down, Ping);
        if is_removed {
            bare.engine.scenes[scene].graph.remove_node(root);
        }
        assert_eq!(panics(|| bare.step(DT)), is_removed);
    }
}

#[test]
fn duplicate_registration() {
    let constructors = ScriptConstructorContainer::new();
    constructors.add::<Plain>("Plain");
    assert!(panics(|| _ = constructors.add::<Plain>("Plain")));
}

#[test]
fn endless_sounds() {
    let (mut bare, mut scene) = (bare_engine(None), Scene::new());
    let click = DataSource::Raw { sample_rate: 44100, channel_count: 1, samples: vec![0.0; 441] };
    let buffer = Resource::new_embedded(SoundBuffer::raw_generic(click).unwrap());
    let sound = SoundBuilder::new(BaseBuilder::new()).with_buffer(Some(buffer));
    let sound =
        scene.graph.add_node(sound.with_play_once(true).with_status(Status::Playing).build_node());
    let scene = bare.start(scene);
    for _ in 0..120 {
        bare.step(DT);
        // A device would play in real time.
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    assert!(bare.engine.scenes[scene].graph.is_valid_handle(sound));
}

#[test]
fn half_turn() {
    let error_at = |degrees: f32| {
        let (graph, turn) =
            (&mut Graph::new(), Rotation::from_scaled_axis(Vec3::y() * degrees.to_radians()));
        let body = ball(
            graph,
            parts::posed("Body", Vec3::zeros(), turn),
            Space::ThreeD,
            RigidBodyType::Dynamic,
        );
        step(graph);
        graph[body].local_transform().rotation().angle_to(&turn).to_degrees()
    };
    assert_near(error_at(120.0), 0.0, 0.1);
    assert!(error_at(180.0) > 1.0);
}

#[test]
fn one_collider_panic() {
    let play = |space: Space, kept: usize, wait: usize| {
        let graph = &mut Graph::new();
        let add = |graph: &mut Graph, x: f32, y: f32| {
            let base = parts::named("Ball", Vec3::new(x, y, 0.0));
            ball(graph, base, space, RigidBodyType::KinematicVelocityBased)
        };
        (0..kept).for_each(|number| _ = add(graph, 60.0, 5.0 + 9.0 * number as f32));
        for _ in 0..3 {
            let wave = [-1.0, 1.0].map(|y| add(graph, 12.0, y));
            (0..6).for_each(|_| step(graph));
            wave.into_iter().for_each(|body| graph.remove_node(body));
            (0..wait).for_each(|_| step(graph));
        }
    };
    // Whether it strikes depends on the tick in which Rapier next tidies its tree.
    for space in [Space::ThreeD, Space::TwoD] {
        assert!((1..17).any(|wait| panics(|| play(space, 1, wait))), "{space:?}");
        (1..17).for_each(|wait| play(space, 2, wait));
    }
}

#[test]
fn renderer_cache() {
    // The renderer asks for one key for each depth that it draws at, and calls `clear` each frame.
    let mut cache = DynamicSurfaceCache::new();
    let first = cache.get_or_create(0, RectangleVertex::layout());
    for depth in 1..1000 {
        cache.clear();
        cache.get_or_create(depth, RectangleVertex::layout());
    }
    assert_eq!(cache.get_or_create(0, RectangleVertex::layout()).key(), first.key());
}

#[test]
fn script_inheritance() {
    for (has_extra_script, wanted) in [(false, 7), (true, 0)] {
        let instance = reloaded_instance(|prefab, level| {
            let instance = prefab.instantiate(level);
            if has_extra_script {
                level.graph[instance].add_script(Plain::default());
            }
            instance
        });
        assert_eq!(*instance.try_get_script::<Plain>().unwrap().setting, wanted);
    }
}

#[test]
fn unheard_messages() {
    with_own_log(|| {
        let (mut bare, mut log) = (bare_engine(None), LogLines::from_now());
        bare.start(Scene::new());
        for _ in 0..3 {
            bare.engine.script_processor.scripted_scenes[0].message_sender.send_global(Ping);
            bare.step(DT);
        }
        assert_eq!(log.containing(&["Ping"]).len(), 3);
    });
}

#[test]
fn unsaved_instance_pose() {
    let instance = reloaded_instance(|prefab, level| {
        let instance = prefab.instantiate_at(level, Vec3::x(), Rotation::identity());
        assert_eq!(**level.graph[instance].local_transform().position(), Vec3::x());
        instance
    });
    assert_eq!(**instance.local_transform().position(), Vec3::zeros());
}

#[test]
fn every_workaround_has_a_test_of_its_name() {
    for file in std::fs::read_dir(project_root().join("game/src/workarounds")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let test = format!("#[test]\nfn {name}()");
        assert!(
            name == "mod" || include_str!("workarounds.rs").contains(&test),
            "{name} has no test"
        );
    }
}
