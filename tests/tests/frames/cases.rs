//! What must hold of the pictures.

use crate::studio::{block, paint, Picture, Studio};
use fyrox::{
    asset::Resource,
    core::color::Color,
    material::{
        shader::{Shader, ShaderResource, ShaderResourceExtension},
        Material,
    },
    resource::model::ModelResource,
    scene::{
        base::{LevelOfDetail, LodGroup},
        collider::BitMask,
        debug::SceneDrawingContext,
        mesh::RenderPath,
    },
};
use tests::*;

macro_rules! cases {
    ($($case:ident),* $(,)?) => {
        pub const ALL: &[(&str, fn(&mut Studio))] = &[$((stringify!($case), $case)),*];
    };
}

cases!(
    water_behind,
    glass_in_front,
    two_cameras,
    render_masks,
    first_person,
    trail_edges,
    soft_ground,
    levels_of_detail,
    own_shader,
    like_a_node,
    compiled_once,
    swarm,
    scorch,
    tint,
    turret_status,
);

const SPACES: [Space; 2] = [Space::ThreeD, Space::TwoD];

fn starter(world: &World, name: &str) -> ModelResource {
    let prefab = world.starter(name);
    world.wait_for_assets();
    prefab
}

fn explode(world: &mut World, at: Vec3) -> Handle<Node> {
    let explosion = starter(world, "hit_explosion");
    world.place(&explosion, at)
}

fn trail(width: f32) -> Trail {
    tuned(|it: &mut Trail| (*it.start_width, *it.end_width, *it.duration) = (width, width, 3.0))
}

/// A rocket with no model that lays smoke.
fn smoker(world: &mut World, from: Vec3, heading: Vec3, width: f32, mask: BitMask) {
    world.rocket_with(
        from,
        heading,
        |it| *it.motor.speed = 20.0,
        |node| {
            node.add_script(trail(width));
            node.add_script(Flame::default());
            node.render_mask.set_value_and_mark_modified(mask);
        },
    );
}

fn pane(world: &mut World, at: Vec3, size: Vec3, alpha: u8) {
    let blue = paint(Color::from_rgba(20, 60, 220, alpha));
    world.add(Handle::NONE, block(parts::named("Water", at), size, blue, RenderPath::Forward));
}

fn water_behind(studio: &mut Studio) {
    for way in Way::ALL {
        let shown = [100.0, -100.0].map(|z| {
            let (world, at) = (studio.clear(Space::ThreeD, way), Vec3::new(0.0, 4.0, z));
            pane(world, Vec3::zeros(), Vec3::new(900.0, 0.1, 900.0), 220);
            studio.camera(at + Vec3::new(0.0, 8.0, -6.0), at);
            let empty = studio.after(0.1);
            smoker(&mut studio.world, at - Vec3::x() * 8.0, Vec3::x(), 1.0, BitMask::all());
            studio.world.run(0.6);
            explode(&mut studio.world, at + Vec3::z() * 3.0);
            studio.after(0.15).change(&empty)
        });
        assert!(shown[0] > 0.04 && (shown[0] / shown[1] - 1.0).abs() < 0.15, "{way:?}: {shown:?}");
    }
}

/// Glass both tints an explosion and lets it be seen, wherever the glass's origin is.
fn glass_in_front(studio: &mut Studio) {
    for aside in [0.0, 90.0] {
        let [bare, behind] = [false, true].map(|has_glass| {
            let world = studio.clear(Space::ThreeD, Way::Body);
            if has_glass {
                pane(world, Vec3::new(aside, 0.0, -5.0), Vec3::new(200.0, 40.0, 0.1), 170);
            }
            studio.camera(Vec3::z() * -10.0, Vec3::zeros());
            let empty = studio.after(0.1);
            explode(&mut studio.world, Vec3::zeros());
            let burst = studio.after(0.15);
            assert!(burst.change(&empty) > 0.01);
            burst.middle()
        });
        assert!(behind[0] < bare[0] - 15, "{behind:?} behind glass, and {bare:?} without");
    }
}

/// What a minimap, and a camera that is made after it, each see of a rocket that crosses the origin.
fn seen_by(studio: &mut Studio, places: [Vec3; 2], masks: [BitMask; 2], own: BitMask) -> [f32; 2] {
    let cameras =
        [studio.minimap(places[0], Vec3::zeros()), studio.camera(places[1], Vec3::zeros())];
    for (camera, mask) in cameras.into_iter().zip(masks) {
        studio.world.graph_mut()[camera].render_mask.set_value_and_mark_modified(mask);
    }
    studio.world.run(0.1);
    let empty = cameras.map(|camera| studio.picture_from(camera));
    smoker(&mut studio.world, Vec3::x() * -8.0, Vec3::x(), 1.0, own);
    studio.world.run(0.6);
    [0, 1].map(|index| studio.picture_from(cameras[index]).change(&empty[index]))
}

