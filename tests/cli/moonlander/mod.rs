mod against_baseline;
mod bad_input;
mod rules;
