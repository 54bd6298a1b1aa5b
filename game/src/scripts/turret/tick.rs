//! The Turret script's hooks: read the scene, run `sim/turret/step.rs`, apply the result.

use super::{
    fields::{Turret, TurretCache},
    layout::{self, find_weapons, TurretMount},
};
use crate::{
    messages::TurretCommand,
    scene::pose::sighting,
    scripts::{
        prelude::*,
        weapon::{WeaponScript, WeaponSlot},
        weapon_list::{as_weapon, as_weapon_mut},
    },
    settings::axes::Axis,
    sim::{
        geometry::Space,
        random::roll,
        turret::{state::TurretStatus, step},
        weapon::Weapon,
    },
};
use fyrox::script::Script;

/// Seconds between looks at which weapons the turret has and what carries it.
const REVIEW_INTERVAL: f32 = 0.5;

impl Turret {
    fn tick(&mut self, context: &mut SceneContext) {
        context.prefetch();
        let node = context.node;
        self.cache.until_review -= context.dt;
        let is_review = self.cache.until_review <= 0.0;
        if is_review {
            self.cache.weapons.clear();
            find_weapons(context.graph(), node, &mut self.cache.weapons);
        }
        self.prepare_weapons(context);
        if is_review {
            self.review(context);
        }

        let Some(mount) = layout::read_mount(self, context.graph(), node, context.field().clock)
        else {
            let problem = "it cannot aim, because it or a parent has a scale of 0 or a transform \
                           that is not a number. Reset that transform.";
            context.warn(Self::NAME, node, problem);
            self.state.status = TurretStatus::OutOfArc;
            return;
        };
        let weapons = std::mem::take(&mut self.cache.weapons);
        if is_review || mount.has_new_rig {
            for place in &weapons {
                with_weapon(context, *place, |weapon, context| {
                    read_muzzles(
                        weapon,
                        context,
                        *place,
                        &mount,
                        (*self.forward, self.cache.space),
                    );
                });
            }
        }
        self.aim_and_fire(context, &mount, &weapons);
        self.cache.weapons = weapons;
    }

    fn prepare_weapons(&self, context: &mut SceneContext) {
        let resources = context.resources;
        for place in &self.cache.weapons {
            let Some(weapon) = script_mut(context.graph_mut(), *place).and_then(as_weapon_mut)
            else {
                continue;
            };
            weapon.hand_over();
            let (name, problems) = (weapon.name(), weapon.prepare(Some(resources)));
            context.warn_of_weapon(name, place.node, problems);
        }
    }

    fn review(&mut self, context: &mut SceneContext) {
        let node = context.node;
        // Turrets that start together should not all review in the same tick.
        self.cache.until_review = REVIEW_INTERVAL * (0.5 + roll(context.node_seed::<Self>(), 0));
        context.watch_enemies_of(&self.side);
        for (_, fault) in layout::hinge_faults(self, context.graph(), node) {
            context.warn(Self::NAME, node, fault);
        }
        if self.cache.weapons.is_empty() && !self.state.is_holding_fire {
            context.warn(Self::NAME, node, problems::NO_LAUNCHER);
        }
        let graph = context.graph();
        let first_armed = self.cache.weapons.iter().find_map(|place| armed_weapon(graph, *place));
        layout::read_surroundings(self, graph, context.field(), node, first_armed);
    }

