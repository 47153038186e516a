//! A name for each kind of difference. The finding codes are released and coarse; a name tells one cause from another.
//!
//! To add a difference, add its constant, name, code and meaning to the file of its area, and pass the constant
//! wherever a finding is made.

use super::Code;

macro_rules! differences {
    ($($constant:ident $name:literal $code:ident $meaning:literal)*) => {
        use super::{Code, Difference, Entry};

        impl Difference {
            $(pub const $constant: Self = Self(&Entry { name: $name, code: Code::$code, meaning: $meaning });)*
        }

        pub(super) const ALL: &[Difference] = &[$(Difference::$constant,)*];
    };
}

mod classic;
mod jobs;
mod rehearsal;
mod source;
mod steps;
mod triggers;
mod variables;

/// One kind of difference. Its constants can be compared, and used as patterns in a `match`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Difference(&'static Entry);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Entry {
    name: &'static str,
    code: Code,
    meaning: &'static str,
}

impl Difference {
    pub fn all() -> impl Iterator<Item = Self> {
        [source::ALL, triggers::ALL, jobs::ALL, steps::ALL, variables::ALL, classic::ALL, rehearsal::ALL]
            .into_iter()
            .flatten()
            .copied()
    }

    /// The differences that a code covers.
    pub fn of(code: Code) -> impl Iterator<Item = Self> {
        Self::all().filter(move |difference| difference.code() == code)
    }

    pub fn name(self) -> &'static str {
        self.0.name
    }

    pub fn code(self) -> Code {
        self.0.code
    }

    pub fn meaning(self) -> &'static str {
        self.0.meaning
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::base::collections::HashSet;

    #[test]
    fn a_name_means_one_thing() {
        let mut names: HashSet<&str> = Code::ALL.iter().map(|code| code.name()).collect();
        for difference in Difference::all() {
            assert!(names.insert(difference.name()), "`{}` is taken", difference.name());
        }
    }
}
