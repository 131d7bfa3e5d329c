//! Reads text, describes a target and finds it again.
