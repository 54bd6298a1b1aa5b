//! The host's game: it loads its scene, places a turret and an enemy, and saves the result. The
//! enemy's script launches one weak rocket at its own node, and listens. It also runs in a browser,
//! so it never blocks on a file.

use fyrox::{
    core::{
        algebra::Vector3, futures::future::try_join_all, log::Log, reflect::prelude::*,
        type_traits::prelude::*, visitor::prelude::*,
    },
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::Scene,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use fyrox_homing::{Damage, Died, RocketLaunch};

#[derive(Default, Visit, Reflect, Debug)]
#[reflect(non_cloneable)]
pub struct Game {
    is_over: bool,
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        context.serialization_context.script_constructors.add::<Witness>("Witness");
        Ok(())
    }

    fn init(&mut self, _: Option<&str>, mut context: PluginContext) -> GameResult {
        context.load_scene("data/scene.rgs", false, |loaded, _: &mut Self, context| {
            let scene = loaded?.payload;
            let prefabs = ["turret", "enemy", "rocket"].map(|name| {
                context.resource_manager.request::<Model>(format!("data/homing/{name}_3d.rgs"))
            });
            context.task_pool.spawn_plugin_task(
                try_join_all(prefabs),
                |prefabs, _: &mut Self, context| {
                    start_battle(
                        scene,
                        &prefabs.expect("the starter prefabs are installed"),
                        context,
                    )
                },
            );
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        if self.is_over {
            context.loop_controller.exit();
        }
        Ok(())
    }
}

fn start_battle(
    mut scene: Scene,
    prefabs: &[ModelResource],
    context: &mut PluginContext,
) -> GameResult {
    let [turret, enemy, rocket] = prefabs else { unreachable!("three were requested") };
    let [_, enemy] = [(turret, -7.5), (enemy, 7.5)].map(|(prefab, x)| {
        let node = prefab.instantiate(&mut scene);
        scene.graph[node].set_position(Vector3::new(x, 5.0, 10.0));
        node
    });
    scene.graph[enemy].add_script(Witness { rocket: Some(rocket.clone()), ..Witness::default() });

    // The commands run on this file afterwards.
    if cfg!(not(target_family = "wasm")) {
        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor)?;
        visitor.save_ascii_to_file("data/battle.rgs")?;
    }

    context.scenes.add(scene);
    Ok(())
}

#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "91c7e2b8-3f50-4a6d-b1e9-08d4c6a27f01")]
struct Witness {
    rocket: Option<ModelResource>,
    damage: f32,
    payloads: u64,
}

impl ScriptTrait for Witness {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Died>(ctx.handle);

        let prefab = self.rocket.as_ref().expect("the game has set it");
        let above = **ctx.scene.graph[ctx.handle].local_transform().position() + Vector3::y() * 3.0;
        let dart = RocketLaunch::new(above, -Vector3::y()).target(ctx.handle).damage(5.0);
        fyrox_homing::launch(ctx.scene, prefab, &dart.payload(42))?;
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(damage) = message.downcast_ref::<Damage>() {
            self.damage += damage.amount;
            self.payloads += damage.payload.value;
        }
        if message.downcast_ref::<Died>().is_some() {
            let news = format!(
                "The host heard of {} damage with payload {}, and then a death.",
                self.damage, self.payloads
            );
            // A browser has no standard output, and `simulate` prints no log.
            println!("{news}");
            Log::info(news);
            ctx.plugins.get_mut::<Game>().is_over = true;
        }
        Ok(())
    }
}
