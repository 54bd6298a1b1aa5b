//! Shows a server's rockets on a client. A replay is the same, with the news kept in a file.

use fyrox::{
    core::pool::Handle,
    resource::model::ModelResource,
    scene::{node::Node, Scene},
};
use fyrox_homing::{
    EventKind, EventReader, HomingPlugin, LaunchError, LaunchRecord, Outcome, RocketCommand,
    RocketId, RocketSnapshot,
};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// What a server sends, in any serde format. Only `IsAt` may be lost, repeated or out of order.
#[derive(Debug, Serialize, Deserialize)]
pub enum News {
    /// A rocket was launched.
    Launched(Box<LaunchRecord>),
    /// A rocket is here now. Send one from time to time, from `RocketId::snapshot`.
    IsAt(RocketId, RocketSnapshot),
    /// A rocket ended.
    Ended(Outcome),
}

/// The news of the last tick. The server's plugin must be made `with_launch_recording`.
pub fn news(
    homing: &mut HomingPlugin,
    scene: Handle<Scene>,
    reader: &mut EventReader,
) -> Vec<News> {
    let launches = homing.take_launches(scene).into_iter().map(|it| News::Launched(Box::new(it)));
    let endings = homing.events(reader).filter_map(|event| match event.kind {
        EventKind::Ended(outcome) if event.scene == scene => Some(News::Ended(outcome)),
        _ => None,
    });
    launches.chain(endings).collect()
}

/// A client's rockets.
#[derive(Debug, Default)]
pub struct Replicas {
    /// By the server's id.
    pub rockets: HashMap<RocketId, RocketId>,
}

impl Replicas {
    /// `prefab` finds the prefab of a record, and `local` the client's node for one of the server's.
    pub fn hear(
        &mut self,
        news: News,
        scene: &mut Scene,
        prefab: impl Fn(&LaunchRecord) -> ModelResource,
        local: impl Fn(Handle<Node>) -> Handle<Node>,
    ) -> Result<(), LaunchError> {
        match news {
            News::Launched(record) => {
                let prefab = prefab(&record);
                let launch = record.launch.map_nodes(local).replica();
                self.rockets.insert(record.rocket, fyrox_homing::launch(scene, &prefab, &launch)?);
            }
            News::IsAt(id, snapshot) => {
                let snapshot = snapshot.map_nodes(local);
                if let Some(replica) = self.rockets.get(&id) {
                    replica.command(&mut scene.graph, RocketCommand::Correct(snapshot));
                }
            }
            News::Ended(outcome) => {
                if let Some(replica) = self.rockets.remove(&outcome.rocket_id) {
                    replica.command(&mut scene.graph, RocketCommand::End(outcome.map_nodes(local)));
                }
            }
        }
        Ok(())
    }
}
