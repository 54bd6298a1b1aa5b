//! What moves in the scene view: the effect or rocket that is being tuned, the previewed shot, and tints. All of it
//! is drawn by one node outside the scene's content, which the editor neither saves nor picks.

use crate::analysis::SceneAnalysis;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyrox_homing::{
    internal::{tinted_models, Canvas, Frame},
    Tint,
};
use fyrox_homing_tools::{
    shot_replay::ShotReplay,
    showcase::{Showcase, Subject},
};

#[derive(Default)]
pub struct LiveView {
    pub showcase: Option<Showcase>,
    pub replay: ShotReplay,
    canvas: Handle<Node>,
    tints: Vec<Handle<Node>>,
}

impl LiveView {
    /// Starts again from the scene as it is now.
    pub fn restart(
        &mut self,
        graph: &Graph,
        root: Handle<Node>,
        selected: Handle<Node>,
        analysis: &SceneAnalysis,
    ) {
        let subject = Subject::find(graph, root, selected).filter(|_| analysis.turret.is_none());
        self.showcase = subject.map(|subject| Showcase::new(graph, &analysis.survey, subject));
        self.replay = ShotReplay::default();
        let tints = graph.traverse_iter(root).filter(|(_, node)| node.has_script::<Tint>());
        self.tints = tints.map(|(node, _)| node).collect();
    }

    /// `seconds` have gone by since the last frame, and the previewed shot is at `shot_time`.
    pub fn show(
        &mut self,
        graph: &mut Graph,
        analysis: &SceneAnalysis,
        seconds: f32,
        shot_time: f32,
    ) {
        let mut frame = Frame::default();
        if let Some(showcase) = &mut self.showcase {
            if !showcase.run(seconds) {
                *showcase = Showcase::new(graph, &analysis.survey, showcase.subject);
            }
            frame.stages.push(showcase.stage().drawn());
        }
        if let Some(turret) = analysis.turret.filter(|_| shot_time > 0.0) {
            self.replay.run_to(&analysis.forecasts, turret.space, shot_time);
            frame.stages.push(self.replay.stage().drawn());
        }
        frame.tinted.extend(self.tints.iter().flat_map(|node| tinted_models(graph, *node)));
        if frame.stages.is_empty() && frame.tinted.is_empty() {
            self.remove(graph);
        } else {
            Canvas::show(graph, &mut self.canvas, graph.get_root(), frame);
        }
    }

    pub fn remove(&mut self, graph: &mut Graph) {
        if self.canvas.is_some() {
            graph.remove_node(std::mem::take(&mut self.canvas));
        }
    }
}
