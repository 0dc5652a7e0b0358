//! Typein's .cart text and sound notation.
