//! One test for each file in a `workarounds` folder, which shows the fault or the detail that it leans on.
//!
//! When one of these fails after an upgrade, the engine is fixed and the workaround can go.

use crate::designer::{act, has_run_in_editor, run_again_in_editor, view, Step};
use fyrox::{
    asset::Resource,
    core::{
        algebra::{Isometry3, Vector2},
        futures::executor::block_on,
        log::Log,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    gui::{dropdown_list::DropdownList, text::Text},
    material::shader::{ShaderResource, ShaderResourceExtension},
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
        Scene, SceneLoader,
    },
    script::{
        constructor::ScriptConstructorContainer, RoutingStrategy, ScriptContext,
        ScriptMessagePayload, ScriptTrait,
    },
};
use fyrox_homing_cli::headless::Headless;
use fyrox_homing_editor::driver::Action;
use fyroxed_base::{
    scene::{commands::ChangeSelectionCommand, Selection},
    world::selection::GraphSelection,
    Editor,
};
use std::{
    panic::{catch_unwind, AssertUnwindSafe},
    time::Duration,
};
use tests::{
    assert_near, internal, parts, project_root, with_own_log, Form, Handle, LogLines, Node,
    Project, RigidBodyType, Rotation, SceneGraph, Space, Target, Turret, Vec3, Way, World,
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
    let prefab = block_on(prefab).unwrap();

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
fn crowded_root() {
    let graph = &mut Graph::new();
    let root = graph.get_root();
    let parent = graph.add_node(parts::pivot(BaseBuilder::new()));
    assert_eq!(graph[parent].parent(), root);

    graph.set_root(parent);
    let child = graph.add_node(parts::pivot(BaseBuilder::new()));
    graph.set_root(root);
    assert_eq!((graph[child].parent(), graph[parent].parent()), (parent, root));
    assert_eq!(graph[root].children(), [parent]);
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

/// The engine saves and rebuilds only the scripts that the reloaded plugin's assembly has registered.
#[test]
fn hot_reload() {
    let w = World::new(Space::ThreeD, Way::Body);
    let constructors = w.headless.engine.serialization_context.script_constructors.map();
    assert_eq!(constructors[&Target::type_uuid()].assembly_name, "fyrox-homing");
}

#[test]
fn instanced_shader() {
    let is_attribute =
        |line: &str| line.split_whitespace().any(|word| word == "in") && line.contains("location");
    for shader in ShaderResource::standard_shaders() {
        let original = shader.resource.data_ref().definition.clone();
        let rewritten = internal::instanced_shader(original.clone());
        for (before, after) in original.passes.iter().zip(&rewritten.passes) {
            assert!(before.vertex_shader.0.lines().any(is_attribute), "{}", original.name);
            assert!(!after.vertex_shader.0.lines().any(is_attribute), "{}", original.name);
            assert_eq!(after.vertex_shader.0.matches("void main").count(), 1, "{}", original.name);
        }
    }
}

/// The counter starts at 0, and no file holds it.
#[test]
fn prefab_revision() {
    let counter =
        |scene: &Scene| scene.graph.physics.performance_statistics.total_ray_cast_time.get();
    let mut scene = Scene::new();
    assert!(counter(&scene).is_zero());
    scene.graph.physics.performance_statistics.total_ray_cast_time.set(Duration::from_secs(7));
    let project = Project::empty();
    let loaded = bare_engine(None).load(&project.save("data/prefab.rgs", &mut scene)).unwrap();
    assert!(counter(&loaded).is_zero());
}

#[test]
fn restored_prefab_parts() {
    let project = Project::empty();
    let mut squad = Scene::new();
    squad.graph.add_node(parts::pivot(parts::named("Soldier", Vec3::zeros())));
    project.save("data/squad.rgs", &mut squad);
    let bare = bare_engine(Some(&project));
    let prefab = block_on(bare.resources().request::<Model>("data/squad.rgs")).unwrap();

    let mut level = Scene::new();
    prefab.instantiate(&mut level);
    level.graph.remove_node(level.graph.find_by_name_from_root("Soldier").unwrap().0);
    let loaded = bare.load(&project.save("data/level.rgs", &mut level)).unwrap();
    assert!(loaded.graph.find_by_name_from_root("Soldier").is_some());
}

#[test]
fn scene_text() {
    let base = parts::named("A \"quoted\" name", Vec3::zeros()).with_script(Plain::default());
    let (mut scene, root) = parts::scene_rooted_at(parts::pivot(base));
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    let listed = internal::ScriptInFile {
        id: Plain::type_uuid(),
        node_name: scene.graph[root].name_owned(),
    };
    for file in [visitor.save_ascii_to_string().into_bytes(), visitor.save_binary_to_vec().unwrap()]
    {
        assert_eq!(internal::scripts_in_file(&file), std::slice::from_ref(&listed));
    }

    let engine = Headless::without_plugins(None).engine;
    let mut visitor = Visitor::load_from_memory(&visitor.save_binary_to_vec().unwrap()).unwrap();
    let loader = SceneLoader::load(
        "Scene",
        engine.serialization_context.clone(),
        engine.dyn_type_constructors.clone(),
        engine.resource_manager.clone(),
        &mut visitor,
        None,
    );
    assert_eq!(block_on(loader.unwrap().finish()).graph[root].scripts().count(), 0);
}

#[test]
fn unsaved_embedded_prefab() {
    let mut prefab = parts::prefab(
        parts::scene_rooted_at(parts::pivot(parts::named("Rocket", Vec3::zeros()))).0,
    );
    let mut visitor = Visitor::new();
    prefab.visit("Prefab", &mut visitor).unwrap();
    let text = visitor.save_ascii_to_string();
    assert!(text.contains("Prefab") && !text.contains("Rocket"), "{text}");
}

#[test]
fn empty_handle_label() {
    fn labels(editor: &mut Editor) -> Vec<String> {
        let ui = editor.engine.user_interfaces.first();
        ui.nodes().iter().filter_map(|node| node.cast::<Text>()).map(Text::text).collect()
    }
    const STEPS: &[Step] = &[
        |editor| act(editor, Action::Select(0)),
        |editor| {
            assert!(labels(editor).iter().any(|label| label == "This node"), "{:?}", labels(editor))
        },
    ];
    if !has_run_in_editor(STEPS) {
        let project = Project::empty();
        let mut level = Scene::new();
        level.graph.add_node(parts::pivot(BaseBuilder::new().with_script(Turret::default())));
        project.save("data/level.rgs", &mut level);
        run_again_in_editor(&project, Space::ThreeD, STEPS);
    }
}

#[test]
fn stale_script_name() {
    fn assert_names(editor: &mut Editor, wanted: &str) {
        let ui = editor.engine.user_interfaces.first();
        let lists = ui.nodes().iter().filter_map(|node| node.cast::<DropdownList>());
        let shown = lists.filter(|list| ui.is_valid_handle(*list.current));
        let parts = shown.flat_map(|list| ui.traverse_iter(*list.current));
        let words = parts.filter_map(|(_, node)| node.cast::<Text>()).map(Text::text);
        assert_eq!(Vec::from_iter(words.filter(|words| words.starts_with("Homing "))), [wanted]);
    }
    fn select(editor: &mut Editor, name: &str) {
        let graph = &editor.engine.scenes[view(editor).scene].graph;
        let (node, _) = graph.find_by_name_from_root(name).unwrap();
        let selection = Selection::new(GraphSelection::single_or_empty(node));
        editor.message_sender.do_command(ChangeSelectionCommand::new(selection));
    }
    const STEPS: &[Step] = &[
        |editor| select(editor, "Gun"),
        |editor| assert_names(editor, "Homing Launcher"),
        |editor| select(editor, "Tower"),
        |editor| assert_names(editor, "Homing Turret"),
    ];
    if !has_run_in_editor(STEPS) {
        let project = Project::empty();
        let mut level = Scene::new();
        let launcher = fyrox_homing::Launcher::default();
        level
            .graph
            .add_node(parts::pivot(parts::named("Gun", Vec3::zeros()).with_script(launcher)));
        level.graph.add_node(parts::pivot(
            parts::named("Tower", Vec3::x()).with_script(Turret::default()),
        ));
        project.save("data/level.rgs", &mut level);
        run_again_in_editor(&project, Space::ThreeD, STEPS);
    }
}

#[test]
fn heaped_bodies() {
    use fyrox::scene::collider::{BitMask, Collider, InteractionGroups};
    let w = &mut World::new(Space::ThreeD, Way::Body);
    for _ in 0..20 {
        let body = w.body("Ball", Vec3::zeros(), RigidBodyType::Dynamic, Form::Ball(0.1));
        let collider = w.graph()[body].children()[0];
        let nothing = InteractionGroups::new(BitMask(0), BitMask(0));
        w.graph_mut()[collider].cast_mut::<Collider>().unwrap().set_collision_groups(nothing);
    }
    w.run(0.1);
    assert_eq!(w.graph().physics.contacts().count(), 20 * 19 / 2);
}

#[test]
fn unreported_shape_change() {
    let w = &mut World::new(Space::TwoD, Way::Body);
    let (_, collider) = w.scenery(tests::level::tile_map([[0, 0]]));
    w.run(0.1);
    w.rebuild_collider(collider);
    assert!(internal::is_shape_set_again(&w.graph()[collider]));
    w.step();
    assert!(!internal::is_shape_set_again(&w.graph()[collider]));
}

#[test]
fn script_list() {
    fn list(editor: &Editor) -> (&fyrox::gui::UserInterface, &DropdownList) {
        let ui = editor.engine.user_interfaces.first();
        let mut lists = ui.nodes().iter().filter_map(|node| node.cast::<DropdownList>());
        let is_of_scripts = |list: &&DropdownList| {
            list.items.iter().any(|it| {
                ui[*it].user_data_cloned::<(fyrox::core::Uuid, Option<String>)>().is_some()
            })
        };
        (ui, lists.find(is_of_scripts).unwrap())
    }
    fn internal_on_offer(editor: &Editor) -> usize {
        let (ui, list) = list(editor);
        let parts = list
            .items
            .iter()
            .filter(|item| ui[**item].visibility())
            .flat_map(|item| ui.traverse_iter(*item));
        let names: Vec<_> =
            parts.filter_map(|(_, node)| node.cast::<Text>()).map(Text::text).collect();
        assert!(names.contains(&"Homing Turret".to_owned()));
        names.iter().filter(|name| name.contains('(')).count()
    }
    const STEPS: &[Step] = &[
        |editor| {
            crate::designer::act(editor, fyrox_homing_editor::driver::Action::Create("turret"))
        },
        |editor| {
            assert_eq!(internal_on_offer(editor), 4);
            let (ui, list) = list(editor);
            ui.send(list.handle, fyrox::gui::dropdown_list::DropdownListMessage::Open);
        },
        |editor| {
            assert_eq!(internal_on_offer(editor), 0);
            let (ui, list) = list(editor);
            let view = &ui[*list.list_view];
            let rows = ui[*view.panel].children().iter().flat_map(|row| ui.traverse_iter(*row));
            let rows = rows.filter_map(|(_, node)| node.cast::<Text>());
            let ours: Vec<_> =
                rows.map(Text::text).filter(|name| name.starts_with("Homing ")).collect();
            assert!(ours.len() > 40 && ours.is_sorted(), "{ours:?}");
            let scroll_bar = &ui[ui[*view.scroll_viewer].v_scroll_bar];
            assert!(view.height() < ui.screen_size().y && *scroll_bar.max > 0.0);
        },
    ];
    if !has_run_in_editor(STEPS) {
        let project = Project::empty();
        project.save("data/level.rgs", &mut Scene::new());
        run_again_in_editor(&project, Space::ThreeD, STEPS);
    }
}

#[test]
fn every_workaround_has_a_test_of_its_name() {
    let folders = ["game/src/workarounds", "editor/plugin/src/workarounds"];
    for file in folders
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(project_root().join(folder)).unwrap())
    {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let test = format!("#[test]\nfn {name}()");
        assert!(
            name == "mod" || include_str!("workarounds.rs").contains(&test),
            "{name} has no test"
        );
    }
}
