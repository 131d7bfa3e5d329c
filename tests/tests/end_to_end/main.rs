//! Tapsight as its users meet it: the command line, phones through a real adb server, and the window.
//! One program, so that it is linked once.
#![cfg(target_os = "linux")]

mod adb_apps;
mod adb_input;
mod adb_link;
mod adb_traces;
mod adb_video;
mod agents;
mod arms;
mod cameras;
mod command_line;
mod doctor;
mod exploring;
mod exports;
mod finetune;
mod firmwares;
mod import;
mod iphones;
mod labels;
mod language;
mod mirror;
mod mishaps;
mod outages;
mod plans;
mod plugged;
mod promises;
mod recording;
mod review;
mod rigs;
mod running;
mod secrets;
mod selectors;
mod states;
mod training;
mod verdicts;
mod window;
mod window_explore;
mod window_inspector;
mod window_manners;
mod window_review;
mod window_rigs;
mod window_sessions;
mod writing;
