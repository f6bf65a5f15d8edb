//! The machinery that turns one declaration into a field, a parser and a listing.

/// The values that a setting takes.
#[derive(Clone, Copy)]
pub enum SettingKind {
    /// `true` or `false`.
    Switch,
    /// A whole number.
    Integer {
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// One of these words.
    Choice(&'static [&'static str]),
    /// One or more of these words, joined by `+`.
    Subset(&'static [&'static str]),
}

/// One setting, as listings and protocols show it.
#[derive(Clone)]
pub struct Setting {
    /// Its name in `key=value`, in TOML and as a UCI option.
    pub key: &'static str,
    /// The values that it takes.
    pub kind: SettingKind,
    /// Its value where a preset does not change it.
    pub default: String,
    /// What it does.
    pub description: &'static str,
}

/// A type that a setting can have.
pub(crate) trait SettingValue: Sized + ToString {
    /// `range` is the declared range, which only numbers have.
    fn kind(range: &[i64]) -> SettingKind;

    /// Reads a value, or says what was expected.
    fn read(text: &str, range: &[i64]) -> Result<Self, String>;
}

impl SettingValue for bool {
    fn kind(_: &[i64]) -> SettingKind {
        SettingKind::Switch
    }

    fn read(text: &str, _: &[i64]) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "true" | "on" | "yes" | "1" => Ok(true),
            "false" | "off" | "no" | "0" => Ok(false),
            _ => Err("true or false".to_owned()),
        }
    }
}

impl SettingValue for i32 {
    fn kind(range: &[i64]) -> SettingKind {
        SettingKind::Integer { min: range[0], max: range[1] }
    }

    fn read(text: &str, range: &[i64]) -> Result<Self, String> {
        crate::quantity::whole_part(text)
            .and_then(|(number, is_whole)| Self::try_from(number).ok().filter(|_| is_whole))
            .filter(|&number| (range[0]..=range[1]).contains(&number.into()))
            .ok_or_else(|| format!("a whole number from {} to {}", range[0], range[1]))
    }
}

/// A struct of settings, made by [`declare_settings`]. The defaults are those of a group with none.
pub(crate) trait SettingGroup {
    /// Every setting of the group, in declaration order.
    fn declarations(&self) -> Vec<Setting> {
        Vec::new()
    }

    /// Every key with its current value, in declaration order.
    fn values(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Sets a value. `None` if the key is not of this group; an error says what was expected.
    fn set(&mut self, _key: &str, _text: &str) -> Option<Result<(), String>> {
        None
    }
}

/// Declares a struct of settings, each as `/// description` and `"key" field: type = default, min..=max;`.
macro_rules! declare_settings {
    ($(#[doc = $about:literal])* $group:ident {
        $(#[doc = $description:literal] $key:literal $field:ident: $type:ty = $default:expr $(, $min:literal..=$max:literal)?;)*
    }) => {
        $(#[doc = $about])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub(crate) struct $group {
            $(#[doc = $description] pub(crate) $field: $type,)*
        }

        impl Default for $group {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $crate::settings::SettingGroup for $group {
            fn declarations(&self) -> Vec<$crate::settings::Setting> {
                vec![$($crate::settings::Setting {
                    key: $key,
                    kind: <$type as $crate::settings::SettingValue>::kind(&[$($min, $max)?]),
                    default: Self::default().$field.to_string(),
                    description: $description.trim(),
                },)*]
            }

            fn values(&self) -> Vec<(&'static str, String)> {
                vec![$(($key, self.$field.to_string()),)*]
            }

            fn set(&mut self, key: &str, text: &str) -> Option<Result<(), String>> {
                match key {
                    $($key => Some($crate::settings::SettingValue::read(text, &[$($min, $max)?])
                        .map(|value| self.$field = value)),)*
                    _ => None,
                }
            }
        }
    };
}

/// Declares an enum that a setting can have, each variant as `Variant = "word"`.
macro_rules! declare_choice {
    ($(#[doc = $about:literal])* $choice:ident { $($(#[doc = $description:literal])* $variant:ident = $word:literal,)* }) => {
        $(#[doc = $about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $choice {
            $($(#[doc = $description])* $variant,)*
        }

        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(match self { $(Self::$variant => $word,)* })
            }
        }

        impl $crate::settings::SettingValue for $choice {
            fn kind(_: &[i64]) -> $crate::settings::SettingKind {
                $crate::settings::SettingKind::Choice(&[$($word),*])
            }

            fn read(text: &str, _: &[i64]) -> Result<Self, String> {
                match text.to_ascii_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)*
                    _ => Err(format!("one of {}", [$($word),*].join(", "))),
                }
            }
        }
    };
}

pub(crate) use {declare_choice, declare_settings};
