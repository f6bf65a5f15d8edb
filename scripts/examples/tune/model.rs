//! The weights as sums of parameters, so that related weights learn from each other's positions.

use std::collections::BTreeMap;

use plybench_engines::tuning::TERMS;

const TEXTBOOK_VALUES: [f32; 6] = [100.0, 300.0, 300.0, 500.0, 900.0, 0.0];
/// The lead, in hundredths of a pawn, at which the odds are e to 1.
pub(crate) const ODDS_SCALE: f32 = 180.0;

/// The score that a lead is expected to bring, from 0 to 1.
pub(crate) fn expected_score(lead: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-lead / ODDS_SCALE))
}

/// A middlegame and an endgame number.
pub(crate) type Pair = [f32; 2];

pub(crate) struct Parameter {
    pub(crate) value: Pair,
    /// How firmly it is pulled to zero, so that what the games rarely show stays near what its relatives say.
    pub(crate) restraint: f32,
    /// Its step, relative to the others'.
    pub(crate) pace: f32,
}

pub(crate) struct Model {
    pub(crate) parameters: Vec<Parameter>,
    /// For each weight, its parameters and their factors.
    pub(crate) recipes: Vec<Vec<(usize, f32)>>,
}

impl Model {
    pub(crate) fn textbook() -> Self {
        let mut parameters = Vec::new();
        let mut known = BTreeMap::new();
        let mut parameter = |name: String, start: f32, restraint: f32, pace: f32| {
            *known.entry(name).or_insert_with(|| {
                parameters.push(Parameter { value: [start; 2], restraint, pace });
                parameters.len() - 1
            })
        };
        let mut recipes = Vec::new();
        for (term, at) in TERMS.iter().flat_map(|term| (0..term.1).map(move |at| (term, at))) {
            let &(name, size) = term;
            recipes.push(if *term == TERMS[0] {
                let (piece, rank, file) = (at / 64, at / 8 % 8, (at % 8).min(7 - at % 8));
                vec![
                    (parameter(format!("piece {piece}"), TEXTBOOK_VALUES[piece], 0.0, 3.0), 1.0),
                    (parameter(format!("rank {piece} {rank}"), 0.0, 0.2, 1.0), 1.0),
                    (parameter(format!("file {piece} {file}"), 0.0, 0.2, 1.0), 1.0),
                    (parameter(format!("mirrored {piece} {rank} {file}"), 0.0, 2.0, 0.5), 1.0),
                    (parameter(format!("square {at}"), 0.0, 4.0, 0.5), 1.0),
                ]
            } else if name.ends_with("MOBILITY") || name == "KING_PRESSURE" {
                // Each is a curve: a straight line, a bend, and a small correction at each point.
                let length = if name == "KING_PRESSURE" { size / 2 } else { size };
                let (curve, share) = (at / length, (at % length) as f32 / length as f32);
                let (line, bend) =
                    if name == "KING_PRESSURE" { (share, share * share) } else { (share - 0.4, share.sqrt() - 0.6) };
                vec![
                    (parameter(format!("{name} line {curve}"), 0.0, 0.02, 3.0), line),
                    (parameter(format!("{name} bend {curve}"), 0.0, 0.02, 3.0), bend),
                    (parameter(format!("{name} {at}"), 0.0, 3.0, 0.5), 1.0),
                ]
            } else {
                vec![(parameter(format!("{name} {at}"), 0.0, 0.1, 1.0), 1.0)]
            });
        }
        Self { parameters, recipes }
    }

    pub(crate) fn weights(&self) -> Vec<Pair> {
        let sum = |recipe: &[(usize, f32)], phase: usize| {
            recipe.iter().map(|&(parameter, factor)| self.parameters[parameter].value[phase] * factor).sum()
        };
        self.recipes.iter().map(|recipe| [sum(recipe, 0), sum(recipe, 1)]).collect()
    }

    pub(crate) fn rounded(&self) -> Vec<[i16; 2]> {
        self.weights().iter().map(|pair| pair.map(|weight| weight.round() as i16)).collect()
    }
}
