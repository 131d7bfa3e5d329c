//! All that can go wrong. Each message names the cause and the mend.

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Image(#[from] screen::ImageError),
    #[error(transparent)]
    Write(#[from] screen::WriteError),
    #[error(transparent)]
    Model(#[from] detector::ModelError),
    #[error("the network failed: {0}")]
    Network(#[from] detector::NetworkError),
    #[error(transparent)]
    Dataset(#[from] dataset::Error),
    #[error(transparent)]
    Training(#[from] training::Error),
}
