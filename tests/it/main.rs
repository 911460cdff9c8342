//! The one integration-test binary. Everything runs the real program, with real Chromium and git,
//! against loopback only. GitHub is the stateful fake in `support::hub`.

mod support;

mod agents;
mod bad_input;
mod builds;
mod cache;
mod causes;
mod checks;
mod coding_agents;
mod comments;
mod compatibility;
mod documents;
mod evidence;
mod explore;
mod faults;
mod fix;
mod fixers;
mod forks;
mod frameworks;
mod harms;
mod isolation;
mod languages;
mod layers;
mod main_job;
mod not_pages;
mod onboarding;
mod ordinary_files;
mod permissions;
mod proof;
mod pull_requests;
mod pushes;
mod release;
mod rendering;
mod reports;
mod review;
mod routes;
mod rules;
mod scale;
mod scenarios;
mod session;
mod states;
mod tasks;
mod tools;
mod verdicts;
