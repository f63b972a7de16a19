//! The published values of the drivers. Each row starts at the lowest rating that its driver defines.

use super::{Driver::*, Scale};
use crate::Rating::{ExtraLow, Low, Nominal, VeryLow};

/// The multipliers of intermediate COCOMO 81.
pub(super) static INTERMEDIATE: [Scale; 15] = [
    Scale::new(Rely, VeryLow, &[0.75, 0.88, 1.00, 1.15, 1.40]),
    Scale::new(Data, Low, &[0.94, 1.00, 1.08, 1.16]),
    Scale::new(Cplx, VeryLow, &[0.70, 0.85, 1.00, 1.15, 1.30, 1.65]),
    Scale::new(Time, Nominal, &[1.00, 1.11, 1.30, 1.66]),
    Scale::new(Stor, Nominal, &[1.00, 1.06, 1.21, 1.56]),
    Scale::new(Virt, Low, &[0.87, 1.00, 1.15, 1.30]),
    Scale::new(Turn, Low, &[0.87, 1.00, 1.07, 1.15]),
    Scale::new(Acap, VeryLow, &[1.46, 1.19, 1.00, 0.86, 0.71]),
    Scale::new(Aexp, VeryLow, &[1.29, 1.13, 1.00, 0.91, 0.82]),
    Scale::new(Pcap, VeryLow, &[1.42, 1.17, 1.00, 0.86, 0.70]),
    Scale::new(Vexp, VeryLow, &[1.21, 1.10, 1.00, 0.90]),
    Scale::new(Lexp, VeryLow, &[1.14, 1.07, 1.00, 0.95]),
    Scale::new(Modp, VeryLow, &[1.24, 1.10, 1.00, 0.91, 0.82]),
    Scale::new(Tool, VeryLow, &[1.24, 1.10, 1.00, 0.91, 0.83]),
    Scale::new(Sced, VeryLow, &[1.23, 1.08, 1.00, 1.04, 1.10]),
];

/// The scale factors of COCOMO II.2000.
pub(super) static SCALE_FACTORS: [Scale; 5] = [
    Scale::new(Prec, VeryLow, &[6.20, 4.96, 3.72, 2.48, 1.24, 0.00]),
    Scale::new(Flex, VeryLow, &[5.07, 4.05, 3.04, 2.03, 1.01, 0.00]),
    Scale::new(Resl, VeryLow, &[7.07, 5.65, 4.24, 2.83, 1.41, 0.00]),
    Scale::new(Team, VeryLow, &[5.48, 4.38, 3.29, 2.19, 1.10, 0.00]),
    Scale::new(Pmat, VeryLow, &[7.80, 6.24, 4.68, 3.12, 1.56, 0.00]),
];

/// The post-architecture multipliers of COCOMO II.2000.
pub(super) static POST_ARCHITECTURE: [Scale; 17] = [
    Scale::new(Rely, VeryLow, &[0.82, 0.92, 1.00, 1.10, 1.26]),
    Scale::new(Data, Low, &[0.90, 1.00, 1.14, 1.28]),
    Scale::new(Cplx, VeryLow, &[0.73, 0.87, 1.00, 1.17, 1.34, 1.74]),
    Scale::new(Ruse, Low, &[0.95, 1.00, 1.07, 1.15, 1.24]),
    Scale::new(Docu, VeryLow, &[0.81, 0.91, 1.00, 1.11, 1.23]),
    Scale::new(Time, Nominal, &[1.00, 1.11, 1.29, 1.63]),
    Scale::new(Stor, Nominal, &[1.00, 1.05, 1.17, 1.46]),
    Scale::new(Pvol, Low, &[0.87, 1.00, 1.15, 1.30]),
    Scale::new(Acap, VeryLow, &[1.42, 1.19, 1.00, 0.85, 0.71]),
    Scale::new(Pcap, VeryLow, &[1.34, 1.15, 1.00, 0.88, 0.76]),
    Scale::new(Pcon, VeryLow, &[1.29, 1.12, 1.00, 0.90, 0.81]),
    Scale::new(Apex, VeryLow, &[1.22, 1.10, 1.00, 0.88, 0.81]),
    Scale::new(Plex, VeryLow, &[1.19, 1.09, 1.00, 0.91, 0.85]),
    Scale::new(Ltex, VeryLow, &[1.20, 1.09, 1.00, 0.91, 0.84]),
    Scale::new(Tool, VeryLow, &[1.17, 1.09, 1.00, 0.90, 0.78]),
    Scale::new(Site, VeryLow, &[1.22, 1.09, 1.00, 0.93, 0.86, 0.80]),
    Scale::new(Sced, VeryLow, &[1.43, 1.14, 1.00, 1.00, 1.00]),
];

