//! Behaviour tests in the real engine. They are one binary, so that the engine is linked once.

mod flight;
mod guidance;
mod hits;
mod launcher;
mod seeker;
mod tactics;
mod turret;
mod warhead;
