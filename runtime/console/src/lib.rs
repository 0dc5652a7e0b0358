//! Typein's Lua sandbox and API.
