//! The library's copy of the colliders against the engine's own ray, for every shape and transform.

use fyrox::scene::{collider::ColliderShape as Shape3d, dim2::collider::ColliderShape as Shape2d};
use fyrox_homing::internal::{Battlefield, Layer, Observer, Refresh, SceneIndex, Sweep};
use tests::{level::*, *};

type Id = Handle<Node>;

const SHAPES_3D: [&str; 11] = [
    "ball", "cuboid", "capsule", "segment", "triangle", "cylinder", "cone", "trimesh", "terrain",
    "convex", "concave",
];
const SHAPES_2D: [&str; 6] = ["ball", "cuboid", "capsule", "segment", "triangle", "tiles"];

fn add_collider(w: &mut World, dice: &mut Dice, body: Id, shape: &str) -> Id {
    let size = Vec3::from_fn(|_, _| dice.between(0.3, 3.0));
    let [a, b, c] = [(); 3].map(|()| dice.point(3.0));
    let source = match shape {
        "trimesh" => {
            Some(mesh(vec![cuboid(a, size), triangles(&[a, b, c, a, a, b, b, b.lerp(&c, 0.3), c])]))
        }
        "convex" => Some(mesh(vec![cuboid(a, size)])),
        "concave" => Some(mesh(vec![cuboid(a, size), cuboid(b, size)])),
        "terrain" => Some(terrain(4.0 * size.x, |_| dice.between(-0.3, 0.3))),
        "tiles" => Some(tile_map((0..9).map(|_| [(); 2].map(|()| dice.between(-4.0, 4.0) as i32)))),
        _ => None,
    };
    let source = source.map(|node| w.add(body, node));
    let collider = match (shape, w.space, source) {
        ("convex" | "concave", _, Some(source)) => polyhedron_collider(source),
        (_, _, Some(source)) => collider_for(w.graph(), source),
        ("ball", Space::TwoD, _) => collider_2d(Shape2d::ball(size.x)),
        ("cuboid", Space::TwoD, _) => collider_2d(Shape2d::cuboid(size.x, size.y)),
        ("capsule", Space::TwoD, _) => collider_2d(Shape2d::capsule(a.xy(), b.xy(), size.x)),
        ("segment", Space::TwoD, _) => collider_2d(Shape2d::segment(a.xy(), b.xy())),
        ("triangle", Space::TwoD, _) => collider_2d(Shape2d::triangle(a.xy(), b.xy(), c.xy())),
        ("ball", ..) => collider_3d(Shape3d::ball(size.x)),
        ("cuboid", ..) => collider_3d(Shape3d::cuboid(size.x, size.y, size.z)),
        ("capsule", ..) => collider_3d(Shape3d::capsule(a, b, size.x)),
        ("segment", ..) => collider_3d(Shape3d::segment(a, b)),
        ("triangle", ..) => collider_3d(Shape3d::triangle(a, b, c)),
        ("cylinder", ..) => collider_3d(Shape3d::cylinder(size.y, size.x)),
        _ => collider_3d(Shape3d::cone(size.y, size.x)),
    };
    if let Some(source) = source.filter(|_| shape != "terrain") {
        scramble(w, dice, source, true);
    }
    w.add(body, collider)
}

/// Types numbers into some of a node's transform fields.
fn scramble(w: &mut World, dice: &mut Dice, node: Id, may_move: bool) {
    let space = w.space;
    // Turns stay short of a half, where the engine's bodies are themselves wrong.
    let turn = |dice: &mut Dice| {
        let is_flat = space == Space::TwoD && dice.pick(&[true, false]);
        let axis = if is_flat { Vec3::z() } else { dice.direction(Space::ThreeD) };
        Rotation::from_scaled_axis(axis * dice.between(-1.3, 1.3))
    };
    let transform = w.graph_mut()[node].local_transform_mut();
    if dice.pick(&[true, true, false]) {
        transform.set_rotation(turn(dice));
    }
    match dice.pick(&[0, 1, 2, 3, 4]) {
        0 => _ = transform.set_scale(Vec3::repeat(dice.between(0.5, 2.0))),
        1 => _ = transform.set_scale(Vec3::from_fn(|_, _| dice.between(0.4, 2.5))),
        2 => _ = transform.set_scale(Vec3::from_fn(|_, _| dice.pick(&[-1.0, 1.0, 1.0, 2.0]))),
        _ => {}
    }
    if dice.pick(&[true, false, false, false]) {
        transform.set_pre_rotation(turn(dice).powf(0.2)).set_post_rotation(turn(dice).powf(0.2));
    }
    if may_move {
        transform.set_position(dice.point(2.0));
        if dice.pick(&[true, false, false, false]) {
            transform.set_rotation_offset(dice.point(1.0)).set_rotation_pivot(dice.point(1.0));
            transform.set_scaling_offset(dice.point(1.0)).set_scaling_pivot(dice.point(1.0));
        }
    }
}

