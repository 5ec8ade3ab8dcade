//! How the cases of a shape are drawn. A blueprint says what it wants of counts, values, queries
//! and graphs, and the walk keeps the spec's rules where the two disagree.

mod attacks;
mod catalogue;
mod contents;
pub mod counts;
mod definition;
mod drawing;
pub mod layout;
mod network;
mod queries;

pub use self::catalogue::Catalogue;
pub use self::definition::Blueprint;
pub use self::drawing::Drawing;
