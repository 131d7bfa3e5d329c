//! Sessions: their steps, recorder, runner, reports and exports.