/// The earlier calibration of the post-architecture multipliers, as the COCOMO network paper prints it.
pub(super) static EARLIER_POST_ARCHITECTURE: [Scale; 17] = [
    Scale::new(Rely, VeryLow, &[0.75, 0.88, 1.00, 1.15, 1.39]),
    Scale::new(Data, Low, &[0.93, 1.00, 1.09, 1.19]),
    Scale::new(Cplx, VeryLow, &[0.75, 0.88, 1.00, 1.15, 1.30, 1.66]),
    Scale::new(Ruse, Low, &[0.91, 1.00, 1.14, 1.29, 1.49]),
    Scale::new(Docu, VeryLow, &[0.89, 0.95, 1.00, 1.06, 1.13]),
    Scale::new(Time, Nominal, &[1.00, 1.11, 1.31, 1.67]),
    Scale::new(Stor, Nominal, &[1.00, 1.06, 1.21, 1.57]),
    Scale::new(Pvol, Low, &[0.87, 1.00, 1.15, 1.30]),
    Scale::new(Acap, VeryLow, &[1.50, 1.22, 1.00, 0.83, 0.67]),
    Scale::new(Pcap, VeryLow, &[1.37, 1.16, 1.00, 0.87, 0.74]),
    Scale::new(Pcon, VeryLow, &[1.24, 1.10, 1.00, 0.92, 0.84]),
    Scale::new(Apex, VeryLow, &[1.22, 1.10, 1.00, 0.89, 0.81]),
    Scale::new(Plex, VeryLow, &[1.25, 1.12, 1.00, 0.88, 0.81]),
    Scale::new(Ltex, VeryLow, &[1.22, 1.10, 1.00, 0.91, 0.84]),
    Scale::new(Tool, VeryLow, &[1.24, 1.12, 1.00, 0.86, 0.72]),
    Scale::new(Site, VeryLow, &[1.25, 1.10, 1.00, 0.92, 0.84, 0.78]),
    Scale::new(Sced, VeryLow, &[1.29, 1.10, 1.00, 1.00, 1.00]),
];

/// The early design multipliers of COCOMO II.2000.
///
/// PREX low is published as both 1.12 and 1.22. The first is nearer to the matching APEX × PLEX × LTEX, 1.14.
pub(super) static EARLY_DESIGN: [Scale; 7] = [
    Scale::new(Rcpx, ExtraLow, &[0.49, 0.60, 0.83, 1.00, 1.33, 1.91, 2.72]),
    Scale::new(Ruse, Low, &[0.95, 1.00, 1.07, 1.15, 1.24]),
    Scale::new(Pdif, Low, &[0.87, 1.00, 1.29, 1.81, 2.61]),
    Scale::new(Pers, ExtraLow, &[2.12, 1.62, 1.26, 1.00, 0.83, 0.63, 0.50]),
    Scale::new(Prex, ExtraLow, &[1.59, 1.33, 1.12, 1.00, 0.87, 0.74, 0.62]),
    Scale::new(Fcil, ExtraLow, &[1.43, 1.30, 1.10, 1.00, 0.87, 0.73, 0.62]),
    Scale::new(Sced, VeryLow, &[1.43, 1.14, 1.00, 1.00, 1.00]),
];
