//! Makes a turret of a designer's model, going by its nodes' names and else by their nesting.

use crate::{
    barrel::{self, nearest_axis},
    edit::Edit,
    fields::choice_label,
    survey::Survey,
    turret_model::TurretParts,
};
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use fyrox_homing::{
    internal::{
        ancestors, facing, is_under, name_of, origin, physics_space, point_through, resolved,
        slots_of, space_of, subtree, unit, vector_through, world_matrix, NodeHandle, Space,
        SpaceHints, Vec3,
    },
    Axis, Launcher, Turret,
};
use heck::ToSnakeCase;

/// Parts of names, the surest first.
const YAW_WORDS: &[&str] = &["yaw", "swivel", "head", "turret", "rotat"];
const PITCH_WORDS: &[&str] = &["pitch", "elevat", "tilt", "gun", "cannon", "barrel"];
const MUZZLE_WORDS: &[&str] = &["muzzle", "nozzle", "fire", "shoot", "spawn", "tip"];
const BARREL_WORDS: &[&str] = &["barrel", "tube"];

pub struct Rigging {
    pub edits: Vec<Edit>,
    /// What was chosen, for the designer to confirm.
    pub summary: String,
}

/// The nodes under `top` whose names hold the first of `words` that any of them holds.
fn named(graph: &Graph, top: NodeHandle, words: &[&str]) -> Vec<NodeHandle> {
    let with = |word: &&str| {
        let found = subtree(graph, top)
            .skip(1)
            .filter(|(_, part)| part.name().to_lowercase().contains(word));
        let mut found: Vec<_> = found.map(|(node, _)| node).collect();
        found.sort_by_key(|node| (ancestors(graph, *node).count(), name_of(graph, *node)));
        found
    };
    words.iter().map(with).find(|found| !found.is_empty()).unwrap_or_default()
}

/// Empty nodes at the ends of branches.
fn markers(graph: &Graph, top: NodeHandle) -> Vec<NodeHandle> {
    let leaves = subtree(graph, top)
        .skip(1)
        .filter(|(_, part)| part.is_pivot() && part.children().is_empty());
    let mut found: Vec<_> = leaves.map(|(node, _)| node).collect();
    found.sort_by_key(|node| name_of(graph, *node));
    found
}

/// Whether a node has a sibling whose name differs only in a number or a side, as twin barrels do.
fn has_twin(graph: &Graph, node: NodeHandle) -> bool {
    let stem = |node| {
        let name = name_of(graph, node)
            .to_snake_case()
            .replace(|letter: char| letter.is_ascii_digit(), "");
        let words = name.split('_').filter(|word| !["", "l", "r", "left", "right"].contains(word));
        words.collect::<String>()
    };
    let siblings =
        graph.try_get_node(graph[node].parent()).map_or(&[][..], |parent| parent.children());
    siblings.iter().any(|sibling| *sibling != node && stem(*sibling) == stem(node))
}

/// The last two nodes on the longest branch that are neither markers nor twin barrels. A model's
/// base comes before them.
fn nested_parts(graph: &Graph, model: NodeHandle) -> Vec<NodeHandle> {
    let markers = markers(graph, model);
    let parts = subtree(graph, model)
        .filter(|(node, part)| !markers.contains(node) && physics_space(part).is_none());
    let branch = |(end, _)| {
        ancestors(graph, end)
            .map(|(node, _)| node)
            .take_while(|node| *node != model)
            .collect::<Vec<_>>()
    };
    let longest = parts.map(branch).max_by_key(Vec::len).unwrap_or_default();
    let mut hinges: Vec<_> =
        longest.into_iter().skip_while(|hinge| has_twin(graph, *hinge)).take(2).collect();
    hinges.reverse();
    hinges
}

