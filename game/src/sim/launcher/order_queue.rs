//! The game's orders to a launcher, from when they are given until they are fired or refused.

use crate::{
    api::orders::{OrderRefused, Refusal, SalvoOrder},
    sim::{geometry::Vec3, launch_target::LaunchTarget, node_map::NodeHandle},
};
use fyrox::core::visitor::prelude::*;

/// A game that gives orders faster than they are fired must not fill memory with them.
const MAX_ORDERS: usize = 256;

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct Order {
    /// A volley has one for each rocket that is still to leave. Any other order has one in all.
    targets: Vec<NodeHandle>,
    is_volley: bool,
    is_queued: bool,
    is_within_seeker: bool,
    /// The point or the guide, for an order that has no target.
    mark: Option<LaunchTarget>,
    /// The collision groups that hid targets from the lock-on that gave the order.
    sight_mask: u32,
    has_waited: bool,
}

impl Order {
    pub fn salvo(order: SalvoOrder) -> Self {
        let SalvoOrder { target, is_queued, is_within_seeker, mark } = order;
        Self { targets: vec![target], is_queued, is_within_seeker, mark, ..Self::default() }
    }

    /// One salvo with a rocket for each target.
    pub fn volley(targets: Vec<NodeHandle>) -> Self {
        Self { targets, is_volley: true, is_queued: true, ..Self::default() }
    }

    /// Makes it drop the targets that these collision groups have come to hide while it waited.
    pub fn needing_sight(self, sight_mask: u32) -> Self {
        Self { sight_mask, ..self }
    }

    /// None if the order is fired whether or not its targets are in sight.
    pub fn sight_mask(&self) -> Option<u32> {
        Some(self.sight_mask).filter(|mask| *mask != 0 && self.has_waited)
    }

    pub fn is_queued(&self) -> bool {
        self.is_queued
    }

    pub fn is_within_seeker(&self) -> bool {
        self.is_within_seeker
    }
}

/// Whom the game has named for one rocket.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct OrderedTarget {
    /// None if the game has named nobody.
    pub node: NodeHandle,
    pub is_within_seeker: bool,
    pub mark: Option<LaunchTarget>,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct OrderQueue {
    /// Oldest first.
    waiting: Vec<Order>,
    /// The order whose salvo is leaving.
    current: Option<Order>,
    #[visit(skip)]
    refused: Vec<OrderRefused>,
}

fn record(refused: &mut Vec<OrderRefused>, target: NodeHandle, reason: Refusal) {
    // Nobody collects the refusals of a disabled launcher.
    if refused.len() < 4 * MAX_ORDERS {
        refused.push(OrderRefused { target, reason });
    }
}

impl OrderQueue {
    pub fn push(&mut self, order: Order) {
        if self.waiting.len() >= MAX_ORDERS {
            for target in order.targets {
                record(&mut self.refused, target, Refusal::TooManyOrders);
            }
        } else if !order.targets.is_empty() {
            self.waiting.push(order);
        }
    }

    #[inline]
    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// The nodes that rockets have still to be fired at.
    pub fn targets(&self) -> impl Iterator<Item = NodeHandle> + '_ {
        let orders = self.current.iter().chain(&self.waiting);
        orders.flat_map(|order| &order.targets).copied().filter(|target| target.is_some())
    }

    /// Call at the end of a step.
    pub fn note_wait(&mut self) {
        self.waiting.iter_mut().for_each(|order| order.has_waited = true);
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        let orders = self.current.iter_mut().chain(&mut self.waiting);
        orders.filter_map(|order| order.mark.as_mut()).for_each(|mark| mark.shift(offset));
    }

    /// Drops the orders that have not started.
    pub fn cancel(&mut self) {
        self.waiting.clear();
    }

    /// Starts the oldest order. Returns its number of rockets, which is `salvo` unless it is a volley.
    pub fn start_next(&mut self, salvo: u32) -> Option<u32> {
        if self.waiting.is_empty() {
            return None;
        }
        let order = self.current.insert(self.waiting.remove(0));
        Some(if order.is_volley { order.targets.len() as u32 } else { salvo })
    }

    /// Takes up a salvo that had started when the game was saved.
    pub fn resume(&mut self, order: Order) {
        self.current = Some(order);
    }

    /// The node that the next rocket has been ordered at, if any.
    pub fn next_target(&self, is_mid_salvo: bool) -> NodeHandle {
        let order = if is_mid_salvo { self.current.as_ref() } else { self.waiting.first() };
        order.and_then(|order| order.targets.first()).copied().unwrap_or_default()
    }

    /// The target of the rocket that is leaving.
    pub fn take_target(&mut self) -> OrderedTarget {
        let Some(order) = self.current.as_mut().filter(|order| !order.targets.is_empty()) else {
            return OrderedTarget::default();
        };
        let node = if order.is_volley { order.targets.remove(0) } else { order.targets[0] };
        OrderedTarget { node, is_within_seeker: order.is_within_seeker, mark: order.mark }
    }

    /// What is left of a volley that a reload has cut short goes first afterwards.
    pub fn end_salvo(&mut self) {
        if let Some(rest) =
            self.current.take().filter(|order| order.is_volley && !order.targets.is_empty())
        {
            self.waiting.insert(0, rest);
        }
    }

    /// Refuses each waiting target for which `refusal_of` gives a reason.
    #[inline]
    pub fn refuse(&mut self, refusal_of: impl Fn(&Order, NodeHandle) -> Option<Refusal>) {
        self.waiting.retain_mut(|order| {
            let mut targets = std::mem::take(&mut order.targets);
            targets.retain(|target| {
                let reason = refusal_of(order, *target);
                reason.inspect(|reason| record(&mut self.refused, *target, *reason)).is_none()
            });
            order.targets = targets;
            !order.targets.is_empty()
        });
    }

    #[inline]
    pub fn take_refusals(&mut self) -> Vec<OrderRefused> {
        std::mem::take(&mut self.refused)
    }
}
