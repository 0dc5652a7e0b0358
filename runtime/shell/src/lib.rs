//! Typein's menu, pause and error screens.
