//! plybench

fn main() {}
