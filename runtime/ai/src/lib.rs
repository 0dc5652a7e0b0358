//! Typein's path finding and bomber players.
