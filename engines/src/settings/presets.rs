//! The rungs of the pruning ladder. `docs/engines.md` gives the reason and source of each setting.

use super::{SettingGroup, SpecError, assign, suggestion};

/// A named set of settings.
#[derive(Clone, Copy)]
pub struct Preset {
    /// Its name in a SPEC.
    pub name: &'static str,
    /// What it adds to the one before.
    pub summary: &'static str,
    /// The period that it models.
    pub era: &'static str,
    /// The article's branching factor for it: a reference, never a result.
    pub article: Option<ArticleValue>,
    /// The preset that it builds on.
    pub(crate) base: Option<&'static str>,
    /// Its `key=value` changes to that one.
    pub(crate) changes: &'static str,
}

/// A branching factor as the article states it. A single figure has `low == high`.
#[derive(Clone, Copy)]
pub struct ArticleValue {
    /// The low end.
    pub low: f64,
    /// The high end.
    pub high: f64,
    /// The article's wording.
    pub label: &'static str,
}

const fn article(low: f64, high: f64, label: &'static str) -> Option<ArticleValue> {
    Some(ArticleValue { low, high, label })
}

/// The ladder of chess, and of any game that brings none of its own.
pub(crate) const LADDER: [Preset; 9] = [
    Preset {
        name: "minimax",
        summary: "full width, no quiescence, no extensions",
        era: "1950s",
        article: article(30.0, 40.0, "30 to 40"),
        base: None,
        changes: "",
    },
    Preset {
        name: "alphabeta",
        summary: "alpha-beta, moves in generation order",
        era: "1960s",
        article: article(11.0, 14.0, "11 to 14"),
        base: Some("minimax"),
        changes: "alphabeta=true,quiescence=true",
    },
    Preset {
        name: "ordered",
        summary: "+ move ordering",
        era: "1970s",
        article: article(6.0, 6.0, "about 6"),
        base: Some("alphabeta"),
        changes: "ordering=true,twofold=true,check_extension=true,aspiration=true,aspiration.window=50",
    },
    Preset {
        name: "tt",
        summary: "+ transposition table",
        era: "late 1980s",
        article: article(5.5, 5.5, "5.5"),
        base: Some("ordered"),
        changes: "tt=true,tt.entries=8192,tt.replacement=depth,pvs=true",
    },
    Preset {
        name: "nmp",
        summary: "+ null move pruning",
        era: "about 2000",
        article: article(3.5, 3.5, "3.5"),
        base: Some("tt"),
        changes: "nmp=true,tt.entries=16384",
    },
    Preset {
        name: "lmr-2005",
        summary: "+ late move reductions as Fruit and Glaurung had them",
        era: "2005",
        article: article(2.0, 2.0, "2"),
        base: Some("nmp"),
        changes: "lmr=true,lmr.pv=false,nmp.reduction=3,nmp.verification_reduction=5,ordering.history=true,\
                  ordering.exchange=true,mate_distance=true,tt.entries=1048576,tt.replacement=bucket",
    },
    Preset {
        name: "lmr",
        summary: "+ today's reductions, growing with depth and move number",
        era: "today",
        article: article(1.5, 1.5, "1.5"),
        base: Some("lmr-2005"),
        changes: "lmr.pv=true,lmr.base=100,lmr.growth=65,lmr.full_moves=1,lmr.min_depth=2,lmr.pv_relief=50,\
                  lmr.cut_node=100,lmr.history=100,nmp.depth_divisor=3,nmp.eval_divisor=200,\
                  nmp.verification_reduction=8,aspiration.window=20,tt.entries=1572864",
    },
    Preset {
        name: "modern",
        summary: "+ today's other techniques",
        era: "today",
        article: article(1.0, 1.5, "under 1.5"),
        base: Some("lmr"),
        changes: "futility=true,rfp=true,lmp=true,see=true,iir=true,improving=true,ordering.continuation=true,\
                  quiescence.tt=true,lmr.growth=75,ordering.checks=true,see.checks=false,quiescence.checks=true,\
                  check_extension.single_reply=true,rfp.danger=3,lmr.root=20,lmp.checks=false,\
                  quiescence.pressure=2,check_extension.losing_plies=3,advances=true,futility.bound=true",
    },
    Preset {
        name: "tuned",
        summary: "+ what won its games: correction history, singular extensions and more",
        era: "today",
        article: None,
        base: Some("modern"),
        changes: "correction=true,lmr.forcing=true,singular=true,stability=true,ordering.checks=false,\
                  rfp.margin=70,futility.margin=62,see.margin=83,lmp.base=7,lmr.base=89,lmr.growth=83,lmr.history=51,\
                  lmr.cut_node=115,lmr.pv_relief=74,nmp.reduction=2,aspiration.window=15,correction.limit=113,\
                  correction.rate=42,singular.margin=18",
    },
];

impl Preset {
    /// A preset of a game for which the article gives no period and no branching factor.
    pub(crate) const fn undated(
        name: &'static str,
        base: Option<&'static str>,
        summary: &'static str,
        changes: &'static str,
    ) -> Self {
        Self { name, summary, era: "", article: None, base, changes }
    }

    /// Applies the one of `presets` called `name` to `groups`, and returns its name as it is spelt there.
    ///
    /// An error says "no `noun` is called", and lists the presets and then `others`.
    pub(crate) fn apply(
        presets: &[Self],
        name: &str,
        groups: &mut [&mut dyn SettingGroup],
        [noun, others]: [&str; 2],
    ) -> Result<&'static str, SpecError> {
        let Some(preset) = presets.iter().find(|preset| preset.name.eq_ignore_ascii_case(name)) else {
            let names: Vec<_> = presets.iter().map(|preset| preset.name).collect();
            let (hint, names) = (suggestion(name, names.iter().copied()), names.join(", "));
            return Err(SpecError::new(format!("no {noun} is called `{name}`{hint} (presets: {names}{others})")));
        };
        if let Some(base) = preset.base {
            Self::apply(presets, base, groups, [noun, others])?;
        }
        super::for_each_change(preset.changes, |key, value| assign(groups, key, value))?;
        Ok(preset.name)
    }
}
