//! What is drawn and heard for a batched prefab, read from its nodes.

use crate::{
    effects::{
        appearance::Appearance,
        batch_trails::BatchTrails,
        bursts::PlayingBurst,
        canvas::Frame,
        instanced::{can_draw, InstancedModel, ModelMaterials, ModelNode},
        marks::LaidMark,
        streaks::{Streak, StreakEnd},
        trails::SmokeStyle,
        voices::SoundTemplate,
    },
    scene::pose::{ancestors, subtree, world_matrix_with},
    scripts::{
        batched::is_batched,
        burst::Burst,
        flame::Flame,
        puff::Puff,
        script::{resolved, resolved_in_slot, HomingScript},
        surface_effects::{Scorch, SurfaceEffect},
        tint::appearance_of,
        trail::Trail,
    },
    settings::plain::Prefab,
    sim::{
        geometry::{
            origin, point_through, shortest_turn, unit, vector_through, Matrix, Pose, Rotation,
            Space, Vec3,
        },
        node_map::NodeHandle,
        rocket::spec::RocketSpec,
    },
    workarounds::{endless_sounds::EFFECT_SECONDS, script_inheritance::slots_of},
};
use fyrox::{
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node},
};
use std::collections::VecDeque;

/// The most effects of one prefab that are shown at once. The oldest make way.
const MAX_EFFECTS: usize = 1 << 16;

/// The nodes of a prefab as a launch or a spawn would place them, with `root` at the origin.
struct Layout<'a> {
    graph: &'a Graph,
    root: NodeHandle,
    correction: Matrix,
}

impl<'a> Layout<'a> {
    fn new(graph: &'a Graph, root: NodeHandle) -> Self {
        let mut layout = Self { graph, root, correction: Matrix::identity() };
        layout.correction = Matrix::new_translation(&-origin(&layout.matrix(root)));
        layout
    }

    fn matrix(&self, node: NodeHandle) -> Matrix {
        let unturned = world_matrix_with(self.graph, node, |handle, transform| {
            (handle == self.root)
                .then(|| transform.clone().set_rotation(Rotation::identity()).clone())
        });
        self.correction * unturned
    }

    fn enabled(&self) -> impl Iterator<Item = (NodeHandle, &'a Node)> + '_ {
        let is_enabled =
            |node| ancestors(self.graph, node).all(|(_, ancestor)| ancestor.is_enabled());
        subtree(self.graph, self.root).filter(move |(node, _)| is_enabled(*node))
    }

    /// Each script of a kind, with the matrix and the appearance of its node.
    fn scripts<T: HomingScript>(&self) -> impl Iterator<Item = (T, Matrix, Appearance)> + '_ {
        self.enabled().flat_map(move |(node, holder)| {
            let scripts = slots_of::<T>(holder)
                .filter_map(move |slot| resolved_in_slot(self.graph, node, slot));
            scripts.map(move |script| (script, self.matrix(node), appearance_of(self.graph, node)))
        })
    }

    fn model_node(&self, node: NodeHandle) -> ModelNode {
        ModelNode { node, matrix: self.matrix(node), tint: appearance_of(self.graph, node).tint }
    }

    fn sounds(&self) -> impl Iterator<Item = SoundTemplate> + '_ {
        self.enabled().filter_map(|(node, _)| SoundTemplate::of(self.graph, node))
    }

    fn drawn(&self) -> impl Iterator<Item = NodeHandle> + '_ {
        let is_visible =
            |node| ancestors(self.graph, node).all(|(_, ancestor)| ancestor.visibility());
        self.enabled()
            .filter(move |(node, part)| can_draw(part) && is_visible(*node))
            .map(|(node, _)| node)
    }
}

#[derive(Debug, Clone)]
pub struct RocketLook {
    pub model: InstancedModel,
    pub trails: BatchTrails,
    pub sounds: Vec<SoundTemplate>,
    /// In the frame of the rocket.
    pub flames: Vec<Streak>,
}

impl RocketLook {
    pub fn read(spec: &RocketSpec, space: Space) -> Self {
        let mut nodes = Vec::new();
        let mut styles = Vec::new();
        let mut flames = Vec::new();
        let mut sounds = Vec::new();
        let prefab = spec.source.prefab.as_ref().map(Prefab::resource).unwrap_or_default();
        let data = prefab.data_ref();
        // A prefab that has been reloaded since may no longer have the rocket's node.
        let graph = data.as_loaded_ref().map(|model| &model.get_scene().graph);
        if let Some(graph) = graph.filter(|graph| graph.is_valid_handle(spec.source.node)) {
            // A flipped or imported model is turned so that its nose is where the flight has it.
            let mut layout = Layout::new(graph, spec.source.node);
            let forward = spec.forward(space);
            let nose = unit(space.flatten(vector_through(&layout.matrix(layout.root), forward)));
            let turn = shortest_turn(nose.unwrap_or(forward), forward, space);
            layout.correction = turn.to_homogeneous() * layout.correction;

            nodes.extend(layout.drawn().map(|node| layout.model_node(node)));
            sounds.extend(layout.sounds());
            styles.extend(layout.scripts::<Trail>().map(|(trail, matrix, appearance)| {
                (
                    SmokeStyle { offset: point_through(&matrix, *trail.offset), ..trail.style() },
                    appearance,
                )
            }));
            flames.extend(layout.scripts::<Flame>().map(|(flame, matrix, appearance)| Streak {
                appearance,
                start: point_through(&matrix, *flame.nozzle),
                end: StreakEnd::FlameTip(point_through(&matrix, *flame.tip)),
                ..flame.streak(space)
            }));
        }
        Self {
            model: InstancedModel::new(prefab.clone(), nodes),
            sounds,
            trails: BatchTrails::new(styles.into_iter()),
            flames,
        }
    }
}

