//! Machines, their budgets, and the searches that they share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use plybench_engines::Limits;
use plybench_positions::{GameKind, text};
use plybench_reports::format;
use plybench_reports::history::{Machine, Model};

use super::machine_file;
use crate::measure::{Contender, parse_stored_spec};

/// Machines by year, then what-ifs.
#[derive(Debug, Default)]
pub(crate) struct Machines(pub(crate) Vec<Machine>);

impl Machines {
    /// The article's chess machines.
    pub(crate) fn bundled() -> Self {
        let mut machines = Self::default();
        let text = include_str!("../../../data/machines.toml");
        machines.add(Path::new("machines.toml"), text, GameKind::Chess).expect("a test reads the bundled machines");
        machines
    }

    /// The bundled machines of `game`, and those of `files`, which replace any of the same name.
    pub(crate) fn load(files: &[PathBuf], game: GameKind) -> Result<Self> {
        let mut machines = if game.facts().has_historical_machines { Self::bundled() } else { Self::default() };
        for file in files {
            machines.add(file, &text::read(file)?, game)?;
        }
        Ok(machines)
    }

    fn add(&mut self, file: &Path, text: &str, game: GameKind) -> Result<()> {
        let added = machine_file::read(file, text, self, game)?;
        self.0.retain(|old| !added.iter().any(|new| same_name(&old.name, &new.name)));
        self.0.extend(added);
        self.0.sort_by_key(|machine| (machine.what_if, if machine.what_if { 0 } else { machine.year }));
        Ok(())
    }

    pub(crate) fn find(&self, name: &str) -> Result<&Machine> {
        let Some(machine) = self.0.iter().find(|machine| same_name(&machine.name, name)) else {
            let known: Vec<_> = self.0.iter().map(|machine| format!("`{}`", machine.name)).collect();
            let known = if known.is_empty() { "none for this game".to_owned() } else { format::list(&known) };
            bail!("there is no machine `{name}`; there are {known}");
        };
        Ok(machine)
    }

    pub(crate) fn only(mut self, names: &[String]) -> Result<Self> {
        names.iter().try_for_each(|name| self.find(name).map(drop))?;
        self.0.retain(|machine| names.is_empty() || names.iter().any(|name| same_name(&machine.name, name)));
        Ok(self)
    }
}

/// `deep-blue` names Deep Blue.
pub(super) fn same_name(one: &str, other: &str) -> bool {
    let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_', '\''], "");
    letters(one) == letters(other)
}

pub(super) fn budget(machine: &Machine, move_time: Duration) -> u64 {
    u64::try_from(u128::from(machine.speed) * move_time.as_millis() / 1000).unwrap_or(u64::MAX).max(1)
}

/// One contender for each different engine, with the largest budget among its machines, as far as `most` allows.
///
/// A deepening search passes through every smaller budget on its way, so those need no search of their own.
pub(crate) fn share_searches(
    machines: &[Machine],
    move_time: Duration,
    most: Limits,
    game: GameKind,
) -> Result<(Vec<Model>, Vec<Contender>)> {
    let (mut models, mut contenders) = (Vec::new(), Vec::<Contender>::new());
    for machine in machines {
        let spec =
            parse_stored_spec(&machine.engine, game).with_context(|| format!("the engine of {}", machine.name))?;
        let budget = budget(machine, move_time);
        let shared = contenders.iter().position(|contender| contender.spec.resolved() == spec.resolved());
        let searcher = shared.unwrap_or_else(|| {
            contenders.push(Contender::new(spec, Limits { nodes: None, ..most }));
            contenders.len() - 1
        });
        let nodes = &mut contenders[searcher].limits.nodes;
        *nodes = (*nodes).max(Some(budget.min(most.nodes.unwrap_or(i64::MAX as u64))));
        models.push(Model { machine: machine.clone(), budget, searcher });
    }
    Ok((models, contenders))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::experiments::history::MOVE_TIME;

    #[test]
    fn machines_of_one_engine_share_the_search_of_the_fastest() {
        let machines = Machines::bundled().only(&["kaissa".into(), "deep-thought".into(), "Belle".into()]).unwrap();
        let (models, contenders) =
            share_searches(&machines.0, MOVE_TIME, Limits::nodes(100_000_000), GameKind::Chess).unwrap();
        let budgets: Vec<_> = models.iter().map(|model| (model.budget, model.searcher)).collect();
        assert_eq!(budgets, [(36_000, 0), (18_000_000, 1), (126_000_000, 1)]);
        let limits: Vec<_> = contenders.iter().map(|contender| contender.limits).collect();
        assert_eq!(limits, [Limits::nodes(36_000), Limits::nodes(100_000_000)]);
    }
}
