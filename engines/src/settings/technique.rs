//! What is declared of a technique, beside its switch.

#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub(super) name: &'static str,
    pub(super) is_lossy: bool,
    pub(super) reads_static_value: bool,
    pub(super) sentence: Option<&'static str>,
}

/// A technique that finds whatever full-width search would.
pub(super) const fn safe(name: &'static str) -> Facts {
    Facts { name, is_lossy: false, reads_static_value: false, sentence: None }
}

/// A technique that may overlook a move.
pub(super) const fn lossy(name: &'static str) -> Facts {
    Facts { is_lossy: true, ..safe(name) }
}

impl Facts {
    /// While it is on, every node that is not in check is evaluated.
    pub(super) const fn reading_static_value(self) -> Self {
        Self { reads_static_value: true, ..self }
    }

    /// What a tree says of a node that it cuts.
    pub(super) const fn because(self, sentence: &'static str) -> Self {
        Self { sentence: Some(sentence), ..self }
    }
}

/// `declare_settings`, where a switch may end in `=> Variant = facts` to declare a `Technique` too.
macro_rules! declare_with_techniques {
    ($(#[doc = $about:literal])* $group:ident {$(
        #[doc = $description:literal]
        $key:literal $field:ident: $type:ty = $default:expr $(, $min:literal..=$max:literal)? $(=> $variant:ident = $facts:expr)?;
    )*}) => {
        $crate::settings::declare_settings! {
            $(#[doc = $about])* $group { $(#[doc = $description] $key $field: $type = $default $(, $min..=$max)?;)* }
        }

        /// A technique of the search that can be switched off alone.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Technique {
            $($(#[doc = $description] $variant,)?)*
            /// A technique of an outside engine, under the name in its trace file.
            Outside($crate::settings::OutsideName),
        }

        impl Technique {
            /// Every technique of ours, in the order of the settings.
            pub const ALL: &[Self] = &[$($(Self::$variant,)?)*];

            /// Its key, its description and its facts.
            fn declaration(self) -> (&'static str, &'static str, $crate::settings::technique::Facts) {
                match self {
                    $($(Self::$variant => ($key, $description, $facts),)?)*
                    Self::Outside(name) => (name.text(), "", $crate::settings::technique::lossy(name.text())),
                }
            }

            pub(crate) fn is_on(self, settings: &$group) -> bool {
                match self { $($(Self::$variant => settings.$field,)?)* Self::Outside(_) => false }
            }
        }
    };
}

pub(super) use declare_with_techniques;