/// Whether a body is drawn, unmirrored, at a half turn. There the library follows what is drawn.
fn is_at_half_turn(body: &Node) -> bool {
    let basis = body.global_transform().fixed_view::<3, 3>(0, 0).into_owned();
    let trace: f32 = (0..3).map(|axis| basis.column(axis).normalize()[axis]).sum();
    basis.determinant() > 0.0 && trace < -0.99
}

fn read(w: &World) -> Battlefield {
    let mut battlefield = Battlefield::default();
    let observer =
        Observer { graph: w.graph(), clock: Default::default(), driven: &Default::default() };
    let refresh =
        &mut Refresh { observer, describe: |_| Default::default(), battlefield: &mut battlefield };
    let mut index = SceneIndex::default();
    index.discover(refresh, true, &mut Vec::new());
    index.read(refresh);
    battlefield.commit();
    battlefield
}

#[test]
fn every_shape_under_any_transform_is_where_the_engines_ray_finds_it() {
    each_space(|w| {
        let (mut dice, space) = (Dice::new(12), w.space);
        let mut faults = Vec::new();
        for shape in if space == Space::TwoD { &SHAPES_2D[..] } else { &SHAPES_3D[..] } {
            let mut hits = 0;
            let is_slow_to_build = ["convex", "concave"].contains(shape);
            for case in 0..if is_slow_to_build { 6 } else { 100 } {
                let parent = w.pivot(Id::NONE, Vec3::zeros());
                let base = parts::named("Body", Vec3::zeros());
                let body = w.add(parent, parts::body(base, space, RigidBodyType::Static));
                let collider = add_collider(w, &mut dice, body, shape);
                // The engine misplaces a mesh on an offset body under a scaled parent.
                let is_baked = is_slow_to_build || ["trimesh", "tiles"].contains(shape);
                scramble(w, &mut dice, parent, !is_baked);
                scramble(w, &mut dice, body, !is_baked);
                scramble(w, &mut dice, collider, true);
                // A collider in an earlier slot than its body reaches physics a tick after it.
                w.run(2.0 * w.dt);

                let field = read(w);
                let placed = field.colliders.get(collider).unwrap();
                for _ in 0..if is_at_half_turn(&w.graph()[body]) { 0 } else { 30 } {
                    let middle = space.flatten(placed.motion.position + dice.point(1.5));
                    let mut along = dice.direction(space) * 25.0;
                    if *shape == "terrain" {
                        // The engine's ray is unreliable from outside a terrain's sides.
                        along = placed.rotation * (Vec3::y() * 4.0 + dice.point(0.2));
                    }
                    let (from, to) = (middle + along, middle - along);
                    let sweep = Sweep::line(space, from, to, 0.0);
                    let found = field.colliders.first_hit(&Layer::ALL, &sweep, |_| true);
                    let found = found.map(|hit| hit.fraction * 2.0 * along.norm());

                    // A ray that grazes an edge may go either way, so its neighbours count too.
                    let agrees = |shift: Vec3| match (
                        found,
                        engine_ray(w.graph(), space, from + shift, to + shift),
                    ) {
                        (Some(found), Some(wanted)) => (found - wanted).abs() < 0.03,
                        (found, wanted) => found == wanted,
                    };
                    let mut shifts = (0..24).map(|it| dice.direction(space) * 1e-4 * it as f32);
                    if !shifts.any(agrees) {
                        let wanted = engine_ray(w.graph(), space, from, to);
                        faults.push(format!("{shape} {case}: {found:?}, not {wanted:?}"));
                    }
                    hits += usize::from(found.is_some());
                }
                w.remove(parent);
            }
            assert!(hits > 40 || *shape == "segment", "only {hits} rays met a {shape}");
        }
        assert!(faults.is_empty(), "{} rays differ: {faults:#?}", faults.len());
    });
}
