//! Why a server could not be asked.

/// Text that came from the server has already been through [`Secrets::quote`](super::secrets::Secrets::quote).
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The server will not do this much at once, but may do less.
    #[error("{0}")]
    TooMuch(String),
    /// The server does not understand the request.
    #[error("{0}")]
    Rejected(String),
    #[error("{0}")]
    Failed(String),
}
