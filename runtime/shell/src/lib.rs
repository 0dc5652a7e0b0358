//! The parts of Typein's own screens: the menu, panels, the controls and error screens, and turning
//! devices' events into moves about them or into a cart's input.
//!
//! Each part draws itself and says what was chosen; `typein-app` decides which one shows and what a
//! choice does. It imports `typein-machine`, `typein-cart` and `typein-console`.

mod bindings;
mod controls;
mod devices;
pub mod error_screen;
pub mod footer;
mod layout;
mod menu;
mod nav;
pub mod overlays;
mod pacer;
mod paint;
mod panel;
mod seats;
mod toast;

pub use bindings::Bindings;
pub use controls::Controls;
pub use devices::{Device, Devices};
pub use footer::Hint;
pub use layout::Layout;
pub use menu::{Health, Menu, MenuChoice, MenuEntry};
pub use nav::{Nav, Navigator};
pub use pacer::Pacer;
pub use panel::{Panel, Row};
pub use seats::{PadChange, Seats};
pub use toast::Toast;