fn two_cameras(studio: &mut Studio) {
    for way in Way::ALL {
        studio.clear(Space::ThreeD, way);
        let all = BitMask::all();
        let [map, player] = seen_by(studio, [Vec3::y() * 10.0, Vec3::z() * -10.0], [all; 2], all);
        assert!(map > 0.02 && (player / map - 1.0).abs() < 0.15, "{way:?}: {map} and {player}");
    }
}

fn render_masks(studio: &mut Studio) {
    for (space, way) in SPACES.into_iter().flat_map(|space| Way::ALL.map(|way| (space, way))) {
        studio.clear(space, way);
        let seen = seen_by(studio, [Vec3::z() * -10.0; 2], [BitMask(3), BitMask(1)], BitMask(2));
        assert!(seen[0] > 0.02 && seen[1] == 0.0, "{space:?}, {way:?}: {seen:?}");
    }
}

fn first_person(studio: &mut Studio) {
    studio.clear(Space::ThreeD, Way::Body);
    studio.camera(Vec3::zeros(), Vec3::z());
    let empty = studio.after(0.1);
    smoker(&mut studio.world, Vec3::z() * 12.0, -Vec3::z(), 0.8, BitMask::all());
    studio.world.run(0.6);
    explode(&mut studio.world, Vec3::z() * 0.4);
    for seconds in [0.1, 0.3, 0.3] {
        let hidden = studio.after(seconds).change(&empty);
        assert!(hidden < 0.25, "effects cover {hidden} of the view");
    }
}

fn trail_edges(studio: &mut Studio) {
    let views =
        [Vec3::new(0.0, 0.0, -12.0), Vec3::new(-16.0, 0.3, 0.0), Vec3::new(-14.0, 3.0, -4.0)];
    for (way, view) in
        [Way::Bodiless, Way::Batched].into_iter().flat_map(|way| views.map(|view| (way, view)))
    {
        let world = studio.clear(Space::ThreeD, way);
        let enemy = world.enemy(Vec3::new(30.0, 25.0, 10.0));
        let tune = |it: &mut Rocket| {
            *it.steering.turn_rate = 40.0;
            it.chase(enemy);
        };
        world.rocket_with(Vec3::x() * -10.0, Vec3::x(), tune, |node| node.add_script(trail(4.0)));
        studio.camera(view, Vec3::zeros());
        let smoke = studio.after(1.2);
        let (covered, edge) = (smoke.share(|pixel| pixel[0] > 90), smoke.hardest_edge());
        assert!(
            covered > 0.005 && edge < 40,
            "{way:?} from {view:?}: {covered}, an edge of {edge}"
        );
    }
}

fn ground(world: &mut World) {
    let floor = world.body(
        "Ground",
        -Vec3::y() * 0.5,
        RigidBodyType::Static,
        Form::Box(Vec3::new(400.0, 1.0, 400.0)),
    );
    let (size, green) = (Vec3::new(400.0, 1.0, 400.0), paint(Color::opaque(90, 140, 80)));
    world
        .add(floor, block(parts::named("Grass", Vec3::zeros()), size, green, RenderPath::Deferred));
}

fn soft_ground(studio: &mut Studio) {
    let world = studio.clear(Space::ThreeD, Way::Body);
    ground(world);
    studio.camera(Vec3::new(0.0, 8.0, -6.0), Vec3::zeros());
    let empty = studio.after(0.1);
    let cloud = studio.world.pivot(Handle::NONE, Vec3::zeros());
    let smoke = |it: &mut Burst| {
        (*it.start_size, *it.end_size, *it.speed, *it.glow, *it.count) = (6.0, 6.0, 0.0, 0.0, 2);
        (*it.start_color, *it.end_color, *it.duration) = (Color::WHITE, Color::WHITE, 5.0);
    };
    studio.world.attach(cloud, tuned(smoke));
    let cloud = studio.after(0.5);
    assert!(cloud.change(&empty) > 0.02 && cloud.hardest_edge() < 25, "{}", cloud.hardest_edge());
}