/// The nodes of an effect that one Puff swells and moves, or those that none does.
#[derive(Debug, Clone)]
struct EffectPart {
    puff: Option<Puff>,
    /// The point that the part swells about, and the frame that it drifts in.
    centre: Vec3,
    parent: Matrix,
    model: InstancedModel,
}

/// What is known of an effect prefab. One that is not batched has only marks and variants here.
#[derive(Debug, Default, Clone)]
pub struct EffectLook {
    pub is_batched: bool,
    /// What is played in its place, by the tag of the surface.
    pub variants: Vec<(String, Option<ModelResource>)>,
    scorches: Vec<(Scorch, Matrix, Appearance)>,
    pub sounds: Vec<SoundTemplate>,
    parts: Vec<EffectPart>,
    bursts: Vec<(Burst, Matrix, Appearance)>,
    seconds: f32,
    /// Each with the time when it started, oldest first.
    playing: VecDeque<(Pose, f32)>,
}

impl EffectLook {
    /// `graph` is the prefab's.
    pub fn read(prefab: &ModelResource, graph: &Graph) -> Self {
        let layout = Layout::new(graph, graph.get_root());
        let variants = layout
            .scripts::<SurfaceEffect>()
            .map(|(it, ..)| (it.tag.trim().to_owned(), (*it.effect).clone()));
        let look = Self {
            variants: variants.collect(),
            scorches: layout.scripts().collect(),
            ..Self::default()
        };
        if !is_batched(graph) {
            return look;
        }
        let puff_above = |node| {
            ancestors(graph, node)
                .find(|(_, ancestor)| ancestor.has_script::<Puff>())
                .map(|(puff, _)| puff)
        };
        let mut puffs: Vec<_> = layout.drawn().map(puff_above).collect();
        puffs.sort();
        puffs.dedup();

        let part = |puff: Option<NodeHandle>| {
            let centre = puff.map(|puff| origin(&layout.matrix(puff))).unwrap_or_default();
            let nodes = layout.drawn().filter(|node| puff_above(*node) == puff);
            let nodes = nodes.map(|node| ModelNode {
                matrix: layout.matrix(node).append_translation(&-centre),
                ..layout.model_node(node)
            });
            EffectPart {
                puff: puff.and_then(|puff| resolved(graph, puff)),
                centre,
                parent: puff.map_or(Matrix::identity(), |puff| layout.matrix(graph[puff].parent())),
                model: InstancedModel::new(prefab.clone(), nodes.collect()),
            }
        };
        let parts: Vec<_> = puffs.into_iter().map(part).collect();
        let lifetime = graph[layout.root].lifetime().unwrap_or(EFFECT_SECONDS);
        let durations =
            parts.iter().map(|part| part.puff.as_ref().map_or(lifetime, |puff| *puff.duration));
        Self {
            seconds: durations.fold(0.0, f32::max).min(lifetime),
            parts,
            bursts: layout.scripts().collect(),
            sounds: layout.sounds().collect(),
            is_batched: true,
            ..look
        }
    }

    pub fn playing(&self) -> usize {
        self.playing.len()
    }

    /// `space` is for a burst that names none.
    pub fn bursts(&self, pose: Pose, space: Space) -> impl Iterator<Item = PlayingBurst> + '_ {
        self.bursts.iter().map(move |(burst, matrix, appearance)| {
            burst.playing(
                &(pose.matrix() * matrix),
                burst.dimension.chosen().unwrap_or(space),
                *appearance,
            )
        })
    }

    /// Whether it matters what the effect is played on.
    pub fn needs_surface(&self) -> bool {
        !self.variants.is_empty() || !self.scorches.is_empty()
    }

    pub fn marks(&self, pose: Pose, space: Space) -> impl Iterator<Item = LaidMark> + '_ {
        let scorches = self.scorches.iter();
        scorches.map(move |(scorch, matrix, appearance)| {
            scorch.laid(&(pose.matrix() * matrix), space, *appearance)
        })
    }

    pub fn play(&mut self, pose: Pose, now: f32) {
        if self.playing.len() >= MAX_EFFECTS {
            self.playing.pop_front();
        }
        self.playing.push_back((pose, now));
    }

    pub fn age(&mut self, now: f32) {
        while self.playing.front().is_some_and(|(_, started)| now - started >= self.seconds) {
            self.playing.pop_front();
        }
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        for (pose, _) in &mut self.playing {
            pose.position += offset;
        }
    }

    /// Takes `seconds` off every time, as the clock has been put back.
    pub fn rewind(&mut self, seconds: f32) {
        for (_, started) in &mut self.playing {
            *started -= seconds;
        }
    }

    pub fn draw(&mut self, materials: &mut ModelMaterials, frame: &mut Frame, now: f32) {
        for EffectPart { puff, centre, parent, model } in &mut self.parts {
            for (Pose { position, rotation }, started) in &self.playing {
                let age = now - started;
                let Some(size) = puff.as_ref().map_or(Some(1.0), |puff| puff.size_at(age)) else {
                    continue;
                };
                let drift = puff.as_ref().map(|puff| puff.drift_at(age)).unwrap_or_default();
                let offset = *centre + vector_through(parent, drift);
                model.push(position + rotation * offset, *rotation, size);
            }
            model.draw(materials, frame);
        }
    }
}
