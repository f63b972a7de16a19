//! The drivers of every variant, by name.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::Error;

macro_rules! drivers {
    ($($driver:ident $name:literal $meaning:literal,)*) => {
        /// A scale factor or effort multiplier of some [`Variant`](crate::Variant).
        ///
        /// ```
        /// use effort_sizing::Driver;
        /// assert_eq!("pexp".parse(), Ok(Driver::Plex));
        /// assert_eq!(Driver::Plex.meaning(), "platform experience");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum Driver {
            $(#[doc = concat!($name, ": ", $meaning, ".")] $driver,)*
        }

        impl Driver {
            /// Every driver.
            pub const ALL: &[Self] = &[$(Self::$driver),*];

            /// Its four capital letters.
            pub fn name(self) -> &'static str {
                match self { $(Self::$driver => $name,)* }
            }

            /// What it rates.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$driver => $meaning,)* }
            }
        }
    };
}

drivers! {
    Prec "PREC" "precedentedness",
    Flex "FLEX" "development flexibility",
    Resl "RESL" "architecture and risk resolution",
    Team "TEAM" "team cohesion",
    Pmat "PMAT" "process maturity",
    Rely "RELY" "required reliability",
    Data "DATA" "database size",
    Cplx "CPLX" "product complexity",
    Ruse "RUSE" "development for reuse",
    Docu "DOCU" "documentation needs",
    Time "TIME" "execution time constraint",
    Stor "STOR" "main storage constraint",
    Pvol "PVOL" "platform volatility",
    Acap "ACAP" "analyst capability",
    Pcap "PCAP" "programmer capability",
    Pcon "PCON" "personnel continuity",
    Apex "APEX" "applications experience",
    Plex "PLEX" "platform experience",
    Ltex "LTEX" "language and tool experience",
    Tool "TOOL" "use of software tools",
    Site "SITE" "multisite development",
    Sced "SCED" "required schedule",
    Virt "VIRT" "virtual machine volatility",
    Turn "TURN" "computer turnaround time",
    Aexp "AEXP" "applications experience",
    Vexp "VEXP" "virtual machine experience",
    Lexp "LEXP" "language experience",
    Modp "MODP" "modern programming practices",
    Rcpx "RCPX" "product reliability and complexity",
    Pdif "PDIF" "platform difficulty",
    Pers "PERS" "personnel capability",
    Prex "PREX" "personnel experience",
    Fcil "FCIL" "facilities",
}

impl Driver {
    /// Whether it acts on the exponent of the size rather than as a multiplier.
    pub fn is_scale_factor(self) -> bool {
        matches!(self, Self::Prec | Self::Flex | Self::Resl | Self::Team | Self::Pmat)
    }

    /// Whether the two are one driver, under the names that COCOMO 81 and COCOMO II give it.
    pub fn corresponds_to(self, other: Self) -> bool {
        let later = |driver| match driver {
            Self::Aexp => Self::Apex,
            Self::Vexp => Self::Plex,
            Self::Lexp => Self::Ltex,
            Self::Virt => Self::Pvol,
            driver => driver,
        };
        later(self) == later(other)
    }
}

impl FromStr for Driver {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match crate::word(text).as_str() {
            "pexp" => Some(Self::Plex),
            word => Self::ALL.iter().copied().find(|driver| driver.name().eq_ignore_ascii_case(word)),
        }
        .ok_or_else(|| Error::UnknownDriver(text.to_owned()))
    }
}

impl fmt::Display for Driver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
