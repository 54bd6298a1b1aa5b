//! The Tint script, and what else an effect takes from the nodes that it is under.

use super::prelude::*;
use crate::{
    effects::{appearance::Appearance, instanced::can_draw},
    scene::pose::{ancestors, subtree},
};
use fyrox::{core::color::Color, scene::collider::BitMask};

settings! {
    /// Recolours the bursts, flames, trails and beams on and under its node, and the paint of models there
    /// such as the starters'. What is grey or white stays so.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e428")]
    pub struct Tint {
        /// The colour that takes the place of every other.
        pub color: Color = Color::opaque(170, 60, 255),
    }
}

/// The nearest Tint counts. A mask on the node or above it hides its effects, and so does one on all its models.
pub fn appearance_of(graph: &Graph, node: NodeHandle) -> Appearance {
    let mut appearance = Appearance::default();
    for (_, holder) in ancestors(graph, node) {
        appearance.render_mask = appearance.render_mask & *holder.render_mask;
        let own = || holder.try_get_script::<Tint>().map(|tint| *tint.color);
        appearance.tint = appearance.tint.or_else(own);
    }
    if graph.try_get_node(node).is_ok_and(|node| !can_draw(node) && !node.children().is_empty()) {
        let models = subtree(graph, node).filter(|(_, part)| can_draw(part));
        let masks = models.map(|(_, model)| *model.render_mask).reduce(|a, b| a | b);
        appearance.render_mask = appearance.render_mask & masks.unwrap_or(BitMask::all());
    }
    appearance
}

/// The models whose nearest Tint is on a node, each with that colour.
pub fn tinted_models(
    graph: &Graph,
    root: NodeHandle,
) -> impl Iterator<Item = (NodeHandle, Color)> + '_ {
    let models = subtree(graph, root).filter(|(_, node)| can_draw(node));
    models.filter_map(move |(model, _)| {
        let mut tints = ancestors(graph, model)
            .filter_map(|(holder, node)| Some((holder, node.try_get_script::<Tint>()?)));
        let (holder, tint) = tints.next()?;
        (holder == root).then_some((model, *tint.color))
    })
}