/// A slow rocket at the origin whose root `dress` gives its models.
fn dressed(
    studio: &mut Studio,
    way: Way,
    distance: f32,
    dress: impl Fn(&mut fyrox::scene::graph::Graph, Handle<Node>),
) -> Picture {
    let world = studio.clear(Space::ThreeD, way);
    let (mut scene, root) = world.rocket_scene(|it| *it.motor.speed = 0.1);
    dress(&mut scene.graph, root);
    world
        .launch(&parts::prefab(scene), &RocketLaunch::new(Vec3::zeros(), Vec3::new(1.0, 0.3, 0.5)));
    studio.camera(Vec3::z() * -distance, Vec3::zeros());
    studio.after(0.1)
}

fn levels_of_detail(studio: &mut Studio) {
    // A level's range is a share of the camera's, which is 2,048.
    for (channel, distance) in [25.0, 50.0, 75.0].into_iter().enumerate() {
        let [node, batched] = [Way::Bodiless, Way::Batched].map(|way| {
            dressed(studio, way, distance, |graph, root| {
                let levels =
                    [(0.0, 0.02, Color::RED), (0.02, 0.03, Color::GREEN), (0.03, 1.0, Color::BLUE)];
                let levels = levels.map(|(begin, end, color)| {
                    let base = parts::named("Level", Vec3::y() * (begin - 0.015) * 500.0);
                    let model = block(base, Vec3::repeat(8.0), paint(color), RenderPath::Deferred);
                    LevelOfDetail::new(begin, end, vec![parts::add(graph, root, model)])
                });
                graph[root].set_lod_group(Some(LodGroup { levels: levels.into() }));
            })
        });
        let is_model = |pixel: [u8; 3]| pixel[channel] > 120;
        assert!(node.share(is_model) > 5e-4 && batched.change(&node) < 0.2 * node.share(is_model));
    }
}

/// The standard shader with an attribute commented out, that colours a model by each vertex's place on it.
fn game_shader() -> ShaderResource {
    let mut definition = ShaderResource::standard().data_ref().definition.clone();
    definition.passes.retain(|pass| pass.name == "Forward");
    definition.passes[0].vertex_shader.0 = "
        layout(location = 0) in vec3 vertexPosition;
        // layout(location = 1) in vec2 vertexTexCoord;
        /* layout(location = 2) in vec3 vertexNormal; */
        out vec3 place;
        void main() {
            place = vertexPosition;
            gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
        }"
    .into();
    definition.passes[0].fragment_shader.0 =
        "in vec3 place; out vec4 FragColor; void main() { FragColor = vec4(0.5 + 0.25 * place, 1.0); }".into();
    Resource::new_embedded(Shader { definition, ..Shader::default() })
}

fn own_shader(studio: &mut Studio) {
    let material = Resource::new_embedded(Material::from_shader(game_shader()));
    let [node, batched] = [Way::Bodiless, Way::Batched].map(|way| {
        dressed(studio, way, 8.0, |graph, root| {
            let base = parts::posed("Model", Vec3::y(), Rotation::from_euler_angles(0.4, 0.0, 0.3));
            parts::add(
                graph,
                root,
                block(base, Vec3::repeat(4.0), material.clone(), RenderPath::Forward),
            );
        })
    });
    assert!(node.share(|[red, _, blue]| red.abs_diff(blue) > 40) > 0.02);
    assert!(batched.change(&node) < 0.005, "{}", batched.change(&node));
}

/// The starter rocket with its flame and trail, with and without the Batched script.
fn like_a_node(studio: &mut Studio) {
    for space in SPACES {
        let [(node, empty), (batched, _)] = [false, true].map(|is_batched| {
            let world = studio.clear(space, Way::Body);
            let mut scene = fyrox::scene::Scene::new();
            let root = fyrox::resource::model::ModelResourceExtension::instantiate(
                &starter(world, "rocket"),
                &mut scene,
            );
            if is_batched {
                scene.graph[root].add_script(Batched::default());
            }
            studio.camera(Vec3::z() * -5.0, Vec3::zeros());
            let empty = studio.after(0.1);
            studio
                .world
                .launch(&parts::prefab(scene), &RocketLaunch::new(Vec3::x() * -5.0, Vec3::x()));
            (studio.after(0.4), empty)
        });
        let (shown, wrong) = (node.change(&empty), batched.change(&node));
        assert!(shown > 0.005 && wrong < 0.4 * shown, "{space:?}: {wrong} differs, of {shown}");
    }
}

