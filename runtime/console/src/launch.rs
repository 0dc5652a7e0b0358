//! How a cart is started.

use std::collections::BTreeMap;

use crate::saved::SavedData;

/// All that a run depends on, beside the cart and the input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    pub seed: u64,
    pub args: BTreeMap<String, String>,
    pub saved: SavedData,
}
