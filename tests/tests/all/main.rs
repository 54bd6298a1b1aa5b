//! Behaviour tests in the real engine. They are one binary, so that the engine is linked once.

mod abuse;
mod allocation;
mod bad_content;
mod checker;
mod cli;
mod editor;
mod examples;
mod flight;
mod formats;
mod games;
mod guidance;
mod hits;
mod launcher;
mod layout;
mod manual;
mod prefabs;
mod preview;
mod preview_agreement;
mod ranges;
mod removal;
mod saves;
mod seeker;
mod tactics;
mod turret;
mod warhead;