fn compiled_once(studio: &mut Studio) {
    for name in ["rocket", "rocket_batched"] {
        let world = studio.clear(Space::ThreeD, Way::Body);
        ground(world);
        let rocket = starter(world, name);
        let gun = world.launcher(Handle::NONE, Vec3::y(), |it| *it.rocket = Some(rocket));
        world.wall(Vec3::z() * 12.0, 1.0, 20.0);
        studio.camera(Vec3::new(-12.0, 6.0, 6.0), Vec3::z() * 6.0);
        // The engine forgets a shader after 20 seconds in which nothing is drawn with it.
        for _ in 0..25 {
            studio.world.run(1.0);
            studio.draw();
        }
        let mut shaders = studio.renderer().get_statistics().shader_cache_size;
        for _ in 0..2 {
            studio.world.script::<Launcher>(gun).fire();
            for frame in 0..12 {
                studio.world.run(0.25);
                if frame == 2 {
                    studio.picture();
                }
                studio.draw();
                let now = studio.renderer().get_statistics().shader_cache_size;
                assert!(now <= std::mem::replace(&mut shaders, now), "{name} compiled a shader");
            }
        }
        assert!(studio.world.events.iter().any(|(_, event)| matches!(event, EventKind::Ended(_))));
    }
}

fn swarm(studio: &mut Studio) {
    for space in SPACES {
        let world = studio.clear(space, Way::Batched);
        let rocket = starter(world, "rocket_batched");
        studio.camera(Vec3::z() * -60.0, Vec3::zeros());
        let empty = studio.after(0.1);
        let mut dice = Dice::new(1);
        let mut peaks = Vec::new();
        for _ in 0..3 {
            for _ in 0..5_000 {
                let heading = dice.direction(space);
                studio.world.launch(
                    &rocket,
                    &RocketLaunch::new(heading * dice.between(1.0, 20.0), heading),
                );
            }
            assert!(studio.after(0.5).change(&empty) > 0.03);
            let mut peak = 0;
            for _ in 0..8 {
                studio.world.run(1.5);
                studio.draw();
                let memory = studio.renderer().graphics_server().memory_usage();
                peak = peak.max(memory.textures + memory.buffers);
            }
            peaks.push(peak);
        }
        assert!(peaks[2] <= peaks[0] + peaks[0] / 10, "graphics memory grows: {peaks:?}");

        let mut lines = SceneDrawingContext::default();
        studio.world.graph().linear_iter().for_each(|node| node.debug_draw(&mut lines));
    }
}

fn scorch(studio: &mut Studio) {
    for way in Way::ALL {
        let world = studio.clear(Space::ThreeD, way);
        ground(world);
        studio.camera(Vec3::new(0.0, 6.0, -5.0), Vec3::zeros());
        let clean = studio.after(0.1);
        let mark = parts::pivot(parts::named("Mark", Vec3::zeros()).with_script(Scorch::default()));
        let mark = Some(parts::prefab(parts::scene_rooted_at(mark).0));
        studio.world.rocket(Vec3::y() * 4.0, -Vec3::y(), |it| *it.effects.explosion = mark);
        let marked = studio.after(2.0);
        assert!(marked.middle()[1] < clean.middle()[1] - 40 && marked.change(&clean) < 0.15);
        assert_eq!(studio.after(12.0).change(&clean), 0.0);
    }
}

fn tint(studio: &mut Studio) {
    let is_orange_or_teal = |[red, green, blue]: [u8; 3]| green > red.min(blue).saturating_add(45);
    let is_purple = |[red, green, blue]: [u8; 3]| blue > green.saturating_add(25) && red > green;
    for (space, name) in
        SPACES.into_iter().flat_map(|space| [(space, "hit_explosion"), (space, "turret")])
    {
        let [plain, tinted] = [false, true].map(|is_tinted| {
            let world = studio.clear(space, Way::Body);
            let placed = world.place(&starter(world, name), Vec3::zeros());
            if is_tinted {
                world.attach(placed, Tint::default());
            }
            studio.camera(Vec3::new(0.0, 1.0, -6.0), Vec3::y());
            studio.after(0.2)
        });
        let shares = [
            plain.share(is_orange_or_teal),
            tinted.share(is_orange_or_teal),
            tinted.share(is_purple),
        ];
        assert!(
            shares[1] < 0.05 * shares[0] && shares[2] > 0.5 * shares[0],
            "{name}, {space:?}: {shares:?}"
        );
    }
}

fn turret_status(studio: &mut Studio) {
    for space in SPACES {
        let world = studio.clear(space, Way::Body);
        let turret = world.place(&starter(world, "turret"), Vec3::zeros());
        world.enemy(world.at(8.0, 0.0));
        world.wall(world.at(4.0, 0.0), 0.5, 9.0);
        studio.camera(Vec3::new(0.0, 1.0, -9.0), Vec3::y());
        let plain = studio.after(1.0);
        *studio.world.script::<Turret>(turret).show_status = true;
        assert!(studio.after(0.1).change(&plain) > 0.003);
    }
}