/// Assigns hinges, muzzles and Forward, adding a Turret and a Launcher where there are none.
pub fn rig(graph: &Graph, model: NodeHandle) -> Option<Rigging> {
    let holder = graph.try_get_node(model).ok()?;
    let mut turret = resolved::<Turret>(graph, model).unwrap_or_default();
    let battlefield = Survey::of(graph).battlefield;
    let space = match TurretParts::read(graph, &battlefield, model) {
        Some(parts) => parts.space(),
        None => space_of(graph, model, SpaceHints::default(), &battlefield.colliders),
    };
    let nested = nested_parts(graph, model);
    let yaw =
        named(graph, model, YAW_WORDS).first().or(nested.first()).copied().unwrap_or_default();
    let is_below_yaw = |node: &NodeHandle| {
        *node != yaw
            && !has_twin(graph, *node)
            && is_under(graph, *node, yaw)
            && space == Space::ThreeD
    };
    let pitch = named(graph, yaw, PITCH_WORDS)
        .into_iter()
        .chain(nested)
        .find(is_below_yaw)
        .unwrap_or_default();
    let mount = [pitch, yaw].into_iter().find(|hinge| hinge.is_some()).unwrap_or(model);
    let muzzles = Some(named(graph, mount, MUZZLE_WORDS)).filter(|muzzles| !muzzles.is_empty());
    let muzzles = muzzles.unwrap_or_else(|| markers(graph, mount));
    let barrel_node = named(graph, mount, BARREL_WORDS)
        .first()
        .copied()
        .filter(|barrel| !has_twin(graph, *barrel));

    let place = |node| origin(&world_matrix(graph, node));
    let usual = vector_through(&world_matrix(graph, model), Axis::Auto.vector(space));
    let hinge = place(if yaw.is_some() { yaw } else { model });
    let tube = barrel_node.unwrap_or(mount);
    let barrel = barrel::find(graph, tube, hinge, unit(usual).unwrap_or_default(), space);
    // With no art, the muzzles lie ahead of their hinge.
    let to_muzzles = muzzles.iter().map(|muzzle| place(*muzzle) - place(mount)).sum::<Vec3>();
    let up = space.yaw_axis();
    let level = |direction: Vec3| unit(direction - up * direction.dot(&up));
    let direction = barrel.as_ref().map(|barrel| barrel.direction).or(level(to_muzzles));

    let mut launcher = resolved::<Launcher>(graph, model).unwrap_or_default();
    *turret.yaw_hinge = yaw;
    *turret.pitch_hinge = pitch;
    if let Some(ahead) = direction.and_then(level) {
        *turret.forward = nearest_axis(&world_matrix(graph, model), ahead, space);
    }
    *launcher.forward = Axis::Auto;
    if let Some((muzzle, direction)) = muzzles.first().zip(direction) {
        let axis = nearest_axis(&world_matrix(graph, *muzzle), direction, space);
        if axis != *turret.forward {
            // Auto would mean the turret's own Forward.
            let usual = if space == Space::TwoD { Axis::PlusX } else { Axis::PlusZ };
            *launcher.forward = if axis == Axis::Auto { usual } else { axis };
        }
    }
    *launcher.barrel = barrel_node.unwrap_or(pitch);

    let mut free_slots = holder.script_count()..;
    let turret_slot = slots_of::<Turret>(holder).chain(&mut free_slots).next()?;
    let slot = slots_of::<Launcher>(holder).chain(free_slots).next()?;
    let to_tube = world_matrix(graph, tube).try_inverse();
    let bare_barrel = if muzzles.is_empty() { barrel } else { None };
    let add_muzzle = bare_barrel.zip(to_tube).map(|(barrel, to_tube)| {
        let heading = unit(vector_through(&to_tube, barrel.direction)).unwrap_or(Vec3::z());
        let rotation = facing(turret.forward.vector(space), heading, space);
        Edit::AddMuzzle {
            node: model,
            slot,
            barrel: tube,
            position: point_through(&to_tube, barrel.tip),
            rotation,
        }
    });

    let name = |node: NodeHandle| if node.is_some() { name_of(graph, node) } else { "none" };
    let names = match add_muzzle {
        Some(_) => format!("a new one at the tip of {}", name(tube)),
        None if muzzles.is_empty() => name(mount).to_owned(),
        None => muzzles.iter().map(|muzzle| name(*muzzle)).collect::<Vec<_>>().join(", "),
    };
    let forward = choice_label(turret.forward.as_ref());
    let summary = format!(
        "Yaw: {}. Pitch: {}. Muzzles: {names}. Forward: {forward}.",
        name(yaw),
        name(pitch)
    );
    *launcher.muzzles = if muzzles.is_empty() && mount != model { vec![mount] } else { muzzles };

    let arm = launcher.rocket.is_none().then_some(Edit::Arm { node: model, slot, space });
    let edits = [Edit::put(model, turret_slot, turret), Edit::put(model, slot, launcher)];
    Some(Rigging { edits: edits.into_iter().chain(arm).chain(add_muzzle).collect(), summary })
}