    #[inline]
    fn aim_and_fire(
        &mut self,
        context: &mut SceneContext,
        mount: &TurretMount,
        weapons: &[WeaponSlot],
    ) {
        let (forward, dt) = (*self.forward, context.dt);
        let Some((turret, state)) = layout::split(self, mount) else {
            return;
        };

        let (graph, field) = (context.graph(), context.field());
        let plain_node = state.target.plain_node(field).and_then(|node| sighting(graph, node));
        let armed =
            weapons.iter().filter_map(|place| Some(armed_weapon(graph, *place)? as &dyn Weapon));

        let tick = step::step(&turret, state, armed, field, plain_node.as_ref(), dt);

        if tick.moves_hinges {
            mount.hinges().turn(context.graph_mut(), turret.rig.hinge_turns(state.angles));
        }
        if tick.is_held_by_rocket_cap {
            context.warn_of_rocket_cap();
        }
        let (mut index, mut has_fired) = (0, false);
        for place in weapons {
            with_weapon(context, *place, |weapon, context| {
                if !weapon.is_armed() {
                    return;
                }
                let order =
                    step::fire_order(&turret, state, &tick, (index, weapon), context.field(), dt);
                index += 1;
                let is_clear = order.turret.as_ref().is_some_and(|it| it.shots_wanted > 0);
                if is_clear || weapon.is_triggered() {
                    read_muzzles(weapon, context, *place, mount, (forward, turret.space));
                }
                let shots = weapon.step(&order, context.field(), dt);
                if !shots.is_empty() {
                    weapon.apply(context, &order, &shots);
                    has_fired = true;
                }
            });
        }
        step::finish(&turret, state, &tick, has_fired, context.field_mut(), dt);
    }
}

fn read_muzzles(
    weapon: &mut dyn WeaponScript,
    context: &mut SceneContext,
    place: WeaponSlot,
    mount: &TurretMount,
    (forward, space): (Axis, Space),
) {
    if let Some(problem) =
        weapon.read_muzzles(&mount.muzzle_reader(context.graph()), forward, space)
    {
        context.warn(weapon.name(), place.node, problem);
    }
}

#[inline]
fn armed_weapon(graph: &Graph, place: WeaponSlot) -> Option<&dyn WeaponScript> {
    let node = graph.try_get_node(place.node).ok().filter(|it| it.is_globally_enabled())?;
    as_weapon(node.script(place.slot)?).filter(|weapon| weapon.is_armed())
}

#[inline]
fn script_mut(graph: &mut Graph, place: WeaponSlot) -> Option<&mut Script> {
    let node = graph.try_get_node_mut(place.node).ok().filter(|it| it.is_globally_enabled())?;
    node.script_mut(place.slot)
}

/// Fills a weapon's slot while the weapon is out of its node. Having no size, it is never allocated.
#[derive(Debug, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e4ff")]
struct Vacant {}

impl ScriptTrait for Vacant {}

/// A weapon changes the scene that holds it, so it is taken out of its node meanwhile.
#[inline]
fn with_weapon(
    context: &mut SceneContext,
    place: WeaponSlot,
    act: impl FnOnce(&mut dyn WeaponScript, &mut SceneContext),
) {
    let Some(slot) = script_mut(context.graph_mut(), place) else {
        return;
    };
    let mut script = std::mem::replace(slot, Script::new(Vacant {}));
    if let Some(weapon) = as_weapon_mut(&mut script) {
        act(weapon, context);
    }
    if let Some(slot) = context.graph_mut()[place.node].script_mut(place.slot) {
        *slot = script;
    }
}

impl ScriptTrait for Turret {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<TurretCommand>(ctx.handle);
        context::start(self, ctx, |turret, context| {
            context.watch_enemies_of(&turret.side);
            // A copy of a running turret must not keep the original's weapons.
            turret.cache = TurretCache::default();
            find_weapons(context.graph(), context.node, &mut turret.cache.weapons);
            for place in &turret.cache.weapons {
                if let Some(weapon) =
                    script_mut(context.graph_mut(), *place).and_then(as_weapon_mut)
                {
                    weapon.hand_over();
                }
            }
        })
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::step(self, ctx, Self::tick)
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        match message.downcast_ref::<TurretCommand>() {
            Some(TurretCommand::Attack(node)) => self.attack(*node),
            Some(TurretCommand::AimAt(point)) => self.aim_at(*point),
            Some(TurretCommand::Release) => self.release(),
            Some(TurretCommand::HoldFire(hold)) => self.hold_fire(*hold),
            None => {}
        }
        Ok(())
    }
}
